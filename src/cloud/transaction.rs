use std::{collections::BTreeMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use uuid::Uuid;

use super::{
    Cloud, Operations, Resource, Scope, Shared, State, Store, Timing, Trace, World, journal::Entry, notices::Notices,
};
use crate::{
    azure::{ArmResult, ResourceId, derive_guid},
    profile::Profile,
};

const LONGEST_HISTORY: usize = 100_000;

/// Changes to resources, operations and notices that land whole or not at all, even if a rule panics.
pub struct Transaction<'a> {
    pub cloud: &'a Cloud,
    pub profile: &'a Profile,
    pub now: Timestamp,
    pub timing: Timing,
    /// The call on whose behalf it runs. What is set up beforehand has an empty one, which no fault threatens.
    pub trace: Trace,
    /// While a provider copies parts of one document into others, what the keys in those parts stand for.
    pub shared: Option<Shared>,
    /// Whether a whole group is being deleted, which takes long enough for a reservation to lapse.
    pub is_deleting_group: bool,
    /// Whether it ends an operation that was accepted earlier, so that what the call named may have gone.
    pub is_concluding: bool,
    /// That of the scenario on whose behalf it runs, if any does.
    pub scope: Scope,
    state: &'a mut State,
    undo: Vec<Before>,
    /// The calls that deployments have made in it.
    calls: Vec<Entry>,
}

/// How long each of a transaction's logs was.
#[derive(Clone, Copy, Default)]
struct Mark {
    resources: usize,
    operations: usize,
    notices: usize,
    calls: usize,
}

pub(super) struct Before {
    replaced: Timestamp,
    pub(super) id: ResourceId,
    resource: Option<Arc<Resource>>,
    deletions: u32,
}

impl<'a> Transaction<'a> {
    pub(super) fn begin(cloud: &'a Cloud, state: &'a mut State) -> Self {
        let (now, (trace, undo, calls)) = (cloud.clock.now(), Default::default());
        Self {
            cloud,
            profile: &cloud.profile,
            now,
            timing: cloud.timing,
            trace,
            shared: None,
            is_deleting_group: false,
            is_concluding: false,
            scope: Scope::Cloud,
            state,
            undo,
            calls,
        }
    }

    pub(super) fn commit(mut self) {
        let Mark { resources, operations, notices, .. } = self.mark();
        if resources + operations + notices > 0 {
            self.cloud.note_change();
        }
        self.state.operations.commit();
        self.state.notices.commit();
        self.cloud.journal.enqueue(&mut self.calls);
        self.state.store.pack_after(self.undo.iter().map(|before| &before.id));
        let history = &mut self.state.history;
        let Some(lag) = self.cloud.faults.longest_lag() else {
            history.clear();
            return self.undo.clear();
        };
        history.extend(self.undo.drain(..));
        history.drain(..history.len().saturating_sub(LONGEST_HISTORY));
        while history.pop_front_if(|before| before.replaced + lag <= self.now).is_some() {}
    }

    fn recent(&self, lag: Duration) -> impl Iterator<Item = &Before> {
        self.state.history.iter().rev().take_while(move |before| before.replaced + lag > self.now)
    }

    /// Looks at the resources as they were some time ago, or when the oldest stale-read fault was added.
    pub fn look_back<T>(&mut self, lag: Duration, look: impl FnOnce(World<'_>) -> T) -> T {
        let mark = self.mark();
        for (id, resource) in
            Vec::from_iter(self.recent(lag).map(|before| (before.id.clone(), before.resource.clone())))
        {
            self.replace(&id, resource);
        }
        let seen = look(self.world());
        self.roll_back_to(mark);
        seen
    }

    /// Whether a resource or an inline child exists, and came to be within the lag.
    pub fn is_newborn(&self, id: &ResourceId, lag: Duration) -> bool {
        let Some((holder, _)) = self.store().find(id) else { return false };
        let lacks_it = |before: &Before| before.resource.as_ref().is_none_or(|resource| resource.node(id).is_none());
        self.recent(lag).any(|before| before.id == holder.id && lacks_it(before))
    }

    /// Runs `work` on behalf of a call.
    pub fn traced<T>(&mut self, trace: &mut Trace, work: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.trace, trace);
        let value = work(self);
        std::mem::swap(&mut self.trace, trace);
        value
    }

    /// For the journal, if the transaction commits.
    pub fn record_call(&mut self, entry: Entry) {
        self.calls.push(entry);
    }

    pub fn notices(&mut self) -> &mut Notices {
        &mut self.state.notices
    }

    /// Lets scheduled events start now. An operation goes on once all of its events have.
    pub fn approve(&mut self, events: impl Iterator<Item = Uuid>) {
        let before = self.state.notices.awaited();
        events.for_each(|id| self.state.notices.approve(id, self.now));
        for (operation, start) in self.state.notices.awaited().into_iter().filter(|(id, start)| *start < before[id]) {
            self.state.operations.hasten(operation, super::clock::between(start, before[&operation]));
        }
    }

    /// The subscription of whatever a scenario names by its group alone.
    pub fn home(&self) -> ResourceId {
        self.scope.home(self.profile)
    }

    pub fn store(&self) -> &Store {
        &self.state.store
    }

    pub fn world(&self) -> World<'_> {
        self.state.world(self.profile)
    }

    pub fn operations(&mut self) -> &mut Operations {
        &mut self.state.operations
    }

    /// The GUID of the resource at `id`, whether it exists yet or not.
    pub fn guid_for(&self, id: &ResourceId) -> Uuid {
        match self.store().get(id) {
            Some(existing) => existing.guid,
            None => derive_guid(self.cloud.seed, format_args!("{} {}", id.key(), self.store().deletions(id))),
        }
    }

    pub fn insert(&mut self, resource: Resource) -> Arc<Resource> {
        let resource = Arc::new(resource);
        self.replace(&resource.id, Some(resource.clone()));
        resource
    }

    pub fn remove(&mut self, id: &ResourceId) {
        self.replace(id, None);
        self.state.store.set_deletions(id, self.store().deletions(id).saturating_add(1));
    }

    /// Changes a resource behind its rules' back, as its provider would. It keeps its ETag.
    pub fn edit(&mut self, id: &ResourceId, change: impl FnOnce(&mut Resource)) -> Option<Arc<Resource>> {
        let mut resource = Resource::clone(self.store().get(id)?);
        change(&mut resource);
        Some(self.insert(resource))
    }

    /// Like [`edit`](Self::edit), for a change that gives the resource a new ETag.
    pub fn revise(&mut self, id: &ResourceId, change: impl FnOnce(&mut Resource)) -> Option<Arc<Resource>> {
        let now = self.now;
        self.edit(id, |resource| {
            resource.revision += 1;
            resource.changed = now;
            change(resource);
        })
    }

    /// Runs `work` with operations that take no time, to set up what was there before any client.
    pub fn at_once<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let timing = std::mem::replace(&mut self.timing, Timing::Instant);
        let value = work(self);
        self.timing = timing;
        value
    }

    /// Runs `work`, whose writes hold parts of `source`, and so share its large values.
    pub fn copying_from<T>(&mut self, source: &Resource, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.shared.replace(source.shared.clone());
        let value = work(self);
        self.shared = outer;
        value
    }

    /// Runs `work`, and undoes it if it fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> ArmResult<T>) -> ArmResult<T> {
        let mark = self.mark();
        work(self).inspect_err(|_| self.roll_back_to(mark))
    }

    /// Runs `work` only to learn whether it would be refused.
    pub fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> ArmResult<T>) -> ArmResult<T> {
        let mark = self.mark();
        let outcome = work(self);
        self.roll_back_to(mark);
        outcome
    }

    /// Runs `work`, and also returns the ids of the resources that it created.
    pub fn noting_creations<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> ArmResult<T>,
    ) -> ArmResult<(T, Vec<ResourceId>)> {
        let mark = self.mark();
        let value = work(self)?;
        let created = self.undo[mark.resources..].iter().filter(|before| before.resource.is_none());
        Ok((value, created.map(|before| before.id.clone()).collect()))
    }

    /// Each id that has been written or removed so far, with what was there at the start.
    pub fn originals(&self) -> BTreeMap<&ResourceId, Option<&Resource>> {
        // In reverse, so that the oldest of an id's entries wins.
        self.undo.iter().rev().map(|before| (&before.id, before.resource.as_deref())).collect()
    }

    fn replace(&mut self, id: &ResourceId, new: Option<Arc<Resource>>) {
        let deletions = self.store().deletions(id);
        let resource = self.state.store.replace(id, new);
        self.undo.push(Before { replaced: self.now, id: id.clone(), resource, deletions });
    }

    fn mark(&self) -> Mark {
        let State { operations, notices, .. } = &*self.state;
        Mark {
            resources: self.undo.len(),
            operations: operations.mark(),
            notices: notices.mark(),
            calls: self.calls.len(),
        }
    }

    fn roll_back_to(&mut self, mark: Mark) {
        self.state.operations.roll_back_to(mark.operations);
        self.state.notices.roll_back_to(mark.notices);
        self.calls.truncate(mark.calls);
        for before in self.undo.drain(mark.resources..).rev() {
            self.state.store.replace(&before.id, before.resource);
            self.state.store.set_deletions(&before.id, before.deletions);
        }
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        self.roll_back_to(Mark::default());
    }
}
