//! The command line: one file for each command.

mod check;
mod client;
mod clock;
mod completions;
mod env;
mod exec;
mod explain;
mod fault;
mod import;
mod journal;
mod kube;
mod log;
mod profile;
mod reproduce;
mod scenario;
mod serve;
mod signals;
mod snapshot;
mod surroundings;
mod sweep;
mod terraform;

use std::{
    io::{ErrorKind, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use uuid::Uuid;

use self::client::Client;
use crate::control::parse_subscription;

/// An Azure Resource Manager and IMDS emulator that refuses what Azure refuses
#[derive(Parser)]
#[command(name = "armlet", version)]
enum Command {
    /// Run the emulator until it is stopped
    Serve(serve::Args),
    /// Run a command against a fresh emulator, with the proxy, the CA and credentials set
    Exec(exec::Args),
    /// Find what other clouds would refuse in a run's journal, how near it comes to 429s, and its suspect habits
    Check(check::Args),
    /// Run a command once for each of its operations and each kind of fault, to find where it goes wrong
    Sweep(Box<sweep::Args>),
    /// Print a scenario under which your client meets a pasted error, or a log's failures, again
    Reproduce(reproduce::Args),
    /// Put resources that az has exported into a state file, to rehearse on a copy of your subscription
    Import(import::Args),
    /// Print the variables that point a client at the running emulator
    Env(env::Args),
    /// Point Kubernetes at the running emulator
    #[command(subcommand)]
    Kube(kube::Command),
    /// List, show, compare and import profiles
    #[command(subcommand)]
    Profile(profile::Command),
    /// List, check, start and judge scenarios
    #[command(subcommand)]
    Scenario(scenario::Command),
    /// Add, list and remove faults while traffic flows
    Fault(fault::Args),
    /// Show the calls that clients made and why each was answered as it was, or import those of a log
    Journal(Box<journal::Args>),
    /// Print the rules that give an error code, with their sources and examples
    Explain(explain::Args),
    /// Show the emulator's clock, or move it
    Clock(clock::Args),
    /// Remember the running emulator's cloud, and return to it
    Snapshot(snapshot::Args),
    /// Empty the running emulator's cloud, and begin its scenario again
    Reset(Target),
    /// Exit with 0 if the emulator answers
    Health(Folder),
    /// Print a script that completes armlet's commands and flags in a shell
    Completions(completions::Args),
    #[command(hide = true)]
    RunTerraform(terraform::Args),
    #[cfg(unix)]
    #[command(hide = true)]
    Supervise(exec::supervisor::Args),
}

#[derive(clap::Args)]
struct Folder {
    /// The emulator's folder: its keys, and the file by which commands find it
    #[arg(long, env = "ARMLET_DIR", default_value = ".armlet", global = true)]
    dir: PathBuf,
}

/// A running emulator, or one subscription of it.
#[derive(clap::Args)]
struct Target {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    only: Only,
}

impl Target {
    fn client(&self) -> Result<Client> {
        Client::held_to(&self.folder.dir, self.only.subscription)
    }
}

#[derive(Clone, Copy, clap::Args)]
struct Only {
    /// Act on this subscription alone, as one of several tests that share the emulator
    #[arg(long, env = SUBSCRIPTION_VARIABLE, value_name = "ID", value_parser = parse_subscription, global = true)]
    subscription: Option<Uuid>,
}

const SUBSCRIPTION_VARIABLE: &str = "ARMLET_SUBSCRIPTION";

/// For the commands whose `--subscription` is a selector's key, which may be any glob.
fn subscription_of_variable() -> Result<Option<Uuid>> {
    let text = std::env::var(SUBSCRIPTION_VARIABLE).ok();
    let parsed = text.as_deref().map(parse_subscription).transpose();
    parsed.map_err(|problem| anyhow::anyhow!("{SUBSCRIPTION_VARIABLE}: {problem}"))
}

/// Runs the `armlet` command. It is public only for the binary, and not part of the library's API.
pub fn main() -> ExitCode {
    let command = Command::parse();
    crate::providers::register();
    // These keep 1 for a finding.
    let code_of_error = match &command {
        Command::Check(_) | Command::Sweep(_) => 2,
        Command::Journal(args) if args.is_comparison() => 2,
        _ => 1,
    };
    let outcome = match command {
        Command::Serve(args) => serve::run(&args),
        Command::Exec(args) => exec::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Sweep(args) => sweep::run(&args),
        Command::Reproduce(args) => reproduce::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Env(args) => env::run(&args),
        Command::Kube(command) => kube::run(&command),
        Command::Profile(command) => profile::run(&command),
        Command::Scenario(command) => scenario::run(&command),
        Command::Fault(args) => fault::run(&args),
        Command::Journal(args) => journal::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Clock(args) => clock::run(&args),
        Command::Snapshot(args) => snapshot::run(&args),
        Command::Reset(target) => reset(&target),
        Command::Health(folder) => health(&folder),
        Command::Completions(args) => completions::run(&args),
        Command::RunTerraform(args) => terraform::run(&args),
        #[cfg(unix)]
        Command::Supervise(args) => exec::supervisor::run(&args),
    };
    match outcome.map_err(anyhow::Error::downcast) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(Exit(code))) => code.into(),
        Err(Err(error)) => {
            eprintln!("armlet: {}", crate::text::printable(&format!("{error:#}")));
            ExitCode::from(code_of_error)
        }
    }
}

/// Ends the command with this exit code, when all has been said.
#[derive(Debug, thiserror::Error)]
#[error("exit code {0}")]
struct Exit(u8);

fn reset(target: &Target) -> Result<()> {
    target.client()?.send::<serde_json::Value>("POST", "/_armlet/reset", "").map(drop)
}

fn health(folder: &Folder) -> Result<()> {
    let client = Client::find(&folder.dir)?;
    client.get::<serde_json::Value>("/_armlet/health")?;
    print(&format!("armlet answers at {}\n", client.ready.http_url))
}

/// A reader that stops early, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Rows in aligned columns.
fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Result<String> {
    let mut writer = tabwriter::TabWriter::new(Vec::new());
    for row in rows {
        writeln!(writer, "{}", row.map(|cell| crate::text::printable(&cell)).join("\t").trim_end())?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ReportFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Json,
    Junit,
}

/// One word for a POSIX shell, whatever the text holds.
fn shell_word(text: &str) -> String {
    match !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:,".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
