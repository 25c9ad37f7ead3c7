package sdk

import (
	"context"
	"strings"
	"testing"
	"time"

	"armlettest"

	"github.com/Azure/azure-sdk-for-go/services/resources/mgmt/2021-04-01/resources"
	"github.com/Azure/go-autorest/autorest"
	"github.com/Azure/go-autorest/autorest/adal"
)

func TestItWaitsOutThrottling(t *testing.T) {
	t.Parallel()
	azure := armlettest.Start(t, armlettest.Scenario("testdata/throttled.yaml"))

	if err := CreateGroup(context.Background(), groupsClient(t, azure), "eastus"); err != nil {
		t.Fatal(err)
	}
	if calls := azure.Journal(t, armlettest.Selector{"method": "PUT"}); len(calls) != 2 {
		t.Errorf("got %d PUTs, want one that was throttled and one that was not", len(calls))
	}
}

func TestItReportsADeletionThatFailsLate(t *testing.T) {
	t.Parallel()
	azure := armlettest.Start(t)
	ctx, groups := context.Background(), groupsClient(t, azure)
	if err := CreateGroup(ctx, groups, "eastus"); err != nil {
		t.Fatal(err)
	}

	// The SDK polls again when an operation has failed, and would first wait 30 s.
	groups.RetryDuration = time.Millisecond
	azure.AddFault(t, "{ name: late, when: { method: DELETE }, then: { fail_operation: Conflict } }")
	if err := DeleteGroup(ctx, groups); err == nil || !strings.Contains(err.Error(), "Conflict") {
		t.Errorf("got %v, want the operation's error", err)
	}
}

// groupsClient signs in and calls Azure under its real host names, through armlet's client.
func groupsClient(t *testing.T, azure *armlettest.Cloud) resources.GroupsClient {
	t.Helper()
	config, err := adal.NewOAuthConfig(azure.LoginURL, azure.TenantID)
	if err != nil {
		t.Fatal(err)
	}
	token, err := adal.NewServicePrincipalToken(*config, azure.ClientID, azure.ClientSecret, azure.ResourceManagerURL)
	if err != nil {
		t.Fatal(err)
	}
	token.SetSender(azure.Client())

	groups := resources.NewGroupsClient(azure.SubscriptionID)
	groups.Sender = azure.Client()
	groups.Authorizer = autorest.NewBearerAuthorizer(token)
	return groups
}
