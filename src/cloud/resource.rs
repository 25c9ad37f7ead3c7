use std::{cell::RefCell, collections::HashMap, sync::Arc};

use bytes::Bytes;
use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::Value;
use uuid::Uuid;

use super::{Claim, Document, Hidden, Shared};
use crate::azure::{
    ApiVersion, ArmError, Location, ResourceId,
    json::{ByName, Json, keys},
};

/// One stored resource. It never changes: a write replaces it.
pub struct Resource {
    pub id: ResourceId,
    pub type_name: Arc<str>,
    pub location: Option<Location>,
    /// What clients wrote and rules added, with secrets, and without anything derived from other resources.
    pub document: Document,
    pub hidden: Hidden,
    /// The large values for which `document` and `hidden` hold only keys. Only scale sets, and what they make, have any.
    pub shared: Shared,
    /// Hashes the seed, the id, and how often that id was deleted. Other generated values hash this.
    pub guid: Uuid,
    pub revision: u64,
    pub created: Timestamp,
    pub changed: Timestamp,
    pub progress: Option<Progress>,
    /// False until the operation that creates it has succeeded.
    pub was_provisioned: bool,
    pub links: Vec<Link>,
    pub claims: Vec<Claim>,
    pub renderings: Renderings,
}

/// Whether a type is one under which armlet keeps a data plane's objects, such as blobs. ARM has no such type.
pub fn is_data_type(type_name: &str) -> bool {
    type_name.split('/').skip(1).any(|kind| kind.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("armlet.")))
}

impl Clone for Resource {
    fn clone(&self) -> Self {
        self.with(self.document.copy(), self.hidden.clone())
    }
}

impl Resource {
    /// The same resource, with its documents as text.
    pub(super) fn packed(&self) -> Self {
        self.with(self.document.packed(), self.hidden.packed())
    }

    fn with(&self, document: Document, hidden: Hidden) -> Self {
        Self {
            id: self.id.clone(),
            type_name: self.type_name.clone(),
            location: self.location.clone(),
            document,
            hidden,
            shared: self.shared.clone(),
            progress: self.progress.clone(),
            links: self.links.clone(),
            claims: self.claims.clone(),
            renderings: Renderings::default(),
            ..*self
        }
    }

    pub fn is_data(&self) -> bool {
        is_data_type(&self.type_name)
    }

    /// A value under `properties`, by dotted path. Parts of it may be keys of [`shared`](Self::shared) values.
    pub fn property(&self, path: &str) -> &Value {
        keys(path).fold(self.document.at("properties"), |value, name| {
            let member = value.key(name).unwrap_or(&Value::Null);
            self.shared.get(member).unwrap_or(member)
        })
    }

    pub fn running(&self) -> Option<&Progress> {
        self.progress.as_ref().filter(|progress| progress.failure.is_none())
    }

    /// The `provisioningState` of the resource, or of one of its inline children.
    pub fn provisioning_state(&self, id: &ResourceId) -> &'static str {
        self.progress.as_ref().map_or("Succeeded", |progress| progress.state_of(id))
    }

    /// Whether `id` is this resource, or a child kept inside it.
    pub fn has(&self, id: &ResourceId) -> bool {
        *id == self.id || self.node(id).is_some()
    }

    /// This resource's own document, or that of a child kept inside it.
    pub fn node(&self, id: &ResourceId) -> Option<&Value> {
        node(&self.id, &self.document, id)
    }

    /// The resources that this one refers to with the given back-reference.
    pub fn targets(&self, back: &str) -> impl Iterator<Item = &ResourceId> {
        self.links.iter().filter(move |link| link.back == back).map(|link| &link.target)
    }
}

/// The part of `owner`'s document that `id` names.
pub fn node<'a>(owner: &ResourceId, document: &'a Value, id: &ResourceId) -> Option<&'a Value> {
    if id == owner {
        return Some(document);
    }
    let child = document["properties"].member(id.kind())?.named(id.name())?;
    (id.parent() == *owner).then_some(child)
}

/// Like [`node`], for many ids: it indexes each kind of child once, so that no lookup scans a list.
pub struct Nodes<'a> {
    owner: &'a ResourceId,
    document: &'a Value,
    by_kind: RefCell<HashMap<String, ByName<'a>>>,
}

impl<'a> Nodes<'a> {
    pub fn of(owner: &'a ResourceId, document: &'a Value) -> Self {
        Self { owner, document, by_kind: RefCell::default() }
    }

    pub fn has(&self, id: &ResourceId) -> bool {
        if id == self.owner || !self.owner.contains(id) || id.parent() != *self.owner {
            return id == self.owner;
        }
        let Some(children) = self.document["properties"].member(id.kind()) else { return false };
        let mut by_kind = self.by_kind.borrow_mut();
        by_kind.entry(id.kind().to_lowercase()).or_insert_with(|| ByName::of(children)).get(id.name()).is_some()
    }
}

/// An operation that is still running on a resource, or the one that left it `Failed`.
#[derive(Clone)]
pub struct Progress {
    pub operation: Uuid,
    /// The resource itself, or one of its inline children.
    pub subject: ResourceId,
    pub provisioning_state: &'static str,
    /// Whether the operation is the one that creates the subject.
    pub creates: bool,
    pub action: Option<&'static str>,
    pub failure: Option<ArmError>,
    /// The failure that comes back if this operation is cancelled before it gets to the resource.
    pub earlier: Option<Box<Self>>,
}

impl Progress {
    /// This, if it has failed, or else the failure that it began with.
    pub fn last_failure(&self) -> Option<Box<Self>> {
        if self.failure.is_some() { Some(self.clone().into()) } else { self.earlier.clone() }
    }

    pub fn state_of(&self, id: &ResourceId) -> &'static str {
        match (self.subject.contains(id), id.contains(&self.subject), &self.failure) {
            (false, false, _) => "Succeeded",
            (_, _, Some(_)) => "Failed",
            (true, ..) => self.provisioning_state,
            (false, true, _) => "Updating",
        }
    }
}

/// A reference from one resource, or inline child, to another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub source: ResourceId,
    pub target: ResourceId,
    /// The target's field that lists the source, or `""`.
    pub back: &'static str,
    /// The target may be deleted, and the reference then goes with it.
    pub yields: bool,
}

/// What decides how a resource looks to a reader.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub version: ApiVersion,
    pub instance_view: bool,
    pub user_data: bool,
}

impl View {
    pub fn at(version: ApiVersion) -> Self {
        Self { version, instance_view: false, user_data: false }
    }
}

/// The last few encoded answers for a resource and its inline children.
#[derive(Default)]
pub struct Renderings(Mutex<Vec<(ResourceId, View, Bytes)>>);

impl Renderings {
    const MOST: usize = 4;

    pub fn get(&self, id: &ResourceId, view: View) -> Option<Bytes> {
        self.0.lock().iter().find(|(own, seen, _)| *seen == view && own == id).map(|(.., bytes)| bytes.clone())
    }

    pub fn insert(&self, id: &ResourceId, view: View, bytes: Bytes) {
        let mut kept = self.0.lock();
        kept.truncate(Self::MOST - 1);
        kept.reserve_exact(1);
        kept.insert(0, (id.clone(), view, bytes));
    }

    pub(super) fn clear(&self) {
        self.0.lock().clear();
    }
}
