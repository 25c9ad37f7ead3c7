//! Starting a scenario on a running emulator, and judging it.

use std::path::PathBuf;

use schemars::JsonSchema;

use super::{BODY, Controls, bad_request, not_found};
use crate::{
    azure::{ArmError, ArmResult},
    cloud::Cloud,
    scenario::{Scenario, Source, verdict::Verdict},
    yaml,
};

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes the query")]
pub struct Naming {
    /// What errors and the verdict call the scenario. With an empty body, the built-in one to start.
    name: Option<String>,
}

pub fn apply_sent(controls: Controls<'_>, name: Option<&str>, text: String) -> ArmResult<()> {
    let source = match (name, text.is_empty()) {
        (Some(name), true) => Source::built_in(name).map_err(|error| not_found(error.to_string()))?,
        _ => Source { name: name.unwrap_or("scenario").into(), text, folder: PathBuf::new() },
    };
    apply(controls, source)
}

pub fn apply(controls @ Controls { cloud, stage, scope }: Controls<'_>, mut source: Source) -> ArmResult<()> {
    source.text = in_scope(controls, &source.text);
    let scenario = source.parse().map_err(bad_request)?;
    if let Some(wish) = unmet_wish(cloud, &scenario) {
        let message = format!(
            "{} needs {wish}, which cannot change while armlet runs; start one with `armlet serve --scenario`",
            source.name
        );
        return Err(ArmError::new(409, "ArmletConflict", message));
    }
    stage.begin(cloud, scope, scenario.into()).map_err(bad_request)
}

pub fn schedule(controls @ Controls { cloud, stage, scope }: Controls<'_>, text: &str) -> ArmResult<()> {
    let event = yaml::parse(BODY, &in_scope(controls, text)).map_err(bad_request)?;
    stage.schedule(cloud, scope, event).map_err(bad_request)
}

/// By an id in the default subscription, a text means the same in its test's own. That holds within bodies too.
fn in_scope(Controls { cloud, scope, .. }: Controls<'_>, text: &str) -> String {
    text.replace(cloud.profile.home_subscription_id().as_str(), scope.home(&cloud.profile).as_str())
}

/// What the scenario asks of the emulator's own settings, and they lack.
fn unmet_wish(cloud: &Cloud, scenario: &Scenario) -> Option<String> {
    let (file, running) = (&scenario.file, &cloud.profile);
    let last_part = |name: &str| name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    if let Some(profile) = &file.profile {
        let name = profile.value.0.stands_for.clone().unwrap_or_else(|| format!("of {}", scenario.name));
        if last_part(&name) != last_part(&running.name) {
            return Some(format!("the profile {name}, and not {}", running.name));
        }
    }
    let location = file.location.as_ref().filter(|name| crate::azure::Location::new(name) != *running.home_region());
    let timing = file.timing.filter(|timing| *timing != cloud.timing);
    let seed = file.seed.filter(|seed| *seed != cloud.seed.as_u64_pair().1);
    (location.map(|name| format!("the region {name}")))
        .or(timing.map(|timing| format!("{timing:?} timing").to_lowercase()))
        .or((!file.principals.is_empty() && !running.enforces_access()).then(|| "its principals".into()))
        .or((!running.rules.are_amended_by(&file.rules, &file.disabled_rules)).then(|| "its rules".into()))
        .or(seed.map(|seed| format!("the seed {seed}")))
}

pub fn verdict(Controls { cloud, stage, scope }: Controls<'_>) -> ArmResult<Verdict> {
    stage
        .verdict(cloud, scope)
        .ok_or_else(|| not_found("no scenario is playing; start one with --scenario or `armlet scenario apply`".into()))
}
