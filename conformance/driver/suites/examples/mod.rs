//! The examples of docs/guide/ci.md. `cargo test` runs the one in Rust.

mod manifests;

use std::{env, fs, process::Command};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{
    azure::binary,
    harness::{
        REPOSITORY,
        case::Case,
        command::CommandExt,
        json::{Json, expect_eq, expect_text},
        packages::Package,
        sandbox::Sandbox,
    },
    kube::V1_29,
};

const PYTEST: Package =
    Package::of_pypi("pytest", "1", &["pytest==9.2.0", "azure-identity==1.27.1", "azure-mgmt-resource==24.0.0"]);

pub fn cases() -> Vec<Case> {
    vec![
        Case::new("pytest", pytest).needs([PYTEST]).representative(),
        Case::new("github-actions", workflow).representative(),
        Case::new("kubernetes-service", manifests::service).needs(V1_29.packages()).representative(),
        Case::new("kubernetes-sidecar", manifests::sidecar).needs(V1_29.packages()).representative(),
    ]
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(format!("{REPOSITORY}/{path}")).with_context(|| format!("cannot read {path}"))
}

fn documents(example: &str) -> Result<Vec<Value>> {
    read(&format!("docs/examples/{example}"))?.split("\n---\n").map(|text| Ok(serde_saphyr::from_str(text)?)).collect()
}

fn with_armlet_on_the_path(mut command: Command) -> Result<Command> {
    command.env("PATH", format!("{}:{}", binary()?.with_file_name("").display(), env::var("PATH")?));
    Ok(command)
}

fn pytest(_: &Sandbox) -> Result<()> {
    let output = with_armlet_on_the_path(PYTEST.command("python"))?
        .args(["-B", "-m", "pytest", "-p", "no:cacheprovider", "--basetemp", "tests"])
        .arg(format!("{REPOSITORY}/docs/examples/pytest"))
        .run()?;
    expect_text(&output, " 2 passed")
}

/// Its commands are those that its compose file gives, which `compose/scenario` runs.
fn workflow(_: &Sandbox) -> Result<()> {
    let job = &documents("github-actions.yml")?[0]["jobs"]["scenario"];
    let folder = job.text("/defaults/run/working-directory")?;
    expect_eq("its folder", folder, "docs/examples/scenario")?;
    let compose_file = read(&format!("{folder}/docker-compose.yml"))?;
    let given = compose_file.lines().filter_map(|line| line.strip_prefix("#   ")?.split("  ").next());
    let commands: Vec<&str> = job.items("/steps").iter().filter_map(|step| step["run"].as_str()).collect();
    expect_eq("its commands", commands, Vec::from_iter(given.filter(|line| line.starts_with("docker compose"))))
}
