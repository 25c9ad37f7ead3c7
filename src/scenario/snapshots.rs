//! The named moments to which a suite can return.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;

use super::Scenario;
use crate::cloud::{Scope, Snapshot};

const MOST_IN_A_SCOPE: usize = 64;
const MOST: usize = 4096;

/// The cloud at one moment, and the scenarios that were playing.
pub struct SavedCloud {
    pub cloud: Snapshot,
    pub(super) scenarios: Vec<(Scope, Arc<Scenario>)>,
}

/// The name as it was written, and the snapshot.
pub type Named = (String, Arc<SavedCloud>);

/// By scope and lower-case name.
#[derive(Default)]
pub struct Snapshots(Mutex<BTreeMap<(Scope, String), Named>>);

impl Snapshots {
    /// Replaces any of that name. It refuses to forget another, which a later test may need.
    pub fn keep(&self, scope: &Scope, name: &str, saved: Arc<SavedCloud>) -> Result<(), String> {
        let (mut all, key) = (self.0.lock(), (scope.clone(), name.to_lowercase()));
        let own = all.keys().filter(|(other, _)| other == scope).count();
        let full = [(own, MOST_IN_A_SCOPE), (all.len(), MOST)].into_iter().find(|(count, most)| count >= most);
        if let Some((_, most)) = full.filter(|_| !all.contains_key(&key)) {
            return Err(format!("there are already {most} snapshots; remove one, or use its name again"));
        }
        all.insert(key, (name.into(), saved));
        Ok(())
    }

    pub fn get(&self, scope: &Scope, name: &str) -> Option<Named> {
        self.0.lock().get(&(scope.clone(), name.to_lowercase())).cloned()
    }

    pub fn remove(&self, scope: &Scope, name: &str) {
        self.0.lock().remove(&(scope.clone(), name.to_lowercase()));
    }

    /// In order of name.
    pub fn all(&self, scope: &Scope) -> Vec<Named> {
        self.0.lock().iter().filter(|((own, _), _)| own == scope).map(|(_, named)| named.clone()).collect()
    }
}
