//! The emulated cloud's state. It knows no resource type and no HTTP.

mod claims;
pub mod clock;
pub mod cluster_keys;
mod document;
pub mod faults;
mod hidden;
pub mod intent;
pub mod journal;
pub mod key_pair;
pub mod linked_folders;
pub mod listing;
pub mod meters;
pub mod notices;
mod operations;
mod resource;
mod scope;
pub mod selector;
mod shared;
mod snapshot;
mod store;
pub mod tokens;
mod trace;
mod transaction;
pub mod user_key;

use std::{
    collections::{HashSet, VecDeque},
    sync::atomic::{AtomicU64, Ordering},
};

use jiff::Timestamp;
use parking_lot::RwLock;
use uuid::Uuid;

pub use self::{
    claims::{Addresses, Claim, address_of, number_of},
    document::Document,
    hidden::Hidden,
    intent::Intent,
    operations::{Hold, Job, Operation, Operations, Polling, Process, Reach, Wait},
    resource::{Link, Nodes, Progress, Renderings, Resource, View, is_data_type, node},
    scope::Scope,
    shared::Shared,
    snapshot::Snapshot,
    store::Store,
    trace::Trace,
    transaction::Transaction,
};
use self::{
    clock::Clock,
    faults::{Fault, Faults},
    journal::Journal,
    meters::Meters,
    notices::Notices,
    tokens::Tokens,
    transaction::Before,
};
use crate::profile::Profile;

/// How long operations take.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    clap::ValueEnum,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Timing {
    /// Azure's statuses and polling headers, but every operation is already done.
    #[default]
    Instant,
    /// Operations take about as long as on Azure, by the emulator's clock.
    Realistic,
}

pub struct Cloud {
    pub profile: Profile,
    pub clock: Clock,
    pub timing: Timing,
    pub seed: Uuid,
    pub tokens: Tokens,
    pub faults: Faults,
    pub meters: Meters,
    pub journal: Journal,
    pub linked_folders: Vec<linked_folders::LinkedFolder>,
    /// One lock for all subscriptions: references and unique names cross them, and no write waits while it is held.
    state: RwLock<State>,
    changes: AtomicU64,
}

#[derive(Default)]
struct State {
    store: Store,
    operations: Operations,
    notices: Notices,
    /// What recent writes replaced, oldest first. It is kept only while a fault may read the past.
    history: VecDeque<Before>,
    /// Those that a test has named as its [`Scope`].
    test_subscriptions: HashSet<Uuid>,
}

impl State {
    fn world<'a>(&'a self, profile: &'a Profile) -> World<'a> {
        let Self { store, operations, notices, test_subscriptions, .. } = self;
        World { profile, store, operations, notices, test_subscriptions }
    }
}

/// A consistent view of the cloud.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub profile: &'a Profile,
    pub store: &'a Store,
    pub operations: &'a Operations,
    pub notices: &'a Notices,
    test_subscriptions: &'a HashSet<Uuid>,
}

impl World<'_> {
    /// Looks at a cloud that holds nothing.
    pub fn empty<T>(profile: &Profile, look: impl FnOnce(World<'_>) -> T) -> T {
        look(State::default().world(profile))
    }

    /// The subscription of the test that signs in with this client id, which is then the only one that it is shown.
    pub fn subscription_of_test(&self, client_id: &str) -> Option<Uuid> {
        // A state file does not say which were tests', but no other client has the id of a subscription that is in use.
        let is_in_use = |id: &Uuid| {
            *id != self.profile.home_subscription() && self.store.within(&Scope::of(*id).root(), None).next().is_some()
        };
        client_id.parse().ok().filter(|id| self.test_subscriptions.contains(id) || is_in_use(id))
    }

    /// When the next operation ends, or the next notice moves on.
    pub fn next_due(&self) -> Option<Timestamp> {
        self.operations.next_due().into_iter().chain(self.notices.next_due()).min()
    }
}

impl Cloud {
    pub fn new(profile: Profile, clock: Clock, timing: Timing, seed: u64, tokens: Tokens) -> Self {
        let (faults, meters, journal, linked_folders, state, changes) = Default::default();
        let seed = Uuid::from_u64_pair(0, seed);
        Self { profile, clock, timing, seed, tokens, faults, meters, journal, linked_folders, state, changes }
    }

    pub fn read<T>(&self, look: impl FnOnce(World<'_>) -> T) -> T {
        look(self.state.read().world(&self.profile))
    }

    pub fn write<T, E>(&self, change: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>) -> Result<T, E> {
        let mut state = self.state.write();
        let mut transaction = Transaction::begin(self, &mut state);
        change(&mut transaction).inspect(|_| transaction.commit())
    }

    /// For a change that nothing can refuse.
    pub fn change<T>(&self, change: impl FnOnce(&mut Transaction<'_>) -> T) -> T {
        let Ok(value) = self.write(|tx| Ok::<T, std::convert::Infallible>(change(tx)));
        value
    }

    /// Rises with each change that a [`Snapshot`] could show. One that is taken afterwards shows it.
    pub fn changes(&self) -> u64 {
        self.changes.load(Ordering::Acquire)
    }

    /// Only while the write lock is held, or after it.
    fn note_change(&self) {
        self.changes.fetch_add(1, Ordering::Release);
    }

    /// Gives a subscription to one test.
    pub fn scope_of(&self, subscription: Uuid) -> Scope {
        if !self.state.read().test_subscriptions.contains(&subscription) {
            self.state.write().test_subscriptions.insert(subscription);
        }
        Scope::of(subscription)
    }

    /// Lets the operations that a fault holds run to their end, and says how many there were.
    pub fn release(&self, fault: &Fault, now: Timestamp) -> usize {
        self.change(|tx| tx.operations().release(fault, now))
    }

    pub fn remove_fault(&self, fault: &Fault, now: Timestamp) {
        self.faults.retain(|other| !std::ptr::eq(other, fault));
        self.release(fault, now);
    }
}
