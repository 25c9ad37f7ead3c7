//! Checks the names in scenarios and faults, since a misspelt one would match nothing and say nothing.

use http::{HeaderName, HeaderValue};

use crate::{
    azure::{ApiVersion, Location, ResourceId},
    cloud::{
        Scope,
        faults::{Effect, FaultSpec},
        intent::SERVICES,
        selector::{ANSWER_KEYS, Patterns},
    },
    engine,
    engine::{fields::Kind, is_modelled, model_of},
    profile::Profile,
    text::{did_you_mean, glob, join},
    yaml::{Mistake, Spanned},
};

const METHODS: [&str; 7] = ["GET", "HEAD", "PUT", "PATCH", "POST", "DELETE", "OPTIONS"];
/// What the journal calls ARM's own routes, beside the types of the catalogue.
const OWN_TYPES: [&str; 7] =
    ["tenants", "subscriptions", "subscriptions/locations", "providers", "resources", "tags", "operationresults"];

pub fn check_selector<'a>(
    profile: &Profile,
    criteria: impl Iterator<Item = (&'static str, &'a Patterns)>,
) -> Result<(), Mistake> {
    for (key, patterns) in criteria {
        for text in patterns.texts() {
            let checked = match key {
                "service" => known("service", text, SERVICES),
                "method" => known("method", text, METHODS),
                "type" => check_type(profile, text),
                "location" => known(
                    "region",
                    text,
                    profile.regions.iter().map(|region| region.name.as_str()).chain(["global", ""]),
                ),
                "status" => known("status", text, (0..600).map(|status| status.to_string()))
                    .map_err(|_| format!("`{text}` is not a status")),
                "api_version" if !text.contains(['*', '?']) && text.parse::<ApiVersion>().is_err() => {
                    Err(format!("`{text}` is not an api-version; write it like 2019-07-01"))
                }
                _ => Ok(()),
            };
            checked.map_err(|problem| Mistake { line: patterns.line, problem })?;
        }
    }
    Ok(())
}

pub(super) fn known(what: &str, pattern: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), String> {
    let (names, matcher) = (Vec::from_iter(names), glob(pattern));
    if names.iter().any(|name| matcher.matches(name.as_ref())) {
        return Ok(());
    }
    Err(match did_you_mean(pattern.trim_matches('*'), &names) {
        hint if hint.is_empty() && (1..10).contains(&names.len()) => {
            format!("unknown {what} `{pattern}`; use one of {}", join(names.iter().map(AsRef::as_ref), ", "))
        }
        hint => format!("unknown {what} `{pattern}`{hint}"),
    })
}

fn check_type(profile: &Profile, pattern: &str) -> Result<(), String> {
    let namespace = pattern.split('/').next().unwrap_or_default();
    let mut names: Vec<String> = match namespace.contains(['*', '?']) {
        true => profile.namespace_names().flat_map(|namespace| profile.type_names_near(namespace)).collect(),
        false => profile.type_names_near(pattern),
    };
    // Where the namespace is unknown, those are only guesses at what was meant.
    let is_guess =
        !namespace.contains(['*', '?']) && !profile.namespace_names().any(|own| own.eq_ignore_ascii_case(namespace));
    if is_guess {
        return Err(format!(
            "unknown type `{pattern}`{}",
            did_you_mean(pattern, names.iter().chain(&modelled_types()))
        ));
    }
    // The catalogue lists few children, so any child of a type that armlet only stores may be meant.
    let is_stored_child = |name: &String| {
        let parent = pattern.get(..name.len()).filter(|start| start.eq_ignore_ascii_case(name) && name.contains('/'));
        parent.is_some_and(|parent| pattern[parent.len()..].starts_with('/'))
            && !is_modelled(model_of(&join(pattern.split('/').take(2), "/")))
    };
    if names.iter().any(is_stored_child) {
        return Ok(());
    }
    names.retain(|name| name.contains('/'));
    names.extend(modelled_types());
    known("type", pattern, names)
}

fn modelled_types() -> Vec<String> {
    let mut names: Vec<String> = OWN_TYPES.iter().map(|name| format!("Microsoft.Resources/{name}")).collect();
    names.extend(engine::lookups().map(|lookup| lookup.name.to_owned()));
    for model in engine::models() {
        let properties = model.fields.iter().flat_map(|field| field.inner());
        let inline = properties.filter(|field| matches!(field.kind, Kind::Children(_))).map(|field| field.name);
        names.extend(inline.chain(model.stored_children.iter().copied()).map(|kind| format!("{}/{kind}", model.name)));
        names.push(model.name.into());
    }
    names
}

pub fn check_fault(profile: &Profile, fault: &Spanned<FaultSpec>) -> Result<(), Mistake> {
    let FaultSpec { name, when, then } = &fault.value;
    let refuse = |problem: String| Err(Mistake::at(fault, format!("fault `{name}`: {problem}")));
    if name.len() > 100
        || !name.starts_with(|c: char| c.is_ascii_alphanumeric())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    {
        return refuse("a name starts with a letter or a digit, and has up to 100 of them, `-`, `_` and `.`".into());
    }
    if let Some((key, _)) = when.criteria().find(|(key, _)| ANSWER_KEYS.contains(key)) {
        return refuse(format!(
            "`{key}` cannot choose a call before it is answered; did you mean to put it under `then`?"
        ));
    }
    if when.probability.is_some_and(|chance| !(0.0..=1.0).contains(&chance)) {
        return refuse("`probability` is from 0 to 1".into());
    }
    check_selector(profile, when.criteria())?;
    check_effect(&then.0).or_else(refuse)
}

fn check_effect(effect: &Effect) -> Result<(), String> {
    let (status, least, headers) = match effect {
        Effect::Error(error) | Effect::LoseAnswer { error: Some(error) } | Effect::FailOperation(error) => {
            error.0.check(!matches!(effect, Effect::FailOperation(_)))?;
            (error.0.status, 400, &error.0.headers)
        }
        Effect::Respond(canned) => (Some(canned.status), 200, &canned.headers),
        _ => return Ok(()),
    };
    if status.is_some_and(|status| !(least..600).contains(&status)) {
        return Err(format!("`status` is from {least} to 599"));
    }
    for (name, value) in headers {
        match HeaderName::try_from(name) {
            Ok(name) if name == "content-length" || name == "transfer-encoding" => {
                return Err(format!("armlet sets {name} itself; `cut_body` ends a body early"));
            }
            Ok(_) if HeaderValue::try_from(value).is_ok() => {}
            _ => return Err(format!("{name:?}: {value:?} cannot be a header")),
        }
    }
    Ok(())
}

/// A whole id, `GROUP`, or `GROUP/NAMESPACE/TYPE/NAME…` in the scope's home subscription.
pub fn resource_id(profile: &Profile, scope: &Scope, text: &str) -> Result<ResourceId, String> {
    let id = Profile::resolve_in(&scope.home(profile), text).filter(|id| id.is_group() || id.namespace().is_some());
    let id = id.ok_or_else(|| {
        format!(
            "`{text}` names no resource; write it like k8s/Microsoft.Network/publicIPAddresses/ip, or as a whole id"
        )
    })?;
    check_type(profile, &id.type_name())?;
    scope.adopt(profile, id)
}

pub fn region(profile: &Profile, name: Option<&str>) -> Location {
    name.map_or_else(|| profile.home_region().clone(), Location::new)
}
