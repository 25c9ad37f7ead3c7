use std::{fmt::Write, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{
    analysis::comparison::{Comparison, Difference, Replay},
    azure::json::Json,
    cli::{Exit, Format, print},
    cloud::tokens::Tokens,
    scenario::rehearsal::Rehearsal,
    server::Settings,
    state::StateFile,
    text::{counted, join, printable},
};

#[derive(clap::Args)]
pub struct Args {
    /// A journal from `journal import`, or the log itself; - is standard input
    #[arg(value_name = "FILE|-")]
    file: PathBuf,
    /// The cloud to compare with [default: azure-public]
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// The name of a Stack stamp's one region
    #[arg(long, value_name = "NAME")]
    location: Option<String>,
    /// Begin with the resources in this state file, which is not changed
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Result<()> {
    let saved = args.state.as_ref().map(|path| StateFile::open(path)?.read()).transpose()?;
    ensure!(!matches!(saved, Some(None)), "--state names a file that does not exist");
    let settings =
        Settings { profile: args.profile.clone(), location: args.location.clone(), ..Settings::for_a_test() };
    let (cloud, stage) = settings.resume(Tokens::in_process(), saved.flatten())?;
    let (profile, mut replay) = (cloud.profile.label(), Replay::new(Rehearsal::new(cloud, stage)));
    super::import::read(&args.file, &mut |entry| {
        replay.observe(&entry);
        Ok(())
    })?;
    let comparison = replay.finish();
    let mut document = json!({ "armlet": env!("CARGO_PKG_VERSION"), "profile": profile });
    document.members().append(json!(comparison).members());
    print(&if args.format == Format::Json { format!("{document:#}\n") } else { text(&comparison, &profile)? })?;
    ensure!(comparison.compared > 0, "no call could be compared");
    if comparison.differences.is_empty() { Ok(()) } else { Err(Exit(1).into()) }
}

fn text(comparison: &Comparison, profile: &str) -> Result<String> {
    let Comparison { compared, same, differences, skipped } = comparison;
    let mut text = format!(
        "armlet {}, as {profile}, gave {same} of Azure's {}.\n",
        env!("CARGO_PKG_VERSION"),
        counted(*compared, "answer")
    );
    for Difference { kind, calls, first, why, lacking } in differences {
        let heading = format!("{} at {}", kind.operation, kind.api_version);
        writeln!(text, "\n{} ({}, from entry {first})", printable(&heading), counted(*calls, "call"))?;
        let outcomes =
            [("Azure", &kind.azure), ("armlet", &kind.armlet)].into_iter().filter(|_| kind.azure != kind.armlet);
        let members = join(lacking, ", ");
        for (label, value) in outcomes
            .chain(why.iter().map(|why| ("Why", why)))
            .chain((!lacking.is_empty()).then_some(("Lacks", &members)))
        {
            writeln!(text, "  {label:<7} {}", printable(value))?;
        }
    }
    if !skipped.is_empty() {
        text += "\nNot compared:\n";
    }
    text.extend(skipped.iter().map(|(reason, calls)| format!("  {}: {reason}\n", counted(*calls, "call"))));
    Ok(text)
}
