//! Questions to the journal.

use std::{collections::VecDeque, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Asked, Controls, bad_request, parse_query};
use crate::{
    azure::ArmResult,
    cloud::{
        journal::{Entry, Total, summarise},
        selector::{Candidate, with_selector_keys},
    },
    scenario::check_selector,
};

with_selector_keys! {
    /// Which entries are wanted.
    pub struct Query {
        /// Only the calls that were refused, got no answer, or learnt that an operation failed
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[arg(long)]
        pub failed: bool,
        /// Only the entries after this number
        #[serde(skip_serializing_if = "Option::is_none")]
        #[arg(long, value_name = "NUMBER")]
        pub after: Option<u64>,
        /// Only the newest N
        #[serde(skip_serializing_if = "Option::is_none")]
        #[arg(long, value_name = "N")]
        pub last: Option<usize>,
        /// Only the entry of this number
        #[serde(skip_serializing_if = "Option::is_none")]
        #[arg(skip)]
        pub number: Option<u64>,
        /// Only the entries that have each of these words in their method, status, path, code, reason or user agent
        #[serde(skip_serializing_if = "Option::is_none")]
        #[arg(skip)]
        pub words: Option<String>,
        /// Leave the bodies out
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[arg(skip)]
        pub brief: bool,
    }
}

impl Query {
    pub(super) fn from_url(asked: &Asked<'_>) -> ArmResult<Self> {
        asked.query::<Self>(&["failed", "after", "last", "number", "brief"])?.checked(asked.controls)
    }

    pub fn parse(controls: Controls<'_>, text: &str) -> ArmResult<Self> {
        parse_query::<Self>(text)?.checked(controls)
    }

    fn checked(self, controls: Controls<'_>) -> ArmResult<Self> {
        check_selector(&controls.cloud.profile, self.criteria()).map_err(|mistake| bad_request(mistake.problem))?;
        Ok(self)
    }

    /// Holds back no more entries than `last` asks for.
    pub fn select(&self, entries: impl IntoIterator<Item = Arc<Entry>>) -> impl Iterator<Item = Arc<Entry>> {
        let words = self.words.as_deref().map(str::to_lowercase);
        let is_wanted = move |entry: &Arc<Entry>| {
            entry.number > self.after.unwrap_or(0)
                && self.number.is_none_or(|number| entry.number == number)
                && (entry.is_failure() || !self.failed)
                && Candidate::meets_all(&entry.candidate(), self.criteria())
                && words.as_deref().is_none_or(|words| mentions(entry, words))
        };
        let (mut found, mut newest) = (entries.into_iter().filter(is_wanted).fuse(), VecDeque::new());
        if let Some(last) = self.last {
            for entry in found.by_ref() {
                newest.push_back(entry);
                if newest.len() > last {
                    newest.pop_front();
                }
            }
        }
        newest.into_iter().chain(found).map(|entry| if self.brief { entry.without_bodies().into() } else { entry })
    }
}

/// `words` are in lower case.
fn mentions(entry: &Entry, words: &str) -> bool {
    let (code, why) = (entry.code.as_deref().unwrap_or_default(), entry.why.as_deref().unwrap_or_default());
    let text = format!("{} {} {} {code} {why} {}", entry.intent.method, entry.status, entry.path, entry.user_agent);
    let text = text.to_lowercase();
    words.split_whitespace().all(|word| text.contains(word))
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Found {
    pub entries: Vec<Arc<Entry>>,
    /// The number of the newest entry that was looked at, for the next `after`.
    pub newest: u64,
    /// How many older entries the ring has dropped.
    pub forgotten: u64,
}

pub fn find(Controls { cloud, scope, .. }: Controls<'_>, query: &Query) -> Found {
    let after = query.after.unwrap_or(0);
    let all = cloud.journal.after(after);
    Found {
        newest: all.last().map_or(after, |entry| entry.number),
        entries: query.select(all.into_iter().filter(|entry| scope.has_call(&entry.intent))).collect(),
        forgotten: cloud.journal.forgotten(),
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// The commonest first.
    pub operations: Vec<Total>,
    /// How many older entries the ring has dropped.
    pub forgotten: u64,
}

pub fn summary(controls: Controls<'_>, query: &Query) -> Summary {
    let Found { entries, forgotten, .. } = find(controls, query);
    Summary { operations: summarise(entries), forgotten }
}
