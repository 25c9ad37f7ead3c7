//! `armlet kube sync`: does for each machine what its kubelet would, which is to register a Node and keep it alive.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{kubeconfig, node};
use crate::{
    azure::json::Json,
    cli::{Target, client::url_part, print},
    kubernetes_api::{self, Failure},
    scenario::cluster::Node,
    text::{printable, warn},
};

const NODES: &str = "/api/v1/nodes";
const LEASES: &str = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// A kubelet's own. Kubernetes gives up on a Node after four or five.
const HEARTBEAT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Sync {
    /// The API server, and who to be there
    #[arg(long, value_name = "FILE")]
    kubeconfig: PathBuf,
    /// The kubeconfig's context [default: its current one]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// The resource group of the machines, or of their AKS cluster
    #[arg(long, default_value = "k8s")]
    group: String,
    /// Register Nodes with the taint and without a provider id, for a cloud-node-manager to initialize
    #[arg(long)]
    uninitialized: bool,
    /// Make the Nodes agree once, and end
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    target: Target,
}

struct Syncer<'a> {
    options: &'a Sync,
    api: kubernetes_api::Client,
    /// Each is printed once.
    warnings: HashSet<String>,
}

pub fn run(options: &Sync) -> Result<()> {
    let api = kubeconfig::client(&options.kubeconfig, options.context.as_deref())?;
    let mut syncer = Syncer { options, api, warnings: HashSet::new() };
    let mut last: Option<(Vec<Node>, Instant)> = None;
    let mut armlet = options.target.client()?;
    loop {
        let machines: Vec<Node> = match armlet.get(&format!("/_armlet/nodes?group={}", url_part(&options.group))) {
            Ok(machines) => machines,
            Err(error) if last.is_none() => return Err(error),
            // It has answered before, so it may be restarting, on other ports.
            Err(error) => {
                syncer.warn(format!("{error:#}"));
                thread::sleep(BETWEEN_LOOKS);
                armlet = options.target.client().unwrap_or(armlet);
                continue;
            }
        };
        if machines.is_empty() && last.is_none() {
            // A wrong group or a wrong emulator must not empty a cluster.
            let group = &options.group;
            syncer.warn(format!("group {group} has no machines, so no Node is changed; `armlet kube init` makes some"));
        } else if last.as_ref().is_none_or(|(known, time)| *known != machines || time.elapsed() >= HEARTBEAT) {
            let started = Instant::now();
            match syncer.reconcile(&machines) {
                Ok(()) => last = Some((machines, started)),
                Err(failure) if last.is_none() => bail!("the API server {}", printable(&failure.to_string())),
                // It has answered before, so it may be restarting.
                Err(failure) => syncer.warn(format!("the API server {failure}")),
            }
        }
        if options.once {
            return Ok(());
        }
        thread::sleep(BETWEEN_LOOKS);
    }
}

impl Syncer<'_> {
    fn warn(&mut self, warning: String) {
        if self.warnings.insert(warning.clone()) {
            warn(&warning);
        }
    }

    fn reconcile(&mut self, machines: &[Node]) -> Result<(), Failure> {
        let listed = self.api.get(&format!("{NODES}?labelSelector={}", url_part(node::LABEL)))?;
        let own = listed["items"]
            .items()
            .iter()
            .filter(|own| own.at("metadata.annotations")[node::GROUP].is(&self.options.group));
        let mut present = BTreeMap::from_iter(own.map(|own| (own.at("metadata.name").text(), own)));
        for machine in machines {
            let outcome = self.follow(machine, present.remove(&*machine.name));
            self.note(&machine.name, outcome)?;
        }
        for name in present.into_keys() {
            let outcome = self.remove(name);
            self.note(name, outcome)?;
        }
        Ok(())
    }

    /// One Node that is refused does not hold up the others.
    fn note(&mut self, name: &str, outcome: Result<(), Failure>) -> Result<(), Failure> {
        match outcome {
            Err(Failure::Conflict) => {
                self.warn(format!("Node {name} exists and is not this group's, so it is left alone"))
            }
            Err(Failure::Refused(message)) => self.warn(format!("Kubernetes refused a change to {name}: {message}")),
            Ok(()) | Err(Failure::NotFound) => {}
            Err(passing) => return Err(passing),
        }
        Ok(())
    }

    fn follow(&self, machine: &Node, existing: Option<&Value>) -> Result<(), Failure> {
        let is_ready = |own: &Value| {
            own.at("status.conditions").items().iter().any(|own| own["type"] == "Ready" && own["status"] == "True")
        };
        let is_outdated =
            existing.is_some_and(|own| own.at("metadata.annotations")[node::MACHINE] != node::summary(machine));
        if is_outdated {
            self.remove(&machine.name)?;
        }
        match existing.filter(|_| !is_outdated) {
            // Only a machine that runs can register.
            None if !machine.is_ready => return Ok(()),
            None => {
                let manifest = if self.options.uninitialized { node::uninitialized } else { node::initialized };
                self.api.send("POST", NODES, &manifest(machine, &self.options.group))?;
                report(&machine.name, "registered");
            }
            Some(existing) if is_ready(existing) != machine.is_ready => {
                let (mut condition, now) = (node::readiness(machine), Timestamp::now().strftime("%FT%TZ").to_string());
                condition.set("lastHeartbeatTime", now.as_str());
                condition.set("lastTransitionTime", now);
                self.api.merge_lists(
                    &format!("{NODES}/{}/status", url_part(&machine.name)),
                    &json!({ "status": { "conditions": [condition] } }),
                )?;
                report(&machine.name, if machine.is_ready { "is ready" } else { "is not ready" });
            }
            Some(_) => {}
        }
        if machine.is_ready { self.renew_lease(&machine.name) } else { Ok(()) }
    }

    fn renew_lease(&self, name: &str) -> Result<(), Failure> {
        let spec = json!({ "holderIdentity": name, "leaseDurationSeconds": 40, "renewTime": format!("{:.6}", Timestamp::now()) });
        let lease = json!({ "metadata": { "name": name }, "spec": spec });
        match self.api.send("PATCH", &format!("{LEASES}/{}", url_part(name)), &lease) {
            Err(Failure::NotFound) => self.api.send("POST", LEASES, &lease).map(drop),
            renewed => renewed.map(drop),
        }
    }

    fn remove(&self, name: &str) -> Result<(), Failure> {
        self.api.send("DELETE", &format!("{NODES}/{}", url_part(name)), &Value::Null)?;
        report(name, "deleted");
        self.api.send("DELETE", &format!("{LEASES}/{}", url_part(name)), &Value::Null).map(drop)
    }
}

/// The Nodes are kept in step even if nobody reads this.
fn report(name: &str, what: &str) {
    let _ = print(&format!("node/{} {what}\n", printable(name)));
}
