//! Runs one command against an emulator of its own.

mod isolate;
pub mod session;
mod summary;
#[cfg(unix)]
pub mod supervisor;

use std::{ffi::OsString, path::PathBuf};

use anyhow::{Context, Result};

use self::session::Session;
use super::{Exit, signals, terraform};
use crate::{output::JUNIT, server::Settings};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    wrapped: Wrapped,
    /// Also write the scenario's verdict as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print no summary, but only what makes the run fail
    #[arg(long, short)]
    quiet: bool,
    /// Exit with 1 if a write got a warning, such as for a member that its schema lacks
    #[arg(long)]
    strict: bool,
}

/// A command, and the emulator that it gets.
#[derive(Clone, clap::Args)]
pub struct Wrapped {
    #[command(flatten)]
    pub settings: Settings,
    /// Let the command reach this host, which is not Azure's, without armlet; repeatable
    #[arg(long, value_name = "HOST", value_delimiter = ',', conflicts_with = "isolate")]
    direct: Vec<String>,
    /// Linux only: give the command a network of its own, with IMDS at its real address and no way out
    #[arg(long)]
    isolate: bool,
    #[command(flatten)]
    terraform: terraform::Choice,
    #[arg(value_name = "COMMAND", required = true, last = true)]
    pub command: Vec<OsString>,
}

impl Wrapped {
    /// Before any thread is started.
    pub fn isolate_if_asked(&self) -> Result<()> {
        if self.isolate { isolate::enter() } else { Ok(()) }
    }
}

pub fn run(args: &Args) -> Result<()> {
    args.wrapped.isolate_if_asked()?;
    // Before the journal is emptied, and again once that and the state file exist.
    let check_junit = || args.junit.iter().try_for_each(|path| JUNIT.check(path));
    check_junit()?;
    let mut session = Session::start(&args.wrapped)?;
    check_junit()?;
    let mut command = session.command();
    let code = signals::run_passing_them_on(session.running.runtime(), &mut command)
        .unwrap_or_else(|error| signals::cannot_run(&command, &error));
    let controls = session.running.server.controls();
    let writes = controls.cloud.journal.writes();
    let fails_strictly = args.strict && !writes.warnings.is_empty();
    if !args.quiet {
        eprint!("{}", summary::of(controls.cloud));
    }
    if !args.quiet || fails_strictly {
        eprint!("{}", summary::of_writes(&writes));
    }
    let verdict = controls.stage.verdict(controls.cloud, controls.scope);
    if let Some(verdict) = verdict.as_ref().filter(|verdict| !verdict.passed || !args.quiet) {
        eprint!("{verdict}");
        if verdict.passed && code != 0 {
            eprintln!("armlet: but the command itself failed, with exit code {code}");
        }
    }
    if let Some(path) = &args.junit {
        let verdict = verdict.as_ref().context("--junit needs a --scenario")?;
        JUNIT.write(path, verdict.junit())?;
    }
    session.running.finish()?;
    match (code, verdict) {
        (0, Some(verdict)) if !verdict.passed => Err(Exit(1).into()),
        (0, _) if fails_strictly => Err(Exit(1).into()),
        (0, _) => Ok(()),
        _ => Err(Exit(code).into()),
    }
}
