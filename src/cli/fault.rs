use std::path::PathBuf;

use anyhow::{Result, anyhow};
use uuid::Uuid;

use super::{Client, Folder, Format, Only, client::url_part, print, subscription_of_variable, table};
use crate::{
    azure::json::Json,
    cloud::faults::{FaultReport, FaultSpec, When},
    control::{faults::Released, parse_subscription},
    profile::known_errors,
    text::counted,
    yaml,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add a fault: armlet fault add flaky --method PUT --count 2 --then 'error: InternalServerError'
    Add(Box<Add>),
    /// List the faults, and how often each has fired
    List {
        #[command(flatten)]
        only: Only,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Remove a fault, and release what it holds
    Remove(Named),
    /// Remove every fault
    Clear(Only),
    /// Let the operations that a fault holds end
    Release(Named),
    /// List the errors that a fault can name by their code alone
    Errors,
}

#[derive(clap::Args)]
struct Named {
    name: String,
    #[command(flatten)]
    only: Only,
}

#[derive(clap::Args)]
struct Add {
    /// The fault's name
    #[arg(id = "fault", value_name = "NAME", required_unless_present = "file")]
    name: Option<String>,
    /// What goes wrong, in YAML: reset_connection, 'delay: 5s', 'throttle: { retry_after: 30s }'
    #[arg(long, value_name = "EFFECT", required_unless_present = "file")]
    then: Option<String>,
    /// Take the whole fault from a YAML or JSON file
    #[arg(long, conflicts_with_all = ["fault", "then", "When"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    when: When,
}

pub fn run(args: &Args) -> Result<()> {
    let subscription = match &args.command {
        Command::Add(add) => add.subscription()?,
        Command::List { only, .. } | Command::Clear(only) => only.subscription,
        Command::Remove(named) | Command::Release(named) => named.only.subscription,
        Command::Errors => None,
    };
    let client = || Client::held_to(&args.folder.dir, subscription);
    let path = |name: &str| format!("/_armlet/faults/{}", url_part(name));
    let said = |verb: &str, fault: &FaultReport| {
        format!("{verb} fault {}, which fired {}.\n", fault.name, counted(fault.fired, "time"))
    };
    print(&match &args.command {
        Command::Add(add) => format!("Added fault {}.\n", add.send(&client()?)?.name),
        Command::List { format: Format::Json, .. } => {
            format!("{:#}\n", client()?.get::<serde_json::Value>("/_armlet/faults")?)
        }
        Command::List { format: Format::Text, .. } => list(&client()?.get::<Vec<FaultReport>>("/_armlet/faults")?)?,
        Command::Remove(Named { name, .. }) => said("Removed", &client()?.send("DELETE", &path(name), "")?),
        Command::Clear(_) => client()?
            .send::<Vec<FaultReport>>("DELETE", "/_armlet/faults", "")?
            .iter()
            .map(|fault| said("Removed", fault))
            .collect(),
        Command::Release(Named { name, .. }) => {
            let released: Released = client()?.send("POST", &(path(name) + "/release"), "")?;
            format!("Released {}.\n", counted(released.operations, "operation"))
        }
        Command::Errors => {
            let first_sentence = |message: &'static str| message.split_inclusive(". ").next().unwrap_or(message).into();
            table(
                known_errors()
                    .map(|error| [error.code.into(), error.status.to_string(), first_sentence(error.message)]),
            )?
        }
    })
}

impl Add {
    /// A `--subscription` that names exactly one makes the fault that subscription's own.
    fn subscription(&self) -> Result<Option<Uuid>> {
        match &self.when.subscription {
            Some(patterns) => Ok(parse_subscription(&patterns.to_string()).ok()),
            None => subscription_of_variable(),
        }
    }

    fn send(&self, client: &Client) -> Result<FaultReport> {
        let (text, origin) = match (&self.file, &self.name, &self.then) {
            (None, Some(name), Some(then)) => {
                let then = yaml::parse("--then", then).map_err(|error| anyhow!("--then: {}", error.problem))?;
                (
                    serde_json::to_string(&FaultSpec { name: name.clone(), when: self.when.clone(), then })?,
                    String::new(),
                )
            }
            (file, ..) => {
                let path = file.clone().unwrap_or_default();
                (yaml::read(&path)?, path.display().to_string())
            }
        };
        // The server knows the text only as a request's body.
        client.send("POST", "/_armlet/faults", &text).map_err(|error| match origin.is_empty() {
            true => anyhow!(format!("{error:#}").replacen("the request body, line 1: ", "", 1)),
            false => anyhow!(format!("{error:#}").replacen("the request body", &origin, 1)),
        })
    }
}

fn list(faults: &[FaultReport]) -> Result<String> {
    if faults.is_empty() {
        return Ok("There are no faults.\n".into());
    }
    let row = |fault: &FaultReport| {
        let fired = format!("{}{}", fault.fired, if fault.spent { " (spent)" } else { "" });
        let mut when = fault.when.clone();
        when.fill("subscription", fault.subscription.clone());
        [fault.name.clone(), fault.matched.to_string(), fired, when.to_string(), fault.then.to_string()]
    };
    table([["NAME", "MATCHED", "FIRED", "WHEN", "THEN"].map(String::from)].into_iter().chain(faults.iter().map(row)))
}
