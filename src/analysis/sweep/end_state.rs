//! What a run leaves behind, without what differs between two good runs.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde_json::{Value, json};

use crate::cloud::Scope;
use crate::{
    azure::{ApiVersion, ResourceId, json::Json, secrets::Secrets},
    cloud::{Cloud, View},
    engine::Renderer,
    scenario::expect::{difference, inventory, short_id},
};

/// How much of a value a finding quotes.
const MOST_QUOTED: usize = 100;

type Documents = BTreeMap<ResourceId, Value>;

/// Each resource and inline child, as a GET shows it, by type and id. And the run's secrets.
#[derive(Default)]
pub struct EndState(BTreeMap<String, Documents>, Arc<Secrets>);

pub struct Difference {
    /// Whether there is more than a clean run leaves.
    pub is_surplus: bool,
    pub detail: String,
    /// What a scenario would expect, so as to fail on this.
    pub expectation: Value,
}

impl EndState {
    pub fn of(cloud: &Cloud) -> Self {
        let mut state = Self(BTreeMap::new(), cloud.secrets().clone());
        cloud.read(|world| {
            // A deployment is a record of the run, and not a part of what it built.
            for id in inventory(world, &Scope::Cloud).into_iter().filter(|id| !id.is_kind("deployments")) {
                let Some((holder, _)) = world.store.find(&id) else { continue };
                let view = View { instance_view: true, ..View::at(ApiVersion::NEWEST) };
                state
                    .0
                    .entry(id.type_name())
                    .or_default()
                    .insert(id.clone(), Renderer::new(world, holder, view).render(&id));
            }
        });
        state
    }
}

/// What good runs leave. Whatever differs between two of them, such as a random name, is no part of it.
pub struct Baseline {
    pub states: [EndState; 2],
    /// What the client named in a PUT of its own. Azure may name the rest anew when it is made twice.
    pub named: BTreeSet<ResourceId>,
}

impl Baseline {
    /// A surplus comes first.
    pub fn differences(&self, state: &EndState) -> Vec<Difference> {
        let ([clean, again], none) = (&self.states, Documents::new());
        let mut differences = Vec::new();
        for type_name in BTreeSet::from_iter(state.0.keys().chain(clean.0.keys())) {
            let [own, clean, again] = [state, clean, again].map(|state| state.0.get(type_name).unwrap_or(&none));
            let both = || clean.iter().filter_map(|(id, wanted)| Some((id, wanted, again.get(id)?)));
            let missing = both().filter(|(id, ..)| self.named.contains(id) && !own.contains_key(id));
            differences.extend(failure(type_name, own, [clean, again]));
            differences.extend(missing.map(|(id, ..)| {
                Difference::new(format!("{} is missing", short_id(id)), json!({ "resource": id.as_str() }))
            }));
            differences.extend(miscount(type_name, own, [clean, again]));
            differences.extend(both().filter_map(|(id, wanted, again)| {
                let actual = own.get(id)?;
                first_mismatch(actual, wanted, again, "")?;
                // The report and the scenario quote them.
                let shown = [(state, actual), (&self.states[0], wanted), (&self.states[1], again)];
                let [actual, wanted, again] = shown.map(|(run, document)| run.1.redacted(id.as_str(), document));
                let (part, detail) = first_mismatch(&actual, &wanted, &again, "")
                    .unwrap_or_else(|| (json!({}), "has another value for a secret".into()));
                let expectation = json!({ "resource": id.as_str(), "has": part });
                Some(Difference::new(format!("{} {detail}", short_id(id)), expectation))
            }));
        }
        // Then what is Failed or missing, which explains the changes in what refers to it.
        differences.sort_by_key(|own| (!own.is_surplus, own.expectation.get("has").is_some()));
        differences
    }
}

impl Difference {
    fn new(detail: String, expectation: Value) -> Self {
        Self { is_surplus: false, detail, expectation }
    }
}

fn miscount(type_name: &str, own: &Documents, [clean, again]: [&Documents; 2]) -> Option<Difference> {
    let (least, most) = (clean.len().min(again.len()), clean.len().max(again.len()));
    let is_surplus = own.len() > most;
    let (bound, count, more, fewer) =
        if is_surplus { ("at_most", most, own, clean) } else { ("at_least", least, clean, own) };
    let odd = more.keys().find(|id| !fewer.contains_key(id)).filter(|_| is_surplus || own.len() < least)?;
    Some(Difference {
        is_surplus,
        detail: format!(
            "it left {} of {type_name}, where a clean run leaves {count}: see {}",
            own.len(),
            short_id(odd)
        ),
        expectation: json!({ "resources": { "type": type_name }, bound: count }),
    })
}

fn failure(type_name: &str, own: &Documents, clean: [&Documents; 2]) -> Option<Difference> {
    let has_failed = |(_, document): &(&ResourceId, &Value)| document.at("properties.provisioningState") == "Failed";
    let usual = clean.map(|documents| documents.iter().filter(has_failed).count()).into_iter().max()?;
    let (id, _) = own.iter().filter(has_failed).nth(usual)?;
    let expectation = json!({ "resources": { "type": type_name }, "state": "Failed", "at_most": usual });
    Some(Difference::new(format!("{} is Failed", short_id(id)), expectation))
}

/// The first part of `wanted` that `again` has too and `actual` lacks, and the words for it.
/// It is judged as a scenario's `has` is, so that the scenario shows it again.
fn first_mismatch(actual: &Value, wanted: &Value, again: &Value, path: &str) -> Option<(Value, String)> {
    let is_lost = |part: &Value| difference(again, part, "").is_none() && difference(actual, part, "").is_some();
    match wanted {
        Value::Object(members) => {
            let keys = members.keys().chain(actual.as_object().into_iter().flat_map(|own| own.keys()));
            keys.filter(|key| !is_generated(key, &wanted[key])).find_map(|key| {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                let (part, detail) = first_mismatch(&actual[key], &wanted[key], &again[key], &path)?;
                Some((json!({ key: part }), detail))
            })
        }
        Value::Array(items) if !items.is_empty() => {
            let part = items.iter().map(|item| json!([steady(item)])).find(is_lost)?;
            let detail = format!("lacks {} in {path}", quoted(&part[0]));
            Some((part, detail))
        }
        _ => is_lost(wanted).then(|| {
            (wanted.clone(), format!("has {path} {}, where a clean run leaves {}", quoted(actual), quoted(wanted)))
        }),
    }
}

fn quoted(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(MOST_QUOTED).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// What a retry, or a resource that is made twice, may change without harm.
fn is_generated(key: &str, value: &Value) -> bool {
    let key = key.to_ascii_lowercase();
    ["etag", "address", "fqdn", "suffix"].iter().any(|ending| key.ends_with(ending)) || is_made_up(value.text())
}

/// A time, or text with a GUID in it, such as the name of a VM's OS disk. A subscription's is none.
fn is_made_up(text: &str) -> bool {
    let own = text.splitn(4, '/').last().unwrap_or(text).replace('-', "");
    text.parse::<jiff::Timestamp>().is_ok() || own.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 32)
}

/// A value without what is generated inside it.
fn steady(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().filter(|item| !is_made_up(item.text())).map(steady).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter(|(key, inner)| !is_generated(key, inner));
            kept.map(|(key, inner)| (key, steady(inner))).collect()
        }
        Value::String(text) if is_made_up(text) => Value::Null,
        other => other.clone(),
    }
}
