//! Asks the rules that have conditions about a call, and about each inline child that a write changes.

use std::convert::Infallible;

use serde_json::{Value, json};

use super::{
    Draft, Model,
    fields::Kind,
    tables,
    write::{Author, Verb},
};
use crate::{
    azure::{
        ApiVersion, ArmError, ArmResult, Location, ResourceId,
        json::{ByName, Json},
    },
    cloud::{Resource, Transaction, World},
    profile::Profile,
    rules::{Facts, Glance, Rule, Stage, Variables},
};

/// The resource of a call, or one of its inline children.
#[derive(Clone, Copy)]
struct Subject<'a> {
    id: &'a ResourceId,
    location: Option<&'a Location>,
    document: &'a Value,
    previous: Option<&'a Value>,
    /// For an inline child, the document that is being written.
    holder: Option<&'a Value>,
    author: Author,
    method: &'static str,
    version: ApiVersion,
    /// Its name and its body.
    action: Option<(&'a str, &'a Value)>,
}

impl<'a> Subject<'a> {
    fn of(draft: &'a Draft) -> Self {
        Self {
            id: &draft.id,
            location: draft.location.as_ref(),
            document: &draft.document,
            previous: draft.previous.as_ref().map(|previous| &*previous.document),
            holder: None,
            author: draft.author,
            method: if draft.verb == Verb::Put { "PUT" } else { "PATCH" },
            version: draft.version,
            action: None,
        }
    }

    fn stored(holder: &'a Resource, id: &'a ResourceId, method: &'static str, version: ApiVersion) -> Self {
        let (location, document) = (holder.location.as_ref(), holder.node(id).unwrap_or(&holder.document));
        Self {
            id,
            location,
            document,
            previous: Some(document),
            holder: None,
            author: Author::Client,
            method,
            version,
            action: None,
        }
    }
}

pub fn of_write(tx: &mut Transaction<'_>, model: &Model, draft: &Draft, stage: Stage) -> ArmResult<()> {
    each_subject(
        tx.profile,
        model,
        draft,
        |rule| rule.stage == stage,
        |rules, subject| judge(tx, model, rules, subject),
    )
}

/// Every refusal of a write by the chosen rules, where a client would get only the first.
pub(super) fn all_refusals(
    world: World<'_>,
    model: &Model,
    draft: &Draft,
    is_chosen: impl Fn(&Rule) -> bool,
) -> Vec<ArmError> {
    let (mut found, is_chosen) = (Vec::new(), |rule: &Rule| rule.stage.is_of_writes() && is_chosen(rule));
    let Ok(()) = each_subject::<Infallible>(world.profile, model, draft, is_chosen, |rules, subject| {
        found.extend(refusals(world, rules, subject, usize::MAX, &mut Vec::new()));
        Ok(())
    });
    found
}

/// Visits the resource, and each inline child that the write changes, with the chosen rules of its type.
fn each_subject<E>(
    profile: &Profile,
    model: &Model,
    draft: &Draft,
    is_chosen: impl Fn(&Rule) -> bool,
    mut visit: impl FnMut(&[&Rule], &Subject<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let rules_of = |name: &str| Vec::from_iter(profile.rules.of_type(name, profile.date).filter(|own| is_chosen(own)));
    let (type_name, whole) = (draft.id.type_name(), Subject::of(draft));
    visit(&rules_of(&type_name), &whole)?;

    let inner = model.fields.iter().flat_map(|field| field.inner());
    for kind in inner.filter(|field| matches!(field.kind, Kind::Children(_))).map(|field| field.name) {
        let rules = rules_of(&format!("{type_name}/{kind}"));
        if rules.is_empty() {
            continue;
        }
        let earlier = ByName::of(draft.earlier(kind));
        for document in draft.property(kind).items() {
            let previous = earlier.get(document["name"].text());
            if previous != Some(document) {
                let id = &draft.id.child(kind, document["name"].text());
                visit(&rules, &Subject { id, document, previous, holder: Some(&draft.document), ..whole })?;
            }
        }
    }
    Ok(())
}

/// `id` is that of `holder`, or of its inline child.
pub fn of_deletion(
    tx: &mut Transaction<'_>,
    model: &Model,
    holder: &Resource,
    id: &ResourceId,
    version: ApiVersion,
) -> ArmResult<()> {
    judge(tx, model, &rules_of(tx, &id.type_name(), Stage::Delete), &Subject::stored(holder, id, "DELETE", version))
}

pub fn of_action(
    tx: &mut Transaction<'_>,
    model: &Model,
    resource: &Resource,
    version: ApiVersion,
    action: (&str, &Value),
) -> ArmResult<()> {
    let subject = Subject { action: Some(action), ..Subject::stored(resource, &resource.id, "POST", version) };
    judge(tx, model, &rules_of(tx, &resource.type_name, Stage::Action), &subject)
}

fn rules_of<'a>(tx: &Transaction<'a>, type_name: &str, stage: Stage) -> Vec<&'a Rule> {
    tx.profile.rules.of_type(type_name, tx.profile.date).filter(|rule| rule.stage == stage).collect()
}

fn judge(tx: &mut Transaction<'_>, model: &Model, rules: &[&Rule], subject: &Subject<'_>) -> ArmResult<()> {
    let mut warnings = Vec::new();
    let refusal = refusals(tx.world(), rules, subject, 1, &mut warnings).pop();
    warnings.into_iter().for_each(|warning| tx.trace.warn(warning));
    refusal.map_or(Ok(()), |refusal| Err((model.dialect.error_form)(refusal)))
}

/// The first `most` of them.
fn refusals(
    world: World<'_>,
    rules: &[&Rule],
    subject: &Subject<'_>,
    most: usize,
    warnings: &mut Vec<String>,
) -> Vec<ArmError> {
    let previous = subject.previous.unwrap_or(&Value::Null);
    let glance = Glance { resource: subject.document, previous, cloud: tables::cloud(world.profile) };
    let rules = Vec::from_iter(rules.iter().filter(|rule| rule.may_refuse(&glance)));
    if rules.is_empty() {
        return Vec::new();
    }
    let names = ["resource", "previous", "parent", "request", "cloud"].into_iter();
    let wanted = names.filter(|name| rules.iter().any(|rule| rule.reads(name)));
    let values = wanted.map(|name| (name, variable(world, name, subject))).collect();
    tables::lend(world, |tables| {
        let variables = Variables::from(Facts { values, tables });
        let judge = |rule: &&&Rule| {
            let warn = |problem| warnings.push(format!("rule {} could not be evaluated: {problem}", rule.id));
            rule.judge(&variables).map_err(warn).ok()?
        };
        rules.iter().filter_map(judge).take(most).collect()
    })
}

fn variable(world: World<'_>, name: &str, subject: &Subject<'_>) -> Value {
    let shown = |id, document| tables::shown(id, subject.location, document);
    match (name, subject.holder) {
        ("resource", _) => shown(subject.id, subject.document),
        // Empty for a new resource, so that a condition about what changes finds nothing, as with any absent field.
        ("previous", _) => subject.previous.map_or(json!({}), |previous| shown(subject.id, previous)),
        ("parent", Some(holder)) => {
            // Without the child's siblings, or each would get a copy of all the others.
            let mut parent = json!({});
            for (key, value) in holder.as_object().into_iter().flatten().filter(|(key, _)| *key != "properties") {
                parent[key] = value.clone();
            }
            let properties = holder["properties"].as_object().into_iter().flatten();
            let is_kept = |(key, _): &(&String, &Value)| !key.eq_ignore_ascii_case(subject.id.kind());
            parent["properties"] = properties.filter(is_kept).map(|(key, value)| (key, value.clone())).collect();
            tables::shown(&subject.id.parent(), subject.location, &parent)
        }
        ("parent", None) => tables::stored(world, &subject.id.parent()).unwrap_or(json!({})),
        ("request", _) => {
            let (action, body) = subject.action.unzip();
            json!({
                "method": subject.method,
                "apiVersion": subject.version.to_string(),
                "isFromClient": subject.author == Author::Client,
                "action": action,
                "body": body,
            })
        }
        _ => tables::cloud(world.profile).clone(),
    }
}
