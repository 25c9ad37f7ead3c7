//! What a size can boot and hold, by the catalogue's capabilities, or else as far as Azure's naming scheme tells.

use serde_json::Value;

use super::{bad_request, machine::MachineWrite, not_allowed};
use crate::{
    azure::{ArmError, ArmResult, ResourceId, json::Json},
    profile::VmSize,
};

/// The parts of a name such as `Standard_D2pds_v5`.
pub struct Hardware<'a> {
    size: &'a VmSize,
    series: &'a str,
    features: &'a str,
    version: u32,
}

impl<'a> Hardware<'a> {
    pub fn of(size: &'a VmSize) -> Self {
        let mut parts = size.name.split('_').skip(1);
        let model = parts.next().unwrap_or_default();
        Self {
            size,
            series: model.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default(),
            features: model.trim_start_matches(|c: char| !c.is_ascii_lowercase()),
            version: parts.find_map(|part| part.strip_prefix('v')?.parse().ok()).unwrap_or(1),
        }
    }

    pub fn architecture(&self) -> &'static str {
        let by_name = if self.features.starts_with('p') { "Arm64" } else { "x64" };
        self.size.capability("CpuArchitectureType").unwrap_or(by_name)
    }

    pub fn generations(&self) -> &'static str {
        self.size.capability("HyperVGenerations").unwrap_or(match self.series {
            _ if self.version >= 6 || self.architecture() == "Arm64" => "V2",
            "DC" | "EC" => "V2",
            "A" | "D" | "E" | "F" | "G" if !self.size.premium_disks && self.version <= 3 => "V1",
            _ => "V1,V2",
        })
    }

    pub fn disk_controller(&self) -> &'static str {
        let is_nvme_by_name = self.version >= 6 && self.architecture() == "x64";
        let has_only_nvme = self.size.capability("DiskControllerTypes").map_or(is_nvme_by_name, |own| own == "NVMe");
        if has_only_nvme { "NVMe" } else { "SCSI" }
    }

    fn flag(&self, capability: &str) -> Option<bool> {
        self.size.capability(capability).map(|value| value == "True")
    }

    pub fn has_accelerated_networking(&self) -> bool {
        let by_name = !(self.series == "A" || (self.series == "B" && self.version == 1 && self.size.cores < 12));
        self.flag("AcceleratedNetworkingEnabled").unwrap_or(by_name)
    }

    pub fn has_room_for_ephemeral_disk(&self) -> bool {
        // Later sizes have local NVMe disks, which the catalogue does not count.
        let has_local_disk = self.size.temporary_disk_mb > 0 || self.features.contains('d');
        self.flag("EphemeralOSDiskSupported").unwrap_or(has_local_disk && (self.size.premium_disks || self.version > 3))
    }

    fn most_interfaces(&self) -> Option<usize> {
        self.size.capability("MaxNetworkInterfaces")?.parse().ok()
    }
}

pub fn has_ephemeral_disk(profile: &Value) -> bool {
    profile.at("storageProfile.osDisk.diffDiskSettings.option").is("Local")
}

pub(super) fn check(change: &MachineWrite<'_>) -> ArmResult<()> {
    let (hardware, name, source) = (Hardware::of(change.size), change.size.name, change.source());
    if let Some(architecture) = source.architecture.filter(|own| !own.eq_ignore_ascii_case(hardware.architecture())) {
        change.enforce("compute/virtual-machine/size-has-images-architecture", bad_request(format!(
            "Cannot create a VM of size '{name}' because this VM size only supports a CPU Architecture of '{}', but an \
             image or disk with CPU Architecture '{architecture}' was given. Please check that the CPU Architecture of the image or \
             disk is compatible with that of the VM size.",
            hardware.architecture()
        )))?;
    }
    if let Some(generation) = source.generation.filter(|own| !hardware.generations().contains(&own.to_uppercase())) {
        change.enforce("compute/virtual-machine/size-boots-images-generation", bad_request(format!(
            "The selected VM size '{name}' cannot boot Hypervisor Generation '{}'. If this was a Create operation please \
             check that the Hypervisor Generation of the Image matches the Hypervisor Generation of the selected VM \
             Size. If this was an Update operation please select a VM Size of the same Hypervisor Generation.",
            generation.trim_start_matches('V')
        )))?;
    }
    if has_ephemeral_disk(change.now) && !hardware.has_room_for_ephemeral_disk() {
        let message = format!("Ephemeral OS disk is not supported for VM size {name}.");
        change.enforce(
            "compute/machine-os-disk/ephemeral-disk-needs-local-storage",
            ArmError::new(409, "NotSupported", message),
        )?;
    }
    check_resize(change)?;
    check_interfaces(change, &hardware)
}

fn check_resize(change: &MachineWrite<'_>) -> ArmResult<()> {
    let has_temporary_disk = |size: &VmSize| size.temporary_disk_mb > 0;
    let earlier = change.world.profile.size(change.before.at("hardwareProfile.vmSize").text());
    if earlier.is_some_and(|earlier| has_temporary_disk(earlier) != has_temporary_disk(change.size))
        && change.now.at("storageProfile.osDisk.osType").is("Windows")
    {
        change.enforce("compute/virtual-machine/windows-vm-keeps-having-or-lacking-temporary-disk", not_allowed(format!(
            "Unable to resize the VM '{}' since changing from resource disk to non-resource disk VM size and vice-versa \
             is not allowed. Please refer to https://aka.ms/AAah4sj for more details.",
            change.draft.id.name()
        )))?;
    }
    Ok(())
}

fn check_interfaces(change: &MachineWrite<'_>, hardware: &Hardware<'_>) -> ArmResult<()> {
    let (network, id, size) = (&change.now["networkProfile"], &change.draft.id, change.size.name);
    let attached = network["networkInterfaces"].items().iter().filter_map(ResourceId::referred_by);
    let attached = attached.filter_map(|id| Some(&*change.world.store.get(&id)?.document));
    let interfaces: Vec<&Value> = attached.chain(network["networkInterfaceConfigurations"].items()).collect();
    if let Some(most) = hardware.most_interfaces().filter(|most| interfaces.len() > *most) {
        let message = format!(
            "The number of network interfaces for virtual machine {} exceeds the maximum allowed for the virtual machine \
             size {size}. The number of network interfaces is {} and the maximum allowed is {most}.",
            id.name(),
            interfaces.len()
        );
        change.enforce(
            "compute/machine-network/size-holds-only-so-many-interfaces",
            ArmError::new(400, "NetworkInterfaceCountExceeded", message).with_details(),
        )?;
    }
    let is_accelerated =
        interfaces.iter().any(|interface| interface["properties"]["enableAcceleratedNetworking"] == true);
    if is_accelerated && !hardware.has_accelerated_networking() {
        let message = format!(
            "VM {id} has size {size}, which is not compatible with enabling Accelerated Networking on network \
             interface(s) on the VM."
        );
        let code = format!(
            "VMSizeIsNotPermittedToEnableAcceleratedNetworking{}",
            if change.is_model { "ForVmss" } else { "" }
        );
        change.enforce(
            "compute/machine-network/accelerated-networking-needs-size-for-it",
            ArmError::new(400, &code, message).with_details(),
        )?;
    }
    Ok(())
}
