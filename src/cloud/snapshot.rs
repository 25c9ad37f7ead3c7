//! The cloud at one moment, without its faults. It shares resources and operations with the cloud, so it is cheap.

use std::{collections::HashSet, sync::Arc, time::Duration};

use jiff::Timestamp;
use uuid::Uuid;

use super::{
    Claim, Cloud, Operation, Resource, Scope, State,
    notices::{Notice, Notices},
};
use crate::azure::{ArmError, ResourceId};

const INTERRUPTED: &str = "ArmletInterrupted";

#[derive(Default)]
pub struct Snapshot {
    /// By the emulator's clock.
    pub taken: Timestamp,
    pub resources: Vec<Arc<Resource>>,
    /// How often each lower-case id was deleted.
    pub deletions: Vec<(Arc<str>, u32)>,
    /// The finished ones, oldest first, and then those that run. None is held.
    pub operations: Vec<Arc<Operation>>,
    /// With those that are forgotten.
    pub operation_count: u64,
    pub notices: Notices,
    /// The subjects of the processes that were running. A process cannot be copied, so here each has failed.
    pub interrupted: Vec<ResourceId>,
}

impl Cloud {
    pub fn snapshot(&self, scope: &Scope) -> Snapshot {
        let state = self.state.read();
        let operations = state.operations.in_order().filter(|own| scope.contains(&own.subject));
        let mut snapshot = Snapshot {
            taken: self.clock.now(),
            resources: state.store.at_and_within(&scope.root()).cloned().collect(),
            deletions: state.store.deletions_within(&scope.root()).collect(),
            operations: operations.cloned().collect(),
            operation_count: state.operations.count(),
            notices: state.notices.clone(),
            interrupted: Vec::new(),
        };
        let processes: HashSet<Uuid> = state.operations.processes().collect();
        drop(state);
        for operation in snapshot.operations.iter_mut().filter(|own| own.outcome.is_none()).map(Arc::make_mut) {
            operation.release(snapshot.taken);
            if processes.contains(&operation.id) {
                let message = "armlet was stopped while this operation ran. What it had begun goes on; send the request again for the rest.";
                operation.outcome = Some(Err(ArmError::gateway(409, INTERRUPTED, message)));
                (operation.due, operation.planned_failure) = (snapshot.taken, None);
                snapshot.interrupted.push(operation.subject.clone());
            }
        }
        snapshot
    }

    /// Forgets a scope's resources, operations, faults and journal entries, and fills its budgets.
    pub fn reset(&self, scope: &Scope) {
        self.restore(scope, &Snapshot::default(), Duration::ZERO).expect("an empty snapshot claims nothing");
    }

    /// Like [`reset`](Self::reset), but to the scope's part of a snapshot. Its running operations and its notices fall
    /// due later by `delay`. It changes nothing if another subscription has taken one of its names or addresses.
    pub fn restore(&self, scope: &Scope, snapshot: &Snapshot, delay: Duration) -> Result<(), String> {
        let mut state = self.state.write();
        let forgotten = match scope {
            // Much quicker than taking each resource out of the indexes.
            Scope::Cloud => {
                let test_subscriptions = std::mem::take(&mut state.test_subscriptions);
                Some(std::mem::replace(&mut *state, State { test_subscriptions, ..State::default() }))
            }
            Scope::Subscription(id) => {
                state.check_claims(scope, snapshot)?;
                state.store.clear(id);
                state.operations.fail_awaited(scope, self.clock.now());
                state.history.retain(|before| !scope.contains(&before.id));
                None
            }
        };
        state.add(scope, snapshot, delay);
        self.faults.retain(|fault| !scope.includes(&fault.scope));
        drop((state, forgotten));
        self.note_change();
        self.meters.clear(scope);
        self.journal.clear(scope);
        Ok(())
    }
}

impl State {
    fn check_claims(&self, scope: &Scope, snapshot: &Snapshot) -> Result<(), String> {
        let claims = self.store.claims();
        for resource in snapshot.resources.iter().filter(|own| scope.contains(&own.id)) {
            let is_another = |holder: &&ResourceId| !scope.contains(holder);
            let taken = resource.claims.iter().find_map(|claim| match claim {
                Claim::Name(name) => Some("name").zip(claims.owner_of_name(name).filter(is_another)),
                Claim::Addresses { space, range, .. } => {
                    Some("address").zip(claims.overlapping(space, range).into_iter().find(is_another))
                }
                Claim::Usage { .. } => None,
            });
            if let Some((what, holder)) = taken {
                return Err(format!("{} cannot be restored, since {holder} now has its {what}", resource.id));
            }
        }
        Ok(())
    }

    fn add(&mut self, scope: &Scope, snapshot: &Snapshot, delay: Duration) {
        for resource in snapshot.resources.iter().filter(|own| scope.contains(&own.id)) {
            self.store.replace(&resource.id, Some(resource.clone()));
        }
        let deletions = snapshot.deletions.iter().map(|(key, count)| (ResourceId::verbatim(key), *count));
        deletions.filter(|(id, _)| scope.contains(id)).for_each(|(id, count)| self.store.set_deletions(&id, count));
        let later = |due: Timestamp| due.checked_add(delay).unwrap_or(Timestamp::MAX);
        let operations = snapshot.operations.iter().filter(|own| scope.contains(&own.subject));
        let operations = operations.map(|own| match own.outcome {
            Some(_) => own.clone(),
            None => Arc::new(Operation { due: later(own.due), ..Operation::clone(own) }),
        });
        self.operations.replace(scope, operations, snapshot.operation_count);
        let others = self.notices.all().filter(|own| !scope.contains(&own.machine)).cloned();
        let restored = snapshot.notices.all().filter(|own| scope.contains(&own.machine));
        let restored = restored.map(|own| Notice { due: later(own.due), ..own.clone() });
        let incarnation = match scope {
            Scope::Cloud => snapshot.notices.incarnation(),
            // The other subscriptions' machines must never see it fall.
            Scope::Subscription(_) => self.notices.incarnation() + 1,
        };
        self.notices = Notices::rebuilt(others.chain(restored), incarnation);
    }
}
