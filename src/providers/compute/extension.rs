//! Extensions and run commands on one machine. There is no guest, so nothing runs and each one succeeds.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{
    DIALECT, PROTOCOL, WITHOUT_ETAG, accepted, bad_request, extension_images, invalid, not_allowed, not_found, power,
    write,
};
use crate::{
    azure::{ArmResult, ResourceId, json::Json},
    cloud::{Resource, Transaction},
    engine::{Deleting, Draft, Model, Protocol, Reading, Writing, fields::*},
};

pub static OF_VM: Model = on_machine("Microsoft.Compute/virtualMachines/extensions");
pub static OF_INSTANCE: Model =
    Model { is_untracked: true, ..on_machine("Microsoft.Compute/virtualMachineScaleSets/virtualMachines/extensions") };
pub static RUN_COMMAND_OF_VM: Model = run_command("Microsoft.Compute/virtualMachines/runCommands");
pub static RUN_COMMAND_OF_INSTANCE: Model = Model {
    is_untracked: true,
    ..run_command("Microsoft.Compute/virtualMachineScaleSets/virtualMachines/runCommands")
};

pub const fn plain(name: &'static str, fields: Fields) -> Model {
    Model {
        protocol: Protocol { create: write(30), update: write(30), patch: write(30), delete: accepted(20), ..PROTOCOL },
        read: WITHOUT_ETAG,
        ..Model::plain(name, &DIALECT, fields)
    }
}

const fn on_machine(name: &'static str) -> Model {
    Model {
        write: Writing { rules, ..Writing::PLAIN },
        delete: Deleting { before: |tx, extension| running_machine(tx, &extension.id).map(drop), ..Deleting::PLAIN },
        read: Reading {
            decorate: |renderer, id, document| {
                if renderer.view.instance_view {
                    document.set("properties.instanceView", instance_view(id.name(), &renderer.resource.document));
                }
            },
            ..WITHOUT_ETAG
        },
        ..plain(name, FIELDS)
    }
}

const fn run_command(name: &'static str) -> Model {
    Model {
        write: Writing {
            rules: |tx, draft| {
                draft.location = running_machine(tx, &draft.id)?.location.clone();
                Ok(())
            },
            ..Writing::PLAIN
        },
        ..plain(name, RUN_COMMAND)
    }
}

/// The same on a machine and in a scale set's model.
pub const PROPERTIES: Field = properties(&[
    text("publisher").kept().required().rule("compute/extension/extension-names-its-publisher"),
    text("type").kept().required(),
    text("typeHandlerVersion").kept(),
    flag("autoUpgradeMinorVersion").default("false"),
    any("settings").default("{}"),
    any("protectedSettings").secret().kept(),
    text("provisionAfterExtensions").list(),
    made("instanceView"),
    made("provisioningState"),
]);

pub const FIELDS: Fields = &[PROPERTIES];

const RUN_COMMAND: Fields = &[properties(&[
    object("source", &[]).kept().required().rule("compute/run-command/run-command-has-source"),
    flag("asyncExecution").default("false"),
    integer("timeoutInSeconds").default("0"),
    flag("treatFailureAsDeploymentFailure").default("false").since(2023, 3, 1),
    any("protectedParameters").secret(),
    text("runAsPassword").secret(),
    made("instanceView"),
])];

fn running_machine<'a>(tx: &'a Transaction<'_>, extension: &ResourceId) -> ArmResult<&'a Resource> {
    let machine = tx.store().get(&extension.parent()).ok_or_else(|| not_found(extension))?;
    if !power::is_running(machine) {
        let refusal = not_allowed("Cannot modify extensions in the VM when the VM is not running.");
        tx.profile.rules.enforce("compute/extension/extension-is-added-only-to-running-vm", refusal)?;
    }
    Ok(machine)
}

fn rules(tx: &mut Transaction<'_>, draft: &mut Draft) -> ArmResult<()> {
    let machine = running_machine(tx, &draft.id)?;
    if machine.property("osProfile.allowExtensionOperations") == false {
        tx.profile.rules.enforce("compute/extension/vm-allows-extensions", not_allowed(
            "This operation cannot be performed when extension operations are disallowed. To allow, please ensure VM \
             Agent is installed on the VM and the osProfile.allowExtensionOperations property is true.",
        ))?;
    }
    let others = tx.store().referrers(&machine.id, "resources").filter(|id| **id != draft.id);
    let all = others.filter_map(|id| Some((id.name(), &*tx.store().get(id)?.document)));
    check_together(
        tx,
        all.chain([(draft.id.name(), &draft.document)]),
        machine.property("storageProfile.osDisk.osType"),
    )?;
    draft.location = machine.location.clone();
    draft.link(machine.id.clone(), "resources");
    Ok(())
}

fn handler(extension: &Value) -> String {
    format!("{}.{}", extension["properties"]["publisher"].text(), extension["properties"]["type"].text())
}

/// Checks all the extensions of one machine or model, each with its name.
pub fn check_together<'a>(
    tx: &Transaction<'_>,
    extensions: impl Iterator<Item = (&'a str, &'a Value)>,
    os_type: &Value,
) -> ArmResult<()> {
    let mut handlers = HashSet::new();
    for (name, extension) in extensions {
        if extension["properties"]["typeHandlerVersion"].text().split('.').count() > 2 {
            tx.profile.rules.enforce(
                "compute/extension/version-has-two-parts",
                invalid("typeHandlerVersion", "The value of parameter typeHandlerVersion is invalid.")
                    .because("it takes only a major and a minor number, such as 2.1"),
            )?;
        }
        let handler = handler(extension);
        if !handlers.insert(handler.to_lowercase()) {
            tx.profile.rules.enforce("compute/extension/vm-has-one-extension-for-each-handler", bad_request(format!(
                "Multiple VMExtensions per handler not supported for OS type '{}'. VMExtension '{name}' with handler \
                 '{handler}' already added or specified in input.",
                os_type.text()
            )))?;
        }
    }
    Ok(())
}

pub fn instance_view(name: &str, extension: &Value) -> Value {
    let mut view = json!({
        "name": name,
        "type": handler(extension),
        "typeHandlerVersion": extension_images::full_version(&extension["properties"]),
        "statuses": [{
            "code": "ProvisioningState/succeeded",
            "level": "Info",
            "displayStatus": "Provisioning succeeded",
            "message": "Enable succeeded.",
        }],
    });
    // No script runs, so it prints nothing.
    if extension["properties"]["type"].is("CustomScriptExtension") {
        let stream = |name| json!({ "code": format!("ComponentStatus/{name}/succeeded"), "level": "Info", "displayStatus": "Provisioning succeeded", "message": "" });
        view.set("substatuses", Value::from_iter(["StdOut", "StdErr"].map(stream)));
    }
    view
}
