//! Plays the call sequences in the folder above, each as a test. `docs/internals/conformance.md` explains their format.

mod arm;
mod variables;

use std::{collections::BTreeMap, env, fs, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Trial};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Map, Value};

use self::{arm::Arm, variables::Variables};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    /// What was read to write it.
    #[serde(rename = "source")]
    _source: String,
    /// A place for YAML's anchors.
    #[serde(default, rename = "shared")]
    _shared: IgnoredAny,
    sequences: Vec<Sequence>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sequence {
    name: String,
    scenario: Option<Value>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    advance: Option<String>,
    call: Option<String>,
    /// Where the controller makes the call.
    from: Option<String>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    #[serde(default)]
    body: Value,
    awaited: Option<bool>,
    refused: Option<String>,
    #[serde(default)]
    holds: Vec<String>,
    #[serde(default)]
    keep: Map<String, Value>,
}

fn main() -> Result<ExitCode> {
    let own = || PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/conformance/sequences"));
    let mut paths = Vec::from_iter(
        fs::read_dir(env::var_os("ARMLET_SEQUENCES").map_or_else(own, PathBuf::from))?
            .flatten()
            .map(|entry| entry.path()),
    );
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.sort();
    let mut trials = Vec::new();
    for path in paths {
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let file: File = serde_saphyr::from_str(&fs::read_to_string(&path)?).with_context(|| name.clone())?;
        ensure!(file.version == 1, "{name}: the format is 1, not {}", file.version);
        trials.extend(file.sequences.into_iter().map(|sequence| {
            Trial::test(format!("{name}: {}", sequence.name), move || {
                play(&sequence).map_err(|error| format!("{error:#}").into())
            })
        }));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn play(sequence: &Sequence) -> Result<()> {
    let arm = Arm::start(sequence.scenario.as_ref())?;
    let mut variables = Variables::default();
    variables.set("subscription", arm.emulator.subscription_id().into());
    variables.set("tenant", arm.emulator.tenant_id().into());
    variables.set("location", "eastus".into());
    sequence.steps.iter().zip(1..).try_for_each(|(step, number)| {
        let [call, from] = [&step.call, &step.from].map(|text| text.as_deref().unwrap_or_default());
        take(&arm, &mut variables, step).with_context(|| format!("step {number}, {call} ({from})"))
    })
}

fn take(arm: &Arm, variables: &mut Variables, step: &Step) -> Result<()> {
    let call = match (&step.call, &step.advance) {
        (Some(call), None) => variables.fill(call)?,
        (None, Some(time)) => {
            arm.emulator.advance(Duration::try_from(time.parse::<jiff::SignedDuration>()?)?);
            return Ok(());
        }
        _ => bail!("a step has one of `call` and `advance`"),
    };
    let (method, target) = call.split_once(' ').context("a call is METHOD PATH")?;
    let headers = step.headers.iter().map(|(name, value)| Ok((name.as_str(), variables.fill(value)?)));
    let first = arm.send(method, target, &headers.collect::<Result<Vec<_>>>()?, &variables.fill_json(&step.body)?)?;
    let last = if step.awaited == Some(false) { first.clone() } else { arm.await_operation(&first)? };
    match &step.refused {
        None => ensure!(last.is_success(), "it was refused: {} {}", last.status, last.body),
        Some(code) => ensure!(
            !last.is_success() && has_code(&last.body, code),
            "expected {code}, found {} {}",
            last.status,
            last.body
        ),
    }
    variables.set("status", first.status.into());
    variables.set("headers", first.headers.into());
    variables.set("outcome", last.body);
    variables.set("body", first.body.clone());
    let shown = || String::from_iter(first.body.to_string().chars().take(4000));
    for condition in &step.holds {
        let holds = variables.evaluate(condition).with_context(|| format!("in {}", shown()))?;
        ensure!(holds == true, "`{condition}` does not hold for {} {}", first.status, shown());
    }
    for (name, expression) in &step.keep {
        let value = variables
            .evaluate(expression.as_str().context("`keep` takes CEL")?)
            .with_context(|| format!("in {}", shown()))?;
        variables.set(name, value);
    }
    Ok(())
}

/// In the error, or in any of its details.
fn has_code(error: &Value, code: &str) -> bool {
    let mut inner = error["details"].as_array().into_iter().flatten().chain(error.get("error"));
    error["code"] == code || inner.any(|inner| has_code(inner, code))
}
