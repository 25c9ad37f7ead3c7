//! Long-running operations: those still running by due time, and a bounded history of the rest.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::ControlFlow,
    sync::Arc,
    time::Duration,
};

use foldhash::HashMap;
use jiff::Timestamp;
use serde_json::Value;
use uuid::Uuid;

use super::{Scope, Transaction, faults::Fault};
use crate::azure::{ApiVersion, ArmError, ArmResult, ResourceId};

const MOST_FINISHED: usize = 20_000;

#[derive(Clone)]
pub struct Operation {
    pub id: Uuid,
    pub subject: ResourceId,
    pub job: Job,
    pub version: ApiVersion,
    pub polling: &'static Polling,
    /// How long Azure asks clients to wait between polls.
    pub retry_after: Duration,
    pub started: Timestamp,
    pub due: Timestamp,
    pub hold: Option<Hold>,
    /// The error with which a fault, or a shortage, will end it.
    pub planned_failure: Option<ArmError>,
    pub reach: Reach,
    /// None while it runs. An action may have output.
    pub outcome: Option<ArmResult<Option<Value>>>,
}

impl Operation {
    pub(super) fn release(&mut self, now: Timestamp) {
        self.due = self.hold.take().map_or(self.due, |hold| hold.earliest_end.max(now));
    }
}

/// The resources that share an operation's state, besides its subject and what it creates.
#[derive(Clone, Default)]
pub struct Reach {
    /// Those that it works on, such as the instances that a scale set's action names.
    pub members: Vec<ResourceId>,
    /// If it is to fail only in part, those that fail with the subject.
    pub failing: Vec<ResourceId>,
}

#[derive(Clone)]
pub struct Hold {
    pub fault: String,
    /// The fault's, since each scope has names of its own.
    pub scope: Scope,
    /// When the operation would have ended.
    pub earliest_end: Timestamp,
}

/// What happens when an operation falls due.
#[derive(Clone)]
pub enum Job {
    /// The write is already stored. It, and what it created on the way, become `Succeeded`.
    Provision {
        created: Vec<ResourceId>,
    },
    Delete,
    Act {
        action: &'static str,
        body: Value,
    },
}

impl Job {
    pub fn created(&self) -> &[ResourceId] {
        if let Self::Provision { created } = self { created } else { &[] }
    }
}

/// The work of an operation that goes in steps, as a template deployment does.
pub trait Process: Send + Sync {
    /// Goes as far as it can.
    fn resume(&mut self, tx: &mut Transaction<'_>) -> ControlFlow<ArmResult<()>, Wait>;
    fn abandon(&mut self, tx: &mut Transaction<'_>, error: &ArmError);
    /// It goes on as a copy, so that a rollback can put it back as it was.
    fn copy(&self) -> Box<dyn Process>;
}

/// A process is resumed when one of these operations ends, or else at that time.
pub struct Wait {
    pub operations: Vec<Uuid>,
    pub until: Timestamp,
}

/// Where a provider's operations are polled, and what the polls say.
#[derive(PartialEq, Eq, Hash)]
pub struct Polling {
    /// None for ARM's own operations, which are polled directly under the subscription.
    pub namespace: Option<&'static str>,
    /// The collection behind `Azure-AsyncOperation`.
    pub status_path: &'static str,
    /// The collection behind `Location`. If it is the same one, `monitor=true` tells them apart.
    pub result_path: &'static str,
    /// Whether a status has a name and times.
    pub is_detailed: bool,
    /// Whether a finished write's status holds the resource.
    pub has_output: bool,
    /// The last status of a `Location` poll that has nothing to return.
    pub empty_status: u16,
}

#[derive(Default)]
pub struct Operations {
    all: HashMap<Uuid, Arc<Operation>>,
    /// Ties are broken by order of arrival.
    running: BTreeMap<(Timestamp, u64), Uuid>,
    arrivals: u64,
    finished: VecDeque<Uuid>,
    processes: HashMap<Uuid, Box<dyn Process>>,
    /// The processes that await each running operation.
    watchers: HashMap<Uuid, BTreeSet<Uuid>>,
    /// What the open transaction has done, oldest first.
    undo: Vec<Undo>,
}

/// One change to [`Operations`], with what it replaced.
enum Undo {
    Arrival,
    Operation(Uuid, Option<Arc<Operation>>),
    Running((Timestamp, u64), Option<Uuid>),
    Finished { forgotten: Option<Uuid> },
    Process(Uuid, Option<Box<dyn Process>>),
    Watchers(Uuid, Option<BTreeSet<Uuid>>),
}

impl Operations {
    pub fn get(&self, id: Uuid) -> Option<&Operation> {
        self.all.get(&id).map(Arc::as_ref)
    }

    /// Fails those of a subscription that a process elsewhere awaits, and hands them to that process's subject.
    pub(super) fn fail_awaited(&mut self, scope: &Scope, now: Timestamp) {
        let is_inside = |id: &Uuid| self.get(*id).is_some_and(|operation| scope.contains(&operation.subject));
        let outsider = |watchers: &BTreeSet<Uuid>| self.get(*watchers.iter().find(|id| !is_inside(id))?);
        let awaited = self.watchers.iter().filter(|(id, _)| is_inside(id));
        let awaited = awaited.filter_map(|(id, watchers)| Some((*id, outsider(watchers)?.subject.clone())));
        for (id, subject) in Vec::from_iter(awaited) {
            let Some(operation) = self.take(id) else { continue };
            let error = ArmError::gateway(409, "ArmletInterrupted", format!("armlet was reset{}.", scope.suffix()));
            self.processes.remove(&id);
            self.record(Operation { subject, due: now, hold: None, outcome: Some(Err(error)), ..operation });
        }
    }

    /// Puts these in place of a scope's own, outside any transaction. `count` is how many had been recorded.
    pub(super) fn replace(&mut self, scope: &Scope, in_order: impl Iterator<Item = Arc<Operation>>, count: u64) {
        self.all.retain(|_, operation| !scope.contains(&operation.subject));
        self.running.retain(|_, id| self.all.contains_key(id));
        self.finished.retain(|id| self.all.contains_key(id));
        self.processes.retain(|id, _| self.all.contains_key(id));
        self.watchers.retain(|id, _| self.all.contains_key(id));
        in_order.for_each(|operation| self.record(operation));
        self.arrivals = self.arrivals.max(count);
        self.commit();
    }

    /// The finished ones, oldest first, and then those that run.
    pub(super) fn in_order(&self) -> impl Iterator<Item = &Arc<Operation>> {
        let finished = self.finished.iter().filter_map(|id| self.all.get(id)).filter(|own| own.outcome.is_some());
        finished.chain(self.running.values().filter_map(|id| self.all.get(id)))
    }

    pub(super) fn processes(&self) -> impl Iterator<Item = Uuid> {
        self.processes.keys().copied()
    }

    pub fn record(&mut self, operation: impl Into<Arc<Operation>>) {
        let operation = operation.into();
        self.arrivals += 1;
        self.undo.push(Undo::Arrival);
        if operation.outcome.is_none() {
            let key = (operation.due, self.arrivals);
            self.undo.push(Undo::Running(key, self.running.insert(key, operation.id)));
        } else {
            self.wake_watchers(&operation);
            self.finished.push_back(operation.id);
            let forgotten = (self.finished.len() > MOST_FINISHED).then(|| self.finished.pop_front()).flatten();
            self.undo.push(Undo::Finished { forgotten });
            self.undo.extend(forgotten.map(|id| Undo::Operation(id, self.all.remove(&id))));
        }
        self.undo.push(Undo::Operation(operation.id, self.all.insert(operation.id, operation)));
    }

    fn wake_watchers(&mut self, ended: &Operation) {
        let Some(watchers) = self.watchers.remove(&ended.id) else { return };
        for watcher in &watchers {
            let Some(watcher) = self.take(*watcher) else { continue };
            self.record(Operation { due: ended.due, ..watcher });
        }
        self.undo.push(Undo::Watchers(ended.id, Some(watchers)));
    }

    /// Grows with each that is recorded.
    pub fn count(&self) -> u64 {
        self.arrivals
    }

    /// Records a process's operation, which also falls due when one that it awaits ends.
    pub fn suspend(&mut self, operation: Operation, process: Box<dyn Process>, awaited: &[Uuid]) {
        for id in awaited {
            let earlier = self.watchers.get(id).cloned();
            if self.watchers.entry(*id).or_default().insert(operation.id) {
                self.undo.push(Undo::Watchers(*id, earlier));
            }
        }
        self.undo.push(Undo::Process(operation.id, self.processes.insert(operation.id, process)));
        self.record(operation);
    }

    pub fn take_process(&mut self, id: Uuid) -> Option<Box<dyn Process>> {
        let process = self.processes.remove(&id)?;
        let copy = process.copy();
        self.undo.push(Undo::Process(id, Some(process)));
        Some(copy)
    }

    /// Those that end soonest first.
    pub fn running(&self) -> impl Iterator<Item = &Operation> {
        self.running.values().filter_map(|id| self.get(*id))
    }

    pub fn next_due(&self) -> Option<Timestamp> {
        self.running.first_key_value().map(|((due, _), _)| *due)
    }

    /// Takes out the next operation that is due, to be recorded again with its outcome.
    pub fn take_due(&mut self, now: Timestamp) -> Option<Operation> {
        let (_, id) = self.running.first_key_value().filter(|((due, _), _)| *due <= now)?;
        self.take(*id)
    }

    /// The same for a running operation, due or not.
    pub fn take(&mut self, id: Uuid) -> Option<Operation> {
        let due = self.all.get(&id)?.due;
        let (&key, _) = self.running.range((due, 0)..=(due, u64::MAX)).find(|(_, other)| **other == id)?;
        self.undo.push(Undo::Running(key, self.running.remove(&key)));
        let operation = self.all.remove(&id)?;
        self.undo.push(Undo::Operation(id, Some(operation.clone())));
        Some(Operation::clone(&operation))
    }

    pub(super) fn mark(&self) -> usize {
        self.undo.len()
    }

    pub(super) fn commit(&mut self) {
        self.undo = Vec::new();
    }

    pub(super) fn roll_back_to(&mut self, mark: usize) {
        fn restore<T>(map: &mut HashMap<Uuid, T>, id: Uuid, value: Option<T>) {
            map.remove(&id);
            map.extend(value.map(|value| (id, value)));
        }
        for undo in self.undo.drain(mark..).rev() {
            match undo {
                Undo::Arrival => self.arrivals -= 1,
                Undo::Operation(id, operation) => restore(&mut self.all, id, operation),
                Undo::Running(key, Some(id)) => drop(self.running.insert(key, id)),
                Undo::Running(key, None) => drop(self.running.remove(&key)),
                Undo::Finished { forgotten } => {
                    self.finished.pop_back();
                    forgotten.into_iter().for_each(|id| self.finished.push_front(id));
                }
                Undo::Process(id, process) => restore(&mut self.processes, id, process),
                Undo::Watchers(id, watchers) => restore(&mut self.watchers, id, watchers),
            }
        }
    }

    /// Lets a running operation end sooner, since it has less to wait for.
    pub(super) fn hasten(&mut self, id: Uuid, by: Duration) {
        let Some(mut operation) = self.take(id) else { return };
        *operation.hold.as_mut().map_or(&mut operation.due, |hold| &mut hold.earliest_end) -= by;
        self.record(operation);
    }

    pub(super) fn release(&mut self, fault: &Fault, now: Timestamp) -> usize {
        let is_its_hold = |hold: &Hold| hold.fault == fault.name() && hold.scope == fault.scope;
        let is_held = |operation: &&Operation| operation.hold.as_ref().is_some_and(is_its_hold);
        let held: Vec<Uuid> = self.running().filter(is_held).map(|operation| operation.id).collect();
        for id in &held {
            let Some(mut operation) = self.take(*id) else { continue };
            operation.release(now);
            self.record(operation);
        }
        held.len()
    }
}
