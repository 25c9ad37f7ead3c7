//! A resource, as the file holds it.

use std::{borrow::Cow, collections::BTreeMap, net::IpAddr, sync::Arc};

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::values::{Failure, Id, Word, is_default, word};
use crate::{
    azure::Location,
    cloud::{Claim, Hidden, Link, Progress, Renderings, Resource, Shared, address_of, number_of},
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ResourceRecord<'a> {
    id: Id,
    #[serde(rename = "type")]
    type_name: Arc<str>,
    #[serde(skip_serializing_if = "is_default")]
    location: Option<Location>,
    guid: Uuid,
    revision: u64,
    created: Timestamp,
    changed: Timestamp,
    #[serde(default, skip_serializing_if = "is_default")]
    never_provisioned: bool,
    document: Cow<'a, Value>,
    #[serde(default, skip_serializing_if = "Hidden::is_empty")]
    hidden: Cow<'a, Hidden>,
    /// The keys of the shared values that it uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shares: Vec<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<ProgressRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    references: Vec<Reference>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holds: Vec<Held>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProgressRecord {
    operation: Uuid,
    subject: Id,
    provisioning_state: Word,
    creates: bool,
    #[serde(skip_serializing_if = "is_default")]
    action: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier: Option<Box<Self>>,
}

impl ProgressRecord {
    fn of(own: &Progress) -> Self {
        Self {
            operation: own.operation,
            subject: Id::from(&own.subject),
            provisioning_state: own.provisioning_state.into(),
            creates: own.creates,
            action: own.action.map(Word::from),
            failure: own.failure.clone().map(Failure),
            earlier: own.earlier.as_deref().map(|earlier| Self::of(earlier).into()),
        }
    }

    fn into_progress(self) -> Progress {
        Progress {
            operation: self.operation,
            subject: self.subject.0,
            provisioning_state: word(self.provisioning_state),
            creates: self.creates,
            action: self.action.map(word),
            failure: self.failure.map(|failure| failure.0),
            earlier: self.earlier.map(|earlier| earlier.into_progress().into()),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    from: Id,
    to: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    listed_in: Word,
    #[serde(default, skip_serializing_if = "is_default")]
    yields: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Held {
    Addresses(Range),
    Name(String),
    Quota { name: String, amount: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Self")]
struct Range {
    space: Arc<str>,
    first: IpAddr,
    last: IpAddr,
    holder: Id,
}

impl Serialize for Range {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Some(Self::deserialize(deserializer)?)
            .filter(|range| number_of(range.first) <= number_of(range.last))
            .ok_or_else(|| serde::de::Error::custom("a range of addresses ends before it starts"))
    }
}

impl<'a> ResourceRecord<'a> {
    pub fn of(resource: &'a Resource) -> Self {
        let reference = |link: &Link| Reference {
            from: Id::from(&link.source),
            to: Id::from(&link.target),
            listed_in: link.back.into(),
            yields: link.yields,
        };
        let held = |claim: &Claim| match claim.clone() {
            Claim::Addresses { space, range, holder } => {
                let (first, last) = (address_of(*range.start()), address_of(*range.end()));
                Held::Addresses(Range { space, first, last, holder: Id(holder) })
            }
            Claim::Name(name) => Held::Name(name),
            Claim::Usage { quota, amount } => Held::Quota { name: quota, amount },
        };
        Self {
            id: Id::from(&resource.id),
            type_name: resource.type_name.clone(),
            location: resource.location.clone(),
            guid: resource.guid,
            revision: resource.revision,
            created: resource.created,
            changed: resource.changed,
            never_provisioned: !resource.was_provisioned,
            document: resource.document.peek(),
            hidden: Cow::Borrowed(&resource.hidden),
            shares: resource.shared.iter().map(|(key, _)| key.clone()).collect(),
            progress: resource.progress.as_ref().map(ProgressRecord::of),
            references: resource.links.iter().map(reference).collect(),
            holds: resource.claims.iter().map(held).collect(),
        }
    }

    /// Takes the file's shared values.
    pub fn into_resource(self, values: &BTreeMap<Arc<str>, Arc<Value>>) -> Result<Resource> {
        let share = |key: &Arc<str>| {
            let missing = || anyhow!("it is damaged: {} shares `{key}`, which the file lacks", self.id.0);
            values.get_key_value(key).map(|(key, value)| (key.clone(), value.clone())).ok_or_else(missing)
        };
        let shared = self.shares.iter().map(share).collect::<Result<Shared>>()?;
        let link = |own: Reference| Link {
            source: own.from.0,
            target: own.to.0,
            back: word(own.listed_in),
            yields: own.yields,
        };
        let claim = |held: Held| match held {
            Held::Addresses(Range { space, first, last, holder }) => {
                Claim::Addresses { space, range: number_of(first)..=number_of(last), holder: holder.0 }
            }
            Held::Name(name) => Claim::Name(name),
            Held::Quota { name, amount } => Claim::Usage { quota: name, amount },
        };
        Ok(Resource {
            id: self.id.0,
            type_name: self.type_name,
            location: self.location,
            document: self.document.into_owned().into(),
            hidden: self.hidden.into_owned(),
            shared,
            guid: self.guid,
            revision: self.revision,
            created: self.created,
            changed: self.changed,
            progress: self.progress.map(ProgressRecord::into_progress),
            was_provisioned: !self.never_provisioned,
            links: self.references.into_iter().map(link).collect(),
            claims: self.holds.into_iter().map(claim).collect(),
            renderings: Renderings::default(),
        })
    }
}
