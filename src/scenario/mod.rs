//! A bad day in one file: what exists beforehand, what goes wrong, and what a good client does about it.

pub mod cluster;
pub mod compliance;
pub mod expect;
mod file;
mod given;
mod names;
mod play;
pub mod rehearsal;
pub mod snapshots;
mod stage;
mod timeline;
pub mod verdict;

use std::path::{Path, PathBuf};

pub use self::{
    file::ScenarioFile,
    given::{change, ensure_group_at},
    names::{check_fault, check_selector},
    play::Givens,
    stage::Stage,
    timeline::Event,
};
use crate::{
    profile::Profile,
    text::did_you_mean,
    yaml::{self, FileError, Mistake},
};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../scenarios/", $name, ".yaml")))),*] };
}

pub const BUILT_IN: &[(&str, &str)] = built_in![
    "empty-resource-group",
    "retired-api-version",
    "stack-disk-api-version",
    "rate-limited-load-balancer",
    "throttled-load-balancer",
    "cross-group-storage",
    "aks-version-withdrawn",
    "another-operation-in-progress",
    "operation-preempted",
    "referenced-resource-not-provisioned",
    "aks-pool-still-updating",
    "zonal-allocation-failure",
    "read-after-write-404",
    "nic-reserved-for-another-vm",
    "imds-410-gone",
    "empty-page-with-next-link",
    "spot-eviction",
    "cross-group-subnet",
    "principal-not-found-lag",
    "zone-sells-out",
    "disk-will-not-detach",
    "throttled-instance-list",
    "spot-wave",
];

/// A scenario's text, and where it came from.
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where the paths in it start.
    pub folder: PathBuf,
}

impl Source {
    /// A built-in scenario, or a file.
    pub fn find(name: &str) -> Result<Self, FileError> {
        let path = Path::new(name);
        Self::built_in(name).or_else(|unknown| match path.exists() {
            true => {
                Ok(Self { name: name.into(), text: yaml::read(path)?, folder: path.parent().unwrap_or(path).into() })
            }
            false => Err(FileError::new(name, format!("no such file, and {}", unknown.problem))),
        })
    }

    pub fn built_in(name: &str) -> Result<Self, FileError> {
        let (name, text) = BUILT_IN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = Some(did_you_mean(name, BUILT_IN.iter().map(|(name, _)| name))).filter(|hint| !hint.is_empty());
            FileError::new(
                name,
                format!(
                    "no such built-in scenario{}",
                    hint.as_deref().unwrap_or("; `armlet scenario list` names them")
                ),
            )
        })?;
        Ok(Self { name: (*name).into(), text: (*text).into(), folder: PathBuf::new() })
    }

    pub fn parse(&self) -> Result<Scenario, FileError> {
        yaml::check_format(&self.name, &self.text, "scenario", file::FORMAT)?;
        Ok(Scenario {
            name: self.name.clone(),
            folder: self.folder.clone(),
            file: yaml::parse(&self.name, &self.text)?,
        })
    }
}

pub struct Scenario {
    pub name: String,
    folder: PathBuf,
    pub file: ScenarioFile,
}

impl Scenario {
    /// The cloud that it asks for, if it asks for one. `location` overrides its own.
    pub fn take_profile(&mut self, location: Option<&str>) -> Result<Option<Profile>, FileError> {
        let Some(profile) = self.file.profile.take() else { return Ok(None) };
        let location = location.or(self.file.location.as_deref());
        let is_named = profile.value.0.stands_for.is_some();
        let line = profile.line;
        Profile::within(profile.value.0, &self.name, &self.folder, location).map(Some).map_err(|error| match is_named {
            true => Mistake { line: Some(line), problem: error.to_string() }.in_file(&self.name),
            false => error,
        })
    }

    /// The profile that is `named`, or else the scenario's, or else the default. It gets the scenario's principals and rules.
    pub fn choose_profile(
        named: Option<&str>,
        scenario: Option<&mut Self>,
        location: Option<&str>,
    ) -> anyhow::Result<Profile> {
        let Some(scenario) = scenario else {
            return Ok(Profile::load(named.unwrap_or(crate::profile::DEFAULT), location)?);
        };
        let of_scenario = if named.is_some() { None } else { scenario.take_profile(location)? };
        let mut profile = match (named, of_scenario) {
            (Some(source), _) => Profile::load(source, location)?,
            (None, Some(profile)) => profile,
            (None, None) => Profile::load(crate::profile::DEFAULT, location.or(scenario.file.location.as_deref()))?,
        };
        scenario.amend(&mut profile)?;
        Ok(profile)
    }

    fn amend(&self, profile: &mut Profile) -> Result<(), FileError> {
        let ScenarioFile { principals, rules, disabled_rules, .. } = &self.file;
        let amended = profile.admit(principals).and_then(|()| profile.amend_rules(rules, disabled_rules));
        amended.map_err(|mistake| mistake.in_file(&self.name))
    }

    /// Finds the names that cannot be meant, which would otherwise match nothing and say nothing.
    fn check(&self, profile: &Profile) -> Result<(), Mistake> {
        let file = &self.file;
        for (place, fault) in file.faults.iter().enumerate() {
            check_fault(profile, fault)?;
            if file.faults[..place].iter().any(|other| other.value.name.eq_ignore_ascii_case(&fault.value.name)) {
                return Err(Mistake::at(fault, format!("two faults are named `{}`", fault.value.name)));
            }
        }
        let faults: Vec<&str> = file.faults.iter().map(|fault| &*fault.value.name).collect();
        for event in &file.timeline {
            event.value.check(profile, &faults).map_err(|problem| Mistake::at(event, problem))?;
        }
        file.expect.iter().try_for_each(|expectation| expect::check(profile, expectation))
    }
}
