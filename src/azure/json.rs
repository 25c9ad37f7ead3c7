//! Short ways to read and edit JSON documents, none of which can panic.

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::{Map, Value};

use super::id::split_at_each;

pub type Object = Map<String, Value>;

/// Among so many members, a scan finds one sooner than a hash does.
const FEW: usize = 16;

/// Those of a dotted path.
pub fn keys(path: &str) -> impl Iterator<Item = &str> {
    split_at_each(path, b'.')
}

pub trait Json {
    /// The string, or `""`.
    fn text(&self) -> &str;
    /// Whether this is the given string, in any case.
    fn is(&self, text: &str) -> bool;
    /// The elements, or none.
    fn items(&self) -> &[Value];
    fn items_mut(&mut self) -> &mut [Value];
    /// The member with exactly this key. In a small object, it is quicker than `get`, which hashes the key.
    fn key(&self, key: &str) -> Option<&Value>;
    fn key_mut(&mut self, key: &str) -> Option<&mut Value>;
    /// The value at a dotted path of keys, or null.
    fn at(&self, path: &str) -> &Value;
    fn at_mut(&mut self, path: &str) -> Option<&mut Value>;
    /// The object's members, after replacing any other value by an empty object.
    fn members(&mut self) -> &mut Object;
    /// The place at a dotted path, with objects made on the way.
    fn slot(&mut self, path: &str) -> &mut Value;
    fn set(&mut self, path: &str, value: impl Into<Value>);
    /// Sets the value unless there is one.
    fn fill(&mut self, path: &str, value: impl Into<Value>);
    fn unset(&mut self, path: &str) -> Option<Value>;
    /// The element of an array that has this `name`, in any case.
    fn named(&self, name: &str) -> Option<&Value>;
    /// The member of an object with this key, in any case.
    fn member(&self, key: &str) -> Option<&Value>;
}

impl Json for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn is(&self, text: &str) -> bool {
        self.as_str().is_some_and(|own| same_name(own, text))
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn items_mut(&mut self) -> &mut [Value] {
        self.as_array_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    fn key(&self, key: &str) -> Option<&Value> {
        match self.as_object()? {
            small if small.len() <= FEW => small.iter().find(|(own, _)| *own == key).map(|(_, value)| value),
            large => large.get(key),
        }
    }

    fn key_mut(&mut self, key: &str) -> Option<&mut Value> {
        match self.as_object_mut()? {
            small if small.len() <= FEW => small.iter_mut().find(|(own, _)| *own == key).map(|(_, value)| value),
            large => large.get_mut(key),
        }
    }

    fn at(&self, path: &str) -> &Value {
        keys(path).try_fold(self, Json::key).unwrap_or(&Value::Null)
    }

    fn at_mut(&mut self, path: &str) -> Option<&mut Value> {
        keys(path).try_fold(self, Json::key_mut)
    }

    fn members(&mut self) -> &mut Object {
        if !self.is_object() {
            *self = Value::Object(Object::new());
        }
        self.as_object_mut().expect("made an object above")
    }

    fn slot(&mut self, path: &str) -> &mut Value {
        keys(path).fold(self, |value, key| match value.key(key) {
            Some(_) => value.key_mut(key).expect("found above"),
            None => value.members().entry(key).or_insert(Value::Null),
        })
    }

    fn set(&mut self, path: &str, value: impl Into<Value>) {
        *self.slot(path) = value.into();
    }

    fn fill(&mut self, path: &str, value: impl Into<Value>) {
        let value = value.into();
        if self.at(path).is_null() && !value.is_null() {
            self.set(path, value);
        }
    }

    fn unset(&mut self, path: &str) -> Option<Value> {
        let (holder, key) = match path.bytes().rposition(|byte| byte == b'.') {
            Some(dot) => (self.at_mut(&path[..dot])?, &path[dot + 1..]),
            None => (self, path),
        };
        holder.key(key)?;
        holder.as_object_mut()?.shift_remove(key)
    }

    fn named(&self, name: &str) -> Option<&Value> {
        self.items().iter().find(|item| item.at("name").is(name))
    }

    fn member(&self, key: &str) -> Option<&Value> {
        self.as_object()?.iter().find(|(own, _)| same_name(own, key)).map(|(_, value)| value)
    }
}

/// Like [`Json::named`], for many lookups in one array.
pub struct ByName<'a> {
    list: &'a Value,
    /// None for a list so short that a scan is faster.
    index: Option<HashMap<String, &'a Value>>,
}

impl<'a> ByName<'a> {
    pub fn of(list: &'a Value) -> Self {
        // In reverse, so that the first of two namesakes wins.
        let entries = list.items().iter().rev().filter_map(|item| Some((lower_case(item["name"].as_str()?), item)));
        Self { list, index: (list.items().len() > 8).then(|| entries.collect()) }
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        match &self.index {
            Some(index) => index.get(&lower_case(name)).copied(),
            None => self.list.named(name),
        }
    }
}

/// Equal for two names exactly if they are the [`same_name`].
fn lower_case(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.chars().flat_map(char::to_lowercase).collect() }
}

/// The member of an object with this key, in any case, or null.
pub fn part<'a>(object: &'a Value, key: &str) -> &'a Value {
    object.member(key).unwrap_or(&Value::Null)
}

/// Compares names as ARM does: without case, in any script.
pub fn same_name(left: &str, right: &str) -> bool {
    // Most differ from their first letter on.
    if let (Some(own), Some(other)) = (left.bytes().next(), right.bytes().next())
        && (own | other).is_ascii()
        && !own.eq_ignore_ascii_case(&other)
    {
        return false;
    }
    if left.is_ascii() && right.is_ascii() {
        return left == right || left.eq_ignore_ascii_case(right);
    }
    left.chars().flat_map(char::to_lowercase).eq(right.chars().flat_map(char::to_lowercase))
}

/// The same as [`timestamp`], with `Z` for its offset.
pub fn utc(time: Timestamp) -> String {
    timestamp(time).replace("+00:00", "Z")
}

/// A time as .NET writes it: seven decimals and an offset.
pub fn timestamp(time: Timestamp) -> String {
    format!("{}.{:07}+00:00", time.strftime("%Y-%m-%dT%H:%M:%S"), time.subsec_nanosecond() / 100)
}
