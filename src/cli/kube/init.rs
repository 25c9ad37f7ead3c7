//! `armlet kube init`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::node;
use crate::{
    azure::json::Json,
    cli::{Target, print, shell_word},
    control::world::CloudFacts,
    output::Kind,
    profile::ADMINISTRATORS_SECRET,
    scenario::cluster::{Cluster, ClusterSpec, NodeKind},
    server::directory::{PUBLIC, Ready, write_private, write_public},
    services::arm::metadata::login_url,
};

/// The one cloud name for which Kubernetes reads its endpoints from a file.
const CLOUD_NAME: &str = "AzureStackCloud";

/// A real cluster has files of these names too, so each is known by the very way in which armlet begins it.
const FILES: [(&str, Kind); 3] = [
    (
        "azure.json",
        written(|start| start.starts_with("{\n  \"cloud\": \"AzureStackCloud\",\n  \"disableAzureStackCloud\"")),
    ),
    (
        "environment.json",
        written(|start| start.starts_with("{\n  \"name\": \"AzureStackCloud\",\n  \"resourceManagerEndpoint\"")),
    ),
    (
        "nodes.json",
        written(|start| start.starts_with("{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\"")),
    ),
];

const fn written(recognises: fn(&str) -> bool) -> Kind {
    Kind { name: "a file that `armlet kube init` wrote", recognises, is_private: false }
}

#[derive(clap::Args)]
pub struct Init {
    #[command(flatten)]
    cluster: ClusterSpec,
    /// The load balancers' SKU [default: standard, where the cloud has it]
    #[arg(long, value_parser = ["basic", "standard"], ignore_case = true, value_name = "SKU")]
    load_balancer_sku: Option<String>,
    /// Sign in through IMDS, as the node's own identity
    #[arg(long)]
    managed_identity: bool,
    /// Let each node learn about itself from IMDS
    #[arg(long)]
    instance_metadata: bool,
    /// Where the cluster reaches armlet [default: its HTTPS URL]
    #[arg(long, value_name = "URL", value_parser = parse_endpoint)]
    endpoint: Option<String>,
    /// Where to write the files [default: DIR/public/GROUP, or DIR/public/SUBSCRIPTION/GROUP]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
}

fn parse_endpoint(text: &str) -> Result<String, &'static str> {
    match text.parse::<http::Uri>() {
        Ok(url) if matches!(url.scheme_str(), Some("http" | "https")) && url.path() == "/" => {
            Ok(text.trim_end_matches('/').to_lowercase())
        }
        _ => Err("write a URL without a path, like https://armlet:8443"),
    }
}

pub fn run(init: &Init) -> Result<()> {
    let client = init.target.client()?;
    let cloud = client.cloud()?;
    let needs_imds = init.managed_identity || init.instance_metadata;
    ensure!(
        cloud.has_imds || !needs_imds,
        "profile {} has no IMDS, which --managed-identity and --instance-metadata need",
        cloud.profile
    );
    let mut usual = init.target.folder.dir.join(PUBLIC);
    usual.extend(client.subscription.map(|id| id.to_string()));
    let out = std::path::absolute(init.out.clone().unwrap_or_else(|| usual.join(&init.cluster.group)))?;
    // Those in armlet's own folder can only be armlet's.
    if init.out.is_some() {
        FILES.iter().try_for_each(|(name, kind)| kind.check(&out.join(name)))?;
    }
    let cluster: Cluster = client.post("/_armlet/clusters", &init.cluster)?;

    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    let endpoint = init.endpoint.as_ref().unwrap_or(&client.ready.https_url);
    let nodes: Value = cluster.nodes.iter().map(|own| node::initialized(own, &init.cluster.group)).collect();
    let documents = [
        cloud_config(init, &client.ready, &cloud, &cluster, endpoint),
        environment(&cloud, endpoint),
        json!({ "apiVersion": "v1", "kind": "List", "items": nodes }),
    ];
    for ((name, _), document) in FILES.iter().zip(documents) {
        // `public/` is for other users' containers, and lies in a private folder.
        let has_secret = document["aadClientSecret"].as_str().is_some_and(|secret| secret != ADMINISTRATORS_SECRET);
        let write = if has_secret && init.out.is_some() { write_private } else { write_public };
        write(&out.join(name), format!("{document:#}\n"))?;
    }
    print(&next_steps(init, &cluster, &out, &client.ready.ca_file))
}

fn next_steps(init: &Init, cluster: &Cluster, out: &Path, ca_file: &Path) -> String {
    let [config, environment, nodes] = FILES.map(|(name, _)| shell_word(&out.join(name).to_string_lossy()));
    let (group, authority) = (shell_word(&init.cluster.group), shell_word(&ca_file.to_string_lossy()));
    // AKS names its load balancer so, and its overlay needs no routes.
    let (name, routes) = match cluster.kind {
        NodeKind::Aks => ("kubernetes", "--configure-cloud-routes=false".into()),
        _ => {
            let ipv6 = if cluster.is_dual_stack { ",fd00:244:1::/48" } else { "" };
            (&*group, format!("--allocate-node-cidrs --cluster-cidr=10.244.0.0/16{ipv6}"))
        }
    };
    format!(
        "Group {group} in {} has {} nodes. With an API server in $KUBECONFIG:
  export SSL_CERT_FILE={authority} AZURE_ENVIRONMENT_FILEPATH={environment} AZURE_CREDENTIAL_FILE={config}
  armlet kube sync --kubeconfig \"$KUBECONFIG\" --group {group} --dir {} &   # or, once: kubectl apply -f {nodes}
  cloud-controller-manager --kubeconfig \"$KUBECONFIG\" --cloud-provider=azure --cloud-config=\"$AZURE_CREDENTIAL_FILE\" \\
    --cluster-name={name} '--controllers=*,-cloud-node' --leader-elect=false --secure-port=0 {routes} &
  azurediskplugin --endpoint=unix://$PWD/csi.sock &
",
        cluster.location,
        cluster.nodes.len(),
        shell_word(&init.target.folder.dir.to_string_lossy()) + &init.target.only.subscription.map_or_else(String::new, |id| format!(" --subscription {id}")),
    )
}

fn cloud_config(init: &Init, ready: &Ready, cloud: &CloudFacts, cluster: &Cluster, endpoint: &str) -> Value {
    // MSAL asks real Azure about a login host that it does not know, unless the tenant is `adfs`.
    let knows_login_host = login_url(&cloud.endpoints, endpoint) != endpoint;
    let default_sku = if cloud.has_standard_skus { "standard" } else { "basic" };
    let first = |kind: NodeKind| cluster.pools.iter().find(|pool| pool.kind == kind).map(|pool| pool.name.as_str());
    let [uniform, flexible, availability_set] =
        [NodeKind::Vmss, NodeKind::Flexible, NodeKind::AvailabilitySet].map(first);
    // Only `vmss` takes pools of several kinds.
    let vm_type = match (uniform, flexible, availability_set) {
        (None, None, _) => "standard",
        (None, _, None) => "vmssflex",
        _ => "vmss",
    };
    let mut config = json!({
        "cloud": CLOUD_NAME,
        // Otherwise that name also makes newer controllers send Stack Hub's old api-versions.
        "disableAzureStackCloud": !cloud.is_stack,
        "resourceManagerEndpoint": format!("{endpoint}/"),
        "tenantId": if knows_login_host { &ready.tenant_id } else { "adfs" },
        "subscriptionId": ready.subscription_id,
        "resourceGroup": cluster.group,
        "location": cluster.location,
        "vmType": vm_type,
        "vnetResourceGroup": cluster.vnet_group,
        "vnetName": cluster.vnet,
        "subnetName": cluster.subnet,
        "securityGroupName": cluster.security_group,
        "routeTableName": cluster.route_table,
        "loadBalancerSku": init.load_balancer_sku.as_deref().unwrap_or(default_sku).to_lowercase(),
        "useInstanceMetadata": init.instance_metadata,
        "useManagedIdentityExtension": init.managed_identity,
    });
    config.fill("primaryScaleSetName", uniform.or(flexible));
    config.fill("primaryAvailabilitySetName", availability_set);
    config.fill("enableVmssFlexNodes", flexible.map(|_| true));
    if !init.managed_identity {
        config.set("aadClientId", ready.client_id.as_str());
        config.set("aadClientSecret", ready.client_secret.as_str());
    }
    config
}

fn environment(cloud: &CloudFacts, endpoint: &str) -> Value {
    let endpoints = &cloud.endpoints;
    json!({
        "name": CLOUD_NAME,
        "resourceManagerEndpoint": format!("{endpoint}/"),
        "activeDirectoryEndpoint": login_url(endpoints, endpoint) + "/",
        // In-tree controllers take the token's audience from the first, and the out-of-tree one from the second.
        "serviceManagementEndpoint": endpoints.audiences.first(),
        "tokenAudience": endpoints.audiences.first(),
        "graphEndpoint": endpoints.graph,
        "galleryEndpoint": endpoints.gallery,
        "storageEndpointSuffix": endpoints.storage_suffix,
        "keyVaultDNSSuffix": endpoints.key_vault_suffix,
        "resourceManagerVMDNSSuffix": endpoints.vm_dns_suffix,
    })
}
