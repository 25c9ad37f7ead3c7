//! The compose files that users run, unmodified, with images made from local files.

mod host;
mod images;
mod project;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use self::{
    host::HostNetwork,
    images::{Build, Images},
    project::Project,
};
use crate::harness::{
    REPOSITORY,
    case::Case,
    command::{CommandExt, command},
    json::{expect_eq, expect_text},
    packages::lock,
};

/// Each client's service, and the end of its machine's id.
const NODES: [(&str, &str); 2] = [("node-0", "/pool1/virtualMachines/0"), ("node-1", "/pool1/virtualMachines/1")];

pub fn cases() -> Vec<Case> {
    vec![
        Case::on_host("static-release", || two_nodes(Build::StaticRelease)),
        Case::on_host("two-nodes", || two_nodes(Build::Debug)).representative(),
        Case::on_host("scenario", scenario).representative(),
    ]
}

fn two_nodes(build: Build) -> Result<()> {
    // Docker has room for one network with this subnet.
    let _lock = lock("compose")?;
    let host = HostNetwork::observe()?;
    let images = Images::build(build)?;
    let project = Project::create(&images, "")?;
    // The network exists, but no client has started yet.
    host.expect_unchanged()?;
    project.expect_internal_network()?;

    project.compose("up --detach")?;
    let mut vm_ids = BTreeSet::new();
    for (service, machine) in NODES {
        vm_ids.insert(own_vm_id(&project.output_of(service)?, machine)?);
    }
    expect_eq("different machines", vm_ids.len(), NODES.len())?;
    expect_no_keys(&project)?;
    host.expect_unchanged()?;
    project.down()?;

    // The way to an exit code, from nothing.
    let (service, machine) = NODES[0];
    own_vm_id(&project.compose(&format!("run --rm -T {service}"))?, machine)?;
    project.down()?;
    host.expect_unchanged()
}

fn scenario() -> Result<()> {
    let _lock = lock("compose")?;
    let images = Images::build(Build::Debug)?;
    let project = Project::create(&images, "docs/examples/scenario")?;
    project.expect_internal_network()?;
    expect_text(&project.compose("run --rm -T verdict")?, "passed: 3 of 3 checks hold")?;
    expect_text(&project.compose("exec -T armlet armlet journal --service entra")?, "fault slow-sign-in (delay)")?;
    project.down()?;

    let hasty = project.command("run --rm -T verdict").env("HASTY", "1").output()?;
    expect_text(&String::from_utf8_lossy(&hasty.stdout), "FAIL  obeys Retry-After")?;
    expect_eq("the hasty run's exit code", hasty.status.code(), Some(1))
}

/// Checks that a node was told of its own machine, and that ARM, given its token, agreed.
fn own_vm_id(output: &str, machine: &str) -> Result<String> {
    let after = |start: &str| {
        output.lines().find_map(|line| line.strip_prefix(start)).with_context(|| format!("no `{start}` in:\n{output}"))
    };
    let (id, vm_id) = after("IMDS: I am ")?.split_once(", vmId ").context("IMDS gave no vmId")?;
    ensure!(id.ends_with(machine), "IMDS described {id}, not {machine}");
    expect_eq("ARM's vmId", after("ARM: that machine has vmId ")?, vm_id)?;
    let token_endpoint = after("Entra: other clients sign in at ")?;
    ensure!(token_endpoint.starts_with("https://login.microsoftonline.com/"), "the token endpoint is {token_endpoint}");
    Ok(vm_id.into())
}

fn expect_no_keys(project: &Project<'_>) -> Result<()> {
    let container = project.container(NODES[0].0)?;
    let mounts = command("docker inspect --format")
        .args(["{{range .Mounts}}{{.Destination}} {{.RW}};{{end}}", &container])
        .run()?;
    expect_eq("a client's mounts, and whether it can write them", mounts.trim(), "/armlet false;")?;
    command(&format!("docker cp {container}:/armlet seen")).run()?;
    let files = command("find seen -type f -printf %P\\n").run()?;
    let expected = ["ca.pem", "k8s/azure.json", "k8s/environment.json", "k8s/nodes.json"];
    expect_eq("a client's files", BTreeSet::from_iter(files.lines()), BTreeSet::from(expected))
}
