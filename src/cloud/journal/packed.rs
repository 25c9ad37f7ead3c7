//! An entry as the ring holds it: small, and with all its text in one allocation.
//!
//! The ring is too large for a processor's cache, so each byte and each allocation of an old entry costs a miss.

use std::net::IpAddr;

use bytes::Bytes;
use jiff::Timestamp;
use uuid::Uuid;

use super::{Depth, Entry, FORMAT, Payload};
use crate::cloud::Intent;

const TEXTS: usize = 15;
/// Places among the texts.
const SUBSCRIPTION: usize = 4;
const PRINCIPAL: usize = 8;

/// It lacks the id of its intent.
#[derive(Clone)]
pub struct Packed {
    pub number: u64,
    text: Box<str>,
    lengths: [u32; TEXTS],
    times: [Timestamp; 2],
    object_id: Uuid,
    peer: Option<IpAddr>,
    connection: u64,
    status: u16,
    checked: Option<Depth>,
    operation: Option<Uuid>,
    unfinished: bool,
    micros: u64,
    retry_after: Option<u64>,
    bodies: [Bytes; 2],
    remarks: Option<Box<Remarks>>,
}

/// What most entries have none of.
#[derive(Clone, Default, PartialEq)]
struct Remarks {
    code: Option<String>,
    why: Option<String>,
    rule: Option<String>,
    warnings: Vec<String>,
    faults: Vec<String>,
    budgets: Vec<String>,
    charge: Option<u64>,
}

impl Packed {
    pub fn of(entry: &Entry) -> Self {
        let intent = &entry.intent;
        let texts: [&str; TEXTS] = [
            &intent.service,
            &intent.method,
            &intent.type_name,
            &intent.action,
            &intent.subscription,
            &intent.group,
            &intent.name,
            &intent.location,
            &intent.principal,
            &intent.api_version,
            &intent.deployment,
            &entry.user_agent,
            &entry.host,
            &entry.path,
            &entry.query,
        ];
        let remarks = Remarks {
            code: entry.code.clone(),
            why: entry.why.clone(),
            rule: entry.rule.clone(),
            warnings: entry.warnings.clone(),
            faults: entry.faults.clone(),
            budgets: entry.budgets.clone(),
            charge: entry.charge,
        };
        Self {
            number: entry.number,
            text: texts.concat().into(),
            lengths: texts.map(|text| text.len() as u32),
            times: [entry.time, entry.clock],
            object_id: intent.object_id,
            peer: entry.peer,
            connection: entry.connection,
            status: entry.status,
            checked: entry.checked,
            operation: entry.operation,
            unfinished: entry.unfinished,
            micros: entry.micros,
            retry_after: entry.retry_after,
            bodies: [&entry.request, &entry.response].map(|body| body.unredacted().clone()),
            remarks: (remarks != Remarks::default()).then(|| remarks.into()),
        }
    }

    fn text(&self, place: usize) -> &str {
        let start = self.lengths[..place].iter().sum::<u32>() as usize;
        &self.text[start..][..self.lengths[place] as usize]
    }

    pub fn unpack(self) -> Entry {
        let mut texts = std::array::from_fn::<String, TEXTS, _>(|place| self.text(place).into()).into_iter();
        let mut next = || texts.next().unwrap_or_default();
        let Remarks { code, why, rule, warnings, faults, budgets, charge } = *self.remarks.unwrap_or_default();
        let ([time, clock], [request, response]) = (self.times, self.bodies.map(Payload::new));
        // In the order of the texts.
        Entry {
            intent: Intent {
                service: next(),
                method: next(),
                type_name: next(),
                action: next(),
                subscription: next(),
                group: next(),
                name: next(),
                location: next(),
                principal: next(),
                api_version: next(),
                deployment: next(),
                object_id: self.object_id,
                id: None,
            },
            user_agent: next(),
            host: next(),
            path: next(),
            query: next(),
            version: FORMAT,
            number: self.number,
            time,
            clock,
            peer: self.peer,
            connection: self.connection,
            status: self.status,
            code,
            why,
            rule,
            checked: self.checked,
            warnings,
            faults,
            budgets,
            retry_after: self.retry_after,
            charge,
            operation: self.operation,
            unfinished: self.unfinished,
            micros: self.micros,
            request,
            response,
        }
    }

    /// As [`Intent::owner`].
    pub fn owner(&self) -> &str {
        self.text(if self.lengths[SUBSCRIPTION] == 0 { PRINCIPAL } else { SUBSCRIPTION })
    }

    /// Roughly what it holds in memory.
    pub fn weight(&self) -> usize {
        let of_remarks =
            |own: &Remarks| size_of::<Remarks>() + own.why.iter().chain(&own.warnings).map(String::len).sum::<usize>();
        let of_bodies: usize = self.bodies.iter().map(Bytes::len).sum();
        size_of::<Self>() + self.text.len() + of_bodies + self.remarks.as_deref().map_or(0, of_remarks)
    }
}
