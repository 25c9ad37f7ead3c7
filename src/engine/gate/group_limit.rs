//! How many resources of one type a group may hold.

use crate::{
    azure::{ArmError, ArmResult, ResourceId, json::same_name},
    cloud::World,
};

const MOST: usize = 800;

/// The top-level types that ARM's documentation of 2021 or 2023 exempts, outright or on request.
const EXEMPT: &[(&str, &str)] = &[
    ("AlertsManagement", "resourceHealthAlertRules smartDetectorAlertRules"),
    ("Automation", "automationAccounts"),
    ("AzureArcData", "sqlServerInstances"),
    ("AzureStack", "linkedSubscriptions registrations"),
    ("BotService", "botServices"),
    ("Cdn", "profiles"),
    ("Compute", "diskEncryptionSets disks galleries images snapshots virtualMachines virtualMachineScaleSets"),
    ("ContainerInstance", "containerGroupProfiles containerGroups containerScaleSets"),
    ("D365CustomerInsights", "instances"),
    ("DBforMariaDB", "servers"),
    ("DBforMySQL", "flexibleServers servers"),
    ("DBforPostgreSQL", "flexibleServers serverGroups serverGroupsv2 servers serversv2"),
    ("DevTestLab", "schedules"),
    ("EdgeOrder", "bootstrapConfigurations orderItems orders"),
    ("EnterpriseKnowledgeGraph", "services"),
    ("EventHub", "clusters namespaces"),
    ("Experimentation", "experimentWorkspaces"),
    ("Fabric", "capacities"),
    ("HybridCompute", "machines"),
    ("Insights", "metricAlerts scheduledQueryRules"),
    ("Logic", "integrationAccounts workflows"),
    ("NetApp", "netAppAccounts"),
    (
        "Network",
        "applicationGatewayWebApplicationFirewallPolicies applicationSecurityGroups bastionHosts customIpPrefixes \
         ddosProtectionPlans dnsZones loadBalancers networkIntentPolicies networkInterfaces networkSecurityGroups \
         privateDnsZones privateEndpointRedirectMaps privateEndpoints privateLinkServices publicIPAddresses \
         serviceEndpointPolicies trafficManagerProfiles virtualNetworkTaps",
    ),
    ("NetworkCloud", "volumes"),
    ("NetworkFunction", "vpnBranches"),
    ("NotificationHubs", "namespaces"),
    ("PortalSdk", "rootResources"),
    ("PowerBI", "workspaceCollections"),
    ("PowerBIDedicated", "autoScaleVCores capacities"),
    ("Relay", "namespaces"),
    ("Scheduler", "jobCollections"),
    ("Security", "assignments securityConnectors"),
    ("ServiceBus", "namespaces"),
    ("Singularity", "accounts"),
    ("Sql", "instancePools managedInstances servers virtualClusters"),
    ("Storage", "storageAccounts"),
    ("StreamAnalytics", "streamingJobs"),
    ("Web", "certificates sites"),
];

fn is_exempt(type_name: &str) -> bool {
    let short = type_name.split_once('.').and_then(|(_, short)| short.split_once('/'));
    short.is_some_and(|(namespace, kind)| {
        EXEMPT.iter().any(|(exempt, kinds)| {
            same_name(exempt, namespace) && kinds.split(' ').any(|exempt| same_name(exempt, kind))
        })
    })
}

/// Refuses a new top-level resource whose group is full of its type.
pub fn require_room(World { store, profile, .. }: World<'_>, id: &ResourceId, type_name: &str) -> ArmResult<()> {
    if store.get(id).is_some() || store.count_of_type(type_name) < MOST || is_exempt(type_name) {
        return Ok(());
    }
    let count = store.of_type(type_name, &id.parent()).count();
    if count < MOST {
        return Ok(());
    }
    let message = format!(
        "Creating the resource of type '{type_name}' would exceed the quota of '{MOST}' resources of type \
         '{type_name}' per resource group. The current resource count is '{count}', please delete some resources of \
         this type before creating a new one."
    );
    let error =
        ArmError::gateway(400, "ResourceQuotaExceeded", message).because("the limit is for each group; use another");
    profile.rules.enforce("resources/gate/group-has-at-most-800-of-type", error)
}
