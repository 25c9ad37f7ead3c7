// Package sdk stands for your own code, which uses the Azure SDK for Go and knows nothing of armlet.
package sdk

import (
	"context"

	"github.com/Azure/azure-sdk-for-go/services/resources/mgmt/2021-04-01/resources"
)

// CreateGroup creates the resource group "demo".
func CreateGroup(ctx context.Context, groups resources.GroupsClient, location string) error {
	_, err := groups.CreateOrUpdate(ctx, "demo", resources.Group{Location: &location})
	return err
}

// DeleteGroup deletes it, and waits for the operation to end.
func DeleteGroup(ctx context.Context, groups resources.GroupsClient) error {
	operation, err := groups.Delete(ctx, "demo", "")
	if err != nil {
		return err
	}
	return operation.WaitForCompletionRef(ctx, groups.Client)
}
