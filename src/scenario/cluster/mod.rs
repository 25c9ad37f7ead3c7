//! The Azure side of a Kubernetes cluster, made through the same way in as any client's resources.

mod managed;
pub mod nodes;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::nodes::Node;
use super::given;
use crate::{
    azure::{ArmError, ArmResult, Location, ResourceId, json::Json, segment},
    cloud::{Resource, Store, Transaction},
    providers::{
        compute::{hardware::Hardware, scale_set, virtual_machine},
        container_service::cluster,
        network::virtual_network,
    },
};

const AVAILABILITY_SETS: &str = "Microsoft.Compute/availabilitySets";
const USUAL_NODES: u32 = 3;
const USUAL_SIZE: &str = "Standard_DS2_v2";
const MOST_NODES: u32 = 1000;
/// Azure wants a way in to every machine. Nobody has the private half of this key.
const SSH_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPO4iIb3B+rTO9acTA9l5/rGGpSdu4U2AqgMfHn2wDgm";

/// What to create. Where a cluster exists already, whatever is left out stays as it is.
#[derive(Clone, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct ClusterSpec {
    /// The resource group, which also names the cluster
    #[arg(long, default_value_t = Self::default().group)]
    pub group: String,
    /// What the nodes are [default: vmss]
    #[arg(long, value_enum)]
    pub kind: Option<NodeKind>,
    /// How many nodes there are [default: 3]
    #[arg(long)]
    pub nodes: Option<u32>,
    /// The name of the pool. Another name adds a pool to the cluster.
    #[arg(long, default_value_t = Self::default().pool)]
    pub pool: String,
    /// The nodes' VM size [default: Standard_DS2_v2]
    #[arg(long)]
    pub size: Option<String>,
    /// The region [default: the profile's first]
    #[arg(long)]
    pub location: Option<String>,
    /// The availability zones of a new scale set
    #[arg(long, value_delimiter = ',', value_name = "ZONE")]
    pub zones: Vec<u8>,
    /// Make new nodes spot machines
    #[arg(long)]
    pub spot: bool,
    /// Put the virtual network in another resource group
    #[arg(long, value_name = "GROUP")]
    pub vnet_group: Option<String>,
    /// Give a new network, and its nodes, IPv6 addresses too
    #[arg(long)]
    pub dual_stack: bool,
}

impl ClusterSpec {
    fn zone_names(&self) -> Option<Vec<String>> {
        (!self.zones.is_empty()).then(|| self.zones.iter().map(u8::to_string).collect())
    }
}

impl Default for ClusterSpec {
    fn default() -> Self {
        let (kind, nodes, size, location, zones, spot, vnet_group, dual_stack) = Default::default();
        Self {
            group: "k8s".into(),
            pool: "pool1".into(),
            kind,
            nodes,
            size,
            location,
            zones,
            spot,
            vnet_group,
            dual_stack,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum NodeKind {
    /// Instances of one scale set
    #[default]
    #[value(alias = "scale-set")]
    Vmss,
    /// VMs in one availability set
    #[value(alias = "standard")]
    AvailabilitySet,
    /// VMs in one Flexible scale set
    #[value(alias = "vmssflex")]
    Flexible,
    /// An AKS cluster's pool, in its node group
    Aks,
}

/// What a cloud-config and the Node objects need to know.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Cluster {
    pub kind: NodeKind,
    pub location: String,
    /// Where the machines are, which for AKS is the node group.
    pub group: String,
    pub vnet_group: String,
    pub vnet: String,
    pub subnet: String,
    pub security_group: String,
    pub route_table: String,
    pub is_dual_stack: bool,
    /// All that the group has, oldest first.
    pub pools: Vec<Pool>,
    /// Of all those pools.
    pub nodes: Vec<Node>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Pool {
    /// Its scale set's or its availability set's.
    pub name: String,
    pub kind: NodeKind,
}

fn bad_request(message: impl Into<String>) -> ArmError {
    ArmError::new(400, "ArmletBadRequest", message)
}

fn kind_of(set: &Resource) -> NodeKind {
    match set.property("orchestrationMode") {
        _ if *set.type_name == *AVAILABILITY_SETS => NodeKind::AvailabilitySet,
        mode if mode.is("Flexible") => NodeKind::Flexible,
        _ => NodeKind::Vmss,
    }
}

fn pools(store: &Store, group: &ResourceId) -> Vec<Pool> {
    let mut sets = Vec::from_iter(
        [scale_set::TYPE, AVAILABILITY_SETS].into_iter().flat_map(|type_name| store.of_type(type_name, group)),
    );
    sets.sort_by_key(|set| set.created);
    sets.into_iter().map(|set| Pool { name: set.id.name().into(), kind: kind_of(set) }).collect()
}

/// Creates what is missing, and leaves alone what a running cluster has changed.
pub fn create(tx: &mut Transaction<'_>, spec: &ClusterSpec) -> ArmResult<Cluster> {
    if let Some(nodes) = spec.nodes.filter(|nodes| *nodes > MOST_NODES) {
        return Err(bad_request(format!("A pool has at most {MOST_NODES} nodes, not {nodes}.")));
    }
    let group = tx.home().child("resourceGroups", &segment(&spec.group));
    let existing = |type_name: &str| tx.store().get(&group.resource(type_name, &segment(&spec.pool))).cloned();
    let pool = existing(AVAILABILITY_SETS).or_else(|| existing(scale_set::TYPE));
    let has_aks = tx.store().get(&group.resource(cluster::TYPE, managed::NAME)).is_some();
    let kind =
        spec.kind.or(pool.as_deref().map(kind_of)).unwrap_or(if has_aks { NodeKind::Aks } else { NodeKind::Vmss });
    let known_region = pool.as_ref().or(tx.store().get(&group)).and_then(|own| own.location.clone());
    let location = spec
        .location
        .as_deref()
        .map(Location::new)
        .or(known_region)
        .unwrap_or_else(|| tx.profile.home_region().clone());
    let nsg = group.resource("Microsoft.Network/networkSecurityGroups", &segment(&resource_name(spec, "nsg")));
    let known_vnet_group =
        tx.store().referrers(&nsg, "subnets").next().and_then(|subnet| subnet.group().map(String::from));
    let vnet_group = spec.vnet_group.clone().or(known_vnet_group).unwrap_or_else(|| spec.group.clone());
    given::ensure_group(tx, &spec.group, &location)?;
    let mut builder = Builder { tx, spec, location };
    if kind == NodeKind::Aks {
        return managed::create(&mut builder, &group);
    }
    let vnet_group = given::ensure_group(builder.tx, &vnet_group, &builder.location)?;
    let named = |suffix: &str| resource_name(spec, suffix);
    let security_group = builder.ensure(&group, "Microsoft.Network/networkSecurityGroups", &named("nsg"), json!({}))?;
    let route_table = builder.ensure(&group, "Microsoft.Network/routeTables", &named("routes"), json!({}))?;
    let mut subnet =
        json!({ "networkSecurityGroup": security_group.reference(), "routeTable": route_table.reference() });
    let mut ranges = vec!["10.224.0.0/12"];
    if spec.dual_stack {
        ranges.push("fd00:224::/48");
        subnet.set("addressPrefixes", ["10.224.0.0/16", "fd00:224::/64"].as_slice());
    } else {
        subnet.set("addressPrefix", "10.224.0.0/16");
    }
    let network = json!({ "addressSpace": { "addressPrefixes": ranges }, "subnets": [{ "name": "nodes", "properties": subnet }] });
    let vnet = builder.ensure(&vnet_group, virtual_network::TYPE, &named("vnet"), json!({ "properties": network }))?;
    let subnet = vnet.child("subnets", "nodes");
    let ranges = builder.tx.store().find(&subnet).map_or(&Value::Null, |(_, own)| own.at("properties.addressPrefixes"));
    let is_dual_stack = ranges.items().iter().any(|range| range.text().contains(':'));
    if spec.dual_stack && !is_dual_stack {
        return Err(bad_request("The cluster's network exists already, and has no IPv6 range."));
    }
    match kind {
        NodeKind::AvailabilitySet => builder.availability_set(&group, &interface(&subnet, is_dual_stack))?,
        _ => builder.scale_set(&group, &interface(&subnet, is_dual_stack), kind == NodeKind::Flexible)?,
    }
    Ok(Cluster {
        kind,
        location: builder.location.to_string(),
        group: group.name().into(),
        vnet_group: vnet_group.name().into(),
        vnet: vnet.name().into(),
        subnet: subnet.name().into(),
        security_group: security_group.name().into(),
        route_table: route_table.name().into(),
        is_dual_stack,
        pools: pools(builder.tx.store(), &group),
        nodes: nodes::in_group(builder.tx.world(), &group),
    })
}

fn resource_name(spec: &ClusterSpec, suffix: &str) -> String {
    format!("{}-{suffix}", spec.group.replace(['(', ')'], ""))
}

struct Builder<'a, 'tx> {
    tx: &'a mut Transaction<'tx>,
    spec: &'a ClusterSpec,
    location: Location,
}

impl Builder<'_, '_> {
    fn ensure(&mut self, group: &ResourceId, type_name: &str, name: &str, body: Value) -> ArmResult<ResourceId> {
        let id = group.resource(type_name, &segment(name));
        if self.tx.store().get(&id).is_none() {
            self.put(&id, body)?;
        }
        Ok(id)
    }

    fn put(&mut self, id: &ResourceId, mut body: Value) -> ArmResult<()> {
        body.set("location", self.location.as_str());
        given::change(self.tx, "PUT", id, None, &body)
    }

    fn machine_profile(&self) -> Value {
        let keys = json!([{ "path": "/home/azureuser/.ssh/authorized_keys", "keyData": SSH_KEY }]);
        let linux = json!({ "disablePasswordAuthentication": true, "ssh": { "publicKeys": keys } });
        let mut profile = json!({
            "osProfile": { "adminUsername": "azureuser", "linuxConfiguration": linux },
            "storageProfile": { "imageReference": self.image(), "osDisk": { "createOption": "FromImage" } },
        });
        profile.fill("priority", self.spec.spot.then_some("Spot"));
        profile.fill("evictionPolicy", self.spec.spot.then_some("Deallocate"));
        profile
    }

    /// An Ubuntu that the nodes' size can boot on the profile's date.
    fn image(&self) -> Value {
        const JAMMY: &str = "0001-com-ubuntu-server-jammy";
        let hardware = self.tx.profile.size(self.spec.size.as_deref().unwrap_or(USUAL_SIZE)).map(Hardware::of);
        let (offer, sku) = match hardware.map(|own| (own.architecture(), own.generations())) {
            Some(("Arm64", _)) => (JAMMY, "22_04-lts-arm64"),
            Some((_, "V2")) => ("UbuntuServer", "18_04-lts-gen2"),
            _ if self.tx.profile.is_since(2018, 4) => ("UbuntuServer", "18.04-LTS"),
            _ => ("UbuntuServer", "16.04-LTS"),
        };
        json!({ "publisher": "Canonical", "offer": offer, "sku": sku, "version": "latest" })
    }

    fn identity(&self) -> Option<Value> {
        self.tx.profile.features.managed_identity.then(|| json!({ "type": "SystemAssigned" }))
    }

    fn scale_set(&mut self, group: &ResourceId, interface: &Value, is_flexible: bool) -> ArmResult<()> {
        let ClusterSpec { pool, size, nodes, .. } = self.spec;
        let id = group.resource(scale_set::TYPE, &segment(pool));
        let mut body = json!({});
        body.fill("sku.name", size.clone());
        body.fill("sku.capacity", *nodes);
        if self.tx.store().get(&id).is_none() {
            body.fill("sku.name", USUAL_SIZE);
            body.fill("sku.capacity", USUAL_NODES);
            body.fill("zones", self.spec.zone_names());
            let mut model = self.machine_profile();
            model.set("osProfile.computerNamePrefix", pool.as_str());
            model.set(
                "networkProfile.networkInterfaceConfigurations",
                json!([{ "name": pool, "properties": interface }]),
            );
            if is_flexible {
                model.set("networkProfile.networkApiVersion", "2020-11-01");
                body.set("properties", json!({ "orchestrationMode": "Flexible", "platformFaultDomainCount": 1 }));
            } else {
                body.fill("identity", self.identity());
                body.set("properties", json!({ "singlePlacementGroup": false, "overprovision": false }));
            }
            body.set("properties.virtualMachineProfile", model);
        }
        if body == json!({}) { Ok(()) } else { self.put(&id, body) }
    }

    fn availability_set(&mut self, group: &ResourceId, interface: &Value) -> ArmResult<()> {
        let ClusterSpec { pool, size, nodes, .. } = self.spec;
        let set = json!({ "sku": { "name": "Aligned" }, "properties": { "platformFaultDomainCount": 2 } });
        let set = self.ensure(group, AVAILABILITY_SETS, pool, set)?;
        if nodes.is_none() && self.tx.store().referrers(&set, "virtualMachines").next().is_some() {
            return Ok(());
        }
        let mut add_node = |name: String| {
            let nic = json!({ "properties": interface });
            let nic = self.ensure(group, "Microsoft.Network/networkInterfaces", &format!("{name}-nic"), nic)?;
            let mut properties = self.machine_profile();
            properties.set("hardwareProfile.vmSize", size.as_deref().unwrap_or(USUAL_SIZE));
            properties.set("availabilitySet", set.reference());
            properties.set("networkProfile.networkInterfaces", vec![nic.reference()]);
            self.ensure(
                group,
                virtual_machine::TYPE,
                &name,
                json!({ "identity": self.identity(), "properties": properties }),
            )
        };
        (0..nodes.unwrap_or(USUAL_NODES)).try_for_each(|number| add_node(format!("{pool}-{number}")).map(drop))
    }
}

fn interface(subnet: &ResourceId, is_dual_stack: bool) -> Value {
    let ipv4 = json!({ "name": "ipconfig1", "properties": { "primary": true, "subnet": subnet.reference() } });
    let ipv6 = json!({ "name": "ipconfig2", "properties": { "privateIPAddressVersion": "IPv6", "subnet": subnet.reference() } });
    let configurations = Vec::from_iter([ipv4].into_iter().chain(is_dual_stack.then_some(ipv6)));
    json!({ "primary": true, "enableIPForwarding": true, "ipConfigurations": configurations })
}
