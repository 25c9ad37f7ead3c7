# Azure's commonest built-in policies. docs/reference/policy.md names the source. Each rule is written from its effect.
- name: e56962a6-4747-49cd-b67b-bf8b01975c4c
  displayName: Allowed locations
  version: 1.1.0
  category: General
  mode: Indexed
  parameters:
    listOfAllowedLocations: { type: Array }
    effect: &denyByDefault { type: String, allowedValues: [Audit, Deny, Disabled], defaultValue: Deny }
  policyRule:
    if:
      allOf:
        - { field: type, notEquals: Microsoft.AzureActiveDirectory/b2cDirectories }
        - { field: location, notEquals: global }
        - &elsewhere { field: location, notIn: "[parameters('listOfAllowedLocations')]" }
    then: &chosenEffect { effect: "[parameters('effect')]" }

- name: e765b5de-1225-4ba3-bd56-1ac6695af988
  displayName: Allowed locations for resource groups
  version: 1.1.0
  category: General
  mode: All
  parameters: { listOfAllowedLocations: { type: Array }, effect: *denyByDefault }
  policyRule:
    if: { allOf: [&group { field: type, equals: Microsoft.Resources/subscriptions/resourceGroups }, *elsewhere] }
    then: *chosenEffect

- name: a08ec900-254a-4555-9bf5-e42af04b5c5c
  displayName: Allowed resource types
  version: 1.1.0
  category: General
  mode: Indexed
  parameters: { listOfResourceTypesAllowed: { type: Array }, effect: *denyByDefault }
  policyRule:
    if: { field: type, notIn: "[parameters('listOfResourceTypesAllowed')]" }
    then: *chosenEffect

- name: 6c112d4e-5bc7-47ae-a041-ea2d9dccd749
  displayName: Not allowed resource types
  version: 2.0.0
  category: General
  mode: All
  parameters: { listOfResourceTypesNotAllowed: { type: Array }, effect: *denyByDefault }
  policyRule:
    if: { field: type, in: "[parameters('listOfResourceTypesNotAllowed')]" }
    then: *chosenEffect

- name: 78460a36-508a-49a4-b2b2-2f5ec564f4bb
  displayName: Do not allow deletion of resource types
  version: 1.0.1
  category: General
  mode: All
  parameters:
    listOfResourceTypesDisallowedForDeletion: { type: Array }
    effect: { type: String, allowedValues: [DenyAction, Disabled], defaultValue: DenyAction }
  policyRule:
    if: { field: type, in: "[parameters('listOfResourceTypesDisallowedForDeletion')]" }
    then: { effect: "[parameters('effect')]", details: { actionNames: [delete] } }

- name: 871b6d14-10aa-478d-b590-94f262ecfa99
  displayName: Require a tag on resources
  version: 1.0.1
  category: Tags
  mode: Indexed
  parameters: &tagName { tagName: { type: String } }
  policyRule:
    if: &tagMissing { field: &tag "[concat('tags[', parameters('tagName'), ']')]", exists: false }
    then: { effect: deny }

- name: 1e30110a-5ceb-460c-a204-c1c3969c6d62
  displayName: Require a tag and its value on resources
  version: 1.0.1
  category: Tags
  mode: Indexed
  parameters: &tagNameAndValue { tagName: { type: String }, tagValue: { type: String } }
  policyRule:
    if: &tagDiffers { field: *tag, notEquals: &givenValue "[parameters('tagValue')]" }
    then: { effect: deny }

- name: 96670d01-0a4d-4649-9c89-2d3abc0a5025
  displayName: Require a tag on resource groups
  version: 1.0.0
  category: Tags
  mode: All
  parameters: *tagName
  policyRule: { if: { allOf: [*group, *tagMissing] }, then: { effect: deny } }

- name: 8ce3da23-7156-49e4-b145-24f95f9dcb46
  displayName: Require a tag and its value on resource groups
  version: 1.0.0
  category: Tags
  mode: All
  parameters: *tagNameAndValue
  policyRule: { if: { allOf: [*group, *tagDiffers] }, then: { effect: deny } }

- name: cd3aa116-8754-49c9-a813-ad46512ece54
  displayName: Inherit a tag from the resource group
  version: 1.0.0
  category: Tags
  mode: Indexed
  parameters: *tagName
  policyRule:
    if:
      allOf:
        - &groupHasTag { value: &groupValue "[resourceGroup().tags[parameters('tagName')]]", notEquals: "" }
        - { field: *tag, notEquals: *groupValue }
    then:
      effect: modify
      details:
        roleDefinitionIds: &contributor
          - /providers/microsoft.authorization/roleDefinitions/b24988ac-6180-42a0-ab88-20f7382dd24c
        operations: [{ operation: addOrReplace, field: *tag, value: *groupValue }]

- name: ea3f2387-9b95-492a-a190-fcdc54f7b070
  displayName: Inherit a tag from the resource group if missing
  version: 1.0.0
  category: Tags
  mode: Indexed
  parameters: *tagName
  policyRule:
    if: { allOf: [*groupHasTag, *tagMissing] }
    then:
      effect: modify
      details: { roleDefinitionIds: *contributor, operations: [{ operation: add, field: *tag, value: *groupValue }] }

- name: 5ffd78d9-436d-4b41-a421-5baa819e3008
  displayName: Add or replace a tag on resources
  version: 1.0.0
  category: Tags
  mode: Indexed
  parameters: *tagNameAndValue
  policyRule:
    if: *tagDiffers
    then:
      effect: modify
      details:
        roleDefinitionIds: *contributor
        operations: [{ operation: addOrReplace, field: *tag, value: *givenValue }]

- name: 4f9dc7db-30c1-420c-b61a-e1d640128d26
  displayName: Add a tag to resources
  version: 1.0.0
  category: Tags
  mode: Indexed
  parameters: *tagNameAndValue
  policyRule:
    if: *tagMissing
    then: &addTag
      effect: modify
      details: { roleDefinitionIds: *contributor, operations: [{ operation: add, field: *tag, value: *givenValue }] }

- name: 726aca4c-86e9-4b04-b0c5-073027359532
  displayName: Add a tag to resource groups
  version: 1.0.0
  category: Tags
  mode: All
  parameters: *tagNameAndValue
  policyRule: { if: { allOf: [*group, *tagMissing] }, then: *addTag }

- name: 2a0e14a6-b0a6-4fab-991a-187a4f81c498
  displayName: Append a tag and its value to resources
  version: 1.0.1
  category: Tags
  mode: Indexed
  parameters: *tagNameAndValue
  policyRule: { if: *tagMissing, then: { effect: append, details: [{ field: *tag, value: *givenValue }] } }

- name: cccc23c7-8427-4f53-ad12-b6a63eb452b3
  displayName: Allowed virtual machine size SKUs
  version: 1.0.1
  category: Compute
  mode: Indexed
  parameters: { listOfAllowedSKUs: { type: Array } }
  policyRule:
    if:
      allOf:
        - &vm { field: type, equals: Microsoft.Compute/virtualMachines }
        - { field: Microsoft.Compute/virtualMachines/sku.name, notIn: "[parameters('listOfAllowedSKUs')]" }
    then: { effect: Deny }

- name: 06a78e20-9358-41c9-923c-fb736d382a4d
  displayName: Audit VMs that do not use managed disks
  version: 1.0.0
  category: Compute
  mode: All
  parameters: {}
  policyRule:
    if:
      anyOf:
        - allOf: [*vm, { field: Microsoft.Compute/virtualMachines/osDisk.uri, exists: true }]
        - allOf:
            - &scaleSet { field: type, equals: Microsoft.Compute/virtualMachineScaleSets }
            - { field: Microsoft.Compute/virtualMachineScaleSets/osDisk.imageUrl, exists: true }
        - allOf: [*scaleSet, { field: Microsoft.Compute/virtualMachineScaleSets/osDisk.vhdContainers, exists: true }]
    then: { effect: audit }

- name: 83a86a26-fd1f-447c-b59d-e51f44264114
  displayName: Network interfaces should not have public IPs
  version: 1.0.0
  category: Network
  mode: Indexed
  parameters: {}
  policyRule:
    if:
      allOf:
        - { field: type, equals: Microsoft.Network/networkInterfaces }
        - not: { field: "Microsoft.Network/networkInterfaces/ipConfigurations[*].publicIPAddress.id", exists: false }
    then: { effect: deny }

- name: 7433c107-6db4-4ad1-b57a-a76dce0154a1
  displayName: Storage accounts should be limited by allowed SKUs
  version: 1.1.0
  category: Storage
  mode: Indexed
  parameters: { listOfAllowedSKUs: { type: Array }, effect: *denyByDefault }
  policyRule:
    if:
      allOf:
        - &storage { field: type, equals: Microsoft.Storage/storageAccounts }
        - { field: Microsoft.Storage/storageAccounts/sku.name, notIn: "[parameters('listOfAllowedSKUs')]" }
    then: *chosenEffect

- name: 404c3081-a854-4457-ae30-26a93ef643f9
  displayName: Secure transfer to storage accounts should be enabled
  version: 2.0.0
  category: Storage
  mode: Indexed
  parameters:
    effect: &auditByDefault { type: String, allowedValues: [Audit, Deny, Disabled], defaultValue: Audit }
  policyRule:
    if:
      allOf:
        - *storage
        - { field: &httpsOnly Microsoft.Storage/storageAccounts/supportsHttpsTrafficOnly, notEquals: true }
        - anyOf: [{ field: *httpsOnly, exists: true }, { value: "[requestContext().apiVersion]", less: "2019-04-01" }]
    then: *chosenEffect

- name: fe83a0eb-a853-422d-aac2-1bffd182c5d0
  displayName: Storage accounts should have the specified minimum TLS version
  version: 1.0.0
  category: Storage
  mode: Indexed
  parameters:
    minimumTlsVersion: { type: String, allowedValues: [TLS1_0, TLS1_1, TLS1_2], defaultValue: TLS1_2 }
    effect: *auditByDefault
  policyRule:
    if:
      allOf:
        - *storage
        - { field: Microsoft.Storage/storageAccounts/minimumTlsVersion, notEquals: "[parameters('minimumTlsVersion')]" }
    then: *chosenEffect

- name: 4fa4b6c0-31ca-4c0d-b10d-24b96f62a751
  displayName: Storage account public access should be disallowed
  version: 3.1.1
  category: Storage
  mode: Indexed
  parameters:
    effect: { type: String, allowedValues: [audit, Audit, deny, Deny, disabled, Disabled], defaultValue: Audit }
  policyRule:
    if:
      allOf:
        - *storage
        - { field: Microsoft.Storage/storageAccounts/allowBlobPublicAccess, notEquals: false }
        - anyOf:
            - { field: id, notContains: /resourceGroups/aro- }
            - allOf: [{ field: name, notLike: "cluster*" }, { field: name, notLike: "imageregistry*" }]
    then: *chosenEffect

- name: 8c6a50c6-9ffd-4ae7-986f-5fa6111f9a54
  displayName: Storage accounts should prevent shared key access
  version: 2.0.0
  category: Storage
  mode: Indexed
  parameters: { effect: *auditByDefault }
  policyRule:
    if: { allOf: [*storage, { field: Microsoft.Storage/storageAccounts/allowSharedKeyAccess, notEquals: false }] }
    then: *chosenEffect

- name: 34c877ad-507e-4c82-993e-3452a6e0ad3c
  displayName: Storage accounts should restrict network access
  version: 1.1.1
  category: Storage
  mode: Indexed
  parameters: { effect: *auditByDefault }
  policyRule:
    if: { allOf: [*storage, { field: Microsoft.Storage/storageAccounts/networkAcls.defaultAction, notEquals: Deny }] }
    then: *chosenEffect

- name: 040732e8-d947-40b8-95d6-854c95024bf8
  displayName: Azure Kubernetes Service Private Clusters should be enabled
  version: 1.0.1
  category: Kubernetes
  mode: Indexed
  parameters: { effect: *auditByDefault }
  policyRule:
    if:
      allOf:
        - &cluster { field: type, equals: Microsoft.ContainerService/managedClusters }
        - &notPrivate
          field: Microsoft.ContainerService/managedClusters/apiServerAccessProfile.enablePrivateCluster
          notEquals: true
    then: *chosenEffect

- name: 993c2fcd-2b29-49d2-9eb0-df2c3a730c32
  displayName: Azure Kubernetes Service Clusters should have local authentication methods disabled
  version: 1.0.1
  category: Kubernetes
  mode: Indexed
  parameters: { effect: *auditByDefault }
  policyRule:
    if:
      allOf: [*cluster, { field: Microsoft.ContainerService/managedClusters/disableLocalAccounts, notEquals: true }]
    then: *chosenEffect

- name: 0e246bcf-5f6f-4f87-bc6f-775d4712c7ea
  displayName: Authorized IP ranges should be defined on Kubernetes Services
  version: 2.0.1
  category: Security Center
  mode: All
  parameters:
    effect: &auditOnly { type: String, allowedValues: [Audit, Disabled], defaultValue: Audit }
  policyRule:
    if:
      allOf:
        - *cluster
        - *notPrivate
        - { field: Microsoft.ContainerService/managedClusters/apiServerAccessProfile.authorizedIPRanges, exists: false }
    then: *chosenEffect

- name: ac4a19c2-fa67-49b4-8ae5-0b2e78c49457
  displayName: Role-Based Access Control (RBAC) should be used on Kubernetes Services
  version: 1.1.0
  category: Security Center
  mode: All
  parameters: { effect: *auditOnly }
  policyRule:
    if: { allOf: [*cluster, { field: Microsoft.ContainerService/managedClusters/enableRBAC, equals: false }] }
    then: *chosenEffect

- name: 1e66c121-a66a-4b1f-9b83-0fd99bf0fc2d
  displayName: Key vaults should have soft delete enabled
  version: 3.1.0
  category: Key Vault
  mode: Indexed
  parameters: { effect: *auditByDefault }
  policyRule:
    if:
      allOf:
        - &vault { field: type, equals: Microsoft.KeyVault/vaults }
        - &notRecovering { field: Microsoft.KeyVault/vaults/createMode, notEquals: recover }
        - &softDeleteNotOn { field: &softDelete Microsoft.KeyVault/vaults/enableSoftDelete, notEquals: true }
    then: *chosenEffect

- name: 0b60c0b2-2dc2-4e1c-b5c9-abbed971de53
  displayName: Key vaults should have deletion protection enabled
  version: 2.1.0
  category: Key Vault
  mode: Indexed
  parameters: { effect: *auditByDefault }
  policyRule:
    if:
      allOf:
        - *vault
        - *notRecovering
        - anyOf:
            - { field: Microsoft.KeyVault/vaults/enablePurgeProtection, notEquals: true }
            - { field: *softDelete, equals: false }
            - allOf: [*softDeleteNotOn, { value: "[requestContext().apiVersion]", less: "2019-09-01" }]
    then: *chosenEffect
