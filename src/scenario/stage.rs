//! The scenarios that are playing: one in the whole cloud, and one in each subscription that a test has to itself.
//! It runs their timelines, and shows them the calls.

use std::{collections::HashMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;

use super::{
    Event, Givens, Scenario, expect,
    play::Play,
    snapshots::{SavedCloud, Snapshots},
    verdict::{Check, Verdict},
};
use crate::{
    cloud::{Cloud, Intent, Scope, clock::between, journal::Entry},
    providers,
    yaml::{FileError, Period},
};

pub struct Stage {
    /// The one that the emulator started with, and to which a reset returns.
    opening: Option<Arc<Scenario>>,
    /// Tells the log of an event, or of a call that a deployment made.
    announce: Box<dyn Fn(&Entry) + Send + Sync>,
    plays: Mutex<Plays>,
    pub snapshots: Snapshots,
}

#[derive(Default)]
struct Plays {
    by_scope: HashMap<Scope, Play>,
    /// The soonest last.
    upcoming: Vec<(Timestamp, Scope, Event)>,
}

impl Stage {
    pub fn open(
        cloud: &Cloud,
        opening: Option<Scenario>,
        givens: Givens,
        announce: impl Fn(&Entry) + Send + Sync + 'static,
    ) -> Result<Self, FileError> {
        let (opening, mut plays) = (opening.map(Arc::new), Plays::default());
        opening.clone().map_or(Ok(()), |scenario| plays.begin(cloud, &Scope::Cloud, scenario, givens))?;
        Ok(Self { opening, announce: Box::new(announce), plays: plays.into(), snapshots: Snapshots::default() })
    }

    /// Replaces the scenario that is playing there, and its faults. Resources stay. A wrong one changes nothing.
    pub fn begin(&self, cloud: &Cloud, scope: &Scope, scenario: Arc<Scenario>) -> Result<(), FileError> {
        self.plays.lock().begin(cloud, scope, scenario, Givens::ToMake)
    }

    /// Empties the scope. The whole cloud also returns to the scenario that the emulator started with.
    pub fn reset(&self, cloud: &Cloud, scope: &Scope) {
        let mut plays = self.plays.lock();
        cloud.reset(scope);
        let opening = self.opening.clone().map(|scenario| (Scope::Cloud, scenario));
        plays.begin_again(cloud, scope, opening.as_slice(), Givens::ToMake);
    }

    pub fn capture(&self, cloud: &Cloud, scope: &Scope) -> SavedCloud {
        let plays = self.plays.lock();
        let own = plays.by_scope.iter().filter(|(other, _)| scope.includes(other));
        let scenarios = own.map(|(scope, play)| (scope.clone(), play.scenario.clone())).collect();
        SavedCloud { cloud: cloud.snapshot(scope), scenarios }
    }

    /// Like a reset, but to a saved cloud and its scenarios. What was running then has the same time left.
    pub fn restore(&self, cloud: &Cloud, scope: &Scope, saved: &SavedCloud) -> Result<(), String> {
        let mut plays = self.plays.lock();
        cloud.restore(scope, &saved.cloud, between(saved.cloud.taken, cloud.clock.now()))?;
        plays.begin_again(cloud, scope, &saved.scenarios, Givens::Made);
        Ok(())
    }

    pub fn opening_name(&self) -> Option<&str> {
        self.opening.as_ref().map(|scenario| &*scenario.name)
    }

    /// Makes resources that are no leak of the client's.
    pub fn furnish<T>(&self, cloud: &Cloud, scope: &Scope, make: impl FnOnce() -> T) -> T {
        let mut plays = self.plays.lock();
        let home = Scope::Subscription(scope.home(&cloud.profile));
        let inventory = || cloud.read(|world| expect::inventory(world, &home));
        let before = (!plays.by_scope.is_empty()).then(inventory);
        let made = make();
        if let Some(before) = before {
            let after = inventory();
            plays.each_over(&home, |play| play.own.extend(after.difference(&before).cloned()));
        }
        made
    }

    /// Adds to the timeline, counting from now. An event that is due at once says whether it could happen.
    pub fn schedule(&self, cloud: &Cloud, scope: &Scope, event: Event) -> Result<(), String> {
        let faults = cloud.faults.within(scope);
        event.check(&cloud.profile, &Vec::from_iter(faults.iter().map(|fault| fault.name())))?;
        // An event of the whole cloud may name the fault of one subscription.
        let fault = event.fault().map(|name| cloud.faults.find(scope, name)).transpose()?;
        let scope = fault.as_ref().map_or(scope, |fault| &fault.scope);
        let (mut plays, now) = (self.plays.lock(), cloud.clock.now());
        if event.at.0.is_zero() {
            return self.perform(cloud, &mut plays, now, scope, &event);
        }
        plays.schedule(now, scope, event);
        Ok(())
    }

    /// Does all that is due, in order of time.
    pub fn catch_up(&self, cloud: &Cloud) {
        let (mut plays, now) = (self.plays.lock(), cloud.clock.now());
        while let Some((due, scope, event)) = plays.upcoming.pop_if(|(due, ..)| *due <= now) {
            providers::finish_due(cloud, due);
            self.record_queued(cloud, &mut plays);
            if let Err(detail) = self.perform(cloud, &mut plays, due, &scope, &event)
                && let Some(play) = plays.by_scope.get_mut(&scope)
            {
                let (key, name) = event.summary();
                play.mishaps.push(Check { name: format!("timeline: {key} {name}"), passed: false, detail });
            }
        }
        drop(plays);
        if providers::finish_due(cloud, now) {
            self.record_deployment_calls(cloud);
        }
    }

    /// Once it returns, the journal has every call that deployments have made, even if another thread recorded them.
    pub fn record_deployment_calls(&self, cloud: &Cloud) {
        self.record_queued(cloud, &mut self.plays.lock());
    }

    fn record_queued(&self, cloud: &Cloud, plays: &mut Plays) {
        for mut entry in cloud.journal.take_queued() {
            cloud.journal.record(&mut entry);
            plays.observe(cloud, &entry);
            (self.announce)(&entry);
        }
    }

    fn perform(
        &self,
        cloud: &Cloud,
        plays: &mut Plays,
        now: Timestamp,
        scope: &Scope,
        event: &Event,
    ) -> Result<(), String> {
        let (key, name) = event.summary();
        let outcome = event.happen(cloud, scope, now, |tx| {
            plays.each_over(&Scope::Subscription(tx.home()), |play| play.own.extend(expect::additions(tx)));
        });
        let intent = Intent {
            service: "timeline".into(),
            method: "EVENT".into(),
            action: key.into(),
            subscription: scope.subscription().unwrap_or_default().into(),
            name: name.into(),
            ..Intent::default()
        };
        let mut entry = Entry {
            time: Timestamp::now(),
            clock: now,
            intent,
            path: format!("{key} {name}"),
            status: if outcome.is_ok() { 200 } else { 409 },
            why: outcome.clone().err(),
            ..Entry::default()
        };
        cloud.journal.record(&mut entry);
        (self.announce)(&entry);
        outcome
    }

    pub fn observe(&self, cloud: &Cloud, entry: &Entry) {
        self.plays.lock().observe(cloud, entry);
    }

    pub fn name(&self, scope: &Scope) -> Option<String> {
        self.plays.lock().judging(scope).map(|(_, play)| play.scenario.name.clone())
    }

    /// How things stand now. None without a scenario.
    pub fn verdict(&self, cloud: &Cloud, scope: &Scope) -> Option<Verdict> {
        self.catch_up(cloud);
        let (plays, now) = (self.plays.lock(), cloud.clock.now());
        let (own, play) = plays.judging(scope)?;
        let pending = plays.upcoming.iter().rev().filter(|(_, other, _)| other == own).map(|(due, _, event)| {
            let ((key, name), left) = (event.summary(), Duration::from_secs(between(now, *due).as_secs() + 1));
            format!("`{key}: {name}` has not happened: it is due in {}", Period(left))
        });
        Some(play.verdict(cloud, scope, pending))
    }
}

impl Plays {
    /// A subscription without a scenario of its own is judged by that of the whole cloud.
    fn judging(&self, scope: &Scope) -> Option<(&Scope, &Play)> {
        self.by_scope.get_key_value(scope).or_else(|| self.by_scope.get_key_value(&Scope::Cloud))
    }

    /// Those that see what happens in a scope: its own, and that of the whole cloud.
    fn each_over(&mut self, scope: &Scope, mut visit: impl FnMut(&mut Play)) {
        for scope in [scope].into_iter().chain((*scope != Scope::Cloud).then_some(&Scope::Cloud)) {
            self.by_scope.get_mut(scope).into_iter().for_each(&mut visit);
        }
    }

    fn observe(&mut self, cloud: &Cloud, entry: &Entry) {
        if !self.by_scope.is_empty() {
            let scope = entry.intent.owner().parse().map_or(Scope::Cloud, Scope::of);
            self.each_over(&scope, |play| play.observe(cloud, entry));
        }
    }

    fn schedule(&mut self, start: Timestamp, scope: &Scope, event: Event) {
        let due = start + event.at.0;
        let place = self.upcoming.partition_point(|(other, ..)| *other > due);
        self.upcoming.insert(place, (due, scope.clone(), event));
    }

    fn begin(
        &mut self,
        cloud: &Cloud,
        scope: &Scope,
        scenario: Arc<Scenario>,
        givens: Givens,
    ) -> Result<(), FileError> {
        let is_within_another = *scope != Scope::Cloud && self.by_scope.contains_key(&Scope::Cloud);
        let before = is_within_another.then(|| cloud.read(|world| expect::inventory(world, scope)));
        let play = Play::begin(cloud, scope, scenario.clone(), givens, self.by_scope.get(scope))?;
        if let Some((whole, before)) = self.by_scope.get_mut(&Scope::Cloud).zip(before) {
            whole.own.extend(play.own.difference(&before).cloned());
        }
        self.by_scope.insert(scope.clone(), play);
        self.upcoming.retain(|(_, own, _)| own != scope);
        // In reverse, so that events of one time stay in the order of the file.
        let (now, events) = (cloud.clock.now(), scenario.file.timeline.iter().rev());
        self.upcoming.extend(events.map(|event| (now + event.value.at.0, scope.clone(), event.value.clone())));
        self.upcoming.sort_by_key(|(due, ..)| std::cmp::Reverse(*due));
        Ok(())
    }

    /// In a scope that has just lost its faults. Those of `scenarios` that lie outside it are left out.
    fn begin_again(&mut self, cloud: &Cloud, scope: &Scope, scenarios: &[(Scope, Arc<Scenario>)], givens: Givens) {
        self.by_scope.retain(|own, _| !scope.includes(own));
        self.upcoming.retain(|(_, own, _)| !scope.includes(own));
        if let Some(whole) = self.by_scope.get_mut(&Scope::Cloud) {
            whole.begin_again_in(cloud, scope, givens);
        }
        for (own, scenario) in scenarios.iter().filter(|(own, _)| scope.includes(own)) {
            if let Err(error) = self.begin(cloud, own, scenario.clone(), givens) {
                self.by_scope.insert(own.clone(), Play::failed(own, scenario.clone(), &error));
            }
        }
    }
}
