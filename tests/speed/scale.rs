//! How costs grow: with the store, with a scale set, and with the number of requests.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::{
    in_turn,
    rates::{ROUNDS, list, one},
    row,
    server::{SUBSCRIPTION, Server, VERSION, public_ips},
    tls::handshaker,
    wrk,
};

pub fn large_store() -> Result<()> {
    let ((small, _folder), (large, _other_folder)) = (Server::filled(1)?, Server::filled(100)?);
    let written = large.resident_mebibytes()?;
    // So that every resource has its rendering beside it.
    (0..100).try_for_each(|group| large.get(&format!("{}?{VERSION}", public_ips(group))).map(drop))?;
    let slowdown =
        |load: fn(&Server) -> Result<wrk::Load>| anyhow::Ok(load(&small)?.per_second / load(&large)?.per_second);
    let ratios @ [get, put, listing] = in_turn(ROUNDS, || {
        Ok([
            slowdown(|server| wrk::get(&server.url(&one()), &server.token))?,
            slowdown(wrk::put)?,
            slowdown(|server| wrk::get(&server.url(&list()), &server.token))?,
        ])
    })?;
    row(
        "GET, PUT and a group's list, with 100,000 resources against 1,000",
        "within 1.3 times",
        format!("{get:.2}, {put:.2} and {listing:.2} times"),
        ratios.iter().all(|ratio| *ratio <= 1.3),
    );
    let measured = format!("{written:.0} MiB; {:.0} once all of them have been read", large.resident_mebibytes()?);
    row("Memory with 100,000 resources", "250 MiB", measured, written <= 250.0);
    Ok(())
}

pub fn scale_set() -> Result<()> {
    let [hundred, thousand] = in_turn(7, || Ok([create_and_list(100)?, create_and_list(1000)?]))?;
    row(
        "Create a 1,000-instance scale set, and list it with instance views",
        "12 times the cost of 100",
        format!("{:.1} times: {thousand:.0} ms against {hundred:.0}", thousand / hundred),
        thousand <= 12.0 * hundred,
    );
    Ok(())
}

/// In milliseconds, on an emulator that has already made a set of one.
fn create_and_list(capacity: usize) -> Result<f64> {
    let (armlet, _folder) = Server::filled(0)?;
    let group = format!("{SUBSCRIPTION}/resourceGroups/fleet");
    let network = format!("{group}/providers/Microsoft.Network/virtualNetworks/main");
    armlet.put(&group, &json!({ "location": "eastus" }))?;
    let subnets = json!([{ "name": "nodes", "properties": { "addressPrefix": "10.0.0.0/16" } }]);
    let properties = json!({ "addressSpace": { "addressPrefixes": ["10.0.0.0/8"] }, "subnets": subnets });
    armlet.put(&network, &json!({ "location": "eastus", "properties": properties }))?;
    let address = json!({ "name": "ip", "properties": { "subnet": { "id": format!("{network}/subnets/nodes") } } });
    let machine = json!({
        "storageProfile": { "imageReference": { "publisher": "Canonical", "offer": "ubuntu-24_04-lts", "sku": "server", "version": "latest" } },
        "osProfile": { "computerNamePrefix": "node", "adminUsername": "tester", "adminPassword": "hunter2-Secret" },
        "networkProfile": { "networkInterfaceConfigurations": [{ "name": "nic", "properties": { "primary": true, "ipConfigurations": [address] } }] },
    });
    let properties = json!({ "singlePlacementGroup": false, "upgradePolicy": { "mode": "Manual" }, "virtualMachineProfile": machine });
    let run = |capacity: usize| -> Result<f64> {
        let set = format!("{group}/providers/Microsoft.Compute/virtualMachineScaleSets/set{capacity}");
        let sku = json!({ "name": "Standard_D2s_v5", "capacity": capacity });
        let started = Instant::now();
        armlet.put(&set, &json!({ "location": "eastus", "sku": sku, "properties": properties }))?;
        let listed = armlet.get(&format!("{set}/virtualMachines?$expand=instanceView&{VERSION}"))?;
        let spent = started.elapsed();
        let listed: Value = serde_json::from_str(&listed)?;
        let views = listed["value"]
            .as_array()
            .context("no list")?
            .iter()
            .filter(|vm| vm["properties"]["instanceView"].is_object());
        ensure!(views.count() == capacity, "the list lacks instances");
        Ok(spent.as_secs_f64() * 1e3)
    };
    run(1).and_then(|_| run(capacity))
}

/// Each quarter of a million also brings 5,000 new principals and 1,100 new host names: more than armlet remembers.
pub fn million_requests() -> Result<()> {
    let (mut armlet, folder) = Server::filled(1)?;
    let (connect, mut sent, mut memory) = (handshaker(folder.path(), armlet.tls_port)?, 0.0, Vec::new());
    for quarter in 1..=8 {
        for number in 0..5000 {
            armlet.sign_in_as(&uuid::Uuid::from_u64_pair(quarter, number).to_string())?;
            armlet.get(&one())?;
        }
        (0..1100).try_for_each(|number| connect(&format!("account{quarter}x{number}.blob.core.windows.net")))?;
        while sent < quarter as f64 * 250_000.0 {
            sent += wrk::put(&armlet)?.requests + wrk::get(&armlet.url(&one()), &armlet.token)?.requests;
        }
        memory.push(armlet.mebibytes("VmHWM:")?);
    }
    row(
        "Peak memory after every 250,000 requests",
        "levels off: the second million adds under 5%",
        format!("{} MiB", Vec::from_iter(memory.iter().map(|size| format!("{size:.0}"))).join(", ")),
        memory[7] <= 1.05 * memory[3],
    );
    Ok(())
}
