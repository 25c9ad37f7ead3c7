//! The one way in: every document, a client's or a provider's own, is stored by [`store`].

use std::sync::Arc;

use serde_json::Value;

use super::{
    Draft, Flaw, Model, behaviours, conditions, conform, envelope,
    fields::{Fields, Kind},
    links, model_of, sharing,
};
use crate::{
    azure::{
        ApiVersion, ArmError, ArmResult, Location, ResourceId,
        json::{ByName, Json, same_name},
        segment,
    },
    behaviours::behaviour_of,
    cloud::{Nodes, Renderings, Resource, Shared, Transaction},
    rules::Stage,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Put,
    Patch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// Directly, or through a template.
    Client,
    /// For another resource, as AKS writes a cluster's scale sets.
    Provider,
}

pub struct Write {
    pub author: Author,
    pub id: ResourceId,
    pub location: Option<Location>,
    pub version: ApiVersion,
    pub verb: Verb,
    /// The body, with its envelope opened.
    pub document: Value,
}

/// Stores a resource that a provider makes for another, such as a VM's disk.
pub fn put(
    tx: &mut Transaction<'_>,
    id: ResourceId,
    location: &Option<Location>,
    document: Value,
) -> ArmResult<Arc<Resource>> {
    let (author, version) = (Author::Provider, ApiVersion::NEWEST);
    store(tx, Write { author, id, location: location.clone(), version, verb: Verb::Put, document })
}

pub fn store(tx: &mut Transaction<'_>, mut write: Write) -> ArmResult<Arc<Resource>> {
    let (type_name, origin) = (write.id.type_name(), (write.author, write.version));
    let (model, behaviour) = (model_of(&type_name), behaviour_of(&type_name));
    let (previous, mut shared) = open_shared(tx, model, &mut write);
    let merges_put = model.write.merges_put || behaviour.is_some_and(|behaviour| behaviour.merges);
    let mut draft = draft(tx, model, write, previous, merges_put)?;
    let is_on = |refusal: &ArmError| refusal.rule.as_ref().is_none_or(|id| tx.profile.rules.is_on(id));
    envelope::unoffered(tx.profile, &draft).into_iter().find(is_on).map_or(Ok(()), Err)?;
    envelope::assign_identity(tx, &mut draft)?;
    links::verify(tx.store(), model, &draft)?;
    (model.write.unoffered)(tx.profile, &draft).into_iter().find(is_on).map_or(Ok(()), Err)?;
    conditions::of_write(tx, model, &draft, Stage::Sent)?;
    (model.write.rules)(tx, &mut draft)?;
    behaviour.map_or(Ok(()), |behaviour| behaviours::complete(tx, behaviour, &mut draft))?;
    conditions::of_write(tx, model, &draft, Stage::Stored)?;

    let Draft { id, location, guid, previous, mut document, hidden, mut links, mut claims, .. } = draft;
    links.extend(links::declared(model.fields, &id, &document).into_iter().map(|(link, _)| link));
    if model.write.is_copied || (tx.shared.is_none() && !shared.is_empty()) {
        sharing::take_large(model.fields, &mut document, &mut shared);
    }
    links.shrink_to_fit();
    claims.shrink_to_fit();
    let resource = tx.insert(Resource {
        type_name: previous
            .as_ref()
            .map(|previous| &previous.type_name)
            .filter(|own| ***own == *type_name)
            .map_or_else(|| type_name.into(), Arc::clone),
        id,
        location,
        shared: shared.used_by(&[&document, hidden.json()]),
        document: document.into(),
        hidden,
        guid,
        revision: previous.as_ref().map_or(1, |previous| previous.revision + 1),
        created: previous.as_ref().map_or(tx.now, |previous| previous.created),
        changed: tx.now,
        progress: previous.as_ref().and_then(|previous| previous.progress.clone()),
        was_provisioned: previous.as_ref().is_none_or(|previous| previous.was_provisioned),
        links,
        claims,
        renderings: Renderings::default(),
    });
    if let Some(previous) = previous.filter(|previous| loses_children(previous, &resource)) {
        let [before, after] = [&previous, &resource].map(|own| Nodes::of(&own.id, &own.document));
        links::release(tx, model, &resource.id, |child| !after.has(child) && before.has(child))?;
    }
    (model.write.after)(tx, &resource)?;
    behaviour.map_or(Ok(()), |behaviour| behaviours::after_write(tx, behaviour, &resource, origin))?;
    Ok(tx.store().get(&resource.id).cloned().unwrap_or(resource))
}

/// Returns the stored resource as the rules will see it, and the shared values that the write may go on using.
///
/// Rules see whole documents, except in a provider's copies: the original passed them, and there may be a thousand.
fn open_shared(tx: &Transaction<'_>, model: &Model, write: &mut Write) -> (Option<Arc<Resource>>, Shared) {
    let mut previous = tx.store().get(&write.id).cloned();
    let mut shared = previous.as_ref().map(|previous| previous.shared.clone()).unwrap_or_default();
    tx.shared.iter().for_each(|copied| shared.include(copied));
    match (&tx.shared, &mut previous) {
        _ if shared.is_empty() => {}
        (None, Some(previous)) => {
            shared.expand(&mut Arc::make_mut(previous).document);
            shared.expand(&mut write.document);
        }
        _ => sharing::expand_declared(model.fields, &mut write.document, &shared),
    }
    (previous, shared)
}

/// Spares the usual write a look at every referrer.
fn loses_children(before: &Resource, after: &Resource) -> bool {
    let mut lists = before.document.at("properties").as_object().into_iter().flatten();
    lists.any(|(kind, list)| {
        if list.items().is_empty() {
            return false;
        }
        let kept = ByName::of(&after.document["properties"][kind]);
        let mut names = list.items().iter().filter_map(|child| child["name"].as_str());
        names.any(|name| kept.get(name).is_none())
    })
}

/// Replaces or removes one inline child, by writing its parent.
pub fn store_child(
    tx: &mut Transaction<'_>,
    parent: &Resource,
    child: &ResourceId,
    (author, version): (Author, ApiVersion),
    body: Option<Value>,
) -> ArmResult<Arc<Resource>> {
    let mut document = parent.document.clone();
    let slot = document.slot("properties").slot(child.kind());
    let mut siblings = slot.as_array_mut().map(std::mem::take).unwrap_or_default();
    let place = siblings.iter().position(|sibling| same_name(sibling["name"].text(), child.name()));
    let body = body.map(|mut body| {
        body.set("name", child.name());
        body
    });
    siblings.splice(place.map_or(siblings.len()..siblings.len(), |place| place..place + 1), body);
    *slot = siblings.into();
    let (id, location) = (parent.id.clone(), parent.location.clone());
    store(tx, Write { author, id, location, version, verb: Verb::Put, document })
}

/// `fields` are those in which the flaw was found.
pub fn word(model: &Model, fields: Fields, id: &ResourceId, flaw: Flaw) -> ArmError {
    let rule = flaw.rule(fields);
    let error = match flaw {
        Flaw::MalformedId { path, value } => envelope::malformed_id(&value, &path),
        other => (model.dialect.flawed)(id, other),
    };
    rule.into_iter().fold(error, ArmError::by_rule)
}

fn draft(
    tx: &Transaction<'_>,
    model: &Model,
    write: Write,
    previous: Option<Arc<Resource>>,
    merges_put: bool,
) -> ArmResult<Draft> {
    let Write { author, id, location, version, verb, mut document } = write;
    let before = previous.as_ref().map(|previous| &*previous.document);
    conform::normalise(model.fields, &mut document).map_err(|flaw| word(model, model.fields, &id, flaw))?;
    document.unset("properties.provisioningState");
    match before {
        Some(before) if verb == Verb::Patch => document = merged(before, document, &["tags"]),
        Some(before) if merges_put => {
            drop_nulls(&mut document);
            document = merged(before, document, &["tags", "identity"]);
        }
        _ => document.members().retain(|_, value| !value.is_null()),
    }
    conform::complete(model.fields, &mut document, before, version)
        .map_err(|flaw| word(model, model.fields, &id, flaw))?;
    check_names(model, &id, &document, previous.is_none())?;
    Ok(Draft {
        guid: tx.guid_for(&id),
        location: location.or_else(|| previous.as_ref()?.location.clone()),
        hidden: previous.as_ref().map(|previous| previous.hidden.clone()).unwrap_or_default(),
        author,
        id,
        version,
        verb,
        previous,
        document,
        links: Vec::new(),
        claims: Vec::new(),
    })
}

fn check_names(model: &Model, id: &ResourceId, document: &Value, is_new: bool) -> ArmResult<()> {
    if is_new {
        (model.dialect.check_name)(id)?;
    }
    let inner = model.fields.iter().flat_map(|field| field.inner());
    for field in inner.filter(|field| matches!(field.kind, Kind::Children(_))) {
        for name in document["properties"][field.name].items().iter().map(|child| child["name"].text()) {
            (model.dialect.check_name)(&id.child(field.name, &segment(name)))?;
        }
    }
    Ok(())
}

/// A JSON merge patch, but for the top-level keys that are replaced `whole`.
pub fn merged(before: &Value, patch: Value, whole: &[&str]) -> Value {
    let mut document = before.clone();
    document.members().retain(|key, _| !whole.contains(&key.as_str()) || patch.get(key).is_none());
    json_patch::merge(&mut document, &patch);
    document
}

fn drop_nulls(value: &mut Value) {
    if let Value::Object(members) = value {
        members.retain(|_, inner| !inner.is_null());
        members.values_mut().for_each(drop_nulls);
    }
}
