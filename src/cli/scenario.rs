use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde_json::json;

use super::{Exit, Format, Target, client::url_part, print, table};
use crate::{
    cloud::tokens::Tokens,
    output::JUNIT,
    scenario::{BUILT_IN, ScenarioFile, Source, verdict::Verdict},
    server::Settings,
    text::printable,
    yaml::{self, Period},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in scenarios
    List,
    /// Print a scenario, to read or to copy
    Show {
        #[arg(value_name = "NAME|FILE")]
        scenario: String,
    },
    /// Check scenarios, and that what they are given can be made, without running a server
    Check {
        #[arg(value_name = "NAME|FILE", required = true)]
        scenarios: Vec<String>,
        /// Check against this profile, and not each scenario's own
        #[arg(long, value_name = "NAME|FILE")]
        profile: Option<String>,
    },
    /// Start a scenario on the running emulator, in place of the one that is playing
    Apply {
        #[arg(value_name = "NAME|FILE")]
        scenario: String,
        #[command(flatten)]
        target: Target,
    },
    /// Judge the run so far, and exit with 1 if an expectation does not hold
    Verify(Verify),
    /// Print the JSON Schema of scenario files, for editors
    Schema,
}

#[derive(clap::Args)]
pub struct Verify {
    /// Also write the verdict as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Give a client that is still running this long to make the verdict pass
    #[arg(long, value_name = "TIME")]
    wait: Option<Period>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    target: Target,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::List => {
            let row = |name: &str| Ok([name.into(), Source::find(name)?.parse()?.file.description.unwrap_or_default()]);
            print(&table(BUILT_IN.iter().map(|(name, _)| row(name)).collect::<Result<Vec<_>>>()?)?)
        }
        Command::Show { scenario } => {
            print(&Source::find(scenario)?.text.lines().map(|line| printable(line) + "\n").collect::<String>())
        }
        Command::Check { scenarios, profile } => check(scenarios, profile),
        Command::Apply { scenario, target } => {
            let source = Source::find(scenario)?;
            // Here first, since the server would take an empty file for a built-in scenario's name.
            source.parse()?;
            let path = format!("/_armlet/scenario?name={}", url_part(&source.name));
            target.client()?.send::<serde_json::Value>("PUT", &path, &source.text)?;
            print(&format!(
                "Scenario {} has begun. Run your client, and then `armlet scenario verify`.\n",
                printable(&source.name)
            ))
        }
        Command::Verify(args) => verify(args),
        Command::Schema => print(&format!("{:#}\n", yaml::schema::<ScenarioFile>())),
    }
}

fn check(scenarios: &[String], profile: &Option<String>) -> Result<()> {
    let mut outcome = Ok(());
    for name in scenarios {
        let settings = Settings { scenario: Some(name.clone()), profile: profile.clone(), ..Settings::for_a_test() };
        match settings.open(Tokens::new(Arc::default())) {
            Ok(_) => print(&format!("{} is sound.\n", printable(name)))?,
            Err(error) => {
                eprintln!("armlet: {}", printable(&format!("{error:#}")));
                outcome = Err(Exit(1).into());
            }
        }
    }
    outcome
}

fn verify(args: &Verify) -> Result<()> {
    let (client, deadline) = (args.target.client()?, Instant::now() + args.wait.unwrap_or_default().0);
    let verdict = loop {
        let verdict: Verdict = client.get("/_armlet/scenario/verdict")?;
        if verdict.passed || Instant::now() >= deadline {
            break verdict;
        }
        std::thread::sleep(Duration::from_millis(250));
    };
    print(&if args.format == Format::Json { format!("{:#}\n", json!(verdict)) } else { verdict.to_string() })?;
    if let Some(path) = &args.junit {
        JUNIT.write(path, verdict.junit())?;
    }
    if verdict.passed { Ok(()) } else { Err(Exit(1).into()) }
}
