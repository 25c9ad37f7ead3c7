//! What a provider remembers about a resource, and no client sees.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Document;
use crate::azure::json::Json;

/// A JSON object, which state files hold as it is. A provider reads and writes it through structs of its own.
///
/// Several structs may share one object, each with its own keys. Each has `#[serde(default)]`, and skips no field when
/// it is serialised. Every later release must read what one has written, so a field keeps its name and its form.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hidden(Document);

impl Clone for Hidden {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }
}

impl Hidden {
    pub fn of(part: &impl Serialize) -> Self {
        let mut hidden = Self::default();
        hidden.write(part);
        hidden
    }

    /// It costs as much as the struct's own fields, which may borrow.
    pub fn read<'a, T: Deserialize<'a> + Default>(&'a self) -> T {
        T::deserialize(&*self.0).unwrap_or_default()
    }

    /// Replaces the struct's own keys. A field that is `None` loses its key.
    pub fn write(&mut self, part: &impl Serialize) {
        let Ok(Value::Object(members)) = serde_json::to_value(part) else { unreachable!("a part is a struct") };
        for (key, value) in members {
            match value {
                Value::Null => drop(self.0.unset(&key)),
                value => drop(self.0.members().insert(key, value)),
            }
        }
    }

    pub fn edit<T: DeserializeOwned + Serialize + Default>(&mut self, change: impl FnOnce(&mut T)) {
        let mut part = self.read();
        change(&mut part);
        self.write(&part);
    }

    pub(super) fn packed(&self) -> Self {
        Self(self.0.packed())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_null()
    }

    /// For what treats every provider's alike, and for a map so large that [`edit`](Self::edit) should not copy it.
    pub fn json(&self) -> &Value {
        &self.0
    }

    pub fn json_mut(&mut self) -> &mut Value {
        &mut self.0
    }
}
