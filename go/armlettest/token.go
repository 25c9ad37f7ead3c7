package armlettest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Token is a bearer token.
type Token struct {
	AccessToken string
	// ExpiresOn is by the wall. The emulator's clock does not age a token, but the fault expire_tokens ends it.
	ExpiresOn time.Time
}

// OAuthToken makes a Token an adal.OAuthTokenProvider, for autorest.NewBearerAuthorizer.
func (t Token) OAuthToken() string {
	return t.AccessToken
}

// Token signs in for a scope such as "https://vault.azure.net/.default", or for Resource Manager if the scope is empty.
//
// Each call gets a new token. Like any sign-in, it is in the journal, and a fault on Entra strikes it.
func (c *Cloud) Token(ctx context.Context, scope string) (Token, error) {
	resource := strings.TrimSuffix(scope, "/.default")
	if scope == "" {
		resource = c.emulator.Endpoints.Audiences[0]
	}
	token, err := c.signIn(ctx, resource)
	if err != nil {
		return Token{}, fmt.Errorf("armlettest: cannot sign in for %s: %w", resource, err)
	}
	return token, nil
}

func (c *Cloud) signIn(ctx context.Context, resource string) (Token, error) {
	form := url.Values{
		"grant_type":    {"client_credentials"},
		"client_id":     {c.ClientID},
		"client_secret": {c.ClientSecret},
		"resource":      {resource},
	}
	endpoint := c.URL + "/" + c.TenantID + "/oauth2/token"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, strings.NewReader(form.Encode()))
	if err != nil {
		return Token{}, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := c.emulator.direct.Do(request)
	if err != nil {
		return Token{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return Token{}, err
	}
	var answer struct {
		AccessToken string `json:"access_token"`
		// Entra sends it as text, and AD FS as a number.
		ExpiresIn json.Number `json:"expires_in"`
	}
	if json.Unmarshal(body, &answer) != nil || answer.AccessToken == "" {
		return Token{}, fmt.Errorf("%s: %s", response.Status, body)
	}
	seconds, err := answer.ExpiresIn.Int64()
	return Token{answer.AccessToken, time.Now().Add(time.Duration(seconds) * time.Second)}, err
}
