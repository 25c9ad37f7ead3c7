//! The action and the workflows. actionlint checks their syntax, and [`Job`] runs their steps in a runner's place.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs,
    os::unix::fs::symlink,
    path::{Path, absolute},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{documents, read};
use crate::{
    azure::binary,
    harness::{
        REPOSITORY,
        command::{CommandExt, command},
        json::{Json, expect_eq, expect_text},
        packages::Package,
        sandbox::Sandbox,
    },
};

pub const ACTIONLINT: Package = Package::new("actionlint", "1.7.12");
pub const SHELLCHECK: Package = Package::new("shellcheck", "0.11.0");

/// What a runner carries from one step to the next.
pub struct Job {
    pub variables: BTreeMap<OsString, OsString>,
    outputs: BTreeMap<String, String>,
}

impl Job {
    pub fn new() -> Result<Self> {
        let mut variables = BTreeMap::from([("PATH".into(), env::var("PATH")?.into())]);
        variables.insert("RUNNER_TEMP".into(), env::current_dir()?.into());
        Ok(Self { variables, outputs: BTreeMap::new() })
    }

    /// Runs the steps of action.yml.
    pub fn use_action(&mut self, inputs: &[(&str, &str)]) -> Result<()> {
        let action: Value = serde_saphyr::from_str(&read("action.yml")?)?;
        self.variables.insert("GITHUB_ACTION_PATH".into(), REPOSITORY.into());
        for step in action.items("/runs/steps") {
            for (variable, expression) in step["env"].as_object().into_iter().flatten() {
                let name = expression.text("")?.trim_start_matches("${{ inputs.").trim_end_matches(" }}");
                let default = action["inputs"][name]["default"].as_str().with_context(|| format!("no input {name}"))?;
                let value = inputs.iter().find(|(own, _)| *own == name).map_or(default, |(_, value)| value);
                self.variables.insert(variable.into(), value.into());
            }
            self.run(step.text("/shell")?, step.text("/run")?)?;
        }
        Ok(())
    }

    /// Runs one step, and returns what it printed.
    pub fn run(&mut self, shell: &str, script: &str) -> Result<String> {
        ensure!(!script.contains("${{"), "a runner would splice text into this script: {script}");
        fs::write("step.sh", script)?;
        let mut step = command(if shell == "bash" { "bash -eo pipefail" } else { shell.trim_end_matches("{0}") });
        for name in ["GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_PATH"] {
            fs::write(name, "")?;
            step.env(name, absolute(name)?);
        }
        let printed = step.arg("step.sh").envs(&self.variables).run()?;
        self.variables.extend(assignments("GITHUB_ENV")?.into_iter().map(|(name, value)| (name.into(), value.into())));
        self.outputs.extend(assignments("GITHUB_OUTPUT")?);
        for folder in fs::read_to_string("GITHUB_PATH")?.lines() {
            let path = self.variables.entry("PATH".into()).or_default();
            *path = format!("{folder}:{}", path.display()).into();
        }
        Ok(printed)
    }
}

fn assignments(file: &str) -> Result<Vec<(String, String)>> {
    let parse = |line: &str| line.split_once('=').map(|(name, value)| (name.into(), value.into()));
    fs::read_to_string(file)?.lines().map(|line| parse(line).with_context(|| format!("{file} has {line:?}"))).collect()
}

/// In a repository that holds the action where each workflow looks for it, so that their inputs are checked too.
pub fn lint(_: &Sandbox) -> Result<()> {
    fs::create_dir_all("tools")?;
    symlink(REPOSITORY, "tools/armlet")?;
    command("git init --quiet").run()?;
    command("cp -r").args(["action.yml", ".github"].map(|name| format!("{REPOSITORY}/{name}"))).arg(".").run()?;
    let example = read("docs/examples/github-actions.yml")?;
    let check = |example: &str| {
        fs::write(".github/workflows/example.yml", example)?;
        ACTIONLINT.command("actionlint").arg("-shellcheck").arg(SHELLCHECK.folder().join("bin/shellcheck")).run()
    };
    check(&example)?;
    refuses(check(&example.replace("scenario: tools", "senario: tools")), "\"senario\" is not defined")
}

/// The example's job, with the binary in place of a build.
pub fn example(_: &Sandbox) -> Result<()> {
    fs::create_dir_all("tools")?;
    symlink(REPOSITORY, "tools/armlet")?;
    let workflow = &documents("github-actions.yml")?[0];
    let [_checkout, action, tests, verdict] = workflow.items("/jobs/action/steps") else {
        anyhow::bail!("the example's job has other steps than this case knows");
    };
    let mut job = Job::new()?;
    job.use_action(&[("from", &binary()?.display().to_string()), ("scenario", action.text("/with/scenario")?)])?;
    refuses(job.run("bash", verdict.text("/run")?), "FAIL")?;
    job.run(tests.text("/shell")?, tests.text("/run")?)?;
    expect_text(&job.run("bash", verdict.text("/run")?)?, "passed: 3 of 3")?;

    let printed = job.run("armlet-shell {0}", r#"echo "$SSL_CERT_FILE $AZURE_SUBSCRIPTION_ID $HTTPS_PROXY""#)?;
    let outputs = ["ca-file", "subscription-id", "url"].map(|name| job.outputs[name].as_str());
    expect_eq("the outputs", printed.trim(), outputs.join(" "))?;
    expect_text(&fs::read_to_string(&job.outputs["log-file"])?, " 429 ")?;
    expect_eq("what would cut other steps off", job.run("bash", "env | grep -iE 'proxy=|_CA_|SSL_' || true")?, "")?;
    refuses(job.run("bash", "ARMLET_DIR=nowhere armlet-shell -c true"), "nowhere")
}

/// The release's scripts make an archive that the action installs.
pub fn release(_: &Sandbox) -> Result<()> {
    let script = |name: &str| Command::new(format!("{REPOSITORY}/.github/release/{name}"));
    let version = Command::new(binary()?).arg("--version").run()?.trim().replace("armlet ", "");
    script("check-tag").arg(format!("v{version}")).run()?;
    refuses(script("check-tag").arg("v0.0.0").run(), "but Cargo.toml has")?;
    // Without its symbols, a debug build is packed much sooner.
    command("strip -o armlet").arg(binary()?).run()?;
    script("archive").args(["./armlet", "dist"]).run()?;
    let checked = Command::new("sh").args(["-c", "sha256sum --check *.sha256"]).current_dir("dist").run()?;
    let archive = format!("dist/{}", checked.trim().trim_end_matches(": OK"));
    expect_text(&archive, &format!("armlet-{version}-linux-"))?;
    let mut job = Job::new()?;
    job.use_action(&[("from", &archive), ("start", "false")])?;
    expect_text(&job.run("bash", "armlet --version")?, &version)?;
    refuses(job.run("bash", "armlet health"), "armlet serve")
}

/// Good inputs reach the server, and bad ones stay text.
pub fn inputs(_: &Sandbox) -> Result<()> {
    let from = binary()?.display().to_string();
    let (mut job, bad) = (Job::new()?, "$(touch ran)\"; touch ran\n::error::forged");
    job.use_action(&[("from", &from), ("profile", "azure-any"), ("arguments", " --clock=manual\n\n--seed\n7\n")])?;
    let clock = job.run("bash", "armlet clock")?;
    expect_eq("a manual clock, later", job.run("bash", "sleep 1; armlet clock")?, clock)?;
    expect_text(&fs::read_to_string(&job.outputs["log-file"])?, "is azure-any")?;
    for name in ["from", "start", "profile", "scenario", "arguments"] {
        let outcome = job.use_action(&[(name, bad), ("from", &from)]);
        let error = format!("{:#}", outcome.err().with_context(|| format!("a bad `{name}` was accepted"))?);
        expect_text(&error, "touch ran")?;
        ensure!(!Path::new("ran").exists() && !error.contains("\n::"), "`{name}` was not taken as text: {error}");
    }
    Ok(())
}

/// The other job's commands are those that its compose file gives, which `compose/scenario` runs.
pub fn compose_job(_: &Sandbox) -> Result<()> {
    let job = &documents("github-actions.yml")?[0]["jobs"]["scenario"];
    let folder = job.text("/defaults/run/working-directory")?;
    expect_eq("its folder", folder, "docs/examples/scenario")?;
    let compose_file = read(&format!("{folder}/docker-compose.yml"))?;
    let given = compose_file.lines().filter_map(|line| line.strip_prefix("#   ")?.split("  ").next());
    let commands: Vec<&str> = job.items("/steps").iter().filter_map(|step| step["run"].as_str()).collect();
    expect_eq("its commands", commands, Vec::from_iter(given.filter(|line| line.starts_with("docker compose"))))
}

fn refuses(outcome: Result<String>, cause: &str) -> Result<()> {
    expect_text(&format!("{:#}", outcome.err().with_context(|| format!("it passed, and should say {cause}"))?), cause)
}
