//! What the data planes hold: blobs, entities, certificates and the directory's objects.
//!
//! Each is stored as a resource under its owner, so that transactions, snapshots, the state file, moves and deletions
//! cover it. Its kind starts with `armlet.`, which keeps it out of ARM and of every list of resources.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    azure::{ArmError, ArmResult, ResourceId},
    cloud::{Claim, Hidden, Renderings, Resource, Shared, Store, Transaction},
    wire::encode,
};

/// In all, as the state file would hold it.
const MOST_BYTES: u64 = 256 << 20;
/// What an object costs beyond its text, so that empty ones are bounded too.
const OVERHEAD: usize = 1024;
const QUOTA: &str = "data planes";

/// Objects whose names are any text. They keep their case, and are listed in the order of their bytes.
pub struct Collection(pub &'static str);

impl Collection {
    pub fn id(&self, owner: &ResourceId, name: &str) -> ResourceId {
        let digits =
            name.bytes().flat_map(|byte| [byte >> 4, byte & 15]).filter_map(|own| char::from_digit(own.into(), 16));
        // With a letter first, since a name may be empty and a segment may not.
        owner.child(self.0, &String::from_iter(['x'].into_iter().chain(digits)))
    }

    pub fn all<'a>(&self, store: &'a Store, owner: &ResourceId) -> impl Iterator<Item = &'a Arc<Resource>> + use<'a> {
        self.starting_at(store, owner, "")
    }

    pub fn starting_at<'a>(
        &self,
        store: &'a Store,
        owner: &ResourceId,
        name: &str,
    ) -> impl Iterator<Item = &'a Arc<Resource>> + use<'a> {
        let first = self.id(owner, name);
        store.get(&first).into_iter().chain(store.of_type_after(&first.type_name(), owner, Some(first.key())))
    }

    pub fn clear(&self, tx: &mut Transaction<'_>, owner: &ResourceId) {
        for id in Vec::from_iter(self.all(tx.store(), owner).map(|object| object.id.clone())) {
            tx.remove(&id);
        }
    }
}

/// What [`put`] wrote. Every later release must read it, so a field keeps its name and its form.
pub fn read<T: DeserializeOwned + Default>(object: &Resource) -> T {
    T::deserialize(&*object.document).unwrap_or_default()
}

pub fn put(tx: &mut Transaction<'_>, id: &ResourceId, record: &impl Serialize) -> ArmResult<Arc<Resource>> {
    put_with(tx, id, json!(record), Hidden::default())
}

pub fn put_with(
    tx: &mut Transaction<'_>,
    id: &ResourceId,
    document: Value,
    hidden: Hidden,
) -> ArmResult<Arc<Resource>> {
    let amount = (OVERHEAD + id.as_str().len() + encode(&document).len() + encode(hidden.json()).len()) as u64;
    let (previous, before) = (tx.store().get(id).cloned(), tx.store().claims().usage(QUOTA));
    let object = tx.insert(Resource {
        type_name: id.type_name().into(),
        id: id.clone(),
        location: None,
        document: document.into(),
        hidden,
        shared: Shared::default(),
        guid: tx.guid_for(id),
        revision: previous.as_ref().map_or(1, |previous| previous.revision + 1),
        created: previous.as_ref().map_or(tx.now, |previous| previous.created),
        changed: tx.now,
        progress: None,
        was_provisioned: true,
        links: Vec::new(),
        claims: vec![Claim::Usage { quota: QUOTA.into(), amount }],
        renderings: Renderings::default(),
    });
    // A lease or other small change to what is there still works when the store is full.
    let allowed = if previous.is_some() { MOST_BYTES + (1 << 20) } else { MOST_BYTES };
    if tx.store().claims().usage(QUOTA) > allowed.max(before) {
        let message = format!("armlet holds at most {} MiB of blobs, entities and other data.", MOST_BYTES >> 20);
        return Err(ArmError::new(413, "ArmletDataLimitExceeded", message));
    }
    Ok(object)
}
