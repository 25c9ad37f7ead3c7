//! The manual's `console` blocks run as they are written, and print what they show.

use std::{env, fs, process::Command};

use anyhow::{Context, Result, anyhow, ensure};

use crate::{
    azure::binary,
    harness::{REPOSITORY, case::Case, command::CommandExt, packages::Package},
    provisioners::az::AZ,
};

const PAGES: [&str; 10] = [
    "README.md",
    "docs/guide/check.md",
    "docs/guide/sweep.md",
    "docs/guide/sharing.md",
    "docs/guide/scenarios.md",
    "docs/guide/incidents.md",
    "docs/guide/journal.md",
    "docs/guide/reproduce.md",
    "docs/guide/import.md",
    "docs/reference/rules.md",
];

/// Printed after each command, with its exit code.
const ENDED: &str = "@@ the command ended with ";

pub fn cases() -> Vec<Case> {
    let case = |page: &'static str| {
        let name = page.rsplit('/').next().unwrap_or(page).trim_end_matches(".md").to_lowercase();
        let clients = (page == "README.md").then_some(AZ);
        Case::new(name, move |_| play(page, clients)).needs(clients).representative()
    };
    PAGES.map(case).into()
}

/// One shell runs a page's commands in order, with armlet and `clients` on its PATH.
///
/// A block whose first line is a comment with a file's name is that file from there on, or, if it is a `diff`, a
/// change to it. A command must print what the page shows under it, where `…` stands for any text. One that shows
/// nothing must succeed.
pub fn play(page: &str, clients: impl IntoIterator<Item = Package>) -> Result<()> {
    let steps = steps_of(&fs::read_to_string(format!("{REPOSITORY}/{page}"))?).context(page.to_owned())?;
    ensure!(steps.iter().any(|step| !step.shown.is_empty()), "{page} shows no output");
    // The function returns the code that it found, for an `echo $?` that comes next.
    let mut script = format!("ended() {{ local code=$?; echo \"{ENDED}$code\"; return $code; }}\n");
    script.extend(steps.iter().map(|step| format!("{}\nended\n", step.command)));

    let mut path = vec![binary()?.parent().context("the binary is in no folder")?.to_owned()];
    path.extend(clients.into_iter().map(|client| client.folder().join("bin")));
    path.extend(env::split_paths(&env::var("PATH")?));
    // To a file, since a server in the background would keep a pipe open.
    let log = fs::File::create("page.log")?;
    Command::new("bash").args(["-c", &script]).env("PATH", env::join_paths(path)?).log_to(log)?.status()?;

    let log = fs::read_to_string("page.log")?;
    let mut rest = &*log;
    for step in &steps {
        let ending = rest.split_once(ENDED).and_then(|(printed, after)| Some((printed, after.split_once('\n')?)));
        let (printed, (code, after)) = ending.with_context(|| format!("the shell stopped at `{}`", step.command))?;
        step.check(printed, code).map_err(|error| anyhow!("{page}: {error}; `{}` printed\n{printed}", step.command))?;
        rest = after;
    }
    Ok(())
}

struct Step {
    command: String,
    shown: Vec<String>,
}

impl Step {
    fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), shown: Vec::new() }
    }

    fn check(&self, printed: &str, code: &str) -> Result<()> {
        ensure!(code == "0" || !self.shown.is_empty(), "the exit code must be 0 and is {code}");
        let printed = squeezed(&without_colours(printed));
        let mut rest = &*printed;
        for part in self.shown.iter().flat_map(|line| line.split('…')).map(squeezed) {
            rest = rest.split_once(&part).with_context(|| format!("the page shows {part:?}"))?.1;
        }
        Ok(())
    }
}

fn steps_of(page: &str) -> Result<Vec<Step>> {
    let mut steps = Vec::<Step>::new();
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        steps.extend(file_name(block).map(|name| Step::new(edit(name, language, block))));
        for line in block.lines().filter(|_| language == "console") {
            match (line.strip_prefix("$ "), steps.last_mut()) {
                (Some(command), _) => steps.push(Step::new(command)),
                (None, Some(step)) if step.command.ends_with('\\') => step.command += &format!("\n{line}"),
                (None, step) => step.context("a block shows output before any command")?.shown.push(line.into()),
            }
        }
    }
    Ok(steps)
}

fn file_name(block: &str) -> Option<&str> {
    let first = block.lines().next()?;
    first.strip_prefix("# ").or(first.strip_prefix("// ")).filter(|name| name.contains('.') && !name.contains(' '))
}

/// The command that writes a file, or changes it by a `diff` block. That is one hunk, with no line numbers.
fn edit(name: &str, language: &str, block: &str) -> String {
    if language != "diff" {
        return format!("install -D -m 644 /dev/stdin '{name}' <<'END_OF_BLOCK'\n{block}END_OF_BLOCK");
    }
    let hunk = block.split_once('\n').unwrap_or_default().1;
    let header = format!("--- a/{name}\n+++ b/{name}\n@@ -1 +1 @@");
    format!("git apply --recount --unidiff-zero <<'END_OF_BLOCK'\n{header}\n{hunk}END_OF_BLOCK")
}

/// Terraform colours its output even when that goes to a file.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest))).collect()
}

fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
