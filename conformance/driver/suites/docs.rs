//! The manual's `console` blocks run as they are written, and print what they show.

use std::{env, fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    azure::binary,
    harness::{REPOSITORY, case::Case, command::CommandExt},
    provisioners::az::AZ,
};

const PAGES: [&str; 9] = [
    "README.md",
    "docs/guide/check.md",
    "docs/guide/sweep.md",
    "docs/guide/scenarios.md",
    "docs/guide/incidents.md",
    "docs/guide/journal.md",
    "docs/guide/reproduce.md",
    "docs/guide/import.md",
    "docs/reference/rules.md",
];

pub fn cases() -> Vec<Case> {
    let case = |page: &'static str| {
        Case::new(page.rsplit('/').next().unwrap_or(page).trim_end_matches(".md").to_lowercase(), move |_| play(page))
    };
    PAGES.map(|page| case(page).needs((page == "README.md").then_some(AZ)).representative()).into()
}

/// One shell runs a page's commands in order. A block whose first line is a comment with a file's name is that file.
fn play(page: &str) -> Result<()> {
    let (mut script, mut expected) = (String::new(), Vec::new());
    let text = fs::read_to_string(format!("{REPOSITORY}/{page}"))?;
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some(name) = block
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .filter(|name| name.contains('.') && !name.contains(' '))
        {
            fs::write(name, block)?;
        }
        for line in block.lines().filter(|_| language == "console") {
            match line.strip_prefix("$ ").or(script.ends_with("\\\n").then_some(line)) {
                Some(command) => script += &format!("{command}\n"),
                None => expected.extend(line.split('…').map(squeezed)),
            }
        }
    }
    ensure!(!expected.is_empty(), "{page} shows no output");
    let folder = binary()?.parent().context("the binary is in no folder")?.to_owned();
    let path = format!("{}:{}:{}/bin", folder.display(), env::var("PATH")?, AZ.folder().display());
    // To a file, since a server in the background would keep a pipe open.
    Command::new("bash").args(["-c", &script]).env("PATH", path).log_to(fs::File::create("page.log")?)?.status()?;
    let output = squeezed(&fs::read_to_string("page.log")?);
    let in_order =
        |rest: &'_ str, part: &String| rest.find(part).map(|place| output.len() - rest.len() + place + part.len());
    expected.iter().try_fold(0, |start, part| {
        in_order(&output[start..], part).with_context(|| format!("{page} shows {part:?}, which was not printed"))
    })?;
    Ok(())
}

fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
