//! One scenario while it plays: what it has made, what it has seen of the calls, and its verdict.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    Scenario,
    expect::{self, Evidence, Observations},
    verdict::{Check, Verdict},
};
use crate::{
    azure::ResourceId,
    cloud::{
        Cloud, Scope,
        faults::Fault,
        journal::Entry,
        selector::{Candidate, Patterns},
    },
    text::counted,
    yaml::{FileError, Mistake},
};

/// A scenario of the whole cloud keeps this many subscriptions' calls apart.
const MOST_OWNERS: usize = 10_000;

pub(super) struct Play {
    pub scenario: Arc<Scenario>,
    scope: Scope,
    /// Its own, even those that have been lifted.
    faults: Vec<Arc<Fault>>,
    /// The resources that are no leak.
    pub own: BTreeSet<ResourceId>,
    /// One for each expectation.
    observations: Vec<Observations>,
    /// The same for each subscription apart, if it plays in the whole cloud. By the calls' lower-case owner.
    by_owner: HashMap<String, Share>,
    pub mishaps: Vec<Check>,
}

/// What one subscription's calls have shown.
struct Share {
    observations: Vec<Observations>,
    /// The names of the faults that struck them.
    faults: BTreeSet<String>,
}

/// Whether what a scenario's `given` lists is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Givens {
    ToMake,
    /// They were made once. Making them again would undo what clients have done to them since.
    Made,
}

impl Play {
    /// Takes the place of an `earlier` one, and lifts its faults. A wrong scenario changes nothing.
    pub fn begin(
        cloud: &Cloud,
        scope: &Scope,
        scenario: Arc<Scenario>,
        givens: Givens,
        earlier: Option<&Self>,
    ) -> Result<Self, FileError> {
        let in_file = |mistake: Mistake| mistake.in_file(&scenario.name);
        let earlier_faults = earlier.map_or(&[][..], |play| &play.faults);
        scenario.check(&cloud.profile).map_err(in_file)?;
        for fault in &scenario.file.faults {
            let namesake = cloud.faults.get(scope, &fault.value.name);
            if namesake.is_some_and(|other| !earlier_faults.iter().any(|own| Arc::ptr_eq(own, &other))) {
                let problem = format!("there is already a fault named `{}`; remove it first", fault.value.name);
                return Err(in_file(Mistake::at(fault, problem)));
            }
        }
        let mut play = Self::idle(scope, scenario.clone());
        play.furnish(cloud, scope, givens)?;
        let now = cloud.clock.now();
        earlier_faults.iter().for_each(|fault| cloud.remove_fault(fault, now));
        let faults = scenario.file.faults.iter().map(|fault| cloud.faults.add(scope, fault.value.clone(), now));
        play.faults = faults.flatten().collect();
        play.observations = play.nothing_seen();
        Ok(play)
    }

    /// One that could not begin, when nobody is there to be told. Its verdict says why.
    pub fn failed(scope: &Scope, scenario: Arc<Scenario>, error: &FileError) -> Self {
        Self { mishaps: vec![cannot_start_again(error)], ..Self::idle(scope, scenario) }
    }

    fn idle(scope: &Scope, scenario: Arc<Scenario>) -> Self {
        let (faults, own, observations, by_owner, mishaps) = Default::default();
        Self { scenario, scope: scope.clone(), faults, own, observations, by_owner, mishaps }
    }

    /// Makes what is given, and takes all that is then in `part` for its own.
    fn furnish(&mut self, cloud: &Cloud, part: &Scope, givens: Givens) -> Result<(), FileError> {
        let Self { scenario, scope, own, .. } = self;
        cloud.write(|tx| {
            tx.scope = scope.clone();
            for given in scenario.file.given.iter().filter(|_| givens == Givens::ToMake) {
                given.value.0.create(tx).map_err(|problem| Mistake::at(given, problem).in_file(&scenario.name))?;
            }
            own.append(&mut expect::inventory(tx.world(), part));
            Ok(())
        })
    }

    /// For a scenario of the whole cloud, when one subscription has been reset or restored.
    pub fn begin_again_in(&mut self, cloud: &Cloud, part: &Scope, givens: Givens) {
        self.by_owner.remove(part.subscription().unwrap_or_default());
        self.own.retain(|id| !part.contains(id));
        let has_the_givens = part.contains(&cloud.profile.home_subscription_id());
        let furnished = self.furnish(cloud, part, if has_the_givens { givens } else { Givens::Made });
        self.mishaps.extend(furnished.err().as_ref().map(cannot_start_again));
    }

    fn nothing_seen(&self) -> Vec<Observations> {
        self.scenario.file.expect.iter().map(|_| Observations::default()).collect()
    }

    fn empty_share(&self) -> Share {
        Share { observations: self.nothing_seen(), faults: BTreeSet::new() }
    }

    pub fn observe(&mut self, cloud: &Cloud, entry: &Entry) {
        let owner = (self.scope == Scope::Cloud).then(|| entry.intent.owner().to_ascii_lowercase());
        if let Some(owner) = &owner
            && !self.by_owner.contains_key(owner)
            && self.by_owner.len() < MOST_OWNERS
        {
            self.by_owner.insert(owner.clone(), self.empty_share());
        }
        let of_owner = owner.and_then(|owner| self.by_owner.get_mut(&owner)).map(|share| {
            share.faults.extend(entry.faults.iter().cloned());
            &mut share.observations
        });
        for observations in of_owner.into_iter().chain([&mut self.observations]) {
            for (expectation, seen) in self.scenario.file.expect.iter().zip(observations) {
                expectation.value.0.observe(cloud, entry, seen);
            }
        }
    }

    /// How things stand now in `scope`, which is its own or one subscription of that.
    pub fn verdict(&self, cloud: &Cloud, scope: &Scope, pending: impl Iterator<Item = String>) -> Verdict {
        let (mut mishaps, empty_share) = (self.mishaps.clone(), self.empty_share());
        let share = scope.subscription().filter(|_| *scope != self.scope).map(|subscription| {
            self.by_owner.get(subscription).unwrap_or_else(|| {
                let detail = format!("more than {MOST_OWNERS} subscriptions and clients have made calls");
                let is_full = self.by_owner.len() >= MOST_OWNERS;
                mishaps.extend(is_full.then(|| Check { name: "its calls are counted".into(), passed: false, detail }));
                &empty_share
            })
        });
        let observations = share.map_or(&self.observations, |share| &share.observations);
        let unfired = self.faults.iter().filter_map(|fault| match share {
            None => why_unfired(cloud, fault),
            Some(share) if share.faults.contains(fault.name()) => None,
            Some(_) => Some(format!("fault {} never fired{}", fault.name(), scope.suffix())),
        });
        let unfired = Vec::from_iter(unfired);
        let expectations = &self.scenario.file.expect;
        let mut checks: Vec<Check> = cloud.read(|world| {
            let (secrets, own, faults) = (cloud.secrets(), &self.own, &self.faults);
            let evidence = Evidence { world, scope, secrets, own, unfired: &unfired, faults };
            expectations.iter().zip(observations).map(|(own, seen)| own.value.0.judge(seen, &evidence)).collect()
        });
        checks.extend(mishaps);
        let is_new = |note: &&String| !checks.iter().any(|check| check.detail.contains(*note));
        let mut warnings: Vec<String> = unfired.iter().filter(is_new).cloned().chain(pending).collect();
        if expectations.is_empty() {
            warnings.push("the scenario expects nothing".into());
        }
        let passed = checks.iter().all(|check| check.passed);
        Verdict { scenario: self.scenario.name.clone(), passed, checks, warnings }
    }
}

fn cannot_start_again(error: &FileError) -> Check {
    Check { name: "the scenario starts again".into(), passed: false, detail: error.to_string() }
}

fn why_unfired(cloud: &Cloud, fault: &Fault) -> Option<String> {
    let (report, selected) = (fault.report(cloud.clock.now()), fault.selected());
    let reason = match (report.fired, report.matched, selected) {
        (1.., ..) => return None,
        (_, 0, 0) => format!("never matched a call{}", near_miss(cloud, fault).unwrap_or_default()),
        (_, 0, _) => {
            let needs = fault
                .effect()
                .precondition()
                .map_or("a call within its time".into(), |needs| format!("{needs}, within its time"));
            format!(
                "never matched: it chose {}, but `{}` needs {needs}",
                counted(selected, "call"),
                fault.effect().word()
            )
        }
        (_, matched, _) => {
            format!("never fired: its `skip`, `count` or `probability` let {} pass", counted(matched, "matching call"))
        }
    };
    Some(format!("fault {} {reason}", fault.name()))
}

/// The newest call that all but one of the fault's keys chose.
fn near_miss(cloud: &Cloud, fault: &Fault) -> Option<String> {
    let (when, arm) = (&fault.spec.when, "arm".parse::<Patterns>().ok()?);
    let criteria: Vec<_> = when.criteria().chain(when.service.is_none().then_some(("service", &arm))).collect();
    cloud.journal.after(0).iter().rev().find_map(|entry| {
        let call = Candidate::from(Some(&entry.intent).filter(|intent| fault.scope.has_call(intent))?);
        let [(key, _)] = Vec::from_iter(criteria.iter().filter(|(key, patterns)| !call.meets(key, patterns)))[..]
        else {
            return None;
        };
        Some(format!(
            "; the nearest was entry {} ({}), whose {key} is `{}`",
            entry.number,
            entry.intent.operation(),
            call.value(key)
        ))
    })
}
