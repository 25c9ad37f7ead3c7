//! Measures a release build beside a bare axum server. `docs/performance.md` has the method.

mod bare;
mod cluster;
mod deployments;
mod growth;
mod journal;
mod rates;
mod scale;
mod server;
mod starts;
mod tls;
mod wrk;

use std::{env, process::Command};

use anyhow::Result;

type Part = fn() -> Result<()>;

const PARTS: [(&str, Part); 13] = [
    ("rates", rates::against_bare),
    ("tls", tls::against_bare),
    ("commands", starts::against_version),
    ("starts", starts::against_bare),
    ("store", scale::large_store),
    ("scale-set", scale::scale_set),
    ("cluster", cluster::tenfold),
    ("growth", growth::tenfold),
    ("deployments", deployments::tenfold),
    ("journal", journal::tenfold),
    ("million", scale::million_requests),
    ("churn", tls::beside_handshakes),
    ("image", image),
];

/// Its arguments name the parts to run. With none, it runs them all.
fn main() -> Result<()> {
    if let Some(answer) = env::var_os(bare::ANSWER) {
        return bare::serve(answer.as_ref());
    }
    if env::var_os(starts::LIBRARY).is_some() {
        return starts::use_the_library();
    }
    let wanted = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    println!("| Measure | Target | Measured | Holds |\n| --- | --- | --- | --- |");
    PARTS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
        .try_for_each(|(_, run)| run())
}

fn row(measure: &str, target: &str, measured: String, holds: bool) {
    println!("| {measure} | {target} | {measured} | {} |", if holds { "yes" } else { "**no**" });
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted = Vec::from_iter(samples);
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// The median of each of several measures, taken in turn so that a busy moment costs them alike.
fn in_turn<const N: usize>(rounds: usize, mut measure: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let samples: Vec<[f64; N]> = (0..rounds).map(|_| measure()).collect::<Result<_>>()?;
    Ok(std::array::from_fn(|place| median(samples.iter().map(|sample| sample[place]))))
}

fn image() -> Result<()> {
    let inspected = Command::new("docker").args(["image", "inspect", "--format", "{{.Size}}", "armlet"]).output();
    let bytes = inspected.ok().and_then(|output| String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().ok());
    let measured =
        bytes.map_or("not measured: Docker has no image `armlet`".into(), |bytes| format!("{:.1} MB", bytes / 1e6));
    row("Image", "30 MB", measured, bytes.is_some_and(|bytes| bytes <= 30e6));
    Ok(())
}
