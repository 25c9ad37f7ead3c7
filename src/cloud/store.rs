//! Every resource, with the indexes that spare requests a scan.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, hash_map::Entry},
    ops::Bound,
    sync::Arc,
};

use serde_json::Value;

use super::{Link, Resource, claims::Claims};
use crate::azure::ResourceId;

type ByKey<T> = BTreeMap<Arc<str>, T>;

#[derive(Default)]
pub struct Store {
    resources: ByKey<Arc<Resource>>,
    by_type: HashMap<String, ByKey<Arc<Resource>>>,
    by_name: BTreeSet<(String, ResourceId)>,
    /// By the lower-case `principalId` in their properties.
    by_principal: HashMap<String, ByKey<Arc<Resource>>>,
    by_target: ByKey<BTreeSet<Link>>,
    claims: Claims,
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
        self.resources.get(id.key())
    }

    pub fn group_of(&self, id: &ResourceId) -> Option<&Arc<Resource>> {
        self.resources.get(id.group_key()?)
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
        let name = name_key(id);
        let from_first = self.by_name.range((name.clone(), ResourceId::tenant())..);
        from_first.take_while(move |(own, _)| *own == name).map(|(_, id)| id)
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
        let old = match &new {
            Some(new) => self.resources.insert(id.key().clone(), new.clone()),
            None => self.resources.remove(id.key()),
        };
        if let Some(old) = &old {
            self.unindex(old);
            self.forget_renderings_around(old);
        }
        if let Some(new) = &new {
            self.index(new);
            self.forget_renderings_around(new);
        }
        old
    }

    fn index(&mut self, resource: &Arc<Resource>) {
        let id = &resource.id;
        self.by_type
            .entry(resource.type_name.to_ascii_lowercase())
            .or_default()
            .insert(id.key().clone(), resource.clone());
        if !id.is_nested() {
            self.by_name.insert((name_key(id), id.clone()));
        }
        if let Some(principal) = principal_key(resource) {
            self.by_principal.entry(principal).or_default().insert(id.key().clone(), resource.clone());
        }
        for link in &resource.links {
            self.by_target.entry(link.target.key().clone()).or_default().insert(link.clone());
        }
        resource.claims.iter().for_each(|claim| self.claims.add(id, claim));
    }

    fn unindex(&mut self, resource: &Resource) {
        let id = &resource.id;
        if let Some(of_type) = self.by_type.get_mut(&resource.type_name.to_ascii_lowercase()) {
            of_type.remove(id.key());
        }
        self.by_name.remove(&(name_key(id), id.clone()));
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

fn name_key(id: &ResourceId) -> String {
    let key = id.key();
    key.rmatch_indices('/').nth(1).map_or(&**key, |(place, _)| &key[place..]).into()
}
