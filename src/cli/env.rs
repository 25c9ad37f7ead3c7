use anyhow::Result;
use serde_json::Value;

use super::{
    SUBSCRIPTION_VARIABLE, Target, print, shell_word,
    surroundings::{self, Surroundings},
    terraform,
};

#[derive(clap::Args)]
pub struct Args {
    /// How to print the variables
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    terraform: terraform::Choice,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For `eval "$(armlet env)"`
    #[default]
    Shell,
    Json,
}

pub fn run(args: &Args) -> Result<()> {
    let client = args.target.client()?;
    let (directory, subscription) = (std::path::absolute(&args.target.folder.dir)?, client.subscription);
    let surroundings = Surroundings {
        ready: &client.ready,
        directory: &directory,
        subscription,
        token: &client.token()?,
        ca_file: &client.ready.ca_file,
        direct: &[],
        terraform: args.terraform,
    };
    let mut given = surroundings.prepare()?;
    given.extend(subscription.map(|id| (SUBSCRIPTION_VARIABLE.into(), id.to_string().into())));
    let is_for_a_shell = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let withheld = surroundings::withheld().filter(|name| given.iter().all(|(own, _)| own != name));
    let given = given.iter().map(|(name, value)| (name.clone(), value.to_string_lossy().into_owned()));
    print(&match args.format {
        Format::Shell => (withheld.filter(is_for_a_shell).map(|name| format!("unset {name}\n")))
            .chain(given.map(|(name, value)| format!("export {name}={}\n", shell_word(&value))))
            .collect(),
        Format::Json => format!("{:#}\n", withheld.map(|name| (name, String::new())).chain(given).collect::<Value>()),
    })
}
