//! Brings a document into line with its model's fields, so that rules can trust its types and its spelling.

use std::{collections::HashSet, fmt};

use serde_json::Value;

use super::fields::{Field, Fields, Kind, Reference, Upkeep};
use crate::azure::{
    ApiVersion, ResourceId,
    json::{ByName, Json, same_name},
    last_segment,
};

/// What is wrong with a field. Each provider words it in its own way.
pub enum Flaw {
    WrongType {
        path: String,
        expected: &'static str,
    },
    NotAChoice {
        path: String,
        value: String,
        choices: Vec<String>,
    },
    OutOfRange {
        path: String,
        value: i64,
        least: i64,
        most: i64,
    },
    Missing {
        path: String,
    },
    Changed {
        path: String,
    },
    /// Against a schema's bounds or pattern.
    Invalid {
        path: String,
        problem: String,
    },
    /// `is_declared` says whether the model has it, although the schema lacks it.
    UnknownMember {
        path: String,
        name: String,
        is_declared: bool,
    },
    MalformedId {
        path: String,
        value: String,
    },
    MissingId {
        path: String,
    },
    DuplicateChild {
        name: String,
    },
}

impl Flaw {
    /// The id of the rule that the field's declaration names.
    pub fn rule(&self, fields: Fields) -> Option<&'static str> {
        let find = |path: &str| {
            let mut keys = path.split('.').map(|key| key.split('[').next().unwrap_or(key));
            let named = |fields: Fields, key: &str| fields.iter().find(|field| field.name == key);
            let first = named(fields, keys.next()?)?;
            keys.try_fold(first, |above, key| named(above.inner(), key))
        };
        match self {
            Self::NotAChoice { path, .. } | Self::OutOfRange { path, .. } | Self::Missing { path } => find(path)?.rule,
            Self::Changed { path } => find(path)?.rule_of_change,
            _ => None,
        }
    }
}

/// The way from the document's root to a value, spelt out only when something is wrong.
#[derive(Clone, Copy)]
pub enum Trail<'a> {
    Root,
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
}

impl<'a> Trail<'a> {
    /// Without the indexes of lists.
    pub fn keys(&self) -> Vec<&'a str> {
        match *self {
            Self::Root => Vec::with_capacity(8),
            Self::Index(above, _) => above.keys(),
            Self::Key(above, key) => {
                let mut keys = above.keys();
                keys.push(key);
                keys
            }
        }
    }
}

impl fmt::Display for Trail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(above, key) => write!(f, "{above}.{key}"),
            Self::Index(above, index) => write!(f, "{above}[{index}]"),
        }
    }
}

/// Checks types, respells keys and choices, and drops what clients cannot set. Nulls stay, for PATCH.
pub fn normalise(fields: Fields, document: &mut Value) -> Result<(), Flaw> {
    normalise_object(fields, document, &Trail::Root)
}

fn wrong_type(trail: &Trail<'_>, expected: &'static str) -> Flaw {
    Flaw::WrongType { path: trail.to_string(), expected }
}

/// Renames the member that is `name` in another case.
pub fn respell(object: &mut Value, name: &str) {
    let Some(members) = object.as_object_mut() else { return };
    let misspelt = members.keys().find(|key| *key != name && key.eq_ignore_ascii_case(name)).cloned();
    if let Some(value) = misspelt.and_then(|key| members.shift_remove(&key)) {
        members.insert(name.into(), value);
    }
}

fn normalise_object(fields: Fields, object: &mut Value, trail: &Trail<'_>) -> Result<(), Flaw> {
    if !object.is_object() {
        return Err(wrong_type(trail, "an object"));
    }
    for field in fields {
        if object.member(field.name).is_none() {
            continue;
        }
        respell(object, field.name);
        let trail = Trail::Key(trail, field.name);
        match object.key_mut(field.name) {
            None => {}
            Some(_) if field.upkeep == Upkeep::ServerMade => drop(object.unset(field.name)),
            Some(Value::Null) => {}
            Some(value) if *value == "" && (field.is_list || !takes_text(field)) => drop(object.unset(field.name)),
            Some(Value::Array(items)) if field.is_list => normalise_list(field, items, &trail)?,
            Some(_) if field.is_list => return Err(wrong_type(&trail, "an array")),
            Some(value) => normalise_value(field, value, &trail)?,
        }
    }
    Ok(())
}

/// Anywhere else, Azure's JSON reader takes an empty string as nothing, and templates send one to leave a field out.
fn takes_text(field: &Field) -> bool {
    matches!(field.kind, Kind::Text | Kind::Choice(_) | Kind::Any)
}

fn normalise_list(field: &Field, items: &mut Vec<Value>, trail: &Trail<'_>) -> Result<(), Flaw> {
    items.retain(|item| item != "" || takes_text(field));
    for (index, item) in items.iter_mut().enumerate() {
        normalise_value(field, item, &Trail::Index(trail, index))?;
    }
    items.retain(|item| !item.is_null());
    if let Kind::Children(_) = field.kind {
        let mut names = HashSet::new();
        if let Some(twin) = items.iter().find(|child| !names.insert(child["name"].text().to_lowercase())) {
            return Err(Flaw::DuplicateChild { name: twin["name"].text().into() });
        }
    }
    Ok(())
}

fn normalise_value(field: &Field, value: &mut Value, trail: &Trail<'_>) -> Result<(), Flaw> {
    match (field.kind, &*value) {
        (Kind::Any | Kind::Referrers(_), _) | (Kind::Text, Value::String(_)) | (Kind::Flag, Value::Bool(_)) => {}
        // Azure's JSON reader converts between scalars, and templates rely on it.
        (Kind::Text, Value::Number(_) | Value::Bool(_)) => *value = value.to_string().into(),
        (Kind::Text, _) => return Err(wrong_type(trail, "a string")),
        (Kind::Flag, _) => {
            let spelt = || value.as_str()?.trim().to_ascii_lowercase().parse::<bool>().ok();
            let flag = value.as_i64().map(|number| number != 0).or_else(spelt);
            *value = flag.ok_or_else(|| wrong_type(trail, "a boolean"))?.into();
        }
        (Kind::Integer { least, most }, _) => {
            let whole = value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
            let number = value.as_i64().or(whole).or_else(|| value.as_str()?.trim().parse().ok());
            let number = number.ok_or_else(|| wrong_type(trail, "an integer"))?;
            if !(least..=most).contains(&number) {
                return Err(Flaw::OutOfRange { path: trail.to_string(), value: number, least, most });
            }
            *value = number.into();
        }
        // Go clients send an unset enum as an empty string.
        (Kind::Choice(_), Value::String(sent)) if sent.is_empty() => *value = Value::Null,
        (Kind::Choice(choices), Value::String(sent)) => {
            let all = || choices.iter().map(ToString::to_string).collect();
            let refusal = || Flaw::NotAChoice { path: trail.to_string(), value: sent.clone(), choices: all() };
            *value = (*choices.iter().find(|choice| choice.eq_ignore_ascii_case(sent)).ok_or_else(refusal)?).into();
        }
        (Kind::Choice(_), _) => return Err(wrong_type(trail, "a string")),
        (Kind::Object(fields), _) => normalise_object(fields, value, trail)?,
        (Kind::Reference(reference), _) => normalise_reference(reference, value, trail)?,
        (Kind::Children(child), _) => normalise_child(child.fields, value, trail)?,
    }
    Ok(())
}

fn normalise_reference(declared: Reference, reference: &mut Value, trail: &Trail<'_>) -> Result<(), Flaw> {
    let Reference { fields, may_lack_id, .. } = declared;
    normalise_object(fields, reference, trail)?;
    respell(reference, "id");
    reference.members().retain(|key, _| key == "id" || fields.iter().any(|field| field.name == key));
    if reference["id"].is_null() && !may_lack_id {
        return Err(Flaw::MissingId { path: trail.to_string() });
    }
    let trail = Trail::Key(trail, "id");
    match &reference["id"] {
        Value::String(id) if ResourceId::parse(id).is_some() => {}
        Value::String(id) if !id.is_empty() => {
            return Err(Flaw::MalformedId { path: trail.to_string(), value: id.clone() });
        }
        Value::String(_) | Value::Null => *reference = Value::Null,
        _ => return Err(wrong_type(&trail, "a string")),
    }
    Ok(())
}

fn normalise_child(fields: Fields, child: &mut Value, trail: &Trail<'_>) -> Result<(), Flaw> {
    normalise_object(fields, child, trail)?;
    respell(child, "name");
    let name = child["name"].as_str().or_else(|| child["id"].as_str().map(last_segment));
    let name = name.filter(|name| !name.is_empty()).map(String::from);
    let name = name.ok_or_else(|| Flaw::Missing { path: Trail::Key(trail, "name").to_string() })?;
    child.members().retain(|key, _| !matches!(key.as_str(), "id" | "etag" | "type"));
    child.unset("properties.provisioningState");
    child.set("name", name);
    Ok(())
}

/// Carries over what a write leaves alone, fills in defaults, and refuses what is missing or must not change.
pub fn complete(
    fields: Fields,
    document: &mut Value,
    previous: Option<&Value>,
    version: ApiVersion,
) -> Result<(), Flaw> {
    complete_object(fields, document, previous, version, &Trail::Root)
}

fn complete_object(
    fields: Fields,
    object: &mut Value,
    previous: Option<&Value>,
    version: ApiVersion,
    trail: &Trail<'_>,
) -> Result<(), Flaw> {
    for field in fields.iter().filter(|field| !matches!(field.kind, Kind::Referrers(_))) {
        let trail = Trail::Key(trail, field.name);
        let before = previous.map(|previous| previous.key(field.name).unwrap_or(&Value::Null));
        if let sent @ (None | Some(Value::Null)) = object.key(field.name) {
            let kept = before.filter(|before| !before.is_null() && stays(field, version)).cloned();
            match kept.or_else(|| field.default_value()) {
                Some(value) => object.set(field.name, value),
                None if field.is_required => return Err(Flaw::Missing { path: trail.to_string() }),
                None if sent.is_none() => continue,
                None => drop(object.unset(field.name)),
            }
        }
        if field.upkeep != Upkeep::Fixed && field.inner().is_empty() {
            continue;
        }
        let Some(value) = object.key_mut(field.name) else { continue };
        if field.upkeep == Upkeep::Fixed && before.is_some_and(|before| !is_same(field, before, value)) {
            return Err(Flaw::Changed { path: trail.to_string() });
        }
        if field.inner().is_empty() {
            continue;
        }
        if !field.is_list {
            complete_object(field.inner(), value, before, version, &trail)?;
            continue;
        }
        let earlier = before.map(ByName::of);
        for (index, item) in value.items_mut().iter_mut().enumerate() {
            let before = earlier.as_ref().and_then(|earlier| earlier.get(item["name"].as_str()?));
            complete_object(field.inner(), item, before, version, &Trail::Index(&trail, index))?;
        }
    }
    Ok(())
}

/// Whether the field keeps its value when a write leaves it out.
fn stays(field: &Field, version: ApiVersion) -> bool {
    match field.upkeep {
        // A client cannot mean to clear what it cannot see.
        Upkeep::Replaced => !field.is_visible_at(version),
        Upkeep::KeptSince(first) => version.reaches(first),
        Upkeep::Fixed | Upkeep::ServerMade => true,
    }
}

fn is_same(field: &Field, before: &Value, now: &Value) -> bool {
    let matches = |left: &Value, right: &Value| match field.kind {
        Kind::Reference(_) => same_name(left["id"].text(), right["id"].text()),
        Kind::Text if !field.is_secret => same_name(left.text(), right.text()),
        _ => left == right,
    };
    let (before, now) = (field.values(before), field.values(now));
    before.len() == now.len() && now.iter().all(|value| before.iter().any(|earlier| matches(earlier, value)))
}
