//! The largest cluster that AKS allows.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::{
    in_turn, row,
    server::{SUBSCRIPTION, Server, VERSION},
};

const POOLS: usize = 5;

pub fn tenfold() -> Result<()> {
    let [small, large, memory] = in_turn(5, || {
        let ((small, _), (large, memory)) = (create_and_list(500)?, create_and_list(5000)?);
        Ok([small, large, memory])
    })?;
    row(
        "Make a 5,000-node AKS cluster, and list its nodes with instance views",
        "12 times the cost of 500, in 300 MiB",
        format!("{:.1} times: {large:.0} ms against {small:.0}; {memory:.0} MiB", large / small),
        large <= 12.0 * small && memory <= 300.0,
    );
    Ok(())
}

/// Milliseconds and peak mebibytes, on an emulator that has already made a cluster of one node to a pool.
fn create_and_list(nodes: usize) -> Result<(f64, f64)> {
    let (armlet, _folder) = Server::filled(0)?;
    let group = format!("{SUBSCRIPTION}/resourceGroups/fleet");
    armlet.put(&group, &json!({ "location": "eastus" }))?;
    let run = |nodes: usize| -> Result<f64> {
        let pool = |number: usize| {
            let mode = if number == 0 { "System" } else { "User" };
            json!({ "name": format!("pool{number}"), "mode": mode, "count": nodes / POOLS, "vmSize": "Standard_D2s_v5" })
        };
        let properties = json!({
            "dnsPrefix": "fleet",
            "nodeResourceGroup": format!("nodes{nodes}"),
            "networkProfile": { "networkPlugin": "azure", "networkPluginMode": "overlay", "podCidr": "100.64.0.0/10" },
            "agentPoolProfiles": Value::from_iter((0..POOLS).map(pool)),
        });
        let (sku, identity) = (json!({ "name": "Base", "tier": "Standard" }), json!({ "type": "SystemAssigned" }));
        let cluster = json!({ "location": "eastus", "sku": sku, "identity": identity, "properties": properties });
        let started = Instant::now();
        armlet.put(&format!("{group}/providers/Microsoft.ContainerService/managedClusters/c{nodes}"), &cluster)?;
        let sets =
            format!("{SUBSCRIPTION}/resourceGroups/nodes{nodes}/providers/Microsoft.Compute/virtualMachineScaleSets");
        let sets: Value = serde_json::from_str(&armlet.get(&format!("{sets}?{VERSION}"))?)?;
        let instances = |set: &Value| {
            let id = set["id"].as_str().unwrap_or_default();
            armlet.get(&format!("{id}/virtualMachines?$expand=instanceView&{VERSION}"))
        };
        let lists = sets["value"].as_array().context("no list")?.iter().map(instances).collect::<Result<Vec<_>>>()?;
        let spent = started.elapsed();
        let views: usize = lists.iter().map(|list| list.matches(r#""instanceView":{"#).count()).sum();
        ensure!(views == nodes, "the lists have {views} instance views, and not {nodes}");
        Ok(spent.as_secs_f64() * 1e3)
    };
    run(POOLS)?;
    Ok((run(nodes)?, armlet.mebibytes("VmHWM:")?))
}
