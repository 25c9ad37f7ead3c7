//! `--state`: the cloud in a file.

mod document;
mod file;
mod migration;
mod operation;
mod resource;
mod values;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, bail};
use jiff::Timestamp;

use self::document::Origin;
pub use self::file::StateFile;
use crate::cloud::Scope;
use crate::{
    cloud::{Cloud, Snapshot, clock::between},
    profile::Home,
    services::arm,
};

/// What a state file holds.
pub struct Saved {
    path: PathBuf,
    origin: Origin,
    snapshot: Snapshot,
}

impl Saved {
    pub fn seed(&self) -> u64 {
        self.origin.seed
    }

    pub fn home(&self) -> Home {
        self.origin.home.unwrap_or_default()
    }

    /// The one whose `given` it has.
    pub fn scenario(&self) -> Option<&str> {
        self.origin.scenario.as_deref()
    }

    /// What the clock would show now. One that was running has kept the wall's pace since.
    pub fn clock(&self) -> Timestamp {
        let Origin { clock, clock_runs, saved, .. } = self.origin;
        let since = if clock_runs { between(saved, Timestamp::now()) } else { Duration::ZERO };
        clock.checked_add(since).unwrap_or(clock)
    }

    pub fn has_played(&self, scenario: &str) -> bool {
        self.origin.scenario.as_deref().is_some_and(|own| is_same_source(own, scenario))
    }

    /// Refuses another cloud than its own, whose rules never admitted these resources.
    pub fn restore(self, cloud: &Cloud) -> Result<()> {
        let (then, now) = (&self.origin, Origin::of(cloud, None));
        let differs = |what: &str, then: &str, now: &str| {
            let path = self.path.display();
            bail!("{path} was saved with the {what} {then}, and not {now}; use --{what} {then}, or another --state")
        };
        if !is_same_source(&then.profile, &now.profile) {
            return differs("profile", &then.profile, &now.profile);
        }
        if let (Some(then), Some(now)) = (&then.location, &now.location)
            && then != now
        {
            return differs("location", then.as_str(), now.as_str());
        }
        if then.seed != now.seed {
            return differs("seed", &then.seed.to_string(), &now.seed.to_string());
        }
        cloud.secrets().learn_from(&then.secrets);
        cloud.restore(&Scope::Cloud, &self.snapshot, Duration::ZERO).map_err(anyhow::Error::msg)?;
        cloud.change(migration::blobs);
        cloud.change(arm::fail_interrupted_deployments);
        Ok(())
    }
}

/// Whether two profiles or scenarios have one name. Their folders may differ, as between a host and its container.
fn is_same_source(left: &str, right: &str) -> bool {
    let [left, right] = [left, right].map(|name| name.rsplit(['/', '\\']).next().unwrap_or(name));
    left.eq_ignore_ascii_case(right)
}
