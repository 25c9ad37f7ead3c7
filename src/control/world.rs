//! The cloud as a whole: its facts, its clock and its running operations.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Controls, bad_request};
use crate::{
    azure::ArmResult,
    cloud::{Job, Operation, Transaction, meters::MeterReport},
    profile::Endpoints,
    scenario::cluster::{self, Cluster, ClusterSpec},
    yaml::Period,
};

#[derive(Serialize, JsonSchema)]
pub struct Health {
    status: &'static str,
    version: &'static str,
}

pub fn health() -> Health {
    Health { status: "ok", version: env!("CARGO_PKG_VERSION") }
}

/// Enough to write a client's configuration.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct CloudFacts {
    pub profile: String,
    pub scenario: Option<String>,
    /// The home subscription, or the one that the query names.
    pub subscription_id: String,
    pub tenant_id: String,
    /// The client id with which to sign in to that subscription.
    pub client_id: String,
    pub is_stack: bool,
    pub has_standard_skus: bool,
    pub has_imds: bool,
    pub endpoints: Endpoints,
}

pub fn facts(Controls { cloud, stage, scope }: Controls<'_>) -> CloudFacts {
    let (profile, home) = (&cloud.profile, scope.home(&cloud.profile));
    let (usual_client, _) = profile.applications().next().unwrap_or_default();
    // A profile that names its principals admits no other.
    let own_client = scope.subscription().filter(|_| !profile.enforces_access());
    CloudFacts {
        profile: cloud.profile.name.clone(),
        scenario: stage.name(scope),
        subscription_id: home.name().into(),
        tenant_id: profile.tenant_of(home.name()).to_string(),
        client_id: own_client.map_or_else(|| usual_client.to_string(), String::from),
        is_stack: cloud.profile.is_stack,
        has_standard_skus: cloud.profile.features.standard_skus,
        has_imds: !cloud.profile.imds_versions.is_empty(),
        endpoints: cloud.profile.endpoints.clone(),
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Time {
    #[schemars(with = "String")]
    pub now: jiff::Timestamp,
    /// Its seconds for each of the wall's. 0 if it moves only when it is advanced.
    pub speed: f64,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    pub by: Period,
}

pub fn clock(controls: Controls<'_>) -> Time {
    Time { now: controls.cloud.clock.now(), speed: controls.cloud.clock.speed() }
}

pub fn advance(controls: Controls<'_>, by: Duration) -> Time {
    controls.cloud.clock.advance(by);
    controls.stage.catch_up(controls.cloud);
    clock(controls)
}

pub fn cluster(Controls { cloud, stage, scope }: Controls<'_>, spec: &ClusterSpec) -> ArmResult<Cluster> {
    // The caller is a person at a terminal, who needs the reason more than Azure's words.
    let create = |tx: &mut Transaction<'_>| {
        tx.scope = scope.clone();
        cluster::create(tx, spec).map_err(|error| bad_request(error.explained()))
    };
    stage.furnish(cloud, scope, || cloud.write(create))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NodeGroup {
    /// The resource group of the machines, or of their AKS cluster
    group: String,
}

pub fn nodes(Controls { cloud, scope, .. }: Controls<'_>, NodeGroup { group }: &NodeGroup) -> Vec<cluster::Node> {
    let group = scope.home(&cloud.profile).child("resourceGroups", &crate::azure::segment(group));
    cloud.read(|world| cluster::nodes::in_group(world, &group))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    /// Only the first N
    most: Option<usize>,
}

impl Bound {
    fn apply<T>(&self, all: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        all.into_iter().take(self.most.unwrap_or(usize::MAX))
    }
}

pub fn budgets(Controls { cloud, scope, .. }: Controls<'_>, bound: &Bound) -> Vec<MeterReport> {
    let share = |meter: &MeterReport| meter.remaining as f64 / meter.limit.max(1) as f64;
    let mut meters = cloud.meters.report(scope, cloud.clock.now());
    meters.sort_by(|left, right| share(left).total_cmp(&share(right)));
    bound.apply(meters).collect()
}

#[derive(Serialize, JsonSchema)]
pub struct RunningOperation {
    id: uuid::Uuid,
    resource: String,
    /// `write`, `delete`, or an action's name.
    action: &'static str,
    #[schemars(with = "String")]
    started: jiff::Timestamp,
    /// Null while it is held without end.
    #[schemars(with = "Option<String>")]
    due: Option<jiff::Timestamp>,
    /// The fault that holds it.
    held_by: Option<String>,
}

pub fn operations(controls: Controls<'_>, bound: &Bound) -> Vec<RunningOperation> {
    let describe = |operation: &Operation| RunningOperation {
        id: operation.id,
        resource: operation.subject.to_string(),
        action: match operation.job {
            Job::Provision { .. } => "write",
            Job::Delete => "delete",
            Job::Act { action, .. } => action,
        },
        started: operation.started,
        due: Some(operation.due).filter(|due| *due != jiff::Timestamp::MAX),
        held_by: operation.hold.as_ref().map(|hold| hold.fault.clone()),
    };
    let is_in_scope = |operation: &&Operation| controls.scope.contains(&operation.subject);
    controls.cloud.read(|world| bound.apply(world.operations.running().filter(is_in_scope)).map(describe).collect())
}
