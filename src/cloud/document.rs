//! A stored JSON document, which is kept as text while nobody looks at it. Parsed, it takes ten times the memory.

use std::{
    borrow::Cow,
    ops::{Deref, DerefMut},
    sync::OnceLock,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// It is used as a [`Value`]. It is not `Clone`, so that `clone` gives that value.
#[derive(Default)]
pub struct Document {
    /// Empty unless it has been packed. With neither, the document is null.
    text: Box<[u8]>,
    value: OnceLock<Box<Value>>,
}

impl Document {
    pub fn is_packed(&self) -> bool {
        !self.text.is_empty() && self.value.get().is_none()
    }

    /// For a walk over the whole cloud, which must not leave all of it parsed.
    pub fn peek(&self) -> Cow<'_, Value> {
        if self.is_packed() { Cow::Owned(*self.parse()) } else { Cow::Borrowed(self) }
    }

    /// In the form that it has.
    pub(super) fn copy(&self) -> Self {
        match self.value.get() {
            Some(value) => Value::clone(value).into(),
            None => Self { text: self.text.clone(), value: OnceLock::new() },
        }
    }

    /// A copy as text, which is parsed again when it is first looked at.
    pub(super) fn packed(&self) -> Self {
        let Some(value) = self.value.get() else { return self.copy() };
        let text = serde_json::to_vec(value).expect("a JSON value always encodes");
        // Copied, since a buffer that is only shrunk keeps its place in the allocator.
        Self { text: text.as_slice().into(), value: OnceLock::new() }
    }

    fn parse(&self) -> Box<Value> {
        let mut parser = serde_json::Deserializer::from_slice(if self.text.is_empty() { b"null" } else { &self.text });
        parser.disable_recursion_limit();
        Deserialize::deserialize(&mut parser).expect("text that was encoded from a value")
    }
}

impl From<Value> for Document {
    fn from(value: Value) -> Self {
        if value.is_null() { Self::default() } else { Self { text: Box::default(), value: Box::new(value).into() } }
    }
}

impl Deref for Document {
    type Target = Value;

    fn deref(&self) -> &Value {
        match self.value.get() {
            Some(value) => value,
            None if self.text.is_empty() => &Value::Null,
            None => self.value.get_or_init(|| self.parse()),
        }
    }
}

impl DerefMut for Document {
    fn deref_mut(&mut self) -> &mut Value {
        self.value.get_or_init(|| self.parse());
        self.text = Box::default();
        self.value.get_mut().expect("set above")
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.peek().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn packing_changes_no_value_and_no_order() {
        let deep = (0..300).fold(json!("end"), |inner, _| json!([inner]));
        let value = json!({ "z": 0.1 + 0.2, "a": [u64::MAX, i64::MIN, 1.0, 1e-320], "\u{0}\"é": null, "deep": deep });
        let mut packed = Document::from(value.clone()).packed();
        assert_eq!(serde_json::to_string(&packed).unwrap(), value.to_string());
        assert!(packed.is_packed() && packed.copy().is_packed());
        assert_eq!((&*packed, packed.to_string()), (&value, value.to_string()));
        packed["z"] = 1.into();
        assert_eq!(packed.packed()["z"], 1);
        assert!(Document::default().packed().is_null());
    }
}
