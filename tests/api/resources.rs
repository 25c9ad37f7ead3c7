use armlet::Emulator;
use serde_json::{Value, json};

use crate::support::{bodies::*, *};

#[test]
fn a_group_is_created_updated_and_deleted() {
    let azure = Azure::empty(Emulator::builder());
    let head = || azure.send("HEAD", &group("Grüppe").replace('ü', "%C3%9C"), &[], &Value::Null).status;
    let path = group("Gr%C3%BCppe");
    assert_eq!(head(), 404);
    assert_eq!(azure.put(&path, json!({ "location": "East US", "tags": { "a": "1" } })).status, 201);
    assert_eq!(head(), 204);
    azure.put(&path, json!({ "location": "westus" })).refused(409, "InvalidResourceGroupLocation");
    let patched = azure.patch(&path, json!({ "tags": { "b": "2" } })).ok();
    assert_eq!(
        patched,
        json!({ "id": group("Grüppe"), "name": "Grüppe", "location": "eastus", "tags": { "b": "2" }, "properties": { "provisioningState": "Succeeded" } })
    );
    assert_eq!(azure.delete(&path).status, 202);
    azure.delete(&path).refused(404, "ResourceGroupNotFound");
}

#[test]
fn a_group_needs_a_valid_name_a_real_region_and_room() {
    let azure = Azure::custom("limits: { groups: 2 }");
    for name in ["a~b", "ends.", &"x".repeat(91)] {
        azure.put(&group(name), json!({ "location": "eastus" })).refused(400, "InvalidResourceGroup");
    }
    for region in ["mars", "unitedstates"] {
        azure.put(&group("h"), json!({ "location": region })).refused(400, "LocationNotAvailableForResourceGroup");
    }
    azure.add_group(&"x".repeat(90));
    azure.put(&group("third"), json!({ "location": "eastus" })).refused(409, "ResourceGroupQuotaExceeded");
}

#[test]
fn deleting_a_group_takes_its_resources_in_dependency_order() {
    let azure = Azure::new();
    azure.add_subnet();
    azure.add_vm("vm", json!({})).ok();
    azure.put(&compute("virtualMachineScaleSets/s"), scale_set(2)).ok();
    let deletion = azure.delete(&group("g"));
    assert_eq!(azure.get(deletion.header("location")).status, 200);
    azure.add_group("g");
    assert!(azure.names(&format!("{SUBSCRIPTION}/resources")).is_empty());
    assert_eq!(
        azure.make(&network("virtualNetworks/v"), vnet(&[("a", "10.0.0.0/24")]))["properties"]["subnets"][0]["properties"]
            ["ipConfigurations"],
        json!(null)
    );
}

#[test]
fn a_group_that_another_depends_on_is_emptied_as_far_as_it_can_be() {
    let azure = Azure::new();
    azure.add_subnet();
    azure.put(&network("routeTables/t"), located(json!({}))).ok();
    azure.add_group("other");
    azure.put(&in_group(&network("networkInterfaces/n"), "other"), nic(json!({}))).ok();
    let poll = azure.get(azure.delete(&group("g")).header("location"));
    assert!(poll.refused(409, "ResourceGroupDeletionBlocked").contains("'Microsoft.Network/virtualNetworks/v'"));
    assert_eq!(poll.body["error"]["details"][0]["code"], "InUseSubnetCannotBeDeleted");
    assert_eq!(azure.names(&format!("{}/resources", group("g"))), ["v"]);
}

#[test]
fn lists_are_ordered_by_id_and_pages_survive_writes_between_them() {
    let azure = Azure::custom("limits: { page_size: 2 }");
    azure.add_group("g2");
    for id in [
        in_group(&network("routeTables/a"), "g2"),
        network("routeTables/d"),
        network("routeTables/B"),
        network("routeTables/c"),
    ] {
        azure.put(&id, located(json!({}))).ok();
    }
    let first = azure.get(&format!("{SUBSCRIPTION}/providers/Microsoft.Network/routeTables")).ok();
    assert_eq!(each(&first["value"], "name"), ["B", "c"]);
    azure.delete(&network("routeTables/c")).ok();
    let next = first["nextLink"].as_str().unwrap();
    assert!(next.starts_with(&azure.url));
    let second = azure.get(next).ok();
    assert_eq!((each(&second["value"], "name"), second.get("nextLink")), (vec!["d", "a"], None));
    assert_eq!(azure.names(&network("routeTables")), ["B", "d"]);
    assert_eq!(azure.names(&network("routeTables?$top=1")), ["B"]);
    assert_eq!(azure.get(&network("routeTables?$skipToken=***")).status, 400);
}

#[test]
fn a_list_that_is_asked_for_again_shows_each_change() {
    let (azure, list) = (Azure::slow(), network("publicIPAddresses"));
    let seen = |key: &str| {
        let (first, again) = (azure.get(&list).ok(), azure.get(&list).ok());
        assert_eq!(first, again);
        each(&first["value"], key).join(" ")
    };
    assert_eq!(seen("name"), "");
    ["a", "b"].iter().for_each(|name| drop(azure.put(&format!("{list}/{name}"), bodies::public_ip()).ok()));
    assert_eq!(seen("/properties/provisioningState"), "Updating Updating");
    azure.wait(60);
    assert_eq!(seen("/properties/provisioningState"), "Succeeded Succeeded");
    assert_eq!(azure.names(&format!("{list}?$top=1")), ["a"]);
    azure.delete(&format!("{list}/a")).ok();
    azure.wait(60);
    assert_eq!(seen("name"), "b");
}

#[test]
fn resource_lists_take_filters() {
    let azure = Azure::new();
    azure
        .put(
            &network("routeTables/t"),
            with(located(json!({})), json!({ "tags": { "Env": "prod", "team": "test", "quote": "it's" } })),
        )
        .ok();
    azure.put(&network("networkSecurityGroups/web"), json!({ "location": "westus", "tags": { "env": "test" } })).ok();
    let found = |filter: &str| azure.get(&format!("{SUBSCRIPTION}/resources?$filter={filter}"));
    let cases: [(&str, &[&str]); 8] = [
        ("", &["web", "t"]),
        ("resourceType eq 'microsoft.network/routetables'", &["t"]),
        ("location ne 'East US'", &["web"]),
        ("tagValue eq 'it''s' or (substringof('E', name) and resourceGroup eq 'G')", &["web", "t"]),
        ("tagname eq 'ENV'", &["web", "t"]),
        ("tagName eq 'env' and tagValue eq 'test'", &["web"]),
        ("tagName eq 'env' and tagValue eq 'PROD'", &[]),
        ("startswith(tagName, 'te')", &["t"]),
    ];
    for (filter, names) in cases {
        assert_eq!(each(&found(filter).ok()["value"], "name"), names, "{filter}");
    }
    assert_eq!(found("tagName eq 'env'").ok()["value"][0].get("tags"), None);
    for filter in ["colour eq 'red'", "name eq web", "name eq 'web", "name eq 'a' name", &"(".repeat(5000)] {
        found(filter).refused(400, "InvalidFilterInQueryString");
    }
    let expanded = azure.get(&format!("{}/resources?$expand=createdTime,provisioningState", group("g"))).ok();
    assert_eq!(
        (expanded["value"][0]["createdTime"].is_string(), expanded["value"][0].get("changedTime")),
        (true, None)
    );
    azure.get(&format!("{SUBSCRIPTION}/resourcegroups?$filter=name eq 'g'")).refused(400, "InvalidFilterInQueryString");
}

#[test]
fn tags_of_any_scope_merge_replace_and_delete() {
    let azure = Azure::new();
    azure.put(&network("routeTables/t"), located(json!({}))).ok();
    for scope in [SUBSCRIPTION.to_owned(), group("g"), network("routeTables/t")] {
        let tags = format!("{scope}/providers/Microsoft.Resources/tags/default?api-version=2021-04-01");
        let change = |operation: &str, sent: Value| {
            azure.patch(&tags, json!({ "operation": operation, "properties": { "tags": sent } })).ok()
        };
        azure.put(&tags, json!({ "properties": { "tags": { "a": "1", "b": "2" } } })).ok();
        change("Merge", json!({ "B": "3", "c": "4" }));
        change("delete", json!({ "a": "other", "c": "4" }));
        assert_eq!(azure.get(&scope).ok()["tags"], json!({ "a": "1", "B": "3" }));
        assert_eq!(change("Replace", json!({ "z": "9" }))["properties"]["tags"], json!({ "z": "9" }));
    }
    let names = azure.get(&format!("{SUBSCRIPTION}/tagNames")).ok();
    assert_eq!((&names["value"][0]["tagName"], &names["value"][0]["count"]["value"]), (&json!("z"), &json!(2)));
}

#[test]
fn tag_names_can_be_predefined() {
    let azure = Azure::new();
    let name = format!("{SUBSCRIPTION}/tagNames/team");
    let value = format!("{name}/tagValues/red");
    azure.put(&value, json!(null)).refused(404, "SubscriptionTagNameNotFound");
    assert_eq!([&name, &value, &value].map(|path| azure.put(path, json!(null)).status), [201, 201, 200]);
    assert_eq!([&name, &value, &name, &name].map(|path| azure.delete(path).status), [409, 200, 200, 204]);
}

#[test]
fn an_unmodelled_type_is_kept_as_sent_with_its_children_and_extensions() {
    let azure = Azure::new();
    let bus = format!("{}/providers/Microsoft.ServiceBus/namespaces/bus", group("g"));
    let at = |path: &str| format!("{bus}{path}?api-version=2021-11-01");
    let sent = json!({ "location": "eastus", "sku": { "name": "Standard" }, "tags": { "a": "1" }, "properties": { "odd": [1, null], "gone": 1 } });
    assert_eq!(azure.put(&at(""), sent).status, 201);
    let patched =
        azure.patch(&at(""), json!({ "tags": { "b": "2" }, "properties": { "gone": null, "new": true } })).ok();
    let kept = ["odd", "gone", "new"].map(|key| patched["properties"].get(key));
    assert_eq!(kept, [Some(&json!([1, null])), None, Some(&json!(true))]);
    assert_eq!((&patched["tags"], &patched["sku"]["name"]), (&json!({ "b": "2" }), &json!("Standard")));

    azure.put(&at("/topics/t/subscriptions/s"), json!({})).refused(404, "ResourceNotFound");
    assert_eq!(azure.make(&at("/topics/t"), json!({}))["type"], "Microsoft.ServiceBus/namespaces/topics");
    assert_eq!(azure.names(&at("/topics")), ["t"]);
    let setting = format!("{bus}/providers/Microsoft.Insights/diagnosticSettings/d?api-version=2021-05-01-preview");
    let workspace = "/subscriptions/s/resourceGroups/logs/providers/Microsoft.OperationalInsights/workspaces/logs";
    let logs = json!([{ "categoryGroup": "allLogs", "enabled": true }]);
    azure.put(&setting, json!({ "properties": { "workspaceId": workspace, "logs": logs } })).ok();
    assert_eq!([azure.delete(&at("")).status, azure.delete(&at("")).status], [202, 204]);
    azure.put(&at(""), json!({ "location": "eastus" })).ok();
    assert!(azure.names(&at("/topics")).is_empty());
    assert_eq!(azure.get(&setting).status, 404);
}

#[test]
fn every_listed_top_level_type_is_gated() {
    let azure = Azure::custom("{ version: 1, disabled_rules: [schema/required] }");
    let providers = azure.get(&format!("{SUBSCRIPTION}/providers")).ok();
    let providers = providers["value"].as_array().unwrap();
    assert!(providers.len() >= 300, "{}", providers.len());
    for provider in providers {
        let is_plain = |kind: &&Value| {
            let name = kind["resourceType"].as_str().unwrap().to_lowercase();
            name.ends_with('s')
                && !name.contains('/')
                && kind["locations"][1].is_string()
                && !["locations", "operations", "operationresults", "usages", "skus", "deployments"].contains(&&*name)
        };
        let Some(kind) = provider["resourceTypes"].as_array().unwrap().iter().find(is_plain) else { continue };
        let [namespace, name, version] =
            [&provider["namespace"], &kind["resourceType"], &kind["apiVersions"][0]].map(|text| text.as_str().unwrap());
        let path = |version: &str| format!("{}/providers/{namespace}/{name}/thing?api-version={version}", group("g"));
        azure
            .put(&path("1999-01-01"), json!({ "location": kind["locations"][0] }))
            .refused(400, "NoRegisteredProviderFound");
        azure.put(&path(version), json!({ "location": "mars" })).refused(400, "LocationNotAvailableForResourceType");
        // These need more than a location.
        if ["ContainerRegistry", "DBforPostgreSQL", "KeyVault", "KubernetesConfiguration"]
            .iter()
            .any(|own| namespace.ends_with(own))
        {
            continue;
        }
        assert_eq!(
            azure.make(&path(version), json!({ "location": kind["locations"][0] }))["type"],
            format!("{namespace}/{name}")
        );
    }
}

#[test]
fn locations_and_zone_mappings_follow_the_profile() {
    let zones_in = |azure: &Azure, region: &str| {
        let provider = azure.get(&format!("{SUBSCRIPTION}/providers/Microsoft.Compute")).ok();
        let machines = provider["resourceTypes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|kind| kind["resourceType"] == "virtualMachines")
            .unwrap();
        machines["zoneMappings"].as_array().unwrap().iter().find(|mapping| mapping["location"] == region).unwrap()["zones"].clone()
    };
    let (today, old) = (Azure::new(), Azure::on("azure-public-2018"));
    assert_eq!((zones_in(&today, "East US"), zones_in(&old, "East US")), (json!(["1", "2", "3"]), json!([])));
    let locations = format!("{SUBSCRIPTION}/locations");
    assert!(today.names(&locations).contains(&"westus3".into()) && !old.names(&locations).contains(&"westus3".into()));
    let east = &today.get(&format!("{locations}?api-version=2022-12-01")).ok()["value"][0];
    assert_eq!(
        (&east["regionalDisplayName"], &east["metadata"]["pairedRegion"][0]["name"]),
        (&json!("(US) East US"), &json!("westus"))
    );
}

#[test]
fn generated_values_depend_on_the_seed_the_id_and_its_generation_only() {
    let made = |azure: &Azure, name: &str| azure.make(&network(&format!("publicIPAddresses/{name}")), public_ip());
    let (one, other) = (Azure::new(), Azure::new());
    let first = made(&one, "a");
    made(&other, "b");
    assert_eq!(made(&other, "a"), first);
    assert_ne!(
        made(&Azure::with_group(Emulator::builder().seed(1)), "a")["properties"]["ipAddress"],
        first["properties"]["ipAddress"]
    );
    one.delete(&network("publicIPAddresses/a")).ok();
    assert_ne!(made(&one, "a")["properties"]["resourceGuid"], first["properties"]["resourceGuid"]);
}

#[test]
fn a_feature_is_registered_in_its_subscription() {
    let azure = Azure::new();
    let path = |tail: &str| format!("{SUBSCRIPTION}/providers/Microsoft.Features/{tail}?api-version=2021-07-01");
    let feature = "providers/microsoft.compute/features/EncryptionAtHost";
    assert_eq!(azure.properties(&path(feature))["state"], "NotRegistered");
    azure.post(&path(&format!("{feature}/register")), json!({})).ok();
    assert_eq!(azure.properties(&path(feature))["state"], "Registered");
    assert_eq!(azure.names(&path("features")), ["Microsoft.Compute/EncryptionAtHost"]);
    assert!(azure.names(&path("providers/Microsoft.Network/features")).is_empty());
    azure.get(&path("features").replace("2021", "1999")).refused(404, "InvalidResourceType");
}

#[test]
fn a_group_holds_800_resources_of_a_type_unless_it_is_exempt() {
    let azure = Azure::new();
    let put = |id: &str| azure.put(id, located(json!({})));
    for number in 0..800 {
        put(&network(&format!("routeTables/r{number}"))).ok();
        put(&network(&format!("networkSecurityGroups/r{number}"))).ok();
    }
    let last = network("routeTables/last");
    assert_has(&put(&last).refused(400, "ResourceQuotaExceeded"), "The current resource count is '800'");
    put(&network("networkSecurityGroups/last")).ok();
    put(&network("routeTables/r0")).ok();
    azure.add_group("other");
    put(&in_group(&last, "other")).ok();
    azure.delete(&network("routeTables/r0")).ok();
    put(&last).ok();
}

#[test]
fn a_types_own_limit_on_tags_holds_however_they_are_written() {
    let azure = Azure::new();
    let tags = |count: usize| json!({ "tags": Value::from_iter((0..count).map(|number| (format!("t{number}"), "x"))) });
    let account = format!("{}/providers/Microsoft.Automation/automationAccounts/a", group("g"));
    let url = format!("{account}?api-version=2023-11-01");
    azure.put(&url, with(located(json!({})), tags(15))).ok();
    azure.put(&url, with(located(json!({})), tags(16))).refused(400, "BadRequest");
    azure.patch(&url, tags(16)).refused(400, "BadRequest");
    let merge = json!({ "operation": "Merge", "properties": tags(16) });
    let of_account = format!("{account}/providers/Microsoft.Resources/tags/default?api-version=2021-04-01");
    azure.patch(&of_account, merge).refused(400, "BadRequest");
    azure.put(&network("routeTables/t"), with(located(json!({})), tags(16))).ok();
}

#[test]
fn a_child_needs_no_parent_that_azure_makes_itself() {
    let azure = Azure::new();
    let put = |path: &str, version: &str| {
        let body = match path.rsplit('/').nth(1) {
            Some("IotHubs") => json!({ "location": "eastus", "sku": { "name": "S1" } }),
            Some("ConsumerGroups") => json!({ "properties": { "name": "c" } }),
            _ => json!({ "location": "eastus" }),
        };
        azure.put(&url(path, version), body)
    };
    let groups = "Devices/IotHubs/h/eventHubEndpoints/events/ConsumerGroups";
    assert_eq!(put(&format!("{groups}/c"), "2023-06-30").status, 404);
    put("Devices/IotHubs/h", "2023-06-30").ok();
    put(&format!("{groups}/c"), "2023-06-30").ok();
    assert_eq!(azure.names(&url(groups, "2023-06-30")), ["$Default", "c"]);
    azure.delete(&url("Devices/IotHubs/h", "2023-06-30")).ok();
    put("Devices/IotHubs/h", "2023-06-30").ok();
    assert_eq!(azure.get(&url(&format!("{groups}/c"), "2023-06-30")).status, 404);

    put("Sql/servers/s", "2021-11-01").ok();
    put("Sql/servers/s/databases/master/auditingSettings/default", "2021-11-01").ok();
    assert_eq!(put("Sql/servers/s/databases/other/auditingSettings/default", "2021-11-01").status, 404);
}

#[test]
fn a_move_to_the_same_group_changes_nothing() {
    let azure = Azure::new();
    let table = network("routeTables/t");
    let before = azure.make(&table, located(json!({})));
    let request = json!({ "resources": [table], "targetResourceGroup": group("g") });
    let accepted = azure.post(&format!("{}/moveResources", group("g")), request);
    azure.get(accepted.header("location")).ok();
    assert_eq!(azure.get(&table).ok(), before);
}
