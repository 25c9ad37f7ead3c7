//! Random writes and faults, after which the cloud must still make sense. `docs/internals/testing.md` lists the invariants.

mod survey;
mod writes;

use std::{collections::BTreeMap, thread};

use armlet::{Emulator, Timing};
use serde_json::{Value, json};

use self::{
    survey::Survey,
    writes::{Author, KINDS, Write, versioned},
};
use crate::support::*;

const ROUNDS: usize = 16;
const THREADS: usize = 4;
const WRITES_EACH: usize = 6;
/// Each strikes one write in thirty.
const FAULTS: [&str; 5] = [
    "{ error: { code: AskedFor, status: 503, message: Refused } }",
    "{ lose_answer: { error: { code: AnswerLost, status: 504, message: Done } } }",
    "{ fail_operation: InternalServerError }",
    "{ hold: { for: 3m } }",
    "throttle",
];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("INVARIANT_SEEDS").map_or(1, |count| count.parse().expect("INVARIANT_SEEDS is a number"))
}

fn start(timing: Timing, seed: u64, faults: &[&str]) -> Azure {
    let azure = Azure::with_group(Emulator::builder().timing(timing).seed(seed).manual_clock());
    azure.add_group("h");
    azure.add_subnet();
    for then in faults {
        let name = then.trim_start_matches("{ ").split(':').next().unwrap();
        let fault = format!("{{ name: {name}, when: {{ method: '!GET', probability: 0.033 }}, then: {then} }}");
        azure.emulator.add_fault(&fault).unwrap();
    }
    azure
}

fn send(azure: &Client, Write { method, path, body }: &Write) -> Answer {
    let answer = azure.send(method, &versioned(path), &[], body);
    let was_asked_for = matches!(answer.body["error"]["code"].as_str(), Some("AskedFor" | "AnswerLost"));
    assert!(answer.status < 500 || was_asked_for, "{method} {path} {body}\n{}", answer.text);
    answer
}

/// A survey in which every invariant holds.
#[track_caller]
fn sound_survey(azure: &Azure, seed: u64) -> Survey {
    let survey = Survey::of(azure);
    let violations = survey.violations();
    if !violations.is_empty() {
        for entry in azure.emulator.journal("method: '!GET'").unwrap() {
            println!("{} {} {} {}", entry["status"], entry["method"], entry["path"], entry["request"]);
        }
        panic!("with seed {seed}:\n{}", violations.join("\n"));
    }
    survey
}

/// How many writes of each kind were accepted, and how many were sent.
#[derive(Debug, Default)]
struct Tally(BTreeMap<&'static str, (usize, usize)>);

impl Tally {
    /// A 204 says that there was nothing to delete.
    fn count(&mut self, kind: &'static str, status: u16) {
        let (accepted, sent) = self.0.entry(kind).or_default();
        *accepted += usize::from(status < 300 && status != 204);
        *sent += 1;
    }

    /// Or else the invariants would hold of a cloud that refuses everything.
    fn assert_lively(&self) {
        let (accepted, sent) = self.0.values().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        println!("{accepted} of {sent} writes were accepted: {self:?}");
        assert!((30..90).contains(&(accepted * 100 / sent)));
        // Threads race, so a rare kind may have no luck in a short run.
        assert!(self.0.values().filter(|(accepted, _)| *accepted > 0).count() >= KINDS.len() - 3);
    }
}

fn race(timing: Timing) {
    let mut tally = Tally::default();
    for seed in seeds() {
        let (azure, mut runner) = (start(timing, seed, &FAULTS), seeded_runner(seed));
        for _ in 0..ROUNDS {
            let mut author = Author { survey: &sound_survey(&azure, seed), runner: &mut runner };
            let batches = [(); THREADS].map(|()| [(); WRITES_EACH].map(|()| (author.write(), author.draw(0..30_u64))));
            let play = |((kind, write), pause): ((&'static str, Write), u64)| {
                azure.wait(pause);
                (kind, send(&azure, &write).status)
            };
            thread::scope(|scope| {
                let threads = batches.map(|batch| scope.spawn(|| batch.map(play)));
                let outcomes = threads.into_iter().flat_map(|thread| thread.join().unwrap());
                outcomes.for_each(|(kind, status)| tally.count(kind, status));
            });
        }
        sound_survey(&azure, seed);
        assert_can_be_emptied(&azure, seed);
    }
    tally.assert_lively();
}

/// Nothing that a client cannot see holds on to anything.
fn assert_can_be_emptied(azure: &Azure, seed: u64) {
    azure.emulator.faults().iter().for_each(|own| azure.emulator.remove_fault(own["name"].as_str().unwrap()).unwrap());
    let mut left = Vec::new();
    // Each pass frees what the next one needs, since references cross groups.
    for _ in 0..10 {
        azure.wait(86_400);
        let survey = sound_survey(azure, seed);
        left = Vec::from_iter(survey.things.keys().cloned());
        survey.ids("resourceGroups").for_each(|id| drop(azure.delete(id)));
    }
    assert_eq!(left, [""; 0], "with seed {seed}");
}

/// A twin gets only the writes that were carried out. So a refusal that left any trace, even one that no read
/// shows yet, makes the two differ sooner or later.
fn compare_with_a_twin(timing: Timing) {
    let mut tally = Tally::default();
    for seed in seeds() {
        let (azure, twin) = (start(timing, seed, &FAULTS), start(timing, seed, &FAULTS[2..4]));
        let mut runner = seeded_runner(!seed);
        for _ in 0..ROUNDS {
            let mut author = Author { survey: &sound_survey(&azure, seed), runner: &mut runner };
            for _ in 0..THREADS * WRITES_EACH {
                let ((kind, write), pause) = (author.write(), author.draw(0..30_u64));
                let answer = send(&azure, &write);
                tally.count(kind, answer.status);
                if answer.status < 400 || answer.body["error"]["code"] == "AnswerLost" {
                    let echo = send(&twin, &write);
                    assert!(echo.status < 400, "with seed {seed}, only the twin refused: {}", echo.text);
                }
                [&azure, &twin].iter().for_each(|cloud| cloud.wait(pause));
            }
        }
        let [own, twins] = [&azure, &twin].map(|cloud| timeless(json!(sound_survey(cloud, seed).things)));
        assert_eq!(json_patch::diff(&own, &twins).to_string(), "[]", "with seed {seed}");
    }
    tally.assert_lively();
}

/// Each emulator's clock starts from the wall.
fn timeless(value: Value) -> Value {
    match value {
        Value::String(text) if text.parse::<jiff::Timestamp>().is_ok() => Value::Null,
        Value::Array(items) => items.into_iter().map(timeless).collect(),
        Value::Object(members) => members.into_iter().map(|(key, inner)| (key, timeless(inner))).collect(),
        other => other,
    }
}

#[test]
fn racing_writes_keep_the_invariants_in_instant_timing() {
    race(Timing::Instant);
}

#[test]
fn racing_writes_keep_the_invariants_in_realistic_timing() {
    race(Timing::Realistic);
}

#[test]
fn a_refused_write_changes_nothing_in_instant_timing() {
    compare_with_a_twin(Timing::Instant);
}

#[test]
fn a_refused_write_changes_nothing_in_realistic_timing() {
    compare_with_a_twin(Timing::Realistic);
}
