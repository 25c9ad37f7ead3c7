//! The one way to choose calls: for faults, for expectations and in the journal.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess, Visitor},
};
use wildmatch::WildMatch;

use super::intent::{ARM, Intent};
use crate::text::{glob, join};

/// Declares a struct with the selector's keys and some more. Serde cannot both flatten and refuse unknown keys.
macro_rules! with_selector_keys {
    ($(#[$meta:meta])* pub struct $name:ident { $($more:tt)* }) => {
        with_selector_keys! { @keys $(#[$meta])* $name { $($more)* }
            /// arm, entra, graph, imds, storage, vault, other or timeline
            service "service",
            /// The HTTP method
            method "method",
            /// The resource type, such as Microsoft.Compute/disks
            type_name "type",
            /// read, list, write, delete, poll, or an action or view such as start or instanceView
            action "action",
            /// The subscription's id
            subscription "subscription",
            /// The resource group
            group "group",
            /// The resource's name
            name "name",
            /// The resource's region, or else its group's
            location "location",
            /// The caller's client id
            principal "principal",
            /// The api-version that was sent
            api_version "api_version",
            /// The name of the deployment that made the call. It is empty for a client's own.
            deployment "deployment",
            /// The answer's status, such as 429 or 5*
            status "status",
            /// The answer's error code
            code "code",
        }
    };
    (@keys $(#[$meta:meta])* $name:ident { $($more:tt)* } $($(#[$doc:meta])* $field:ident $key:literal,)*) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema, clap::Args)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(
                $(#[$doc])*
                #[serde(rename = $key, skip_serializing_if = "Option::is_none")]
                #[arg(id = $key, long = &*$key.replace('_', "-").leak(), value_name = "GLOB")]
                pub $field: Option<$crate::cloud::selector::Patterns>,
            )*
            $($more)*
        }

        impl $name {
            /// The keys that were given.
            pub fn criteria(&self) -> impl Iterator<Item = (&'static str, &$crate::cloud::selector::Patterns)> {
                [$(($key, &self.$field)),*].into_iter().filter_map(|(key, patterns)| Some((key, patterns.as_ref()?)))
            }
        }
    };
}
pub(crate) use with_selector_keys;

with_selector_keys! {
    /// Chooses calls. Every key must match, by any of its patterns.
    pub struct Selector {}
}

/// The keys that only an answered call has.
pub const ANSWER_KEYS: [&str; 2] = ["status", "code"];

/// A call as a selector sees it.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub intent: &'a Intent,
    /// The status, which is 0 if the connection was reset, and the error code.
    pub answer: Option<(u16, &'a str)>,
}

impl<'a> From<&'a Intent> for Candidate<'a> {
    fn from(intent: &'a Intent) -> Self {
        Self { intent, answer: None }
    }
}

impl Candidate<'_> {
    pub fn value(&self, key: &str) -> Cow<'_, str> {
        let (intent, (status, code)) = (self.intent, self.answer.unwrap_or_default());
        Cow::Borrowed(match key {
            "service" => &intent.service,
            "method" => &intent.method,
            "type" => &intent.type_name,
            "action" => &intent.action,
            "subscription" => &intent.subscription,
            "group" => &intent.group,
            "name" => &intent.name,
            "location" => &intent.location,
            "principal" => &intent.principal,
            "api_version" => &intent.api_version,
            "deployment" => &intent.deployment,
            "status" => return status.to_string().into(),
            _ => code,
        })
    }

    pub fn meets(&self, key: &str, patterns: &Patterns) -> bool {
        let owner = self.intent.owner();
        if key == "subscription" && patterns.texts().any(|text| text.eq_ignore_ascii_case(owner)) {
            return patterns.accept(&[owner]);
        }
        let value = self.value(key);
        match value.rsplit_once('/').filter(|_| key == "name") {
            // A child goes by its own name too, and a scale set's instance by `SET_NUMBER`.
            Some((_, own)) => patterns.accept(&[&value, own, &value.replace('/', "_")]),
            None => patterns.accept(&[&value]),
        }
    }

    pub fn meets_all<'p>(&self, mut criteria: impl Iterator<Item = (&'static str, &'p Patterns)>) -> bool {
        criteria.all(|(key, patterns)| self.meets(key, patterns))
    }

    /// Faults and expectations are about ARM unless they name a service, or else every POST would include a sign-in.
    pub fn is_in_default_service(&self, named: &Option<Patterns>) -> bool {
        named.is_some() || self.intent.service == ARM
    }
}

impl Selector {
    /// For a journal query, which covers every service.
    pub fn finds(&self, call: Candidate<'_>) -> bool {
        call.meets_all(self.criteria())
    }

    pub fn chooses(&self, call: Candidate<'_>) -> bool {
        call.is_in_default_service(&self.service) && self.finds(call)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.criteria().map(|(key, patterns)| format!("{key} {patterns}")), " and "))
    }
}

/// Globs that ignore case. A value must match one of them, and none that starts with `!`.
#[derive(Clone, Debug)]
pub struct Patterns {
    globs: Vec<Glob>,
    /// Where a file has them.
    pub line: Option<u64>,
}

#[derive(Clone, Debug)]
struct Glob {
    text: String,
    excludes: bool,
    matcher: WildMatch,
}

impl Patterns {
    fn new(texts: impl IntoIterator<Item = String>) -> Result<Self, String> {
        let parse = |text: &str| {
            // No name holds a space, but a region is often written with some.
            let text = text.replace(char::is_whitespace, "");
            let (excludes, text) = text.strip_prefix('!').map_or((false, &*text), |rest| (true, rest));
            Glob { text: text.into(), excludes, matcher: glob(text) }
        };
        let globs: Vec<Glob> =
            texts.into_iter().flat_map(|text| text.split(',').map(parse).collect::<Vec<_>>()).collect();
        match globs.is_empty() {
            true => Err("an empty list matches nothing; leave the key out to match everything".into()),
            false => Ok(Self { globs, line: None }),
        }
    }

    /// Whether something that goes by any of these names is wanted.
    pub fn accept(&self, names: &[&str]) -> bool {
        let matches = |glob: &Glob| names.iter().any(|name| glob.matcher.matches(name));
        let mut wanted = self.globs.iter().filter(|glob| !glob.excludes).peekable();
        (wanted.peek().is_none() || wanted.any(matches))
            && !self.globs.iter().any(|glob| glob.excludes && matches(glob))
    }

    /// Each pattern, without any `!`.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.globs.iter().map(|glob| &*glob.text)
    }
}

impl FromStr for Patterns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new([text.into()])
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(
            self.globs.iter().map(|glob| format!("{}{}", if glob.excludes { "!" } else { "" }, glob.text)),
            ",",
        ))
    }
}

impl Serialize for Patterns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The parser's own type, since patterns are also read from JSON.
        let serde_saphyr::Spanned { value: OneOrMany(texts), referenced, .. } = Deserialize::deserialize(deserializer)?;
        Ok(Self { line: Some(referenced.line()), ..Self::new(texts).map_err(de::Error::custom)? })
    }
}

struct OneOrMany(Vec<String>);

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrMany(Vec::new()))
    }
}

impl<'de> Visitor<'de> for OneOrMany {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pattern, or a list of patterns")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![text.into()]))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(texts)) = items.next_element()? {
            self.0.extend(texts);
        }
        Ok(self)
    }
}

impl JsonSchema for Patterns {
    fn schema_name() -> Cow<'static, str> {
        "Patterns".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Globs that ignore case. One that starts with ! excludes.",
            "type": ["string", "integer", "array"],
            "items": { "type": ["string", "integer"] },
        })
    }
}
