//! Adding, listing and removing faults while traffic flows.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Controls, bad_request, not_found};
use crate::{
    azure::{ArmError, ArmResult},
    cloud::{
        Cloud,
        faults::{Fault, FaultReport, FaultSpec},
    },
    profile::known_errors,
    scenario::check_fault,
    yaml::{self, Spanned},
};

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Released {
    /// How many operations the fault was holding.
    pub operations: usize,
}

pub fn list(Controls { cloud, scope, .. }: Controls<'_>) -> Vec<FaultReport> {
    cloud.faults.within(scope).iter().map(|fault| fault.report(cloud.clock.now())).collect()
}

/// `origin` names the text in an error.
pub fn add(Controls { cloud, scope, .. }: Controls<'_>, origin: &str, text: &str) -> ArmResult<FaultReport> {
    let spec: Spanned<FaultSpec> = yaml::parse(origin, text).map_err(bad_request)?;
    check_fault(&cloud.profile, &spec).map_err(|mistake| bad_request(mistake.in_file(origin)))?;
    let fault = cloud
        .faults
        .add(scope, spec.value, cloud.clock.now())
        .map_err(|problem| ArmError::new(409, "ArmletConflict", problem))?;
    Ok(fault.report(cloud.clock.now()))
}

fn existing(Controls { cloud, scope, .. }: Controls<'_>, name: &str) -> ArmResult<Arc<Fault>> {
    cloud.faults.find(scope, name).map_err(not_found)
}

pub fn show(controls: Controls<'_>, name: &str) -> ArmResult<FaultReport> {
    Ok(existing(controls, name)?.report(controls.cloud.clock.now()))
}

pub fn remove(controls: Controls<'_>, name: &str) -> ArmResult<FaultReport> {
    existing(controls, name).map(|fault| lift(controls.cloud, &fault))
}

pub fn clear(Controls { cloud, scope, .. }: Controls<'_>) -> Vec<FaultReport> {
    cloud.faults.within(scope).iter().map(|fault| lift(cloud, fault)).collect()
}

fn lift(cloud: &Cloud, fault: &Fault) -> FaultReport {
    let now = cloud.clock.now();
    cloud.remove_fault(fault, now);
    fault.report(now)
}

pub fn release(controls: Controls<'_>, name: &str) -> ArmResult<Released> {
    let cloud = controls.cloud;
    existing(controls, name).map(|fault| Released { operations: cloud.release(&fault, cloud.clock.now()) })
}

pub fn error_codes() -> Vec<&'static str> {
    known_errors().map(|known| known.code).collect()
}
