//! What resources hold: addresses, globally unique names, and shares of a quota.

use std::{
    collections::BTreeMap,
    net::{IpAddr, Ipv6Addr},
    ops::RangeInclusive,
    sync::Arc,
};

use foldhash::HashMap;
use rangemap::RangeInclusiveSet;

use crate::azure::ResourceId;

/// Addresses of both families as numbers, with IPv4 mapped into IPv6.
pub type Addresses = RangeInclusive<u128>;

pub fn number_of(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(v4) => v4.to_ipv6_mapped().into(),
        IpAddr::V6(v6) => v6.into(),
    }
}

pub fn address_of(number: u128) -> IpAddr {
    Ipv6Addr::from(number).to_canonical()
}

#[derive(Clone, PartialEq)]
pub enum Claim {
    /// `space` is where the addresses must be unique: a subnet, a prefix or the internet.
    Addresses {
        space: Arc<str>,
        range: Addresses,
        holder: ResourceId,
    },
    Name(String),
    /// `quota` names it, with its subscription and region.
    Usage {
        quota: String,
        amount: u64,
    },
}

#[derive(Default)]
pub struct Claims {
    taken: HashMap<Arc<str>, RangeInclusiveSet<u128>>,
    holders: BTreeMap<(u128, Arc<str>), ResourceId>,
    names: HashMap<String, ResourceId>,
    usage: HashMap<String, u64>,
}

impl Claims {
    pub(super) fn add(&mut self, owner: &ResourceId, claim: &Claim) {
        match claim {
            Claim::Addresses { space, range, holder } => {
                self.taken.entry(space.clone()).or_default().insert(range.clone());
                self.holders.insert((*range.start(), space.clone()), holder.clone());
            }
            Claim::Name(name) => drop(self.names.insert(name.clone(), owner.clone())),
            Claim::Usage { quota, amount } => *self.usage.entry(quota.clone()).or_default() += amount,
        }
    }

    pub(super) fn remove(&mut self, claim: &Claim) {
        match claim {
            Claim::Addresses { space, range, .. } => {
                self.holders.remove(&(*range.start(), space.clone()));
                if let Some(taken) = self.taken.get_mut(space) {
                    taken.remove(range.clone());
                    if taken.is_empty() {
                        self.taken.remove(space);
                    }
                }
            }
            Claim::Name(name) => drop(self.names.remove(name)),
            Claim::Usage { quota, amount } => self.usage.get_mut(quota).into_iter().for_each(|used| *used -= amount),
        }
    }

    pub fn taken(&self, space: &str) -> impl Iterator<Item = &Addresses> {
        self.taken.get(space).into_iter().flat_map(RangeInclusiveSet::iter)
    }

    /// The runs of free addresses within a range, lowest first.
    pub fn free<'a>(&'a self, space: &str, within: &'a Addresses) -> Box<dyn Iterator<Item = Addresses> + 'a> {
        match self.taken.get(space) {
            _ if within.is_empty() => Box::new(std::iter::empty()),
            Some(taken) => Box::new(taken.gaps(within)),
            None => Box::new(std::iter::once(within.clone())),
        }
    }

    pub fn holder(&self, space: &Arc<str>, address: u128) -> Option<&ResourceId> {
        self.holders.get(&(address, space.clone()))
    }

    /// Whatever holds any of these addresses.
    pub(super) fn overlapping(&self, space: &Arc<str>, range: &Addresses) -> Vec<&ResourceId> {
        let Some(taken) = self.taken.get(space).filter(|taken| taken.overlaps(range)) else { return Vec::new() };
        // If the first is taken, its holder's range may begin before it.
        let (first, is_first_taken, mut found) = (*range.start(), taken.contains(range.start()), Vec::new());
        let backwards = self.holders.range(..=(*range.end(), space.clone())).rev();
        for ((start, _), holder) in backwards.filter(|((_, own), _)| own == space) {
            found.extend((*start >= first || is_first_taken).then_some(holder));
            if *start <= first {
                break;
            }
        }
        found
    }

    /// Everything that holds this address, in any space.
    pub fn holders(&self, address: IpAddr) -> impl Iterator<Item = &ResourceId> {
        let wanted = number_of(address);
        let from_first = self.holders.range((wanted, Arc::default())..);
        from_first.take_while(move |((number, _), _)| *number == wanted).map(|(_, holder)| holder)
    }

    pub fn usage(&self, quota: &str) -> u64 {
        self.usage.get(quota).copied().unwrap_or(0)
    }

    pub fn owner_of_name(&self, name: &str) -> Option<&ResourceId> {
        self.names.get(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_overlaps_those_that_begin_before_it_and_within_it() {
        let (mut claims, space) = (Claims::default(), Arc::<str>::from("internet"));
        for (name, range) in [("/a/prefix", 16..=31), ("/an/address", 40..=40)] {
            let holder = ResourceId::verbatim(name);
            claims.add(&holder.clone(), &Claim::Addresses { space: space.clone(), range, holder });
        }
        let names = |range| Vec::from_iter(claims.overlapping(&space, &range).into_iter().map(ResourceId::name));
        assert_eq!(
            [names(20..=20), names(32..=47), names(0..=63)].concat(),
            ["prefix", "address", "address", "prefix"]
        );
        assert!(names(32..=39).is_empty());
    }
}
