//! Plays the examples of the rules under `rules/`, each as a test. `docs/reference/rules.md` says how to aim them at real Azure.

mod endpoint;
#[path = "../../src/rules/example.rs"]
mod example;
mod file;
mod play;
mod wrong_types;

use std::{
    cell::RefCell,
    collections::HashMap,
    path::Path,
    sync::{Arc, LazyLock},
};

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

use self::{endpoint::Endpoint, file::TypeFile, play::Play, wrong_types::Example};

static TYPES: LazyLock<Vec<TypeFile>> = LazyLock::new(|| {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("rules");
    file::read_all(&std::env::var_os("ARMLET_RULES_FOLDER").map_or_else(own, Into::into)).unwrap()
});
static EXAMPLES: LazyLock<HashMap<&str, Vec<Example<'_>>>> =
    LazyLock::new(|| wrong_types::examples(&TYPES, &emulator(None).unwrap()).unwrap());

fn main() -> Result<std::process::ExitCode> {
    let foreign = Endpoint::from_environment()?.map(Arc::new);
    let mut trials = Vec::new();
    for (own, rule) in TYPES.iter().flat_map(|own| own.rules.iter().map(move |rule| (own, rule))) {
        // Another cloud cannot be made to follow a profile.
        let is_ignored = foreign.is_some() && rule.profile.is_some();
        let foreign = foreign.clone();
        let trial = trial(rule.title(), move || {
            let endpoint = foreign.map_or_else(|| emulator(rule.profile.as_ref()), Ok)?;
            let unique = format!("u{}", &uuid::Uuid::new_v4().simple().to_string()[..9]);
            endpoint.reset();
            Play { endpoint: &endpoint, types: &TYPES, own, unique, sends_text: false }.run(rule)
        });
        trials.push(trial.with_kind(&rule.evidence).with_ignored_flag(is_ignored));
    }
    // Thousands of writes are not for a real subscription.
    for own in TYPES.iter().filter(|own| foreign.is_none() && !own.body.is_null()) {
        trials.push(trial(format!("{}: A wrong JSON type is refused or kept", own.name), || try_wrong_types(own)));
    }
    // The template language has types of its own, and is strict about them.
    let is_lenient = |own: &&TypeFile| !own.rules.is_empty() && own.type_name != "Microsoft.Resources/deployments";
    for own in TYPES.iter().filter(|_| foreign.is_none()).filter(is_lenient) {
        trials.push(trial(format!("{}: Its rules hold for booleans and numbers sent as text", own.name), || {
            try_text(own)
        }));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(name: String, run: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, move || run().map_err(|error| format!("{error:#}").into()))
}

fn try_text(own: &TypeFile) -> Result<()> {
    let mut faults = Vec::new();
    for rule in &own.rules {
        let endpoint = emulator(rule.profile.as_ref())?;
        endpoint.reset();
        let play = Play { endpoint: &endpoint, types: &TYPES, own, unique: "uastext000".into(), sends_text: true };
        faults.extend(play.run(rule).err().map(|error| format!("{}: {error:#}", rule.title())));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn try_wrong_types(own: &TypeFile) -> Result<()> {
    let examples = EXAMPLES.get(&*own.type_name).filter(|examples| !examples.is_empty());
    let mut faults = Vec::new();
    for (place, example) in examples.context("no case writes this type; add an `example`")?.iter().enumerate() {
        faults.extend(example.try_out(&TYPES, &*emulator(example.profile)?, place == 0)?);
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// This thread's emulator for a profile, which it may therefore reset.
fn emulator(profile: Option<&Value>) -> Result<Arc<Endpoint>> {
    thread_local!(static STARTED: RefCell<HashMap<Option<String>, Arc<Endpoint>>> = RefCell::default());
    if profile.is_some_and(Value::is_object) {
        return Endpoint::emulating(profile).map(Arc::new);
    }
    STARTED.with_borrow_mut(|started| {
        let key = profile.map(Value::to_string);
        if !started.contains_key(&key) {
            started.insert(key.clone(), Arc::new(Endpoint::emulating(profile)?));
        }
        Ok(started[&key].clone())
    })
}
