//! Carries out what an action does, or what follows a write or a delete.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{facts::Subject, keys};
use crate::{
    azure::{ApiVersion, ArmResult, Location, ResourceId, json::Json},
    behaviours::{Effects, Merge, Template, behaviour_of},
    cloud::{Resource, Transaction},
    engine::{
        delete,
        write::{self, Author, Verb, Write},
    },
};

/// Returns what the effects return. `body` is the request's.
pub fn apply(
    tx: &mut Transaction<'_>,
    effects: &Effects,
    resource: &Arc<Resource>,
    version: ApiVersion,
    body: &Value,
) -> ArmResult<Option<Value>> {
    let (id, request) = (&resource.id, request(body));
    if !applies(tx, effects, resource, version, body) {
        return Ok(None);
    }
    let current = |tx: &Transaction<'_>| tx.store().get(id).unwrap_or(resource).clone();
    let evaluate = |tx: &Transaction<'_>, template: &Option<Template>| {
        let template = template.as_ref()?;
        Subject::of(&current(tx), version).lend(tx.world(), request.clone(), |variables| template.evaluate(variables))
    };
    for label in texts(evaluate(tx, &effects.renews)) {
        tx.revise(id, |own| keys::renew(&mut own.hidden, &label));
    }
    for layer in effects.sets.iter().flat_map(Template::layers) {
        let resource = current(tx);
        let mut document = resource.document.clone();
        Subject::of(&resource, version).lend(tx.world(), request.clone(), |variables| {
            layer.merge_into(&mut document, variables, Merge::Replace);
        });
        tx.revise(id, |own| *own.document = document);
    }
    for (target, document) in targets(tx, &Subject::of(&current(tx), version), body, effects.writes.iter()) {
        write(tx, target, document)?;
    }
    let gone = texts(evaluate(tx, &effects.deletes));
    gone.iter().filter_map(|path| resolve(id, path)).try_for_each(|target| match target.is_group() {
        true if tx.store().get(&target).is_some() => delete::group(tx, &target),
        _ => delete::resource(tx, &target),
    })?;
    Ok(evaluate(tx, &effects.returns))
}

/// The member of an action's body that carries the last segment of its path.
pub const ARGUMENT: &str = "$argument";

fn request(body: &Value) -> Value {
    let mut request = json!({ "body": body });
    let argument = request["body"].unset(ARGUMENT);
    request.fill("argument", argument);
    request
}

fn applies(tx: &Transaction<'_>, effects: &Effects, resource: &Resource, version: ApiVersion, body: &Value) -> bool {
    let holds = |when: &Template| {
        Subject::of(resource, version).lend(tx.world(), request(body), |variables| when.is_true(variables))
    };
    effects.when.as_ref().is_none_or(holds)
}

/// Says whether the resource stays.
pub fn instead_of_delete(tx: &mut Transaction<'_>, resource: &Arc<Resource>) -> ArmResult<bool> {
    let effects = behaviour_of(&resource.type_name).and_then(|behaviour| behaviour.instead_of_delete.as_ref());
    match effects.filter(|effects| applies(tx, effects, resource, ApiVersion::NEWEST, &Value::Null)) {
        Some(effects) => apply(tx, effects, resource, ApiVersion::NEWEST, &Value::Null).map(|_| true),
        None => Ok(false),
    }
}

pub fn after_delete(tx: &mut Transaction<'_>, deleted: &Arc<Resource>) -> ArmResult<()> {
    match behaviour_of(&deleted.type_name).and_then(|behaviour| behaviour.on_delete.as_ref()) {
        Some(effects) => apply(tx, effects, deleted, ApiVersion::NEWEST, &Value::Null).map(drop),
        None => Ok(()),
    }
}

/// A text, or those in a list.
fn texts(value: Option<Value>) -> Vec<String> {
    let all = value.iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    all.filter_map(|text| Some(text.as_str()?.into())).collect()
}

/// The resources that paths name, each with its body.
pub fn targets<'a>(
    tx: &Transaction<'_>,
    subject: &Subject<'_>,
    body: &Value,
    by_path: impl Iterator<Item = (&'a String, &'a Template)>,
) -> Vec<(ResourceId, Value)> {
    let mut by_path = by_path.peekable();
    if by_path.peek().is_none() {
        return Vec::new();
    }
    subject.lend(tx.world(), request(body), |variables| {
        let targets = |(path, body): (&String, &Template)| {
            body.each(variables, |variables| {
                let body = body.evaluate(variables).filter(Value::is_object)?;
                Some((resolve(subject.id, Template::evaluate_text(path, variables)?.as_str()?)?, body))
            })
        };
        by_path.flat_map(targets).collect()
    })
}

/// A path is a whole id, or is relative to `base` as a folder's would be.
fn resolve(base: &ResourceId, path: &str) -> Option<ResourceId> {
    match path.strip_prefix("..") {
        Some(rest) => resolve(&base.parent(), rest.trim_start_matches('/')),
        None if path.is_empty() => Some(base.clone()),
        None if path.starts_with('/') => ResourceId::parse(path),
        None => ResourceId::parse(&format!("{base}/{path}")),
    }
}

/// Merges the document into a resource, or makes one of it. A resource whose parent has gone is not made.
pub fn write(tx: &mut Transaction<'_>, id: ResourceId, mut document: Value) -> ArmResult<()> {
    let (store, location) = (tx.store(), document.unset("location").map(|name| Location::new(name.text())));
    let (id, verb) = match store.get(&id) {
        Some(existing) => (existing.id.clone(), Verb::Patch),
        None if id.is_group() && location.is_some() => (id, Verb::Put),
        None if id.namespace().is_none() || store.find(&id).is_some() => return Ok(()),
        None if id.group().is_some() && store.group_of(&id).is_none() => return Ok(()),
        None if id.group().is_some() && id.is_nested() && store.get(&id.root()).is_none() => return Ok(()),
        None => (id, Verb::Put),
    };
    write::store(tx, Write { author: Author::Provider, id, location, version: ApiVersion::NEWEST, verb, document })
        .map(drop)
}
