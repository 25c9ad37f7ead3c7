//! Deleted resources that can be recovered.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    azure::ResourceId,
    cloud::{Claim, Hidden, Resource, Transaction},
};

/// Apart from [`Contents`], so that a list of deleted resources does not copy their children.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct FormerSelf {
    id: String,
    hidden: Hidden,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Contents {
    children: Vec<DeletedChild>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct DeletedChild {
    id: String,
    document: Value,
    hidden: Hidden,
}

/// Keeps a copy of a resource that is being deleted, with all under it, at the id `deleted`.
pub fn soft_delete(tx: &mut Transaction<'_>, resource: &Resource, deleted: ResourceId, claims: Vec<Claim>) {
    let children = tx.store().within(&resource.id, None).filter(|child| child.id.parent() == resource.id);
    let children = children.map(|child| DeletedChild {
        id: child.id.as_str().into(),
        document: child.document.clone(),
        hidden: child.hidden.clone(),
    });
    let mut hidden = Hidden::of(&FormerSelf { id: resource.id.as_str().into(), hidden: resource.hidden.clone() });
    hidden.write(&Contents { children: children.collect() });
    tx.insert(Resource { hidden, claims, changed: tx.now, ..copy_at(resource, deleted) });
}

/// The id that a soft-deleted resource had.
pub fn former_id(deleted: &Resource) -> Option<ResourceId> {
    ResourceId::parse(&deleted.hidden.read::<FormerSelf>().id)
}

/// What its provider remembered about a soft-deleted resource.
pub fn former_hidden(deleted: &Resource) -> Hidden {
    deleted.hidden.read::<FormerSelf>().hidden
}

/// Gives a recovered resource its children back, and removes its soft-deleted copy.
pub fn recover_children(tx: &mut Transaction<'_>, deleted: &Resource) {
    for DeletedChild { id, document, hidden } in deleted.hidden.read::<Contents>().children {
        let Some(id) = ResourceId::parse(&id) else { continue };
        tx.insert(Resource {
            document: document.into(),
            hidden,
            location: None,
            guid: tx.guid_for(&id),
            ..copy_at(deleted, id)
        });
    }
    tx.remove(&deleted.id);
}

/// A copy that holds no name and refers to nothing.
pub fn copy_at(resource: &Resource, id: ResourceId) -> Resource {
    let (links, claims) = (Vec::new(), Vec::new());
    Resource { type_name: id.type_name().into(), id, progress: None, links, claims, ..resource.clone() }
}
