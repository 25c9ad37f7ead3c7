//! The fuzz targets. Under `--cfg fuzzing` this folder is a module of `server`, so that it reaches private items.

mod data;
mod estate;
mod filter;
mod log;
mod pasted;
mod paths;
mod policy;
mod proxy;
mod query;
mod rule;
mod selector;
mod template;

use super::Settings;
use crate::{
    cloud::{Cloud, tokens::Tokens},
    scenario::Stage,
};

/// The function that takes one input, and panics if a property does not hold.
pub fn target(name: &str) -> fn(&[u8]) {
    crate::providers::register();
    match name {
        "data" => |input| data::check(&String::from_utf8_lossy(input)),
        "filter" => |input| filter::check(&String::from_utf8_lossy(input)),
        "estate" => estate::check,
        "log" => log::check,
        "pasted" => |input| pasted::read(&String::from_utf8_lossy(input)),
        "paths" => |input| paths::check(&String::from_utf8_lossy(input)),
        "policy" => |input| policy::check(&String::from_utf8_lossy(input)),
        "proxy" => proxy::check,
        "query" => |input| query::check(&String::from_utf8_lossy(input)),
        "reproduce" => |input| pasted::play(&String::from_utf8_lossy(input)),
        "rule" => |input| rule::check(&String::from_utf8_lossy(input)),
        "selector" => |input| selector::check(&String::from_utf8_lossy(input)),
        "template" => |input| template::check(&String::from_utf8_lossy(input)),
        _ => panic!("there is no fuzz target `{name}`"),
    }
}

/// A cloud that holds what `fixture.yaml` gives.
fn furnished() -> (Cloud, Stage) {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/fixture.yaml");
    let settings = Settings { scenario: Some(fixture.into()), ..Settings::for_a_test() };
    settings.open(Tokens::in_process()).unwrap()
}
