//! The examples of docs/guide/ci.md. `cargo test` runs the one in Rust, and the wheel suite the one for pytest.

pub mod github;
mod manifests;

use std::{env, fs, process::Command};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{
    azure::binary,
    harness::{REPOSITORY, case::Case},
    kube::V1_29,
};

pub fn cases() -> Vec<Case> {
    vec![
        Case::new("actionlint", github::lint).needs([github::ACTIONLINT, github::SHELLCHECK]).representative(),
        Case::new("action", github::example).representative(),
        Case::new("action-inputs", github::inputs).representative(),
        Case::new("release-archive", github::release),
        Case::new("github-actions", github::compose_job).representative(),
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
