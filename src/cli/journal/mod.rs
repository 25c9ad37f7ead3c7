mod compare;
mod import;

use std::{
    io::{BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use serde_json::{Value, json};

use super::{Client, Folder, Format, client::url_part, subscription_of_variable, table};
use crate::{
    cloud::journal::{Entry, Reader, Total, summarise},
    control::journal::{Found, Query},
    progress,
    text::{counted, join},
};

#[derive(clap::Subcommand)]
enum Command {
    /// Print the journal of a HAR file, a debug log of az or Terraform, or an activity log, without its secrets
    Import(import::Args),
    /// Replay a journal of calls to Azure, and report where armlet answers otherwise
    Compare(compare::Args),
}

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Read this file of `--journal`, and not the running emulator
    file: Option<PathBuf>,
    /// Keep showing new calls
    #[arg(long, short, conflicts_with_all = ["summary", "file"])]
    follow: bool,
    /// Sum the calls by operation
    #[arg(long)]
    summary: bool,
    /// JSON has one entry a line, with its bodies
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    query: Query,
    #[command(flatten)]
    folder: Folder,
}

impl Args {
    pub fn is_comparison(&self) -> bool {
        matches!(self.command, Some(Command::Compare(_)))
    }
}

pub fn run(args: &Args) -> Result<()> {
    match (&args.command, &args.file) {
        (Some(Command::Import(args)), _) => return import::run(args),
        (Some(Command::Compare(args)), _) => return compare::run(args),
        (None, Some(path)) => return show_file(args, path),
        (None, None) => {}
    }
    let client = Client::find(&args.folder.dir)?;
    let mut query = args.query.clone();
    if query.subscription.is_none() {
        query.subscription = subscription_of_variable()?.and_then(|id| id.to_string().parse().ok());
    }
    let mut found = ask(&client, &query)?;
    if found.forgotten > 0 {
        eprintln!(
            "armlet: {} no longer in memory; `armlet serve --journal FILE` keeps all",
            counted(found.forgotten, "older call")
        );
    }
    // Until the reader, such as `grep -m1`, has had enough.
    while show(args, found.entries)? && args.follow {
        std::thread::sleep(Duration::from_millis(200));
        found = ask(&client, &Query { after: Some(found.newest), last: None, ..query.clone() })?;
    }
    Ok(())
}

fn show_file(args: &Args, path: &Path) -> Result<()> {
    if !args.summary {
        progress::hide_if_output_is_shown();
    }
    let mut outcome = Ok(());
    let entries = Reader::open(path)?.map_while(|entry| entry.map_err(|error| outcome = Err(error)).ok());
    show(args, args.query.select(entries.map(Arc::new)))?;
    outcome
}

fn ask(client: &Client, query: &Query) -> Result<Found> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), url_part);
    let query = json!(query);
    let pairs = query.as_object().into_iter().flatten().map(|(key, value)| format!("{key}={}", text(value)));
    client.get(&format!("/_armlet/journal?{}", join(pairs, "&")))
}

/// Says whether anyone still reads.
fn show(args: &Args, entries: impl IntoIterator<Item = Arc<Entry>>) -> Result<bool> {
    let (mut entries, mut out) = (entries.into_iter(), BufWriter::new(std::io::stdout().lock()));
    let written = match (args.summary, args.format) {
        (false, Format::Text) => entries.try_for_each(|entry| writeln!(out, "{:>4} {entry}", entry.number)),
        (false, Format::Json) => entries.try_for_each(|entry| writeln!(out, "{}", json!(entry))),
        (true, Format::Json) => writeln!(out, "{:#}", json!(summarise(entries))),
        (true, Format::Text) => out.write_all(summary_table(&summarise(entries))?.as_bytes()),
    };
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        other => Ok(other.map(|()| true)?),
    }
}

fn summary_table(totals: &[Total]) -> Result<String> {
    let row = |total: &Total| {
        let failures = join(total.failures.iter().map(|(failure, count)| format!("{count} x {failure}")), ", ");
        [total.calls.to_string(), total.paths.to_string(), total.operation.clone(), failures]
    };
    table([["CALLS", "PATHS", "OPERATION", "FAILURES"].map(String::from)].into_iter().chain(totals.iter().map(row)))
}
