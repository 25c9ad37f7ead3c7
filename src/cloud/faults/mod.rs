//! The faults in force, and the count of what each has met.

mod errors;
mod spec;

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::{Mutex, RwLock};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::{
    errors::ErrorSpec,
    spec::{Canned, Effect, FaultSpec, When},
};
use super::{Cloud, Intent, Scope, clock::between, selector::Candidate};
use crate::{azure::derive_guid, text::did_you_mean};

#[derive(Default)]
pub struct Faults(RwLock<Vec<Arc<Fault>>>);

pub struct Fault {
    pub spec: FaultSpec,
    /// It strikes no call outside this.
    pub scope: Scope,
    added: Timestamp,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    selected: u64,
    matched: u64,
    fired: u64,
    /// By the emulator's clock, and by the wall.
    first_fired: Option<(Timestamp, Timestamp)>,
}

/// A fault, and what it has done so far.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct FaultReport {
    pub name: String,
    /// The subscription that it is held to, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subscription: Option<String>,
    #[schemars(with = "When")]
    pub when: serde_json::Value,
    #[schemars(with = "Effect")]
    pub then: serde_json::Value,
    /// The calls that it could have struck, within its time.
    pub matched: u64,
    pub fired: u64,
    /// Whether its count or its time has run out.
    pub spent: bool,
}

impl Faults {
    /// Refuses a name that is taken in that scope.
    pub fn add(&self, scope: &Scope, spec: FaultSpec, now: Timestamp) -> Result<Arc<Fault>, String> {
        let mut faults = self.0.write();
        if faults.iter().any(|fault| fault.scope == *scope && fault.is_named(&spec.name)) {
            return Err(format!("there is already a fault named `{}`; remove it first", spec.name));
        }
        let fault = Arc::new(Fault { spec, scope: scope.clone(), added: now, tally: Mutex::default() });
        faults.push(fault.clone());
        Ok(fault)
    }

    pub(super) fn retain(&self, keep: impl Fn(&Fault) -> bool) {
        self.0.write().retain(|fault| keep(fault));
    }

    /// The scope's own fault of that name.
    pub fn get(&self, scope: &Scope, name: &str) -> Option<Arc<Fault>> {
        self.0.read().iter().find(|fault| fault.scope == *scope && fault.is_named(name)).cloned()
    }

    /// The scope's own fault of that name, or else the only one in any of its subscriptions.
    pub fn find(&self, scope: &Scope, name: &str) -> Result<Arc<Fault>, String> {
        let all = self.within(scope);
        match (self.get(scope, name), &Vec::from_iter(all.iter().filter(|fault| fault.is_named(name)))[..]) {
            (Some(own), _) => Ok(own),
            (None, [only]) => Ok(Arc::clone(only)),
            (None, []) => {
                let hint = did_you_mean(name, all.iter().map(|fault| fault.name()));
                Err(format!("there is no fault `{name}`{}{hint}", scope.suffix()))
            }
            (None, several) => Err(format!("{} subscriptions have a fault `{name}`; name one", several.len())),
        }
    }

    pub fn within(&self, scope: &Scope) -> Vec<Arc<Fault>> {
        self.0.read().iter().filter(|fault| scope.includes(&fault.scope)).cloned().collect()
    }

    /// Those whose selector chooses the call, in the order in which they were added.
    pub fn choosing(&self, intent: &Intent) -> Vec<Arc<Fault>> {
        let can_strike = |fault: &&Arc<Fault>| intent.is_from_client() || fault.effect().strikes_deployments();
        let chosen: Vec<Arc<Fault>> =
            self.0.read().iter().filter(can_strike).filter(|fault| fault.chooses(intent)).cloned().collect();
        chosen.iter().for_each(|fault| fault.tally.lock().selected += 1);
        chosen
    }

    /// Those that now withdraw an api-version from every call to a type, and not from a few or by chance.
    pub fn withdrawals(&self, now: Timestamp) -> Vec<Arc<Fault>> {
        let is_general = |key| matches!(key, "service" | "type" | "api_version" | "subscription" | "principal");
        let withdraws = |fault: &&Arc<Fault>| {
            matches!(fault.effect(), Effect::WithdrawApiVersion)
                && fault.spec.when.criteria().all(|(key, _)| is_general(key))
                && fault.is_sure_to_fire(now)
        };
        self.0.read().iter().filter(withdraws).cloned().collect()
    }

    /// How much of the past any fault may ask for.
    pub(super) fn longest_lag(&self) -> Option<Duration> {
        self.0.read().iter().filter_map(|fault| Some(fault.effect().lag()?.0)).max()
    }
}

impl Fault {
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    fn is_named(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    pub fn effect(&self) -> &Effect {
        &self.spec.then.0
    }

    /// Whether its selector chooses the call. This counts nothing.
    pub fn chooses(&self, intent: &Intent) -> bool {
        let (call, when) = (Candidate::from(intent), &self.spec.when);
        self.scope.has_call(intent) && call.is_in_default_service(&when.service) && call.meets_all(when.criteria())
    }

    fn is_sure_to_fire(&self, now: Timestamp) -> bool {
        let (when, tally) = (&self.spec.when, self.tally.lock());
        self.is_in_force(&tally, now)
            && tally.matched >= when.skip.unwrap_or(0)
            && when.count.is_none_or(|count| tally.fired < count)
            && when.probability.is_none_or(|chance| chance >= 1.0)
    }

    fn is_in_force(&self, tally: &Tally, now: Timestamp) -> bool {
        self.spec.when.after.is_none_or(|after| now >= self.added + after.0) && !self.has_ended(tally, now)
    }

    /// Counts a call that the fault could strike, and says whether it does.
    pub fn fires(&self, cloud: &Cloud) -> bool {
        let (when, mut tally) = (&self.spec.when, self.tally.lock());
        let now = cloud.clock.now();
        if !self.is_in_force(&tally, now) {
            return false;
        }
        tally.matched += 1;
        let fires = tally.matched > when.skip.unwrap_or(0)
            && when.count.is_none_or(|count| tally.fired < count)
            && when.probability.is_none_or(|chance| self.roll(cloud.seed, tally.matched) < chance);
        if fires {
            tally.fired += 1;
            tally.first_fired.get_or_insert_with(|| (now, Timestamp::now()));
        }
        fires
    }

    /// From 0 up to 1. It hashes the match's number, so the order of other faults' calls changes nothing.
    fn roll(&self, seed: Uuid, match_number: u64) -> f64 {
        let (bits, ..) = derive_guid(seed, format_args!("fault {} {match_number}", self.name())).as_fields();
        f64::from(bits) / (f64::from(u32::MAX) + 1.0)
    }

    fn end(&self, tally: &Tally) -> Option<Timestamp> {
        let when = &self.spec.when;
        let start = when.after.map(|after| self.added + after.0).or(tally.first_fired.map(|(clock, _)| clock))?;
        Some(start + when.lasting?.0)
    }

    fn has_ended(&self, tally: &Tally, now: Timestamp) -> bool {
        self.end(tally).is_some_and(|end| end <= now)
    }

    pub fn time_left(&self, now: Timestamp) -> Option<Duration> {
        self.end(&self.tally.lock()).map(|end| between(now, end))
    }

    /// By the wall.
    pub fn first_fired(&self) -> Option<Timestamp> {
        self.tally.lock().first_fired.map(|(_, wall)| wall)
    }

    /// How many calls its selector chose, whether or not its effect and its time applied to them.
    pub fn selected(&self) -> u64 {
        self.tally.lock().selected
    }

    pub fn report(&self, now: Timestamp) -> FaultReport {
        let tally = self.tally.lock();
        FaultReport {
            name: self.name().into(),
            subscription: self.scope.subscription().map(String::from),
            when: serde_json::json!(self.spec.when),
            then: serde_json::json!(self.spec.then),
            matched: tally.matched,
            fired: tally.fired,
            spent: self.has_ended(&tally, now) || self.spec.when.count.is_some_and(|count| tally.fired >= count),
        }
    }
}
