//! Taking, listing, restoring and removing snapshots.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Controls, bad_request, not_found};
use crate::{
    azure::{ArmError, ArmResult},
    cloud::Scope,
    scenario::snapshots::{Named, SavedCloud},
    text::did_you_mean,
};

const LONGEST_NAME: usize = 128;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct SnapshotReport {
    pub name: String,
    /// By the emulator's clock.
    #[schemars(with = "String")]
    pub taken: jiff::Timestamp,
    /// With groups, and with children that are stored apart from their parents.
    pub resources: usize,
}

fn report(scope: &Scope, name: String, saved: &SavedCloud) -> SnapshotReport {
    let resources = saved.cloud.resources.iter().filter(|own| scope.contains(&own.id)).count();
    SnapshotReport { name, taken: saved.cloud.taken, resources }
}

pub fn list(Controls { stage, scope, .. }: Controls<'_>) -> Vec<SnapshotReport> {
    stage.snapshots.all(scope).into_iter().map(|(name, saved)| report(scope, name, &saved)).collect()
}

/// Refuses what could not stand as it is in a URL's path.
pub fn check_name(name: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    match is_plain && (1..=LONGEST_NAME).contains(&name.len()) && !name.starts_with('.') {
        true => Ok(name.into()),
        false => Err(format!(
            "a snapshot's name has 1 to {LONGEST_NAME} letters, digits, hyphens, underscores and dots, and no dot first"
        )),
    }
}

pub fn save(Controls { cloud, stage, scope }: Controls<'_>, name: &str) -> ArmResult<SnapshotReport> {
    let (name, saved) = (check_name(name).map_err(bad_request)?, Arc::new(stage.capture(cloud, scope)));
    if let Some(subject) = saved.cloud.interrupted.first() {
        return Err(conflict(format!(
            "a snapshot cannot hold a deployment or a move that is running, as one is at {subject}; let it end first"
        )));
    }
    stage.snapshots.keep(scope, &name, saved.clone()).map_err(conflict)?;
    Ok(report(scope, name, &saved))
}

fn conflict(message: String) -> ArmError {
    ArmError::new(409, "ArmletConflict", message)
}

fn existing(controls: Controls<'_>, name: &str) -> ArmResult<Named> {
    controls.stage.snapshots.get(controls.scope, name).ok_or_else(|| {
        let hint = did_you_mean(name, list(controls).iter().map(|snapshot| &snapshot.name));
        not_found(format!("there is no snapshot `{name}`{}{hint}", controls.scope.suffix()))
    })
}

pub fn restore(controls: Controls<'_>, name: &str) -> ArmResult<SnapshotReport> {
    let Controls { cloud, stage, scope } = controls;
    // A subscription may also return to its part of a snapshot of the whole cloud.
    let (name, saved) =
        existing(controls, name).or_else(|missing| stage.snapshots.get(&Scope::Cloud, name).ok_or(missing))?;
    stage.restore(cloud, scope, &saved).map_err(conflict)?;
    Ok(report(scope, name, &saved))
}

pub fn remove(controls: Controls<'_>, name: &str) -> ArmResult<SnapshotReport> {
    let (name, saved) = existing(controls, name)?;
    controls.stage.snapshots.remove(controls.scope, &name);
    Ok(report(controls.scope, name, &saved))
}
