package armlettest

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestTheClientReachesArmletAlone(t *testing.T) {
	t.Parallel()
	azure, other := Start(t), Start(t)
	call(t, azure.Client(), "GET", group(azure, "a"), "", 401)
	put(t, azure, group(azure, "a"), eastUS, 201)
	equal(t, "the host", azure.Journal(t, Selector{"method": "PUT"})[0].Host, "management.azure.com")
	get(t, other, group(other, "a"), 404)

	response, err := azure.Client().Get(azure.LoginURL + "/common/v2.0/.well-known/openid-configuration")
	check(t, err)
	response.Body.Close()
	equal(t, "the answer", response.Proto+" "+response.Status, "HTTP/2.0 200 OK")

	elsewhere := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a request went past armlet")
	}))
	defer elsewhere.Close()
	if _, err := azure.Client().Get(elsewhere.URL); err == nil {
		t.Error("another server answered")
	}

	misled := other.transport.Clone()
	misled.Proxy = azure.transport.Proxy
	if _, err = (&http.Client{Transport: misled}).Get(group(azure, "a")); err == nil {
		t.Fatal("another emulator's CA was trusted")
	}
	contains(t, err.Error(), "certificate")
}

func TestTokens(t *testing.T) {
	t.Parallel()
	for _, profile := range []string{"azure-public", "azure-stack-hub-1.2002"} {
		azure := Start(t, Profile(profile))
		token, err := azure.Token(context.Background(), "")
		check(t, err)
		if left := time.Until(token.ExpiresOn); left < 30*time.Minute || left > 2*time.Hour {
			t.Errorf("%s: the token lasts %v", profile, left)
		}
		status := func() int {
			request, err := http.NewRequest("GET", group(azure, "a"), nil)
			check(t, err)
			request.Header.Set("Authorization", "Bearer "+token.OAuthToken())
			response, err := azure.AuthorizedClient().Do(request)
			check(t, err)
			response.Body.Close()
			return response.StatusCode
		}
		equal(t, "with the token", status(), 404)
		get(t, azure, group(azure, "a"), 404)

		azure.AddFault(t, "{ name: old, then: expire_tokens }")
		equal(t, "with the token, once it has expired", status(), 401)
		get(t, azure, group(azure, "a"), 401)
		get(t, azure, group(azure, "a"), 404)
	}
}

func TestATokenForAnotherScope(t *testing.T) {
	t.Parallel()
	azure := Start(t)
	token, err := azure.Token(context.Background(), "https://vault.azure.net/.default")
	check(t, err)
	claims, err := base64.RawURLEncoding.DecodeString(strings.Split(token.AccessToken, ".")[1])
	check(t, err)
	contains(t, string(claims), `"aud":"https://vault.azure.net"`)

	azure.AddFault(t, "{ name: down, when: { service: entra }, then: outage }")
	if _, err = azure.AuthorizedClient().Get(group(azure, "a")); err == nil {
		t.Fatal("it signed in during an outage")
	}
	contains(t, err.Error(), "cannot sign in", "503")
}

func TestEnv(t *testing.T) {
	if os.Getenv("ARMLETTEST_CHILD") != "" {
		// A program that knows nothing of armlet. Without the proxy it must not try Azure's real address.
		if os.Getenv("HTTPS_PROXY") != os.Getenv("ARMLETTEST_CHILD") {
			t.Fatal("the proxy is not armlet")
		}
		request, err := http.NewRequest("GET", "https://management.azure.com/subscriptions?api-version=2022-12-01", nil)
		check(t, err)
		request.Header.Set("Authorization", "Bearer "+os.Getenv("ARMLET_TOKEN"))
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		equal(t, "the status", response.StatusCode, 200)
		return
	}
	t.Setenv("AZURE_FEDERATED_TOKEN_FILE", "/the/users/token")
	t.Setenv("KEPT", "a=b")
	azure := Start(t)
	variables := azure.Env(t)
	equal(t, "another variable", valueIn(variables, "KEPT"), "a=b")
	equal(t, "the subscription", valueIn(variables, "AZURE_SUBSCRIPTION_ID"), azure.SubscriptionID)
	equal(t, "the token's file", valueIn(variables, "AZURE_FEDERATED_TOKEN_FILE"), "unset")

	child := exec.Command(os.Args[0], "-test.run=^TestEnv$")
	child.Env = append(variables, "ARMLETTEST_CHILD="+azure.URL)
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	equal(t, "its calls", len(azure.Journal(t, Selector{"service": "arm", "status": "200"})), 1)
}

func TestSetenvLastsAsLongAsTheTest(t *testing.T) {
	t.Setenv("AZURE_FEDERATED_TOKEN_FILE", "/the/users/token")
	t.Setenv("AZURE_CLIENT_SECRET", "the user's")
	azure := Start(t)
	t.Run("user", func(t *testing.T) {
		azure.Setenv(t)
		equal(t, "the secret", os.Getenv("AZURE_CLIENT_SECRET"), azure.ClientSecret)
		_, isSet := os.LookupEnv("AZURE_FEDERATED_TOKEN_FILE")
		equal(t, "whether the token's file is set", isSet, false)
	})
	equal(t, "the secret", os.Getenv("AZURE_CLIENT_SECRET"), "the user's")
	equal(t, "the token's file", os.Getenv("AZURE_FEDERATED_TOKEN_FILE"), "/the/users/token")
	equal(t, "whether the proxy is armlet", os.Getenv("HTTPS_PROXY") == azure.URL, false)
}

func readJSON[T any](t testing.TB, file string) (document T) {
	t.Helper()
	text, err := os.ReadFile(file)
	check(t, err)
	check(t, json.Unmarshal(text, &document))
	return document
}

func TestKubeInit(t *testing.T) {
	t.Parallel()
	azure := Start(t)
	cluster := azure.KubeInit(t, "--nodes=2", "--group=mine")
	equal(t, "the nodes", len(readJSON[struct{ Items []any }](t, cluster.NodesFile).Items), 2)
	config := readJSON[struct{ SubscriptionID, ResourceGroup string }](t, cluster.CloudConfigFile)
	endpoint := readJSON[struct{ ResourceManagerEndpoint string }](t, cluster.EnvironmentFile).ResourceManagerEndpoint
	path := "subscriptions/" + config.SubscriptionID + "/resourceGroups/" + config.ResourceGroup
	contains(t, get(t, azure, endpoint+path+"?api-version=2021-04-01", 200), `"mine"`)

	contains(t, fails(t, func(t testing.TB) { azure.KubeInit(t, "--kind=toaster") }), "toaster")
}
