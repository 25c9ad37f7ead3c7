//! A body in the journal. It is redacted on its way out, so that a call which nobody looks at costs nothing.

use std::{borrow::Cow, sync::Arc};

use bytes::Bytes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::{
    azure::secrets::{self, Secrets},
    wire::encode,
};

/// Text or a form may hold a secret anywhere, so only its length is told.
const NOT_JSON: &str = " bytes that are not a JSON document";
/// Many JSON parsers stop at 128 levels, and an entry and the answer that lists it add their own.
pub(super) const DEEPEST: usize = 100;
const TOO_DEEP: &[u8] = b"\"nested too deep to be shown\"";

#[derive(Clone, Default)]
pub struct Payload {
    bytes: Bytes,
    redaction: Option<Arc<Redaction>>,
}

/// Without one, a body loses only the secrets that its own names and texts give away.
pub enum Redaction {
    /// Also those of this emulator, for a body that was sent to `path` or came from there.
    Secrets {
        secrets: Arc<Secrets>,
        path: String,
    },
    Everything,
}

impl Payload {
    pub fn new(bytes: Bytes) -> Self {
        Self { bytes, redaction: None }
    }

    pub fn redact_by(&mut self, redaction: impl FnOnce() -> Redaction) {
        self.redaction = (!self.is_empty()).then(|| redaction().into());
    }

    /// Changes the body, if it is JSON.
    pub fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        if let Ok(mut body) = serde_json::from_slice(&self.bytes) {
            change(&mut body);
            self.bytes = encode(&body);
        }
    }

    pub(super) fn unredacted(&self) -> &Bytes {
        &self.bytes
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn redacted(&self) -> Value {
        match serde_json::from_slice(&no_deeper_than(DEEPEST, &self.bytes)) {
            Ok(mut body @ (Value::Object(_) | Value::Array(_))) => {
                match self.redaction.as_deref() {
                    Some(Redaction::Secrets { secrets, path }) => secrets.redact(path, &mut body),
                    Some(Redaction::Everything) => secrets::hide(&mut body),
                    None => Secrets::default().redact("", &mut body),
                }
                body
            }
            Ok(Value::String(note)) if is_note(&note) => note.into(),
            _ => format!("{}{NOT_JSON}", self.len()).into(),
        }
    }
}

fn is_note(text: &str) -> bool {
    text.strip_suffix(NOT_JSON).is_some_and(|length| length.parse::<u64>().is_ok())
}

/// JSON text, with a note in place of each array or object that lies deeper than `deepest` levels.
pub(super) fn no_deeper_than(deepest: usize, json: &[u8]) -> Cow<'_, [u8]> {
    let (mut kept, mut rest, mut depth, mut is_quoted) = (Vec::new(), 0, 0_usize, false);
    let mut bytes = json.iter().enumerate();
    while let Some((place, byte)) = bytes.next() {
        match (byte, is_quoted) {
            (b'"', _) => is_quoted = !is_quoted,
            (b'\\', true) => drop(bytes.next()),
            (b'[' | b'{', false) => {
                if depth == deepest {
                    kept.extend(json[rest..place].iter().chain(TOO_DEEP));
                    rest = json.len();
                }
                depth += 1;
            }
            (b']' | b'}', false) => {
                depth = depth.saturating_sub(1);
                if depth == deepest {
                    rest = place + 1;
                }
            }
            _ => {}
        }
    }
    if kept.is_empty() { json.into() } else { [&kept, &json[rest..]].concat().into() }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.redacted().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(encode(&Value::deserialize(deserializer)?)))
    }
}
