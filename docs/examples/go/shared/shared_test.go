package shared

import (
	"net/http"
	"os"
	"testing"

	"armlettest"
)

var server = armlettest.NewServer()

func TestMain(m *testing.M) { os.Exit(server.Run(m)) }

func TestAnOutage(t *testing.T) {
	t.Parallel()
	azure := server.Subscription(t)
	azure.AddFault(t, "{ name: down, then: outage }")
	listGroups(t, azure, http.StatusServiceUnavailable)
}

func TestAGoodDay(t *testing.T) {
	t.Parallel()
	listGroups(t, server.Subscription(t), http.StatusOK)
}

func listGroups(t *testing.T, azure *armlettest.Cloud, status int) {
	t.Helper()
	path := "/subscriptions/" + azure.SubscriptionID + "/resourceGroups?api-version=2021-04-01"
	response, err := azure.AuthorizedClient().Get(azure.ResourceManagerURL + path)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != status {
		t.Errorf("got %s, want %d", response.Status, status)
	}
}
