//! Plants a marker in every secret field of every model. Only the crate's own tests can see the models.

use serde_json::{Value, json};

use crate::{
    azure::json::Json,
    engine::{fields::Fields, models},
    server::{Running, Settings, temporary_directory},
};

const MARKER: &str = "planted-marker";
const GROUP: &str = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/g";

/// A body for each secret field, with `secret` there.
fn planted(fields: Fields, secret: &Value, spell: fn(&str) -> String) -> Vec<Value> {
    let mut bodies = Vec::new();
    for field in fields {
        let values = if field.is_secret { vec![secret.clone()] } else { planted(field.inner(), secret, spell) };
        let held = values.into_iter().map(|value| if field.is_list { json!([value]) } else { value });
        bodies.extend(held.map(|value| json!({ spell(field.name): value, "note": "innocent" })));
    }
    bodies
}

/// The same, in the right JSON type and in wrong ones, and in two spellings.
fn all_planted(fields: Fields) -> Vec<Value> {
    let secrets = [json!(MARKER), json!({ "inner": MARKER }), json!([MARKER])];
    let spellings: [fn(&str) -> String; 2] = [str::to_owned, str::to_uppercase];
    secrets.iter().flat_map(|secret| spellings.map(|spell| planted(fields, secret, spell))).flatten().collect()
}

#[test]
fn no_output_shows_a_secret_field_of_any_model() {
    crate::providers::register();
    let folder = temporary_directory().unwrap();
    let file = folder.path().join("journal.jsonl");
    let running = Running::start(&Settings { journal: Some(file.clone()), ..Settings::for_a_test() }, folder.path());
    let (running, agent) = (running.unwrap(), ureq::Agent::config_builder().proxy(None).http_status_as_error(false));
    let (agent, bearer) = (ureq::Agent::from(agent.build()), format!("Bearer {}", running.token(&running.ready)));
    let send = |method: &str, target: &str, body: &Value| {
        let request = http::Request::builder().method(method).uri(format!("{}{target}", running.ready.http_url));
        let request = request.header("authorization", &bearer).body(body.to_string()).unwrap();
        agent.run(request).unwrap().body_mut().with_config().limit(u64::MAX).read_to_string().unwrap()
    };
    send("PUT", &format!("{GROUP}?api-version=2021-04-01"), &json!({ "location": "eastus" }));

    let (mut outputs, mut calls) = (Vec::new(), 0);
    for model in models() {
        let Some((namespace, kinds)) = model.name.split_once('/') else { continue };
        let offers = running.server.cloud.profile.namespace(namespace);
        let offer = offers.as_ref().and_then(|own| own.nearest(model.name));
        let version = offer.map_or("2021-04-01".into(), |offer| offer.newest_stable().to_string());
        let id = format!("{GROUP}/providers/{namespace}/{}/one", kinds.replace('/', "/one/"));
        for mut body in all_planted(model.fields) {
            body.set("location", "eastus");
            outputs.push(send("PUT", &format!("{id}?api-version={version}"), &body));
            outputs.push(send("GET", &format!("/_armlet/resource?id={id}"), &Value::Null));
            // In a template, by its whole type, and under its parent by its last segment.
            let [mut whole, mut child] = [body.clone(), body];
            whole.set("type", model.name);
            child.set("type", kinds.rsplit('/').next());
            let template = json!({ "resources": [whole, { "type": "A.B/c", "resources": [child] }] });
            let deployment = format!("{GROUP}/providers/Microsoft.Resources/deployments/d?api-version=2021-04-01");
            outputs.push(send("PUT", &deployment, &json!({ "properties": { "template": template } })));
            calls += 2;
        }
        for action in model.actions {
            for body in all_planted(action.fields) {
                outputs.push(send("POST", &format!("{id}/{}?api-version={version}", action.name), &body));
                calls += 1;
            }
        }
    }

    let journal = std::fs::read_to_string(file).unwrap();
    assert!(calls > 200, "{calls}");
    assert_eq!(journal.lines().filter(|line| line.contains("innocent")).count(), calls);
    outputs.push(send("GET", "/_armlet/journal", &Value::Null));
    let leaks = journal.lines().chain(outputs.iter().map(String::as_str)).filter(|text| text.contains(MARKER));
    assert_eq!(Vec::from_iter(leaks.take(3)), [""; 0]);
}
