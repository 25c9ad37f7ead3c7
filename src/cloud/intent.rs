//! What a call is about, in the terms by which budgets count it, faults choose it and the journal finds it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::azure::{Location, ResourceId};

/// A field that does not apply is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Intent {
    /// `arm`, `entra`, `graph`, `imds`, `storage` or `vault` for their data planes, `other` for a host that armlet lacks, or `timeline` for what a scenario does itself.
    pub service: String,
    pub method: String,
    /// The resource type, such as `Microsoft.Compute/disks`.
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    pub type_name: String,
    /// `read`, `list`, `write`, `delete`, `poll`, or the name of an action or a view.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub action: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub subscription: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// The names from the top-level resource down, such as `vnet/subnet`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The resource's region, or else its group's.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub location: String,
    /// The caller's client id. For IMDS, the calling machine.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub principal: String,
    /// The caller's object id.
    #[serde(skip)]
    pub object_id: uuid::Uuid,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub api_version: String,
    /// The name of the deployment that made the call, on its caller's behalf.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub deployment: String,
    /// The resource that the call names, or the nearest thing above it.
    #[serde(skip)]
    pub id: Option<ResourceId>,
}

pub const ARM: &str = "arm";
/// The one type whose POST is a read.
pub const RESOURCE_GRAPH: &str = "Microsoft.ResourceGraph/resources";
pub const SERVICES: [&str; 8] = [ARM, "entra", "graph", "imds", "storage", "vault", "other", "timeline"];

impl Intent {
    pub fn about(&mut self, id: &ResourceId) {
        self.subscription = id.subscription().unwrap_or_default().to_ascii_lowercase();
        self.group = id.group().unwrap_or_default().into();
        self.name = if id.is_group() { id.name().into() } else { id.names() };
        self.id = Some(id.clone());
    }

    pub fn locate(&mut self, location: Option<&Location>) {
        self.location = location.map_or("", Location::as_str).into();
    }

    /// The subscription to whose test the call belongs. A test that has one to itself signs in with its id as the
    /// client id, so that the calls which name no subscription, such as that sign-in, can be told apart too.
    pub fn owner(&self) -> &str {
        if self.subscription.is_empty() { &self.principal } else { &self.subscription }
    }

    pub fn is_read(&self) -> bool {
        matches!(&*self.method, "GET" | "HEAD") || self.type_name == RESOURCE_GRAPH
    }

    /// Whether a client sent it, and so chose when to, and saw the answer.
    pub fn is_from_client(&self) -> bool {
        self.deployment.is_empty()
    }

    /// ARM's three kinds of call: `read`, `write` or `delete`.
    pub fn verb(&self) -> &'static str {
        match &*self.method {
            _ if self.is_read() => "read",
            "DELETE" => "delete",
            _ => "write",
        }
    }

    /// ARM's own kind of budget for the call, such as `subscription-read`.
    pub fn arm_policy(&self) -> String {
        [if self.subscription.is_empty() { "tenant-" } else { "subscription-" }, self.verb()].concat()
    }

    pub fn namespace(&self) -> &str {
        self.type_name.split('/').next().unwrap_or_default()
    }

    /// What the call does, whatever it does it to: `GET Microsoft.Compute/disks list`.
    pub fn operation(&self) -> String {
        let service = if self.service == ARM { "" } else { &self.service };
        let words = [service, &self.method, &self.type_name, &self.action];
        crate::text::join(words.iter().filter(|word| !word.is_empty()), " ")
    }
}
