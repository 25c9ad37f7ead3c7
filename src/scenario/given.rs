//! Makes what a scenario asks for, through the same way in as any client's resources.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    cluster::{self, ClusterSpec},
    names,
};
use crate::{
    azure::{ApiVersion, ArmResult, Location, ResourceId, json::Json, segment},
    cloud::Transaction,
    engine::{Call, Target, changes},
    services::arm,
    wire::encode,
    yaml::Short,
};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = |schema: &mut schemars::Schema| crate::yaml::allow_words(schema, &["cluster"]))]
pub enum Given {
    /// A Kubernetes cluster's Azure side, as `armlet kube init` makes it
    Cluster(ClusterSpec),
    Group(Short<GroupSpec>),
    Resource(ResourceSpec),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupSpec {
    name: String,
    /// By default, the profile's first region
    location: Option<String>,
}

impl From<String> for GroupSpec {
    fn from(name: String) -> Self {
        Self { name, location: None }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResourceSpec {
    /// GROUP/NAMESPACE/TYPE/NAME, or a whole id. A missing group is created.
    pub id: String,
    /// By default, the newest that the profile has
    api_version: Option<String>,
    /// As a client would send it. The `location` is the group's by default, and an `id` may be short.
    #[serde(default)]
    body: Value,
}

impl Given {
    pub fn create(&self, tx: &mut Transaction<'_>) -> Result<(), String> {
        match self {
            Self::Cluster(spec) => cluster::create(tx, spec).map(drop).map_err(|error| error.explained()),
            Self::Group(Short(GroupSpec { name, location })) => {
                let region = names::region(tx.profile, location.as_deref());
                ensure_group(tx, name, &region).map(drop).map_err(|error| error.explained())
            }
            Self::Resource(spec) => spec.send(tx, "PUT"),
        }
    }
}

impl ResourceSpec {
    pub fn send(&self, tx: &mut Transaction<'_>, method: &str) -> Result<(), String> {
        let (id, mut body) = (names::resource_id(tx.profile, &tx.scope, &self.id)?, self.body.clone());
        if !body.is_object() && !body.is_null() {
            return Err("`body` must be a mapping".into());
        }
        body.members().values_mut().for_each(|value| expand_ids(tx, value));
        let send = |tx: &mut Transaction<'_>| {
            if let (Some(group), "PUT") = (id.group_id(), method) {
                let region = names::region(tx.profile, body["location"].as_str().filter(|name| *name != "global"));
                let region = ensure_group_at(tx, &group, &region)?;
                let is_global =
                    tx.profile.offer(&id.type_name()).is_some_and(|offer| offer.regions == [Location::new("global")]);
                let is_located = id.is_group() || id.parent().is_group();
                body.fill("location", is_located.then_some(if is_global { "global" } else { region.as_str() }));
            }
            change(tx, method, &id, self.api_version.as_deref(), &body)
        };
        tx.attempt(send).map_err(|error| error.explained())
    }
}

/// Writes out each short `id`, so that a file need not repeat the subscription.
fn expand_ids(tx: &Transaction<'_>, value: &mut Value) {
    let short = value["id"].as_str().filter(|text| !text.starts_with('/') && text.matches('/').count() >= 3);
    if let Some(id) = short.and_then(|text| names::resource_id(tx.profile, &tx.scope, text).ok()) {
        value.set("id", id.as_str());
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| expand_ids(tx, item)),
        Value::Object(members) => members.values_mut().for_each(|inner| expand_ids(tx, inner)),
        _ => {}
    }
}

/// In the transaction's home subscription.
pub(super) fn ensure_group(tx: &mut Transaction<'_>, name: &str, region: &Location) -> ArmResult<ResourceId> {
    let id = tx.home().child("resourceGroups", &segment(name));
    ensure_group_at(tx, &id, region).map(|_| id)
}

/// Returns the region that the group is in.
pub fn ensure_group_at(tx: &mut Transaction<'_>, id: &ResourceId, region: &Location) -> ArmResult<Location> {
    match tx.store().get(id).and_then(|group| group.location.clone()) {
        Some(own) => Ok(own),
        None => change(tx, "PUT", id, None, &json!({ "location": region })).map(|()| region.clone()),
    }
}

/// One call, whose operation takes no time.
pub fn change(
    tx: &mut Transaction<'_>,
    method: &str,
    id: &ResourceId,
    version: Option<&str>,
    body: &Value,
) -> ArmResult<()> {
    let (type_name, body) = (id.type_name(), encode(body));
    let namespace = tx.profile.namespace(id.namespace().unwrap_or_default());
    let offer = namespace.as_ref().and_then(|namespace| namespace.nearest(&type_name));
    let newest = offer.map_or(ApiVersion::NEWEST, |offer| offer.newest_stable());
    let version = version.map_or_else(|| newest.to_string(), String::from);
    let answer = tx.at_once(|tx| match method {
        "PUT" if id.is_group() => arm::put_group(tx, id, &body, newest),
        "PATCH" if id.is_group() => arm::patch_group(tx, id, &body, newest),
        _ if id.is_group() => arm::delete_group(tx, id, newest),
        _ => changes::apply(tx, method, &Target::Item(id.clone()), &Call::plain(&version, &body)),
    })?;
    let outcome = answer.ticket.and_then(|ticket| tx.world().operations.get(ticket.id)?.outcome.clone());
    outcome.transpose().map(drop)
}
