//! From the start of the process to an answer.

use std::{
    env,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::{
    in_turn, row,
    server::{LEAST_HEAD, PUBLIC_IP, SUBSCRIPTION, Server, VERSION, armlet, public_ips},
};

const ROUNDS: usize = 21;
/// Makes this program a test that uses the library.
pub const LIBRARY: &str = "USE_THE_LIBRARY";

pub fn use_the_library() -> Result<()> {
    let azure = armlet::Emulator::start()?;
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let groups = agent.get(format!("{}{SUBSCRIPTION}/resourcegroups?{VERSION}", azure.http_url()));
    Ok(groups.header("authorization", format!("Bearer {}", azure.token())).call().map(drop)?)
}

fn milliseconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    ensure!(command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success(), "{command:?} failed");
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

fn to_arm(folder: &TempDir) -> Result<f64> {
    let mut armlet = Server::armlet(folder.path())?;
    armlet.sign_in()?;
    armlet.get(&format!("{SUBSCRIPTION}/resourcegroups?{VERSION}"))?;
    Ok(armlet.milliseconds_since_start())
}

/// What one emulator for each test costs.
pub fn against_version() -> Result<()> {
    let [version, exec, library, served, first] = in_turn(ROUNDS, || {
        let empty_cache = TempDir::new()?;
        Ok([
            milliseconds(armlet().arg("--version"))?,
            milliseconds(armlet().args(["exec", "--", "true"]))?,
            milliseconds(Command::new(env::current_exe()?).env(LIBRARY, "1"))?,
            to_arm(&TempDir::new()?)?,
            milliseconds(armlet().args(["exec", "--", "true"]).env("XDG_CACHE_HOME", empty_cache.path()))?,
        ])
    })?;
    let times = |own: f64| format!("{:.1} times: {own:.1} ms against {version:.1}", own / version);
    for (measure, own) in [
        ("`armlet exec -- true`", exec),
        ("A process that calls `Emulator::start`, gets an ARM answer and ends", library),
        ("Start to first authenticated ARM answer, with a new `--dir`", served),
    ] {
        row(measure, "10 times `armlet --version`", times(own), own <= 10.0 * version);
    }
    println!("| A user's first `exec` of a day, which makes the RSA key | | {} | |", times(first));
    Ok(())
}

pub fn against_bare() -> Result<()> {
    // Network has the largest schemas, and a public IP has conditions.
    let first_put = |folder: &TempDir| -> Result<f64> {
        let mut armlet = Server::armlet(folder.path())?;
        armlet.sign_in()?;
        let addresses = public_ips(0);
        let group = addresses.split("/providers").next().unwrap_or_default();
        armlet.put(group, &serde_json::json!({ "location": "eastus" }))?;
        let (body, start) = (serde_json::from_str(PUBLIC_IP)?, Instant::now());
        armlet.put(&format!("{addresses}/first"), &body)?;
        Ok(start.elapsed().as_secs_f64() * 1000.0)
    };
    let [bare, used, put, first, idle, own] = in_turn(ROUNDS, || {
        let folder = TempDir::new()?;
        let bare = Server::bare(folder.path(), LEAST_HEAD, "{}")?.milliseconds_since_start();
        let (_, used) = (to_arm(&folder)?, to_arm(&folder)?);
        let put = first_put(&folder)?;
        let armlet = Server::armlet(folder.path())?;
        Ok([
            bare,
            used,
            put,
            armlet.milliseconds_since_start(),
            armlet.resident_mebibytes()?,
            armlet.mebibytes("RssAnon:")?,
        ])
    })?;
    let times = |own: f64| format!("{:.1} times: {own:.1} ms against {bare:.1}", own / bare);
    row("Start to first answer", "3 times bare axum's", times(first), first <= 3.0 * bare);
    row("Idle memory", "15 MiB", format!("{idle:.1} MiB, of which {own:.1} is not the program's code"), idle <= 15.0);
    row(
        "Start to first authenticated ARM answer, with a used `--dir`",
        "5 times bare axum's start",
        times(used),
        used <= 5.0 * bare,
    );
    row(
        "A type's first PUT, which unpacks its schemas and rules",
        "5 times bare axum's start",
        times(put),
        put <= 5.0 * bare,
    );
    Ok(())
}
