//! Every resource, with the indexes that spare requests a scan.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet, VecDeque, hash_map::Entry},
    ops::Bound,
    sync::{Arc, Weak},
};

use foldhash::HashMap;
use serde_json::Value;

use super::{Link, Resource, claims::Claims, listing::Listings};
use crate::azure::ResourceId;

type ByKey<T> = BTreeMap<Arc<str>, T>;

/// So many of the latest writes keep their documents parsed, which is all of them in most clouds. A debug build keeps
/// few, so that the tests meet packed documents too.
const MOST_PARSED: usize = if cfg!(debug_assertions) { 4 } else { 4096 };
/// So that no one call pays for packing what a large one has written.
const PACKED_AT_ONCE: usize = 8;

#[derive(Default)]
pub struct Store {
    resources: ByKey<Arc<Resource>>,
    /// The same again. Ids share long beginnings, which makes finding one in a tree slow.
    by_id: HashMap<Arc<str>, Arc<Resource>>,
    /// What has been written and not yet packed, oldest first.
    parsed: VecDeque<Weak<Resource>>,
    by_type: HashMap<String, ByKey<Arc<Resource>>>,
    /// The top-level resources.
    by_name: BTreeSet<ByName>,
    /// By the lower-case `principalId` in their properties.
    by_principal: HashMap<String, ByKey<Arc<Resource>>>,
    by_target: ByKey<BTreeSet<Link>>,
    claims: Claims,
    pub listings: Listings,
    /// How often each id was deleted, so that its next resource gets new GUIDs.
    deletions: ByKey<u32>,
}

fn under<'a, T>(
    map: &'a ByKey<T>,
    scope: &ResourceId,
    after: Option<&str>,
) -> impl Iterator<Item = &'a T> + use<'a, T> {
    entries_under(map, scope, after).map(|(_, value)| value)
}

/// The entries strictly under `scope`, in order of id, from just past `after`.
fn entries_under<'a, T>(
    map: &'a ByKey<T>,
    scope: &ResourceId,
    after: Option<&str>,
) -> impl Iterator<Item = (&'a Arc<str>, &'a T)> + use<'a, T> {
    // `0` is the character after `/`.
    let (first, end) = (format!("{}/", scope.key()), format!("{}0", scope.key()));
    let start = after.map_or(&*first, |after| after.clamp(&first, &end));
    let last = if start == end { Bound::Included(&*end) } else { Bound::Excluded(&*end) };
    map.range::<str, _>((Bound::Excluded(start), last))
}

impl Store {
    pub fn get(&self, id: &ResourceId) -> Option<&Arc<Resource>> {
        self.by_id.get(id.key())
    }

    pub fn group_of(&self, id: &ResourceId) -> Option<&Arc<Resource>> {
        self.by_id.get(id.group_key()?)
    }

    /// The resource that `id` is, or is an inline child of, with `id`'s part of its document.
    pub fn find(&self, id: &ResourceId) -> Option<(&Arc<Resource>, &Value)> {
        let holder = self.holder(id)?;
        Some((holder, holder.node(id)?))
    }

    /// The resource that `id` is, or would be an inline child of.
    pub fn holder(&self, id: &ResourceId) -> Option<&Arc<Resource>> {
        self.get(id).or_else(|| id.is_nested().then(|| self.get(&id.parent()))?)
    }

    pub fn within(&self, scope: &ResourceId, after: Option<&str>) -> impl Iterator<Item = &Arc<Resource>> + use<'_> {
        under(&self.resources, scope, after)
    }

    pub(super) fn at_and_within(&self, scope: &ResourceId) -> impl Iterator<Item = &Arc<Resource>> + use<'_> {
        self.get(scope).into_iter().chain(self.within(scope, None))
    }

    pub fn of_type(&self, type_name: &str, scope: &ResourceId) -> impl Iterator<Item = &Arc<Resource>> + use<'_> {
        self.of_type_after(type_name, scope, None)
    }

    pub fn of_type_after(
        &self,
        type_name: &str,
        scope: &ResourceId,
        after: Option<&str>,
    ) -> impl Iterator<Item = &Arc<Resource>> + use<'_> {
        self.by_type.get(&type_name.to_ascii_lowercase()).map(|map| under(map, scope, after)).into_iter().flatten()
    }

    /// The resources under `scope` whose `principalId` is this one, such as a caller's role assignments.
    pub fn naming_principal(
        &self,
        principal: &str,
        scope: &ResourceId,
    ) -> impl Iterator<Item = &Arc<Resource>> + use<'_> {
        self.by_principal.get(&principal.to_ascii_lowercase()).map(|map| under(map, scope, None)).into_iter().flatten()
    }

    /// In all subscriptions together.
    pub fn count_of_type(&self, type_name: &str) -> usize {
        self.by_type.get(&type_name.to_ascii_lowercase()).map_or(0, BTreeMap::len)
    }

    /// Top-level resources of the same type and name, wherever they are.
    pub fn namesakes(&self, id: &ResourceId) -> impl Iterator<Item = &ResourceId> {
        // No whole id sorts before this one of the same type and name.
        let first = ByName(ResourceId::verbatim(kind_and_name(id)));
        let from_first = self.by_name.range(&first..).map(|ByName(id)| id);
        from_first.take_while(move |id| kind_and_name(id) == kind_and_name(&first.0))
    }

    /// The references to exactly this id, in order of source.
    pub fn links_to(&self, id: &ResourceId) -> impl Iterator<Item = &Link> + use<'_> {
        self.by_target.get(id.key()).into_iter().flatten()
    }

    /// The references to this id or to anything under it.
    pub fn links_into(&self, id: &ResourceId) -> impl Iterator<Item = &Link> + use<'_> {
        self.links_to(id).chain(under(&self.by_target, id, None).flatten())
    }

    /// Who refers to `id` with the given back-reference.
    pub fn referrers<'a, 'b>(
        &'a self,
        id: &ResourceId,
        back: &'b str,
    ) -> impl Iterator<Item = &'a ResourceId> + use<'a, 'b> {
        self.links_to(id).filter(move |link| link.back == back).map(|link| &link.source)
    }

    pub fn claims(&self) -> &Claims {
        &self.claims
    }

    pub(super) fn deletions(&self, id: &ResourceId) -> u32 {
        self.deletions.get(id.key()).copied().unwrap_or(0)
    }

    /// By lower-case id.
    pub(super) fn deletions_within(&self, scope: &ResourceId) -> impl Iterator<Item = (Arc<str>, u32)> + use<'_> {
        entries_under(&self.deletions, scope, None).map(|(key, count)| (key.clone(), *count))
    }

    /// Forgets all that is, or ever was, in a subscription. What others refer to there is then missing.
    pub(super) fn clear(&mut self, subscription: &ResourceId) {
        for id in Vec::from_iter(self.at_and_within(subscription).map(|resource| resource.id.clone())) {
            self.replace(&id, None);
        }
        for (key, _) in Vec::from_iter(self.deletions_within(subscription)) {
            self.deletions.remove(&key);
        }
    }

    pub(super) fn set_deletions(&mut self, id: &ResourceId, count: u32) {
        match count {
            0 => self.deletions.remove(id.key()),
            _ => self.deletions.insert(id.key().clone(), count),
        };
    }

    /// Puts `new` at `id`, or nothing, and returns what was there.
    pub(super) fn replace(&mut self, id: &ResourceId, new: Option<Arc<Resource>>) -> Option<Arc<Resource>> {
        self.listings.clear();
        let old = self.get(id).cloned();
        match (&old, &new) {
            (Some(old), Some(new)) if is_indexed_alike(old, new) => self.put(new, principal_key(new)),
            _ => {
                old.iter().for_each(|old| self.unindex(old));
                new.iter().for_each(|new| self.index(new));
            }
        }
        old.iter().chain(&new).for_each(|resource| self.forget_renderings_around(resource));
        old
    }

    /// Takes the ids that a transaction wrote, and packs a few of the resources that were written longest ago.
    pub(super) fn pack_after<'a>(&mut self, written: impl Iterator<Item = &'a ResourceId>) {
        self.parsed.extend(written.filter_map(|id| self.by_id.get(id.key())).map(Arc::downgrade));
        let mut packed = 0;
        while self.parsed.len() > MOST_PARSED && packed < PACKED_AT_ONCE {
            let oldest = self.parsed.pop_front().and_then(|oldest| oldest.upgrade());
            let is_current = |own: &Arc<Resource>| self.get(&own.id).is_some_and(|current| Arc::ptr_eq(current, own));
            if let Some(oldest) = oldest.filter(is_current) {
                self.put(&Arc::new(oldest.packed()), principal_key(&oldest));
                packed += 1;
            }
        }
    }

    /// Into the indexes that hold the resource itself. They keep the key that they have.
    fn put(&mut self, resource: &Arc<Resource>, principal: Option<String>) {
        let of_type = self.by_type.entry(resource.type_name.to_ascii_lowercase()).or_default();
        let of_principal = principal.map(|principal| self.by_principal.entry(principal).or_default());
        for index in [&mut self.resources, of_type].into_iter().chain(of_principal) {
            index.insert(resource.id.key().clone(), resource.clone());
        }
        self.by_id.insert(resource.id.key().clone(), resource.clone());
    }

    fn index(&mut self, resource: &Arc<Resource>) {
        let id = &resource.id;
        self.put(resource, principal_key(resource));
        if !id.is_nested() {
            self.by_name.insert(ByName(id.clone()));
        }
        for link in &resource.links {
            self.by_target.entry(link.target.key().clone()).or_default().insert(link.clone());
        }
        resource.claims.iter().for_each(|claim| self.claims.add(id, claim));
    }

    fn unindex(&mut self, resource: &Resource) {
        let id = &resource.id;
        self.resources.remove(id.key());
        self.by_id.remove(id.key());
        if let Some(of_type) = self.by_type.get_mut(&resource.type_name.to_ascii_lowercase()) {
            of_type.remove(id.key());
        }
        self.by_name.remove(&ByName(id.clone()));
        if let Some(Entry::Occupied(mut named)) = principal_key(resource).map(|key| self.by_principal.entry(key)) {
            named.get_mut().remove(id.key());
            if named.get().is_empty() {
                named.remove();
            }
        }
        for link in &resource.links {
            if let Some(links) = self.by_target.get_mut(link.target.key()) {
                links.remove(link);
                if links.is_empty() {
                    self.by_target.remove(link.target.key());
                }
            }
        }
        resource.claims.iter().for_each(|claim| self.claims.remove(claim));
    }

    /// A rendering may show what refers to it from up to two steps away: a public IP shows an address
    /// only while its NIC's machine runs.
    fn forget_renderings_around(&self, resource: &Resource) {
        resource.renderings.clear();
        for near in self.referred_to_by(resource) {
            near.renderings.clear();
            self.referred_to_by(near).for_each(|far| far.renderings.clear());
        }
    }

    fn referred_to_by<'a>(&'a self, resource: &'a Resource) -> impl Iterator<Item = &'a Arc<Resource>> {
        let outward = resource.links.iter().filter(|link| !link.back.is_empty() && !resource.id.contains(&link.target));
        outward.filter_map(|link| self.holder(&link.target))
    }
}

fn principal_key(resource: &Resource) -> Option<String> {
    resource.property("principalId").as_str().map(str::to_ascii_lowercase)
}

/// Whether one can take the other's place with no change to the indexes' keys, as after most updates.
fn is_indexed_alike(old: &Resource, new: &Resource) -> bool {
    // The indexes hand out ids as they are spelt, and ids are equal in any case.
    let is_spelt_alike = |left: &ResourceId, right: &ResourceId| left.as_str() == right.as_str();
    let is_same_link = |(left, right): (&Link, &Link)| {
        is_spelt_alike(&left.source, &right.source) && is_spelt_alike(&left.target, &right.target)
    };
    is_spelt_alike(&old.id, &new.id)
        && (&old.type_name, &old.links, &old.claims) == (&new.type_name, &new.links, &new.claims)
        && old.links.iter().zip(&new.links).all(is_same_link)
        && principal_key(old) == principal_key(new)
}

/// The last two segments, in lower case.
fn kind_and_name(id: &ResourceId) -> &str {
    let key = id.key();
    let mut slashes = key.bytes().enumerate().rev().filter(|(_, byte)| *byte == b'/');
    slashes.nth(1).map_or(key, |(place, _)| &key[place..])
}

/// Sorts ids by their [`kind_and_name`], and then by what comes before that.
#[derive(PartialEq, Eq)]
struct ByName(ResourceId);

impl Ord for ByName {
    fn cmp(&self, other: &Self) -> Ordering {
        let [(own, own_scope), (others, others_scope)] = [&self.0, &other.0].map(|id| {
            let name = kind_and_name(id);
            (name, &id.key()[..id.key().len() - name.len()])
        });
        own.cmp(others).then_with(|| own_scope.cmp(others_scope))
    }
}

impl PartialOrd for ByName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
