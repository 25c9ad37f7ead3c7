package armlettest

import (
	"crypto/tls"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"
)

// Client reaches armlet under Azure's own host names, and at armlet's own addresses. It reaches nothing else, and
// trusts no other CA. It adds no token, so it suits an SDK: as azcore's Transport, or as autorest's Sender.
func (c *Cloud) Client() *http.Client {
	return &http.Client{Transport: c.transport}
}

// AuthorizedClient is like [Cloud.Client], and adds a token for Resource Manager to each request that has no
// Authorization header. It suits the calls with which a test prepares or inspects the cloud.
func (c *Cloud) AuthorizedClient() *http.Client {
	return &http.Client{Transport: c.authorizing}
}

func newTransport(e *emulator) *http.Transport {
	return &http.Transport{
		Proxy: func(request *http.Request) (*url.URL, error) {
			// A cloud-config names armlet's own address, which the proxy would refuse as not being Azure's.
			if origin := request.URL.Scheme + "://" + request.URL.Host; origin == e.HTTPURL || origin == e.HTTPSURL {
				return nil, nil
			}
			return url.Parse(e.HTTPURL)
		},
		TLSClientConfig: &tls.Config{RootCAs: e.roots},
		// As the default transport does, with which the same code meets Azure.
		ForceAttemptHTTP2: true,
	}
}

// authorizing adds a token, which it keeps until it is about to expire or is refused.
type authorizing struct {
	cloud *Cloud
	kept  atomic.Pointer[Token]
}

func (a *authorizing) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Header.Get("Authorization") != "" {
		return a.cloud.transport.RoundTrip(request)
	}
	token := a.kept.Load()
	if token == nil || time.Until(token.ExpiresOn) < time.Minute {
		fresh, err := a.cloud.Token(request.Context(), "")
		if err != nil {
			if request.Body != nil {
				request.Body.Close()
			}
			return nil, err
		}
		token = &fresh
		a.kept.Store(token)
	}
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token.AccessToken)
	response, err := a.cloud.transport.RoundTrip(request)
	if err == nil && response.StatusCode == http.StatusUnauthorized {
		a.kept.CompareAndSwap(token, nil)
	}
	return response, err
}
