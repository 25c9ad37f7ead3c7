//! Takes in a resource that exists elsewhere, so that a read shows what its export does.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    conform, envelope,
    fields::{Fields, Kind},
    links, model_of, render, stored,
};
use crate::{
    azure::{
        ApiVersion, Location, ResourceId,
        json::{ByName, Json},
    },
    cloud::{Claim, Renderings, Resource, Transaction, View},
};

/// Takes out of an exported document what armlet derives on each read. Fails if a field has the wrong type.
pub fn prepare(id: &ResourceId, document: &mut Value) -> Result<(), String> {
    let fields = model_of(&id.type_name()).fields;
    drop_derived(fields, document);
    conform::normalise(fields, &mut document.clone()).map_err(|flaw| stored::describe(&flaw))
}

fn drop_derived(fields: Fields, object: &mut Value) {
    object.unset("properties.provisioningState");
    for field in fields {
        conform::respell(object, field.name);
        if let Kind::Referrers(_) = field.kind {
            object.unset(field.name);
        }
        for inner in object.get_mut(field.name).map(|value| field.values_mut(value)).unwrap_or_default() {
            if let (Kind::Children(_), Some(members)) = (field.kind, inner.as_object_mut()) {
                members.retain(|key, _| !matches!(&**key, "id" | "etag" | "type"));
            }
            if !field.inner().is_empty() {
                drop_derived(field.inner(), inner);
            }
        }
    }
}

/// Stores a document that its model would not, so that it can at least be read, referred to and deleted.
pub fn insert_as_it_is(tx: &mut Transaction<'_>, id: &ResourceId, location: Option<Location>, mut document: Value) {
    let _ = conform::normalise(model_of(&id.type_name()).fields, &mut document);
    let (hidden, shared, links, claims) = Default::default();
    tx.insert(Resource {
        id: id.clone(),
        type_name: id.type_name().into(),
        location,
        document: document.into(),
        hidden,
        shared,
        guid: tx.guid_for(id),
        revision: 1,
        created: tx.now,
        changed: tx.now,
        progress: None,
        was_provisioned: true,
        links,
        claims,
        renderings: Renderings::default(),
    });
}

/// A value that armlet derives on each read, and the one that Azure showed in its place.
#[derive(Serialize, Deserialize)]
struct Substitute {
    /// A JSON pointer to the object that has it.
    holder: String,
    key: String,
    derived: Value,
    exported: Value,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Imported {
    substitutes: Vec<Substitute>,
}

/// Gives a stored resource each exported value that a read of it would show otherwise: those that Azure chose, mostly.
pub fn align(tx: &mut Transaction<'_>, id: &ResourceId, exported: &Value) -> Option<Arc<Resource>> {
    let read =
        |tx: &Transaction<'_>| Some(render::whole(tx.world(), tx.store().get(id)?, View::at(ApiVersion::NEWEST)));
    let shown = read(tx)?;
    tx.edit(id, |resource| {
        let before = principals(&resource.document);
        // A later write sets such a member, as a machine's `vmId`, from the GUID again.
        let members = resource.document["properties"].as_object().into_iter().flatten();
        let mut holding_guid = members.filter(|(_, value)| value.is(&resource.guid.to_string()));
        let of_azure = holding_guid.find_map(|(key, _)| exported["properties"][key].text().parse().ok());
        resource.guid = of_azure.unwrap_or(resource.guid);
        overlay(&mut resource.document, &shown, exported);
        resource.claims.retain(|claim| !before.contains(claim));
        resource.claims.extend(principals(&resource.document).into_iter().take(before.len()));
        let declared = links::declared(model_of(&resource.type_name).fields, id, &resource.document);
        resource.links.extend(declared.into_iter().map(|(link, _)| link));
        resource.links.sort();
        resource.links.dedup();
        resource.hidden.json_mut().unset("substitutes");
    });
    let mut substitutes = Vec::new();
    collect_substitutes(&read(tx)?, exported, "", &mut substitutes);
    tx.edit(id, |resource| {
        if !substitutes.is_empty() {
            resource.hidden.write(&Imported { substitutes });
        }
    })
}

fn collect_substitutes(shown: &Value, exported: &Value, holder: &str, found: &mut Vec<Substitute>) {
    for (key, value) in exported.as_object().into_iter().flatten() {
        let (derived, pointer) = (&shown[key], format!("{holder}/{}", key.replace('~', "~0").replace('/', "~1")));
        match (derived, value) {
            _ if derived == value || key == "provisioningState" => {}
            (Value::Object(_), Value::Object(_)) => collect_substitutes(derived, value, &pointer, found),
            (Value::Array(items), Value::Array(others)) if others.iter().any(Value::is_object) => {
                let by_name = ByName::of(value);
                for (place, item) in items.iter().enumerate() {
                    let other = item["name"].as_str().map_or(others.get(place), |name| by_name.get(name));
                    collect_substitutes(item, other.unwrap_or(&Value::Null), &format!("{pointer}/{place}"), found);
                }
            }
            _ => found.push(Substitute {
                holder: holder.into(),
                key: key.clone(),
                derived: derived.clone(),
                exported: value.clone(),
            }),
        }
    }
}

/// Shows an imported resource's own values, each for as long as what armlet derives in its place has not changed.
pub(super) fn show(resource: &Resource, answer: &mut Value) {
    if resource.hidden.json().key("substitutes").is_none() {
        return;
    }
    for Substitute { holder, key, derived, exported } in resource.hidden.read::<Imported>().substitutes {
        if let Some(object) = answer.pointer_mut(&holder).filter(|own| own.is_object() && own[&key] == derived) {
            object[key] = exported;
        }
    }
}

/// The claims by which a managed identity is found.
fn principals(document: &Value) -> Vec<Claim> {
    let is_identity = document["properties"]["clientId"].is_string();
    let paths =
        if is_identity { &["properties.principalId", "properties.clientId"][..] } else { &["identity.principalId"] };
    paths.iter().filter_map(|path| Some(Claim::Name(envelope::principal_key(document.at(path).as_str()?)))).collect()
}

/// It leaves out what is shown and not stored, since that is derived.
fn overlay(stored: &mut Value, shown: &Value, exported: &Value) {
    let is_named = |list: &Value| list.items().iter().all(|item| item["name"].is_string());
    match (&mut *stored, exported) {
        (Value::Object(members), Value::Object(others)) => {
            for (key, value) in others.iter().filter(|(key, value)| shown[*key] != **value) {
                if members.contains_key(key) || shown[key].is_null() {
                    overlay(members.entry(key).or_insert(Value::Null), &shown[key], value);
                }
            }
        }
        // A read adds to it, as to the addresses of a load balancer's pool.
        (Value::Array(items), _) if shown.items().len() > items.len() => {}
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() && is_named(exported) => {
            let (shown, exported) = (ByName::of(shown), ByName::of(exported));
            for item in items {
                let name = item["name"].text().to_owned();
                exported
                    .get(&name)
                    .into_iter()
                    .for_each(|value| overlay(item, shown.get(&name).unwrap_or(&Value::Null), value));
            }
        }
        _ => *stored = exported.clone(),
    }
}
