//! References between resources: finding them, checking them, and letting go of them.

use serde_json::Value;

use super::{
    Draft, Model,
    fields::{Field, Fields, Kind},
};
use crate::{
    azure::{ArmError, ArmResult, Location, ResourceId, json::Json},
    cloud::{Link, Nodes, Store, Transaction},
};

/// Each declared reference in a document, with its field.
pub fn declared(fields: Fields, id: &ResourceId, document: &Value) -> Vec<(Link, &'static Field)> {
    let mut found = Vec::new();
    collect(fields, id, document, &mut found);
    found
}

fn collect(fields: Fields, source: &ResourceId, object: &Value, found: &mut Vec<(Link, &'static Field)>) {
    for field in fields {
        match field.kind {
            Kind::Reference(reference) => {
                found.extend(field.values(object.at(field.name)).iter().filter_map(ResourceId::referred_by).map(
                    |target| {
                        let link =
                            Link { source: source.clone(), target, back: reference.back, yields: reference.yields };
                        (link, field)
                    },
                ));
            }
            Kind::Object(inner) => {
                field.values(object.at(field.name)).iter().for_each(|value| collect(inner, source, value, found))
            }
            Kind::Children(child) => {
                for value in object.at(field.name).items() {
                    collect(child.fields, &source.child(field.name, value["name"].text()), value, found);
                }
            }
            _ => {}
        }
    }
}

pub fn verify(store: &Store, model: &Model, draft: &Draft) -> ArmResult<()> {
    let own = Nodes::of(&draft.id, &draft.document);
    for (link, field) in declared(model.fields, &draft.id, &draft.document) {
        let (target, kind) = (&link.target, field.as_reference().kind);
        let problem = if !target.is_kind(kind) {
            Some(format!("{target} is not one of {kind}"))
        } else if own.has(target) {
            None
        } else {
            match store.find(target).filter(|(holder, _)| holder.id != draft.id) {
                // Only an imported resource can have had it: its target is on Azure, outside the export.
                None if draft.previous.as_ref().is_some_and(|previous| previous.links.contains(&link))
                    && store.get(&target.root()).is_none() =>
                {
                    None
                }
                None => Some(absence(store, target)),
                Some((holder, _)) => holder
                    .location
                    .as_ref()
                    .filter(|there| !Location::is_global(there) && Some(*there) != draft.location.as_ref())
                    .map(|there| format!("{target} exists, but in {there} and not in {}", draft.region())),
            }
        };
        if let Some(why) = problem {
            return Err(field.rule.into_iter().fold((model.dialect.dangling)(&link).because(why), ArmError::by_rule));
        }
    }
    Ok(())
}

/// Says that something does not exist, with the near miss if there is one.
pub fn absence(store: &Store, id: &ResourceId) -> String {
    let root = id.root();
    let what = format!("{} {}", root.kind(), root.name());
    if store.get(&root).is_some() {
        return format!("{what} has no {} {}", id.kind(), id.name());
    }
    let namesakes = store.namesakes(&root).filter(|other| other.type_name().eq_ignore_ascii_case(&root.type_name()));
    let nearest = namesakes.take(50).min_by_key(|other| other.subscription_id() != root.subscription_id());
    match nearest.and_then(|other| Some((other, other.group()?))) {
        Some((other, group)) if other.subscription_id() == root.subscription_id() => {
            format!("{what} exists, but in group {group}")
        }
        Some((other, _)) => format!("{what} exists, but in {}", other.parent()),
        None => format!("{what} does not exist"),
    }
}

/// Clears the outside references to what `is_going` under `deleted_root`, unless one of them holds it.
pub fn release(
    tx: &mut Transaction<'_>,
    model: &Model,
    deleted_root: &ResourceId,
    is_going: impl Fn(&ResourceId) -> bool,
) -> ArmResult<()> {
    let outside = tx
        .store()
        .links_into(deleted_root)
        .filter(|link| !deleted_root.contains(&link.source) && is_going(&link.target));
    let (yielding, holding): (Vec<&Link>, Vec<&Link>) = outside.partition(|link| link.yields);
    if let Some(first) = holding.first() {
        let deleted = if is_going(deleted_root) { deleted_root } else { &first.target };
        return Err(model.delete.in_use.unwrap_or(model.dialect.in_use)(deleted, &holding));
    }
    let holder_of = |link: &&Link| Some((tx.store().holder(&link.source)?.id.clone(), link.target.clone()));
    for (holder, target) in yielding.iter().filter_map(holder_of).collect::<Vec<_>>() {
        tx.revise(&holder, |resource| {
            resource.links.retain(|link| link.target != target);
            drop_references(&mut resource.document, &target);
        });
    }
    Ok(())
}

fn drop_references(value: &mut Value, target: &ResourceId) {
    let keep = |inner: &mut Value| {
        drop_references(inner, target);
        ResourceId::referred_by(inner).as_ref() != Some(target)
    };
    match value {
        Value::Array(items) => items.retain_mut(keep),
        Value::Object(members) => members.retain(|_, inner| keep(inner)),
        _ => {}
    }
}
