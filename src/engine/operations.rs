//! Starts long-running operations, and finishes them when the clock says so.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use serde_json::Value;
use uuid::Uuid;

use super::{Collision, Plan, Poll, Step, Verdict, behaviours, delete, marks, model_of, processes, registry::registry};
use crate::{
    azure::{ApiVersion, ArmError, ArmResult, Location, ResourceId, derive_guid},
    cloud::{Hold, Job, Operation, Polling, Progress, Resource, Timing, Transaction, faults::Effect, notices::Notice},
};

/// What a client needs in order to poll.
pub struct Ticket {
    pub id: Uuid,
    /// What it is polled under.
    pub scope: ResourceId,
    pub location: Option<Location>,
    pub polling: &'static Polling,
    pub poll: Poll,
    /// None if the operation is already done.
    pub wait: Option<Duration>,
}

impl Ticket {
    /// The URL of the operation in one of its provider's collections, without a query.
    pub fn url(&self, origin: &str, collection: &str) -> String {
        let mut url = String::with_capacity(256) + origin + self.scope.as_str();
        match (self.polling.namespace, self.location.as_ref().map_or("global", Location::as_str)) {
            (Some(namespace), region) => url.extend(["/providers/", namespace, "/locations/", region]),
            (None, _) if self.scope.as_str().is_empty() => url += "/providers/Microsoft.Resources",
            (None, _) => {}
        }
        url + "/" + collection + "/" + self.id.hyphenated().encode_lower(&mut Uuid::encode_buffer())
    }

    pub fn of(operation: &Operation, holder: &Resource, poll: Poll) -> Self {
        Self { location: holder.location.clone(), ..Self::without_holder(operation, poll) }
    }

    pub fn without_holder(operation: &Operation, poll: Poll) -> Self {
        let wait = operation.retry_after.min(crate::cloud::clock::between(operation.started, operation.due));
        Self {
            id: operation.id,
            scope: operation.subject.subscription_id(),
            location: None,
            polling: operation.polling,
            poll,
            wait: operation.outcome.is_none().then_some(wait),
        }
    }
}

pub struct Launch {
    pub subject: ResourceId,
    pub job: Job,
    pub step: Step,
    pub polling: &'static Polling,
    pub version: ApiVersion,
    pub provisioning_state: &'static str,
    pub creates: bool,
    /// Whether the call has `forceDeletion`.
    pub is_forced: bool,
}

pub enum Started {
    /// A synchronous call, with its output.
    Done(Option<Value>),
    /// With the state in which the first answer shows the resource.
    Accepted(Ticket, Progress),
}

/// Starts an operation on `holder` or its inline child. What its job would refuse is refused now.
pub fn launch(tx: &mut Transaction<'_>, holder: &Arc<Resource>, mut launch: Launch) -> ArmResult<Started> {
    let preemption = collide(tx, holder, &launch)?;
    let duration = duration(tx, launch.step);
    let is_threatened = tx.trace.threats.iter().any(|fault| fault.effect().is_about_operations());
    // ARM accepts a group's deletion without looking, and reports a refusal through the poll.
    let is_checked_first = !launch.subject.is_group();
    let is_late = !duration.is_zero() || is_threatened || preemption.is_some();
    let rehearse = |tx: &mut Transaction<'_>, launch: &Launch| {
        tx.rehearse(|tx| run(tx, &launch.subject, &launch.job, launch.version))
    };
    if is_checked_first && is_late {
        rehearse(tx, &launch)?;
    }
    if let Some((running, error)) = preemption {
        preempt(tx, holder, running, error, &mut launch);
    }
    let plan = (registry().plan)(tx, holder, &launch)?;
    let wait = plan.wait(tx.now);
    if !is_late && (plan.failure.is_some() || !wait.is_zero()) {
        rehearse(tx, &launch)?;
    }
    // An action that only tells, such as `listKeys`, is no new attempt.
    if !matches!(launch.job, Job::Act { .. }) || launch.step.poll != Poll::None {
        marks::clear_failure(tx, holder, &launch.subject);
    }
    let Schedule { hold, due, planned_failure } = schedule(tx, wait + duration);
    let Plan { mut reach, member_state, failure, creates: is_new_attempt, notices } = plan;
    // A fault fails the whole operation.
    if planned_failure.is_some() {
        reach.failing.clear();
    }
    let planned_failure = planned_failure.or(failure);
    let Launch { subject, job, mut step, polling, version, provisioning_state, creates, .. } = launch;
    let creates = creates || is_new_attempt;
    let earlier = holder.progress.as_ref().filter(|_| is_new_attempt).and_then(Progress::last_failure);
    if hold.is_some() || planned_failure.is_some() {
        step = step.pollable(&job, polling);
    } else if step.poll == Poll::None {
        return run(tx, &subject, &job, version).map(Started::Done);
    }
    // Operation ids hash the revision, which only a write has raised by now.
    let holder = match job {
        Job::Provision { .. } => holder.clone(),
        _ => tx.revise(&holder.id, |_| {}).unwrap_or_else(|| holder.clone()),
    };
    let id = derive_guid(holder.guid, format_args!("operation {}", holder.revision));
    let action = if let Job::Act { action, .. } = job { Some(action) } else { None };
    let progress = Progress {
        operation: id,
        subject: subject.clone(),
        provisioning_state,
        creates,
        action,
        failure: None,
        earlier,
    };
    let retry_after = retry_after(tx, step);
    let mut operation = Operation {
        id,
        subject,
        job,
        version,
        polling,
        retry_after,
        started: tx.now,
        due,
        hold,
        planned_failure,
        reach,
        outcome: None,
    };
    if due > tx.now || operation.planned_failure.is_some() {
        marks::mark(tx, &holder.id, &operation, &progress, member_state);
    }
    for notice in notices {
        if notice.due > tx.now {
            marks::show_action(tx, &notice.machine, id, None);
        }
        tx.notices().post(Notice { operation: Some(id), ..notice });
    }
    if due == tx.now {
        let will_fail = operation.planned_failure.is_some();
        let outcome = conclude(tx, &mut operation);
        operation.outcome = Some(if is_checked_first && !will_fail { Ok(outcome?) } else { outcome });
    }
    let ticket = Ticket::of(&operation, &holder, step.poll);
    tx.operations().record(operation);
    Ok(Started::Accepted(ticket, progress))
}

/// An operation that marks no resource, and is not yet recorded.
pub fn open(tx: &mut Transaction<'_>, id: Uuid, launch: Launch) -> Operation {
    let Launch { subject, job, step, polling, version, .. } = launch;
    let (Schedule { hold, due, planned_failure }, retry_after) =
        (schedule(tx, duration(tx, step)), retry_after(tx, step));
    Operation {
        id,
        subject,
        job,
        version,
        polling,
        retry_after,
        started: tx.now,
        due,
        hold,
        planned_failure,
        reach: Default::default(),
        outcome: None,
    }
}

/// A provider's own operation, which no client polls and no fault strikes.
fn unasked(tx: &Transaction<'_>, resource: &Resource, job: Job, due: Timestamp) -> Operation {
    Operation {
        id: derive_guid(resource.guid, format_args!("own operation {}", tx.world().operations.count())),
        subject: resource.id.clone(),
        job,
        version: ApiVersion::NEWEST,
        polling: model_of(&resource.type_name).protocol.polling,
        retry_after: Duration::ZERO,
        started: tx.now,
        due,
        hold: None,
        planned_failure: None,
        reach: Default::default(),
        outcome: None,
    }
}

/// Runs one of the resource's actions after some time, during which the resource shows nothing of it.
pub fn act_later(tx: &mut Transaction<'_>, resource: &Resource, action: &'static str, delay: Duration) {
    let operation = unasked(tx, resource, Job::Act { action, body: Value::Null }, tx.now + delay);
    tx.operations().record(operation);
}

/// Deletes a resource some time after its notice starts. It is `Deleting` from now on.
pub fn delete_later(tx: &mut Transaction<'_>, resource: &Resource, duration: Duration, notice: Option<Notice>) {
    let (id, start) = (&resource.id, notice.as_ref().map_or(tx.now, |notice| notice.due));
    let operation = unasked(tx, resource, Job::Delete, start + duration);
    let progress = Progress {
        operation: operation.id,
        subject: id.clone(),
        provisioning_state: "Deleting",
        creates: false,
        action: None,
        failure: None,
        earlier: None,
    };
    marks::mark(tx, id, &operation, &progress, None);
    notice.into_iter().for_each(|notice| tx.notices().post(Notice { operation: Some(operation.id), ..notice }));
    tx.operations().record(operation);
}

fn duration(tx: &Transaction<'_>, step: Step) -> Duration {
    Duration::from_secs(if tx.timing == Timing::Realistic { step.seconds } else { 0 })
}

/// Without Azure's waiting, a client should learn of a release at once.
fn retry_after(tx: &Transaction<'_>, step: Step) -> Duration {
    Duration::from_secs(if tx.timing == Timing::Realistic { step.retry_after } else { 1 })
}

/// Asks the provider what to do about an operation that is still running. Returns it, if it must give way.
fn collide(tx: &Transaction<'_>, holder: &Resource, launch: &Launch) -> ArmResult<Option<(Uuid, ArmError)>> {
    let running = holder
        .running()
        .filter(|_| !tx.trace.is_rehearsal)
        .and_then(|progress| tx.world().operations.get(progress.operation));
    // One that only made the resource on its way, as a scale set makes an instance, is not this resource's own.
    let is_own = running.is_some_and(|running| holder.id.contains(&running.subject));
    let Some(running) = running.filter(|_| is_own || holder.provisioning_state(&holder.id) == "Deleting") else {
        return Ok(None);
    };
    // One that deletes it among others counts as its deletion, and cannot be preempted from here.
    let deletion = (!is_own).then(|| Operation { subject: holder.id.clone(), job: Job::Delete, ..running.clone() });
    let running = deletion.as_ref().unwrap_or(running);
    let why = || {
        let held = running.hold.as_ref().map_or_else(String::new, |hold| format!(", held by fault {}", hold.fault));
        format!(
            "operation {} on {} {} was still running{held}",
            running.id,
            running.subject.kind(),
            running.subject.name()
        )
    };
    match (model_of(&holder.type_name).dialect.collide)(&Collision { tx, holder, running, new: launch }) {
        Verdict::Alongside => Ok(None),
        Verdict::Refuse(error) => Err(error.because(why())),
        Verdict::Preempt(_) if !is_own => Ok(None),
        Verdict::Preempt(error) => Ok(Some((running.id, error.because(format!("a newer call came while {}", why()))))),
    }
}

/// Ends the running operation undone. The new one takes over what that one was creating.
fn preempt(tx: &mut Transaction<'_>, holder: &Resource, running: Uuid, error: ArmError, launch: &mut Launch) {
    let Some(mut operation) = tx.operations().take(running) else { return };
    tx.notices().withdraw(running);
    marks::cancel(tx, &operation, matches!(launch.job, Job::Provision { .. }));
    if let Job::Provision { created } = &mut launch.job {
        created.splice(..0, operation.job.created().iter().cloned());
        launch.creates |= operation.subject == launch.subject && holder.running().is_some_and(|own| own.creates);
    }
    (operation.due, operation.outcome) = (tx.now, Some(Err(error)));
    tx.operations().record(operation);
}

struct Schedule {
    hold: Option<Hold>,
    due: Timestamp,
    planned_failure: Option<ArmError>,
}

/// What the faults make of an operation that would succeed after `duration`.
fn schedule(tx: &mut Transaction<'_>, duration: Duration) -> Schedule {
    let (cloud, now, earliest_end) = (tx.cloud, tx.now, tx.now + duration);
    let held = tx.trace.strike(cloud, |fault| match fault.effect() {
        Effect::Hold { lasting } => Some(lasting.map_or(Timestamp::MAX, |period| earliest_end.max(now + period.0))),
        _ => None,
    });
    let failing = tx.trace.strike(cloud, |fault| match fault.effect() {
        Effect::FailOperation(error) => Some(error.0.clone()),
        _ => None,
    });
    let planned_failure = failing.map(|(fault, error)| {
        error.word(cloud, &tx.trace.intent).because(format!("fault {} failed the operation", fault.name()))
    });
    let due = held.as_ref().map_or(earliest_end, |(_, due)| *due);
    let hold = held.map(|(fault, _)| Hold { fault: fault.name().into(), scope: fault.scope.clone(), earliest_end });
    Schedule { hold, due, planned_failure }
}

fn run(tx: &mut Transaction<'_>, subject: &ResourceId, job: &Job, version: ApiVersion) -> ArmResult<Option<Value>> {
    match job {
        Job::Provision { .. } => {
            if tx.store().get(subject).is_some_and(|resource| !resource.was_provisioned) {
                tx.edit(subject, |resource| resource.was_provisioned = true);
            }
            if let Some(resource) = tx.store().get(subject).cloned() {
                (model_of(&resource.type_name).write.finish)(tx, &resource);
            }
            Ok(None)
        }
        Job::Delete if subject.is_group() => delete::group(tx, subject).map(|()| None),
        Job::Delete => tx.attempt(|tx| delete::resource(tx, subject)).map(|()| None),
        Job::Act { action, body } => {
            let model = model_of(&subject.type_name());
            let resource = tx.store().get(subject).cloned().ok_or_else(|| (model.dialect.not_found)(subject))?;
            match model.action(action) {
                Some(action) => tx.attempt(|tx| (action.run)(tx, &resource, body)),
                None => behaviours::act(tx, &resource, (action, version), body),
            }
        }
    }
}

/// Finishes the next operation that is due at `tx.now`, and says whether there was one.
pub fn finish_next(tx: &mut Transaction<'_>) -> bool {
    let now = tx.now;
    let Some(mut operation) = tx.operations().take_due(now) else { return false };
    if let Some(process) = tx.operations().take_process(operation.id) {
        processes::drive(tx, operation, process);
        return true;
    }
    tx.is_concluding = true;
    operation.outcome = Some(conclude(tx, &mut operation));
    tx.is_concluding = false;
    tx.operations().record(operation);
    true
}

fn conclude(tx: &mut Transaction<'_>, operation: &mut Operation) -> ArmResult<Option<Value>> {
    let planned_failure = operation.planned_failure.take();
    // ARM rolls a group's state back.
    marks::finish(tx, operation, planned_failure.as_ref().filter(|_| !operation.subject.is_group()));
    planned_failure.map_or_else(|| run(tx, &operation.subject, &operation.job, operation.version), Err)
}
