//! What the world does while the client runs.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{
    given::{self, ResourceSpec},
    names,
};
use crate::{
    azure::ResourceId,
    cloud::{Cloud, Scope, Transaction, notices::Disruption},
    profile::Profile,
    providers::compute::{machine, maintenance, power},
    yaml::Period,
};

/// One thing that happens. A machine is GROUP/NAME, such as k8s/pool1_3.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// How long after the start, by the emulator's clock
    #[serde(default)]
    pub at: Period,
    /// Announce a spot eviction, and then deallocate or delete the machine, as its evictionPolicy says
    evict: Option<String>,
    /// Announce a machine's deletion, and then delete it
    terminate: Option<String>,
    /// Announce a reboot
    reboot: Option<String>,
    /// Announce a move to another host
    redeploy: Option<String>,
    /// Announce a pause of a few seconds
    freeze: Option<String>,
    /// The time from an announcement to the event, unless a machine approves it sooner. By default, Azure's least.
    notice: Option<Period>,
    /// Deallocate a machine, without warning
    deallocate: Option<String>,
    /// Write a resource, as someone else would
    put: Option<ResourceSpec>,
    patch: Option<ResourceSpec>,
    /// Delete a resource or a group, as someone else would
    delete: Option<String>,
    /// Let the operations that this fault holds end
    release: Option<String>,
    /// Remove this fault
    lift: Option<String>,
}

enum Action<'a> {
    Announce(Disruption, &'a str),
    Deallocate(&'a str),
    Send(&'static str, &'a ResourceSpec),
    Delete(&'a str),
    Release(&'a str),
    Lift(&'a str),
}

impl Event {
    /// Each with its key and what it names.
    fn actions(&self) -> Vec<(&'static str, &str, Action<'_>)> {
        fn named<'a>(
            key: &'static str,
            name: &'a Option<String>,
            action: fn(&'a str) -> Action<'a>,
        ) -> Option<(&'static str, &'a str, Action<'a>)> {
            name.as_deref().map(|name| (key, name, action(name)))
        }
        let actions = [
            named("evict", &self.evict, |name| Action::Announce(Disruption::Preempt, name)),
            named("terminate", &self.terminate, |name| Action::Announce(Disruption::Terminate, name)),
            named("reboot", &self.reboot, |name| Action::Announce(Disruption::Reboot, name)),
            named("redeploy", &self.redeploy, |name| Action::Announce(Disruption::Redeploy, name)),
            named("freeze", &self.freeze, |name| Action::Announce(Disruption::Freeze, name)),
            named("deallocate", &self.deallocate, Action::Deallocate),
            self.put.as_ref().map(|spec| ("put", &*spec.id, Action::Send("PUT", spec))),
            self.patch.as_ref().map(|spec| ("patch", &*spec.id, Action::Send("PATCH", spec))),
            named("delete", &self.delete, Action::Delete),
            named("release", &self.release, Action::Release),
            named("lift", &self.lift, Action::Lift),
        ];
        actions.into_iter().flatten().collect()
    }

    /// Its key, and what it names.
    pub fn summary(&self) -> (&'static str, &str) {
        self.actions().first().map_or(("", ""), |(key, name, _)| (key, name))
    }

    /// The fault that it releases or lifts.
    pub fn fault(&self) -> Option<&str> {
        self.release.as_deref().or(self.lift.as_deref())
    }

    pub fn check(&self, profile: &Profile, faults: &[&str]) -> Result<(), String> {
        let [(_, name, action)] = &self.actions()[..] else {
            return Err("an event has exactly one of evict, terminate, reboot, redeploy, freeze, deallocate, put, patch, delete, release and lift".into());
        };
        match action {
            Action::Announce(..) => machine::check_reference(name),
            _ if self.notice.is_some() => Err("only an event that IMDS announces has a `notice`".into()),
            Action::Deallocate(_) => machine::check_reference(name),
            Action::Send(..) | Action::Delete(_) => names::resource_id(profile, &Scope::Cloud, name).map(drop),
            Action::Release(_) | Action::Lift(_) => names::known("fault", name, faults),
        }
    }

    /// The event must have passed its [`check`](Self::check). `review` sees its transaction, if it has one, at the end.
    pub fn happen(
        &self,
        cloud: &Cloud,
        scope: &Scope,
        now: jiff::Timestamp,
        review: impl FnOnce(&Transaction<'_>),
    ) -> Result<(), String> {
        match self.actions().pop().map(|(.., action)| action) {
            None => Ok(()),
            Some(Action::Release(fault)) => {
                cloud.faults.get(scope, fault).iter().for_each(|fault| _ = cloud.release(fault, now));
                Ok(())
            }
            Some(Action::Lift(fault)) => {
                cloud.faults.get(scope, fault).iter().for_each(|fault| cloud.remove_fault(fault, now));
                Ok(())
            }
            Some(action) => cloud.change(|tx| {
                (tx.now, tx.scope) = (now, scope.clone());
                let outcome = self.change(tx, action);
                review(tx);
                outcome
            }),
        }
    }

    fn change(&self, tx: &mut Transaction<'_>, action: Action<'_>) -> Result<(), String> {
        let find = |tx: &Transaction<'_>, name: &str| {
            let whole = ResourceId::parse(name).map(|id| tx.scope.adopt(tx.profile, id)).transpose()?;
            let found = machine::find(tx.world(), &tx.home(), whole.as_ref().map_or(name, ResourceId::as_str));
            found.cloned().ok_or_else(|| format!("there is no machine {name}"))
        };
        match action {
            Action::Announce(disruption, name) => {
                let notice = self.notice.map_or(disruption.usual_notice(), |period| period.0);
                find(tx, name).map(|machine| maintenance::announce(tx, &machine, disruption, notice))
            }
            Action::Deallocate(name) => {
                let machine = find(tx, name)?;
                power::DEALLOCATE.apply(tx, &machine).map(drop).map_err(|error| error.explained())
            }
            Action::Send(method, spec) => spec.send(tx, method),
            Action::Delete(name) => {
                let id = names::resource_id(tx.profile, &tx.scope, name)?;
                if tx.store().find(&id).is_none() {
                    return Err(format!("there is no {name}"));
                }
                tx.attempt(|tx| given::change(tx, "DELETE", &id, None, &Value::Null)).map_err(|error| error.explained())
            }
            Action::Release(_) | Action::Lift(_) => Ok(()),
        }
    }
}
