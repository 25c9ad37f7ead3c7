//! The encoded items of a list's page. Controllers ask for the same list again and again, so the last few are kept.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use parking_lot::RwLock;

use super::View;
use crate::azure::ResourceId;

const MOST_KEPT: usize = 8;
const LARGEST_KEPT: usize = 4 << 20;

#[derive(Default)]
pub struct Listing {
    pub items: Vec<Bytes>,
    /// Each item's id. None for a list that is never split.
    pub ids: Option<Vec<ResourceId>>,
    body: OnceLock<Bytes>,
}

impl Listing {
    pub fn new(items: Vec<Bytes>, ids: Option<Vec<ResourceId>>) -> Arc<Self> {
        Self { items, ids, body: OnceLock::new() }.into()
    }

    fn length(&self) -> usize {
        self.items.iter().map(|item| item.len() + 1).sum()
    }

    /// `{"value":[…]}`.
    pub fn body(&self) -> &Bytes {
        self.body.get_or_init(|| {
            let mut body = Vec::with_capacity(self.length() + 12);
            body.extend(br#"{"value":["#);
            for (place, item) in self.items.iter().enumerate() {
                body.extend((place > 0).then_some(b','));
                body.extend_from_slice(item);
            }
            body.extend(b"]}");
            body.into()
        })
    }
}

/// All that decides a page of stored resources, besides the store.
#[derive(PartialEq)]
pub struct ListingKey {
    pub type_name: String,
    pub scope: ResourceId,
    pub view: View,
    pub query: Vec<(String, String)>,
}

/// A listing, and the token of the page after it.
type Kept = (Arc<Listing>, Option<String>);

/// The store empties it with each change.
#[derive(Default)]
pub struct Listings(RwLock<Vec<(ListingKey, Kept)>>);

impl Listings {
    pub fn get(&self, key: &ListingKey) -> Option<Kept> {
        self.0.read().iter().find(|(own, _)| own == key).map(|(_, kept)| kept.clone())
    }

    pub fn insert(&self, key: ListingKey, kept: Kept) {
        if kept.0.length() <= LARGEST_KEPT {
            let mut all = self.0.write();
            all.truncate(MOST_KEPT - 1);
            all.insert(0, (key, kept));
        }
    }

    pub(super) fn clear(&mut self) {
        self.0.get_mut().clear();
    }
}
