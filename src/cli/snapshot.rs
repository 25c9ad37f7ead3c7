use anyhow::Result;

use super::{Format, Target, print, table};
use crate::{
    control::snapshots::{SnapshotReport, check_name},
    text::counted,
};

const PATH: &str = "/_armlet/snapshots";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Remember the cloud, in memory, in place of any snapshot of that name
    Save(Named),
    /// Return to a snapshot. As after a reset, the journal is empty, and only a scenario's faults are in force
    Restore(Named),
    /// List the snapshots
    List {
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Forget a snapshot
    Remove(Named),
}

#[derive(clap::Args)]
struct Named {
    /// The snapshot's name
    #[arg(value_parser = check_name)]
    name: String,
}

pub fn run(args: &Args) -> Result<()> {
    let client = args.target.client()?;
    let send = |method: &str, path: &str, verb: &str| -> Result<String> {
        let snapshot: SnapshotReport = client.send(method, &format!("{PATH}/{path}"), "")?;
        Ok(format!("{verb} snapshot {}, of {}.\n", snapshot.name, counted(snapshot.resources, "resource")))
    };
    print(&match &args.command {
        Command::Save(Named { name }) => send("PUT", name, "Saved")?,
        Command::Restore(Named { name }) => send("POST", &format!("{name}/restore"), "Restored")?,
        Command::Remove(Named { name }) => send("DELETE", name, "Removed")?,
        Command::List { format: Format::Json } => format!("{:#}\n", client.get::<serde_json::Value>(PATH)?),
        Command::List { format: Format::Text } => list(client.get(PATH)?)?,
    })
}

fn list(snapshots: Vec<SnapshotReport>) -> Result<String> {
    if snapshots.is_empty() {
        return Ok("There are no snapshots.\n".into());
    }
    let row = |own: SnapshotReport| [own.name, format!("{:.3}", own.taken), own.resources.to_string()];
    table([["NAME", "TAKEN", "RESOURCES"].map(String::from)].into_iter().chain(snapshots.into_iter().map(row)))
}
