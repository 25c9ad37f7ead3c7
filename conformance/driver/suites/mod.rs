//! One module for each suite.

mod aks;
mod ansible;
mod attestation;
mod az;
mod check;
mod compose;
mod controllers;
mod docs;
mod examples;
mod go;
mod import;
mod incidents;
mod kubernetes;
mod own_state;
mod page;
mod prometheus;
mod sdk;
mod sweep;
mod terraform;
mod terraform_data;
mod tls;
mod tutorials;
mod wheel;

use crate::harness::case::Case;

/// The slowest suite first, so that the others run beside it.
pub fn cases() -> Vec<Case> {
    [
        ("compose", compose::cases()),
        ("wheel", wheel::cases()),
        ("go", go::cases()),
        ("tutorials", tutorials::cases()),
        ("controllers", controllers::cases()),
        ("incidents", incidents::cases()),
        ("kubernetes", kubernetes::cases()),
        ("terraform", terraform::cases()),
        ("terraform", terraform_data::cases()),
        ("import", import::cases()),
        ("own-state", own_state::cases()),
        ("az", az::cases()),
        ("ansible", ansible::cases()),
        ("sweep", sweep::cases()),
        ("check", check::cases()),
        ("aks", aks::cases()),
        ("page", page::cases()),
        ("examples", examples::cases()),
        ("sdk", sdk::cases()),
        ("prometheus", prometheus::cases()),
        ("docs", docs::cases()),
        ("attestation", attestation::cases()),
        ("tls", tls::cases()),
    ]
    .into_iter()
    .flat_map(|(suite, cases)| cases.into_iter().map(move |case| case.in_suite(suite)))
    .collect()
}
