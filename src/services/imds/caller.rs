//! Which machine is asking.

use std::{net::IpAddr, str::FromStr, sync::Arc};

use jiff::Timestamp;
use serde_json::json;
use uuid::Uuid;

use crate::{
    azure::{ResourceId, derive_guid, json::Json},
    cloud::{Renderings, Resource, Shared, World},
    providers::{
        compute::{machine, virtual_machine},
        network::interface,
    },
};

/// `[ADDRESS=]MACHINE`: the machine that IMDS describes to one address, or to any that it does not know.
#[derive(Clone, Debug)]
pub struct CallerSetting {
    address: Option<IpAddr>,
    machine: String,
}

impl FromStr for CallerSetting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (address, machine) =
            text.split_once('=').map_or((None, text), |(address, machine)| (Some(address.trim()), machine));
        let address =
            address.map(|text| text.parse().map_err(|_| format!("`{text}` is not an IP address"))).transpose()?;
        machine::check_reference(machine.trim()).map(|()| Self { address, machine: machine.trim().into() })
    }
}

pub struct CallingMachine {
    pub machine: Arc<Resource>,
    /// The scale set, if the machine is an instance.
    pub set: Option<Arc<Resource>>,
    /// The primary one first. The built-in machine has none.
    pub interfaces: Vec<Arc<Resource>>,
    pub is_built_in: bool,
    /// For the log.
    pub explanation: String,
}

impl CallingMachine {
    pub fn identify(world: World<'_>, settings: &[CallerSetting], peer: IpAddr) -> Result<Self, String> {
        let setting = |address: Option<IpAddr>| settings.iter().find(|setting| setting.address == address);
        let by_address =
            || world.store.claims().holders(peer).find_map(|holder| interface::machine(world.store, &holder.parent()));
        let (machine, reason) = match (setting(Some(peer)), by_address(), setting(None)) {
            (None, Some(machine), _) => (machine, "its address"),
            (Some(setting), ..) | (None, None, Some(setting)) => {
                let found = machine::find(world, &world.profile.home_subscription_id(), &setting.machine);
                (
                    found.ok_or_else(|| format!("--imds-vm names {}, which does not exist", setting.machine))?,
                    "--imds-vm",
                )
            }
            (None, None, None) => return Ok(Self::built_in(world, peer)),
        };
        let mut attached = machine.property("networkProfile.networkInterfaces").items().to_vec();
        attached.sort_by_key(|entry| entry["properties"]["primary"] != true);
        Ok(Self {
            machine: machine.clone(),
            set: machine.id.is_nested().then(|| world.store.get(&machine.id.parent()).cloned()).flatten(),
            interfaces: attached
                .iter()
                .filter_map(|entry| world.store.get(&ResourceId::referred_by(entry)?).cloned())
                .collect(),
            is_built_in: false,
            explanation: format!("the caller is {}, by {reason}", machine::name(&machine.id)),
        })
    }

    /// A machine that is in no store, so that managed identity works before anything is created.
    fn built_in(world: World<'_>, peer: IpAddr) -> Self {
        let subscription = world.profile.home_subscription_id();
        let id = subscription.child("resourceGroups", "armlet").resource(virtual_machine::TYPE, "armlet");
        let guid = derive_guid(Uuid::nil(), id.key());
        let document = json!({
            "identity": { "type": "SystemAssigned", "principalId": derive_guid(guid, "principal") },
            "properties": {
                "hardwareProfile": { "vmSize": "Standard_DS2_v2" },
                "osProfile": { "computerName": "armlet", "adminUsername": "azureuser" },
                "storageProfile": { "osDisk": { "name": "armlet", "osType": "Linux", "createOption": "FromImage", "diskSizeGB": 30 } },
            },
        });
        let machine = Resource {
            id,
            type_name: virtual_machine::TYPE.into(),
            location: Some(world.profile.home_region().clone()),
            document: document.into(),
            hidden: Default::default(),
            shared: Shared::default(),
            guid,
            revision: 1,
            created: Timestamp::UNIX_EPOCH,
            changed: Timestamp::UNIX_EPOCH,
            progress: None,
            was_provisioned: true,
            links: Vec::new(),
            claims: Vec::new(),
            renderings: Renderings::default(),
        };
        let explanation = format!("no machine has the address {peer}, so the built-in one answers; see --imds-vm");
        Self { machine: machine.into(), set: None, interfaces: Vec::new(), is_built_in: true, explanation }
    }

    /// Where the identities and the plan are: an instance has its set's.
    pub fn owner(&self) -> &Resource {
        self.set.as_ref().unwrap_or(&self.machine)
    }

    /// Each IP configuration's `properties`.
    pub fn ip_configurations(&self) -> impl Iterator<Item = &serde_json::Value> {
        self.interfaces
            .iter()
            .flat_map(|nic| nic.property("ipConfigurations").items())
            .map(|configuration| &configuration["properties"])
    }
}
