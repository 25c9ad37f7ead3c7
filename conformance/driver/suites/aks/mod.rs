//! AKS clusters with a real Kubernetes API. No step waits or retries, since armlet promises that none needs to.

mod lifetime;
mod nodes;
mod shapes;
mod workload_identity;

use std::{env, ffi::OsString, fs, process::Command};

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
    kube::{Release, V1_17, V1_29, V1_34},
    provisioners::{
        Exec,
        az::AZ,
        exec,
        terraform::{V4, expect_empty},
    },
};

const KUBECTL: Package = Package::new("kubernetes-client", "1.34.3");
const PROVIDER: Package = Package::new("terraform-provider-kubernetes", "3.1.0");
/// Where armlet makes its folders. It is the sandbox's own, and in memory.
const TEMPORARY: &str = "/run";
const CREATE: &str = "aks create -g g -n c --node-count 1 --node-vm-size Standard_D2s_v5 --no-ssh-key";

pub fn cases() -> Vec<Case> {
    let case = |name: &str, release: Release, steps: fn(&Sandbox, Exec) -> Result<()>| {
        Case::new(name, move |sandbox| steps(sandbox, start(sandbox, release, "")?))
            .needs(release.packages())
            .needs([KUBECTL])
    };
    let mut cases = vec![
        case("terraform", V1_34, terraform).needs(V4.packages()).needs([PROVIDER]).representative(),
        case("nodes-follow-az", V1_34, nodes::follow_az).needs([AZ]).representative(),
        case("stop-rotate-and-reset", V1_34, lifetime::stop_rotate_and_reset),
        Case::new("unusual-cluster", shapes::unusual_cluster).needs(V1_34.packages()).needs([KUBECTL]),
        Case::new("workload-identity", workload_identity::sign_in)
            .needs(V1_34.packages())
            .needs([AZ, KUBECTL])
            .representative(),
        Case::new("manual", manual).needs(V1_34.packages()).needs([AZ, KUBECTL]),
        Case::new("without-the-option", without_the_option).needs([AZ, KUBECTL]),
    ];
    cases.extend([V1_17, V1_29].map(|release| case(&format!("killed-{}", release.version), release, lifetime::killed)));
    cases.push(case("killed-1.34.3", V1_34, lifetime::killed).representative());
    cases
}

fn path_with(packages: &[Package]) -> Result<OsString> {
    let folders = packages.iter().map(|package| package.folder().join("bin")).chain([V4.bin()]);
    Ok(env::join_paths(folders.chain(env::split_paths(&env::var("PATH")?)))?)
}

fn start(sandbox: &Sandbox, release: Release, flags: &str) -> Result<Exec> {
    let mut command = exec(sandbox, &format!("--kubernetes-api {flags}"))?;
    command.env("PATH", path_with(&release.packages())?).env("TMPDIR", TEMPORARY);
    Exec::launch(command)
}

/// Through the proxy, with the kubeconfig that az last fetched.
fn kubectl(exec: &Exec, arguments: &str) -> Result<String> {
    exec.within(KUBECTL.command("kubectl")).args(arguments.split_whitespace()).run()
}

fn get(exec: &Exec, what: &str) -> Result<Value> {
    Ok(serde_json::from_str(&kubectl(exec, &format!("get {what} -o json"))?)?)
}

fn refusal(outcome: Result<String>) -> Result<String> {
    Ok(format!("{:#}", outcome.err().context("it succeeded")?))
}

fn terraform(sandbox: &Sandbox, exec: Exec) -> Result<()> {
    V4.init_with(&["kubernetes.tf"], &[PROVIDER])?;
    let command = |arguments: &str| exec.on_its_path(&format!("{} {arguments} -no-color", V4.program));
    expect_text(&command("apply -auto-approve").run()?, "6 added")?;
    let state = command("show -json").run_json()?;
    let resources = state.items("/values/root_module/resources");
    let cluster = resources.iter().find(|own| own["type"] == "azurerm_kubernetes_cluster").context("no cluster")?;
    fs::write("kubeconfig", cluster.text("/values/kube_config_raw")?)?;
    let map = get(&exec, "--kubeconfig kubeconfig -n kube-system configmap build")?;
    expect_eq("the address", map.text("/data/address")?, format!("https://{}:443", cluster.text("/values/fqdn")?))?;
    expect_empty(command("plan -detailed-exitcode"))?;
    expect_text(&command("destroy -auto-approve").run()?, "6 destroyed")?;
    lifetime::wait_for_the_end(sandbox)?;
    exec.finish_clean().map(drop)
}

fn without_the_option(sandbox: &Sandbox) -> Result<()> {
    let exec = Exec::start(sandbox, "")?;
    exec.az("group create -n g -l eastus")?;
    exec.az(CREATE)?;
    exec.az("aks get-credentials -g g -n c")?;
    expect_text(&refusal(kubectl(&exec, "get nodes"))?, "--kubernetes-api")?;
    exec.finish().map(drop)
}

/// The page's example, from where its programs are installed.
fn manual(_: &Sandbox) -> Result<()> {
    let page = fs::read_to_string(format!("{REPOSITORY}/docs/reference/kubernetes-api.md"))?;
    let example = page.split_once("--name aks armlet").and_then(|(_, rest)| rest.split_once("```"));
    let script = format!("\"$0\" {}", example.context("the page has no example")?.0);
    let path = path_with(&[&V1_34.packages()[..], &[AZ, KUBECTL]].concat())?;
    let output = Command::new("sh").args(["-c", &script]).arg(binary()?).env("PATH", path).run()?;
    expect_eq("the Ready Nodes", output.matches(" Ready ").count(), 2)
}
