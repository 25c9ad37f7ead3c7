use std::{
    io::{BufWriter, ErrorKind, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};

use crate::{
    cloud::journal::Entry,
    import::{
        Input,
        traffic::{self, Kind, Tally},
    },
    progress, server,
    text::{counted, warn},
};

#[derive(clap::Args)]
pub struct Args {
    /// The log; - is standard input
    #[arg(value_name = "FILE|-", default_value = "-")]
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    progress::hide_if_output_is_shown();
    let mut out = BufWriter::new(std::io::stdout().lock());
    let read = read(&args.file, &mut |entry| Ok(writeln!(out, "{}", serde_json::to_string(&entry)?)?));
    let Tally { imported, left_out } = match read.and_then(|tally| Ok(out.flush().map(|()| tally)?)) {
        // A reader that stops early, such as `head`, is no error.
        Err(error) if error.downcast_ref().is_some_and(|own: &std::io::Error| own.kind() == ErrorKind::BrokenPipe) => {
            return Ok(());
        }
        other => other?,
    };
    let others =
        if left_out > 0 { format!(", and left out {left_out} to services that armlet lacks") } else { String::new() };
    warn(&format!("imported {}{others}", counted(imported, "call")));
    Ok(())
}

/// Fails unless the file has a call to Azure.
pub(super) fn read(file: &std::path::Path, take: &mut dyn FnMut(Entry) -> Result<()>) -> Result<Tally> {
    let input = Input::open(file)?;
    let name = input.name.clone();
    let kind = Kind::of(&input).with_context(|| name.clone())?;
    let tally = kind
        .map(|kind| traffic::read(input, kind, server::secrets::of_models(), take))
        .transpose()?
        .unwrap_or_default();
    ensure!(
        tally.imported > 0,
        "{name} has no call to Azure. armlet looked for a HAR file's entries, an activity log's events, the `Request URL:` lines \
         of `az --debug`, and the `AzureRM Request:` lines of Terraform under TF_LOG=DEBUG"
    );
    Ok(tally)
}
