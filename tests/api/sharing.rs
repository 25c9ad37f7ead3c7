//! Tests that share one emulator, with a subscription each.

use armlet::Emulator;
use serde_json::{Value, json};

use crate::support::{
    Azure, assert_has, bodies, each, file, path_of,
    process::{Served, fails, succeeds},
};

const FIRST: &str = "aaaaaaaa-0000-4000-8000-000000000001";
const SECOND: &str = "aaaaaaaa-0000-4000-8000-000000000002";

fn two(shared: &Azure) -> [Azure; 2] {
    [(); 2].map(|()| Azure::of(shared.emulator.new_subscription().unwrap()))
}

fn group(own: &Azure, name: &str) -> String {
    format!("/subscriptions/{}/resourceGroups/{name}", own.emulator.subscription_id())
}

fn add_group(own: &Azure, name: &str) -> u16 {
    own.put(&group(own, name), json!({ "location": "eastus" })).status
}

fn groups(own: &Azure) -> Vec<String> {
    own.names(&group(own, ""))
}

fn address(own: &Azure) -> String {
    group(own, "g/providers/Microsoft.Network/publicIPAddresses/ip")
}

fn control(own: &Azure, method: &str, path: &str, body: Value) -> crate::support::Answer {
    own.control(method, &format!("{path}?subscription={}", own.emulator.subscription_id()), body)
}

#[test]
fn a_reset_empties_one_subscription_and_leaves_the_others_running() {
    let shared = Azure::slow();
    let [first, second] = two(&shared);
    let [_, accepted] = [&first, &second].map(|own| {
        add_group(own, "g");
        own.fault("method: DELETE", "{ error: InternalServerError }");
        own.put(&address(own), bodies::public_ip())
    });
    let guid = first.properties(&address(&first))["resourceGuid"].take();
    control(&first, "POST", "reset", Value::Null).ok();

    for path in ["operations", "budgets", "faults"] {
        assert_eq!(control(&first, "GET", path, Value::Null).ok(), json!([]), "{path}");
        assert_ne!(control(&second, "GET", path, Value::Null).ok(), json!([]), "{path}");
    }
    assert_eq!((first.emulator.journal("{}").unwrap().len(), second.emulator.journal("{}").unwrap().len()), (0, 2));
    assert_eq!((groups(&first).len(), groups(&second).len()), (0, 1));
    assert_eq!(shared.get(&crate::support::group("g")).status, 200);
    shared.wait(600);
    assert_eq!(second.status_of(&accepted)["status"], "Succeeded");
    add_group(&first, "g");
    assert_eq!(first.make(&address(&first), bodies::public_ip())["properties"]["resourceGuid"], guid);
}

#[test]
fn each_subscription_has_faults_of_its_own_under_the_same_name() {
    let shared = Azure::still();
    let [first, second] = two(&shared);
    first.fault("method: PUT", "{ error: InternalServerError }");
    assert_eq!((add_group(&first, "g"), add_group(&second, "g")), (500, 201));
    assert_has(&second.emulator.remove_fault("f").unwrap_err().to_string(), "no fault `f` in subscription");
    second.fault("method: PUT", "hold");
    assert_has(&shared.emulator.remove_fault("f").unwrap_err().to_string(), "2 subscriptions have a fault `f`");

    let held = second.put(&address(&second), bodies::public_ip());
    first.emulator.remove_fault("f").unwrap();
    assert_eq!(second.status_of(&held)["status"], "InProgress");
    assert_eq!(each(&json!(shared.emulator.faults()), "subscription"), [second.emulator.subscription_id()]);
    shared.emulator.remove_fault("f").unwrap();
    assert_eq!(second.status_of(&held)["status"], "Succeeded");
}

#[test]
fn a_call_that_names_no_subscription_belongs_to_its_client() {
    let shared = Azure::still();
    let [first, second] = two(&shared);
    let id = first.emulator.subscription_id();
    first.fault("service: entra", "{ respond: { status: 503 } }");
    assert_eq!((first.sign_in(id).status, second.sign_in(second.emulator.client_id()).status), (503, 200));
    assert_eq!(each(&control(&first, "GET", "journal", Value::Null).ok()["entries"], "service"), ["entra"]);

    assert_eq!(each(&first.get("/subscriptions").ok()["value"], "subscriptionId"), [id]);
    assert_eq!((add_group(&first, "mine"), add_group(&second, "theirs")), (201, 201));
    let query = json!({ "query": "resourcecontainers | where isnotempty(resourceGroup) | project name" });
    let found = first.post("/providers/Microsoft.ResourceGraph/resources?api-version=2021-03-01", query).ok();
    assert_eq!(each(&found["data"], "name"), ["mine"]);
}

#[test]
fn each_subscription_plays_and_is_judged_by_its_own_scenario() {
    let shared = Azure::still();
    let [first, second] = two(&shared);
    let scenario = file(
        "given: [{ group: g }, { group: doomed }]
faults: [{ name: f, when: { method: PUT, count: 1 }, then: { error: InternalServerError } }]
timeline: [{ at: 1m, delete: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/doomed }]
expect: [nothing_leaked, every_fault_fired, { calls: { method: PUT }, exactly: 1 }, { resource: doomed, exists: false }]",
    );
    [&first, &second].iter().for_each(|own| own.emulator.apply_scenario(path_of(&scenario)).unwrap());
    assert_eq!(groups(&first), ["doomed", "g"]);
    assert_eq!([add_group(&first, "g"), add_group(&second, "g"), add_group(&second, "leak")], [500, 500, 201]);
    shared.wait(60);
    first.emulator.verify().unwrap();
    assert_has(&second.failure(), "left behind: group leak");
    assert_has(&second.failure(), "found 2 calls");
    assert_has(&shared.failure(), "no scenario is playing");
    second.emulator.reset();
    assert_has(&second.failure(), "no scenario is playing");
    first.emulator.verify().unwrap();
}

#[test]
fn a_scenario_of_the_whole_cloud_judges_each_subscription_apart() {
    let shared =
        Azure::scripted("given: [{ group: g }]\nexpect: [nothing_leaked, { calls: { method: PUT }, at_most: 0 }]");
    let [first, second] = two(&shared);
    add_group(&second, "leak");
    first.emulator.verify().unwrap();
    assert_has(&second.failure(), "0 of 2 checks hold");
    second.emulator.reset();
    second.emulator.verify().unwrap();
    assert_has(&shared.failure(), "found 1 call");

    // What is given comes back with a reset of its subscription.
    shared.delete(&crate::support::group("g")).ok();
    control(&shared, "POST", "reset", Value::Null).ok();
    assert_eq!(groups(&shared), ["g"]);
}

#[test]
fn a_snapshot_brings_back_one_subscription() {
    let shared = Azure::still();
    let [first, second] = two(&shared);
    for own in [&first, &second] {
        add_group(own, "g");
        own.emulator.snapshot("built").unwrap();
    }
    shared.emulator.snapshot("all").unwrap();
    for name in ["built", "all"] {
        assert_eq!((add_group(&first, "later"), add_group(&second, "later") / 100), (201, 2));
        first.emulator.restore(name).unwrap();
        assert_eq!((groups(&first), groups(&second).len()), (vec!["g".into()], 2));
    }
    assert_eq!(each(&control(&first, "GET", "snapshots", Value::Null).ok(), "name"), ["built"]);
    assert_has(&shared.emulator.restore("built").unwrap_err().to_string(), "no snapshot `built`");
}

#[test]
fn a_snapshot_does_not_take_a_global_name_from_another_subscription() {
    let [first, second] = two(&Azure::still());
    let add_account = |own: &Azure| {
        add_group(own, "g");
        let body = json!({ "location": "eastus", "kind": "StorageV2", "sku": { "name": "Standard_LRS" } });
        own.put(&group(own, "g/providers/Microsoft.Storage/storageAccounts/taken"), body).ok();
    };
    add_account(&first);
    first.emulator.snapshot("built").unwrap();
    first.emulator.reset();
    add_account(&second);
    add_group(&first, "kept");
    let refusal = control(&first, "POST", "snapshots/built/restore", Value::Null).refused(409, "ArmletConflict");
    assert_has(&refusal, "now has its name");
    assert_eq!(groups(&first), ["kept"]);
}

#[test]
fn a_wrong_subscription_resets_nothing() {
    let azure = Azure::new();
    for wrong in ["", "*", "k8s", &FIRST.replace('-', ""), &format!("{FIRST}/resourceGroups/g")] {
        let refusal = azure.control("POST", &format!("reset?subscription={wrong}"), Value::Null);
        assert_has(&refusal.refused(400, "ArmletBadRequest"), "is not a subscription's id");
    }
    azure
        .control("POST", &format!("clock/advance?subscription={FIRST}"), json!({ "by": "1s" }))
        .refused(400, "ArmletBadRequest");
    assert_eq!(groups(&azure), ["g"]);

    let profile = file(format!("{{ extends: azure-public, subscriptions: [{{ id: {FIRST} }}] }}"));
    let named = Azure::empty(Emulator::builder().profile(path_of(&profile)));
    named.control("POST", &format!("reset?subscription={}", FIRST.to_uppercase()), Value::Null).ok();
    named.control("POST", &format!("reset?subscription={SECOND}"), Value::Null).refused(404, "ArmletNotFound");
}

#[test]
fn the_commands_follow_the_variable_that_env_sets() {
    let served = Served::start(&[]);
    let [first, second]: [Value; 2] = [FIRST, SECOND]
        .map(|id| serde_json::from_str(&served.run(&["env", "--subscription", id, "--format", "json"])).unwrap());
    for name in ["ARMLET_SUBSCRIPTION", "AZURE_SUBSCRIPTION_ID", "ARM_CLIENT_ID"] {
        assert_eq!(first[name], FIRST);
    }
    for name in ["AZURE_CONFIG_DIR", "KUBECONFIG", "TF_CLI_ARGS_apply", "ARMLET_TOKEN"] {
        assert_ne!(first[name], second[name], "{name}");
    }
    let run = |id: &str, args: &[&str]| succeeds(served.command(args).env("ARMLET_SUBSCRIPTION", id));
    run(FIRST, &["kube", "init", "--nodes", "1"]);
    assert_eq!(served.read_json(&format!(".armlet/public/{FIRST}/k8s/azure.json"))["subscriptionId"], FIRST);
    run(FIRST, &["fault", "add", "f", "--then", "reset_connection"]);
    served.run(&["fault", "add", "f", "--subscription", SECOND, "--then", "hold"]);
    assert_has(&run(FIRST, &["snapshot", "save", "built"]), "Saved");
    assert_eq!(run(FIRST, &["journal"]).lines().count(), 1);
    run(FIRST, &["reset"]);
    assert_eq!(run(FIRST, &["fault", "list"]), "There are no faults.\n");
    assert_has(&run(SECOND, &["fault", "list"]), "hold");
    assert_has(&fails(served.command(&["reset"]).env("ARMLET_SUBSCRIPTION", "")), "is not a subscription's id");
}

#[test]
fn a_subscriptions_events_stay_within_it() {
    let shared = Azure::still();
    let [first, second] = two(&shared);
    assert_eq!((add_group(&first, "g"), add_group(&second, "g")), (201, 201));
    let event = |key: &str, id: String| control(&first, "POST", "events", json!({ key: id }));
    let machine = group(&second, "g/providers/Microsoft.Compute/virtualMachines/vm");
    for refusal in [event("delete", group(&second, "g")), event("deallocate", machine)] {
        assert_has(&refusal.refused(400, "ArmletBadRequest"), "is outside subscription");
    }
    event("delete", group(&shared, "g").to_uppercase()).ok();
    assert_eq!([&first, &second, &shared].map(|own| groups(own).len()), [0, 1, 1]);
}

#[test]
fn no_subscription_passes_or_fails_by_what_another_does() {
    let shared = Azure::scripted(
        "faults: [{ name: f, when: { method: DELETE }, then: { error: InternalServerError } }]
timeline: [{ at: 1m, lift: f }]
expect: [every_fault_fired, nothing_leaked]",
    );
    let [first, second] = two(&shared);
    first.delete(&group(&first, "g")).refused(500, "InternalServerError");
    first.emulator.verify().unwrap();
    assert_has(&second.failure(), "fault f never fired in subscription");

    add_group(&first, "leak");
    first.emulator.apply_scenario(path_of(&file("given: [{ group: given }]"))).unwrap();
    assert_has(&shared.failure(), "left behind: group leak\n");

    shared.emulator.remove_fault("f").unwrap();
    second.fault("method: PUT", "hold");
    shared.wait(60);
    assert_eq!(second.emulator.faults().len(), 1);
}

#[test]
fn a_deployment_fails_if_a_subscription_that_it_awaits_is_reset() {
    let shared = Azure::slow();
    let [first, second] = two(&shared);
    assert_eq!((add_group(&first, "g"), add_group(&second, "g")), (201, 201));
    second.fault("type: Microsoft.Network/publicIPAddresses", "hold");
    let named = json!({ "type": "Microsoft.Network/publicIPAddresses", "apiVersion": "2024-05-01", "name": "ip" });
    let deploying = |resource: Value| {
        let template = json!({ "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#", "contentVersion": "1.0.0.0", "resources": [resource] });
        json!({ "properties": { "mode": "Incremental", "template": template } })
    };
    let elsewhere = json!({
        "type": "Microsoft.Resources/deployments", "apiVersion": "2022-09-01", "name": "inner",
        "subscriptionId": second.emulator.subscription_id(), "resourceGroup": "g",
    });
    let outer = group(&first, "g/providers/Microsoft.Resources/deployments/outer?api-version=2022-09-01");
    first.put(&outer, deploying(bodies::with(deploying(bodies::with(bodies::public_ip(), named)), elsewhere))).ok();
    shared.wait(600);
    assert_eq!(first.state(&outer), "Running");
    second.emulator.reset();
    assert_eq!(first.state(&outer), "Failed");
    assert_has(&first.get(&outer).text, "armlet was reset in subscription");
}

#[test]
fn a_client_keeps_its_subscription_across_a_restart() {
    let folder = tempfile::TempDir::new().unwrap();
    let start = || Azure::empty(Emulator::builder().state(folder.path().join("cloud.json")));
    start().put(&format!("/subscriptions/{FIRST}/resourceGroups/g"), json!({ "location": "eastus" })).ok();
    assert_eq!(each(&start().signed_in_as(FIRST).get("/subscriptions").ok()["value"], "subscriptionId"), [FIRST]);
}
