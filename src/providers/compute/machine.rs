//! What VMs and scale-set instances share: names, placement, and the checks on what a client asks of them.

use std::{collections::HashMap, sync::Arc};

use serde_json::Value;

use super::{
    boot_source::{self, BootSource},
    hardware,
    hidden::{Domains, PlacementGroup},
    os_profile, scale_set, spot, virtual_machine,
};
use crate::{
    azure::{
        ArmError, ArmResult, ResourceId,
        json::{Json, same_name},
    },
    cloud::{Hidden, Resource, Transaction, World},
    engine::{Draft, fields::*, write::Write},
    profile::VmSize,
    text::join,
};

pub(super) const TIME_CREATED: Field = made("timeCreated").since(2021, 11, 1);
pub(super) const CAPABILITIES: Field =
    object("additionalCapabilities", &[flag("ultraSSDEnabled"), flag("hibernationEnabled")]);
pub(super) const SECURITY: Field = object(
    "securityProfile",
    &[flag("encryptionAtHost"), object("uefiSettings", &[flag("secureBootEnabled"), flag("vTpmEnabled")])],
);
pub(super) const DIAGNOSTICS: Field = object("diagnosticsProfile", &[object("bootDiagnostics", &[flag("enabled")])]);
const USER_IDENTITIES: &str = "identity.userAssignedIdentities";

/// A client's write to a VM's properties or to a scale set's model, which have the same shape.
pub(super) struct MachineWrite<'a> {
    pub world: World<'a>,
    pub draft: &'a Draft,
    pub size: &'a VmSize,
    pub is_model: bool,
    /// Null for a new one.
    pub before: &'a Value,
    pub now: &'a Value,
}

impl<'a> MachineWrite<'a> {
    pub fn is_new(&self) -> bool {
        self.before.is_null()
    }

    /// Whether the text at this path is new or different.
    pub fn alters(&self, path: &str) -> bool {
        !same_name(self.before.at(path).text(), self.now.at(path).text())
    }

    /// Refuses the write, unless the rule is switched off.
    pub fn enforce(&self, rule: &str, refusal: ArmError) -> ArmResult<()> {
        self.world.profile.rules.enforce(rule, refusal)
    }

    pub fn source(&self) -> BootSource<'a> {
        BootSource::of_machine(self.world.store, &self.now["storageProfile"])
    }
}

/// `model` is where a scale set keeps its model.
pub(super) fn check(world: World<'_>, draft: &Draft, size: &VmSize, model: Option<&str>) -> ArmResult<()> {
    let earlier = draft.previous.as_ref().map_or(&Value::Null, |previous| &previous.document);
    let [before, now] = [earlier, &draft.document]
        .map(|document| model.map_or(&document["properties"], |key| &document["properties"][key]));
    let change = MachineWrite { world, draft, size, is_model: model.is_some(), before, now };
    [boot_source::check, os_profile::check, hardware::check, spot::check].iter().try_for_each(|check| check(&change))
}

/// Spells a write's identities as the stored ones, so that a null removes one whatever its case, as az expects.
pub(super) fn respell_identity(tx: &Transaction<'_>, write: &mut Write) -> ArmResult<()> {
    if let Some(kind) = write.document.at_mut("identity.type").filter(|kind| kind.text().contains(',')) {
        *kind = join(kind.text().split(',').map(str::trim), ", ").into();
    }
    let stored = tx.store().get(&write.id).and_then(|machine| machine.document.at(USER_IDENTITIES).as_object());
    if let (Some(stored), Some(Value::Object(sent))) = (stored, write.document.at_mut(USER_IDENTITIES)) {
        let spellings: HashMap<String, &String> = stored.keys().map(|id| (id.to_lowercase(), id)).collect();
        let respell = |id: String| spellings.get(&id.to_lowercase()).map_or(id, |spelling| (*spelling).clone());
        *sent = std::mem::take(sent).into_iter().map(|(id, value)| (respell(id), value)).collect();
    }
    Ok(())
}

/// Azure does not echo an empty one, and Terraform would see a change if it did.
pub(super) fn drop_empty_capabilities(properties: &mut Value) {
    if properties["additionalCapabilities"].as_object().is_some_and(|capabilities| capabilities.is_empty()) {
        properties.unset("additionalCapabilities");
    }
}

/// Turns a model's prefix into a member's host name, which ends in six digits of base 36.
pub(super) fn name_host(os_profile: &mut Value, number: u64) {
    let digit = |place: u32| char::from_digit((number / 36u64.pow(place) % 36) as u32, 36);
    let digits = (0..6).rev().filter_map(digit).collect::<String>().to_uppercase();
    let prefix = os_profile.unset("computerNamePrefix").unwrap_or_default();
    os_profile.set("computerName", format!("{}{digits}", prefix.text()));
}

/// A VM's own name, or `{set}_{number}` for an instance.
pub fn name(id: &ResourceId) -> String {
    id.names().replace('/', "_")
}

/// Checks the form in which people name a machine: `GROUP/NAME`, or its whole id.
pub fn check_reference(text: &str) -> Result<(), String> {
    let is_short =
        text.split_once('/').is_some_and(|(group, name)| !group.is_empty() && !name.is_empty() && !name.contains('/'));
    match is_short || ResourceId::parse(text).is_some_and(|id| id.is_kind("virtualMachines")) {
        true => Ok(()),
        false => {
            Err(format!("`{text}` names no machine; write GROUP/NAME, such as k8s/pool1_0, or a whole resource id"))
        }
    }
}

/// The VM or instance that a [checked](check_reference) reference names. A short one is in `subscription`.
pub fn find<'a>(world: World<'a>, subscription: &ResourceId, reference: &str) -> Option<&'a Arc<Resource>> {
    if let Some(id) = ResourceId::parse(reference) {
        return world.store.get(&id);
    }
    let (group, name) = reference.split_once('/')?;
    let group = subscription.child("resourceGroups", group);
    world.store.get(&group.resource(virtual_machine::TYPE, name)).or_else(|| {
        let (set, number) = name.rsplit_once('_')?;
        world.store.get(&group.resource(scale_set::TYPE, set).child("virtualMachines", number))
    })
}

/// How Compute names a disk's owner: an instance by its name, not its number.
pub(super) fn id_by_name(id: &ResourceId) -> String {
    if id.is_nested() { id.parent().child(id.kind(), &name(id)).to_string() } else { id.to_string() }
}

/// The fault and update domains of a machine in a set.
pub fn domains(machine: &Resource) -> Option<(u64, u64)> {
    let Domains { fault_domain, update_domain } = machine.hidden.read();
    fault_domain.zip(update_domain)
}

/// Only an instance has one.
pub fn placement_group(machine: &Resource) -> Option<&str> {
    machine.hidden.read::<PlacementGroup<'_>>().placement_group_id
}

/// Spreads a set's members over its domains in turn.
pub(super) fn place(hidden: &mut Hidden, set: &Resource, member_number: u64) {
    let turn = |count: &str| member_number % set.property(count).as_u64().unwrap_or(5).max(1);
    hidden.edit(|domains: &mut Domains| {
        domains.fault_domain.get_or_insert(turn("platformFaultDomainCount"));
        domains.update_domain.get_or_insert(turn("platformUpdateDomainCount"));
    });
}
