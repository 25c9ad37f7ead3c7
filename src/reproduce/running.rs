//! Scenarios of what a running emulator has seen, which its page offers.

use anyhow::Result;
use std::collections::HashSet;

use serde_json::{Value, json};

use super::{Failure, by_fault, draft::Draft, solve};
use crate::{
    azure::json::Json,
    cloud::{Cloud, Scope, faults::Fault, journal::Entry},
    profile::DEFAULT,
};

/// The faults that are in force, from their beginning.
pub fn of_faults(cloud: &Cloud) -> String {
    with_faults(cloud, "The faults that were in force", |_| true).text()
}

/// The faults that struck a call, or else the cause of its failure. One that succeeded becomes an expectation.
pub fn of_call(cloud: &Cloud, entry: &Entry) -> Result<String> {
    let is_start = |own: &&std::sync::Arc<Entry>| own.operation == entry.operation && own.intent.action != "poll";
    let earlier = if entry.intent.action == "poll" && entry.is_failure() && entry.operation.is_some() {
        cloud.journal.after(0)
    } else {
        Vec::new()
    };
    let call = earlier.iter().find(is_start).map_or(entry, |own| own);
    let description = format!("{}, as call {} went", call.intent.operation(), entry.number);
    let has_struck = |fault: &Fault| {
        fault.scope.has_call(&call.intent) && call.faults.iter().chain(&entry.faults).any(|own| own == fault.name())
    };
    let mut draft = with_faults(cloud, &description, has_struck);
    if draft.file["faults"].is_null() {
        if entry.is_failure() {
            return Ok(solve(&Failure::of_entry(call, entry))?.text());
        }
        let mut calls = by_fault::selector(&call.intent);
        calls.set("status", entry.status);
        draft.push("expect", json!({ "calls": calls, "at_least": 1 }));
    }
    Ok(draft.text())
}

fn with_faults(cloud: &Cloud, description: &str, is_wanted: impl Fn(&Fault) -> bool) -> Draft {
    // A profile that a scenario holds has no name by which another could use it.
    let name = Some(&*cloud.profile.name).filter(|name| !name.starts_with("of "));
    let mut draft = Draft::new(description, json!({ "profile": { "extends": name.unwrap_or(DEFAULT) } }))
        .guessing(name.is_none().then_some("the profile; copy it from the scenario that was playing"));
    draft.file.fill("location", cloud.profile.is_stack.then(|| json!(cloud.profile.home_region())));
    let mut faults = cloud.faults.within(&Scope::Cloud);
    // Several subscriptions may each have a fault of one name, which a scenario cannot.
    let mut names = HashSet::new();
    faults.retain(|own| is_wanted(own) && names.insert(own.name().to_lowercase()));
    let faults = Value::from_iter(faults.iter().map(|own| json!(own.spec)));
    if !faults.items().is_empty() {
        draft.file.set("faults", faults);
        draft.push("expect", json!("every_fault_fired"));
    }
    draft
}
