//! An entry as the ring holds it: with all its text in one allocation.
//!
//! Freeing a dozen strings that are 10,000 calls old costs a cache miss each, which was a sixth of the time of a GET.

use std::mem;

use super::Entry;

const TEXTS: usize = 14;
/// Places in [`texts`].
const SUBSCRIPTION: usize = 4;
const PRINCIPAL: usize = 8;

#[derive(Clone)]
pub struct Packed {
    /// Without its texts, and without its intent's id.
    pub rest: Entry,
    text: String,
    lengths: [u32; TEXTS],
}

fn texts(entry: &mut Entry) -> [&mut String; TEXTS] {
    let intent = &mut entry.intent;
    [
        &mut intent.service,
        &mut intent.method,
        &mut intent.type_name,
        &mut intent.action,
        &mut intent.subscription,
        &mut intent.group,
        &mut intent.name,
        &mut intent.location,
        &mut intent.principal,
        &mut intent.api_version,
        &mut intent.deployment,
        &mut entry.user_agent,
        &mut entry.host,
        &mut entry.path,
    ]
}

impl Packed {
    /// Leaves the entry as it was.
    pub fn of(entry: &mut Entry) -> Self {
        let (taken, id) = (texts(entry).map(mem::take), entry.intent.id.take());
        let packed =
            Self { rest: entry.clone(), text: taken.concat(), lengths: taken.each_ref().map(|text| text.len() as u32) };
        texts(entry).into_iter().zip(taken).for_each(|(place, text)| *place = text);
        entry.intent.id = id;
        packed
    }

    pub fn unpack(mut self) -> Entry {
        let mut rest = &*self.text;
        for (place, length) in texts(&mut self.rest).into_iter().zip(self.lengths) {
            let (own, others) = rest.split_at(length as usize);
            (*place, rest) = (own.into(), others);
        }
        self.rest
    }

    /// As [`Intent::owner`](crate::cloud::Intent::owner).
    pub fn owner(&self) -> &str {
        let place = if self.lengths[SUBSCRIPTION] == 0 { PRINCIPAL } else { SUBSCRIPTION };
        let start = self.lengths[..place].iter().sum::<u32>() as usize;
        &self.text[start..][..self.lengths[place] as usize]
    }

    /// Roughly what it holds in memory.
    pub fn weight(&self) -> usize {
        let Entry { query, why, warnings, request, response, .. } = &self.rest;
        size_of::<Self>()
            + self.text.len()
            + query.len()
            + why.as_ref().map_or(0, String::len)
            + warnings.iter().map(String::len).sum::<usize>()
            + request.len()
            + response.len()
    }
}
