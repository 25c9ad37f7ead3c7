//! A deployment and its operations, as they are stored and shown.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeSet, sync::Arc};

use bytes::Bytes;
use jiff::Timestamp;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{
    dependencies::{self, PackedDependencies},
    hidden::{Dependencies, Execution, Inputs, ListPlace},
    lifecycle::Plan,
};
use crate::{
    azure::{
        ApiVersion, ArmError, ArmResult, Location, ResourceId, derive_guid,
        json::{Json, same_name},
        secrets::MASK,
    },
    cloud::{Hidden, Resource, Transaction, World, clock::between},
    engine::{Answer, Page, absence, delete, write},
    template::{DEPLOYMENT_TYPE, Template},
    wire::{Parameters, encode},
};

pub const RUNNING: &str = "Running";
/// The code of the error with which a cancelled deployment ends.
pub const CANCELED: &str = "DeploymentCanceled";
/// In bytes. A page of a list ends once it is this long, since one deployment's `dependencies` can take megabytes.
const FULL_PAGE: usize = 8 << 20;

pub fn existing<'a>(world: World<'a>, id: &ResourceId) -> ArmResult<&'a Arc<Resource>> {
    world.store.get(id).ok_or_else(|| {
        ArmError::gateway(404, "DeploymentNotFound", format!("Deployment '{}' could not be found.", id.name()))
            .by_rule("resources/deployment/deployment-that-does-not-exist-cannot-be-read")
            .because(absence(world.store, id))
    })
}

pub fn state(deployment: &Resource) -> &str {
    deployment.property("provisioningState").text()
}

/// The operation that runs it, or ran it.
pub fn operation(deployment: &Resource) -> Option<Uuid> {
    deployment.hidden.read::<Execution>().operation
}

fn in_scope<'a>(
    world: World<'a>,
    scope: &ResourceId,
    after: Option<&str>,
) -> impl Iterator<Item = &'a Arc<Resource>> + use<'a> {
    // The scope's own provider path leaves out the deployments of a subscription's groups.
    world.store.of_type_after(DEPLOYMENT_TYPE, &scope.child("providers", "Microsoft.Resources"), after)
}

/// The newest first.
pub fn history<'a>(world: World<'a>, scope: &ResourceId) -> Vec<&'a Arc<Resource>> {
    let mut all = Vec::from_iter(in_scope(world, scope, None));
    all.sort_by_cached_key(|deployment| Reverse(deployment.hidden.read::<Execution>().sequence));
    all
}

/// Sets the `timestamp` and `duration` of a deployment or an operation.
pub fn stamp(properties: &mut Value, started: Timestamp, now: Timestamp) {
    let span = jiff::SignedDuration::from_millis(between(started, now).as_millis() as i64);
    properties.set("timestamp", format!("{now:.7}"));
    properties.set("duration", span.to_string());
}

pub fn target(id: &ResourceId) -> Value {
    let name = if id.is_group() { id.name().into() } else { id.names() };
    json!({ "id": id.as_str(), "resourceType": id.type_name(), "resourceName": name })
}

fn providers(template: &Template) -> Value {
    fn entry<'a>(list: &'a mut Value, key: &str, name: &str, inner: &str) -> &'a mut Value {
        let place = list.items().iter().position(|item| item[key].is(name)).unwrap_or(list.items().len());
        if let Some(all) = list.as_array_mut().filter(|all| all.len() == place) {
            all.push(json!({ key: name, inner: [] }));
        }
        &mut list[place][inner]
    }
    let mut providers = json!([]);
    for resource in template.resources.iter().filter(|resource| resource.is_deployed()) {
        let type_name = resource.id.type_name();
        let (namespace, kind) = type_name.split_once('/').unwrap_or_default();
        let location = json!(resource.location.as_deref().map(Location::new));
        let types = entry(&mut providers, "namespace", namespace, "resourceTypes");
        if let Some(all) =
            entry(types, "resourceType", kind, "locations").as_array_mut().filter(|all| !all.contains(&location))
        {
            all.push(location);
        }
    }
    providers
}

/// What is known of a deployment before it runs, but for its dependencies.
pub fn outline(plan: &Plan, state: &str, now: Timestamp) -> Value {
    let template = &plan.template;
    let mut properties = json!({ "templateHash": Template::hash(&template.source) });
    properties.fill("templateLink", plan.option("templateLink").clone());
    if let Some(Value::String(uri)) = properties.at_mut("templateLink.uri") {
        // Its query may be a signature.
        uri.truncate(uri.find('?').unwrap_or(uri.len()));
    }
    properties.fill("parameters", template.shown_parameters(&plan.withheld));
    properties.set("mode", template.setting.mode);
    ["debugSetting", "onErrorDeployment", "validationLevel"]
        .iter()
        .for_each(|key| properties.fill(key, plan.option(key).clone()));
    properties.fill("onErrorDeployment.deploymentName", plan.fallback.as_ref().map(ResourceId::name));
    properties.set("provisioningState", state);
    stamp(&mut properties, now, now);
    properties.set("correlationId", plan.agent.correlation.to_string());
    properties.set("providers", providers(template));
    json!({ "tags": plan.tags, "properties": properties })
}

pub fn present(id: &ResourceId, location: Option<&Location>, document: &Value, version: ApiVersion) -> Value {
    let mut shown = json!({ "id": id.as_str(), "name": id.name() });
    shown.fill("type", version.reaches(ApiVersion::new(2019, 3, 1)).then_some(DEPLOYMENT_TYPE));
    shown.fill("location", json!(location));
    ["tags", "properties"].iter().for_each(|key| shown.fill(key, document[key].clone()));
    shown
}

/// Encodes what [`present`] made, with the dependencies that [`dependencies::pack`] made.
pub fn with_dependencies(mut shown: Value, packed: &PackedDependencies) -> Bytes {
    const END: &[u8] = b"}}";
    // A state file may hold a deployment whose document has them spelt out.
    if !shown.at("properties.dependencies").is_null() {
        return encode(&shown);
    }
    // The last member of the last member is the place for them.
    shown.set("properties.dependencies", 0);
    let mut answer = Vec::from(encode(&shown));
    answer.truncate(answer.len() - "0".len() - END.len());
    dependencies::write(packed, &mut answer, END.len());
    answer.extend(END);
    answer.into()
}

pub fn show(deployment: &Resource, version: ApiVersion) -> Bytes {
    with_dependencies(summary(deployment, version), &deployment.hidden.read::<Dependencies>().dependencies)
}

pub fn exported_template(deployment: &Resource) -> Value {
    let Inputs { template, masked_template, .. } = deployment.hidden.read();
    Template::without_secrets(masked_template.as_ref().unwrap_or(&template))
}

/// A deployment without its dependencies.
pub fn summary(deployment: &Resource, version: ApiVersion) -> Value {
    let mut shown = present(&deployment.id, deployment.location.as_ref(), &deployment.document, version);
    if let Some(deletion) = deployment.running() {
        shown.set("properties.provisioningState", deletion.provisioning_state);
    }
    shown
}

/// The engine makes the resource, and would drop the state from its document.
pub fn keep(
    tx: &mut Transaction<'_>,
    id: &ResourceId,
    location: &Option<Location>,
    document: Value,
    hidden: Hidden,
) -> ArmResult<Arc<Resource>> {
    let empty = write::put(tx, id.clone(), location, json!({}))?;
    Ok(tx.insert(Resource { document: document.into(), hidden, ..Resource::clone(&empty) }))
}

/// Stores a deployment in place of any of its name. Also returns the id for its operation.
pub fn open(tx: &mut Transaction<'_>, plan: &Plan) -> ArmResult<(Arc<Resource>, Uuid)> {
    for earlier in Vec::from_iter(tx.store().within(&plan.id, None).map(|operation| operation.id.clone())) {
        delete::remove_tree(tx, &earlier);
    }
    let revision = tx.store().get(&plan.id).map_or(0, |earlier| earlier.revision);
    let operation = derive_guid(tx.guid_for(&plan.id), format_args!("deployment {revision}"));
    let Template { source, given, .. } = &*plan.template;
    // A template that was evaluated in its parent's scope has the parent's values in its text.
    let mut masked_template = (plan.agent.depth > 0 && plan.agent.secure.is_in(source)).then(|| source.clone());
    masked_template.iter_mut().for_each(|template| plan.agent.secure.mask(template, MASK));
    let mut hidden = Hidden::of(&Execution { operation: Some(operation), sequence: tx.world().operations.count() });
    hidden.write(&Inputs {
        template: Cow::Borrowed(source),
        masked_template,
        parameters: Cow::Borrowed(given),
        withheld: plan.withheld.clone(),
    });
    hidden.write(&Dependencies { dependencies: dependencies::pack(&plan.template) });
    let document = outline(plan, RUNNING, tx.now);
    Ok((keep(tx, &plan.id, &plan.location, document, hidden)?, operation))
}

pub fn list(world: World<'_>, scope: &ResourceId, query: &Parameters, version: ApiVersion) -> ArmResult<Answer> {
    let wanted = query.get("$filter").map(|filter| match Vec::from_iter(filter.split_whitespace())[..] {
        [property, test, state] if same_name(property, "provisioningState") && same_name(test, "eq") => {
            Ok(state.trim_matches('\''))
        }
        _ => Err(crate::services::arm::filter::invalid(filter)
            .because("deployments can be filtered by `provisioningState eq` only")),
    });
    let wanted = wanted.transpose()?;
    let mut all = history(world, scope);
    all.retain(|deployment| wanted.is_none_or(|wanted| same_name(state(deployment), wanted)));
    page(world, query, &all, |deployment| show(deployment, version))
}

/// Part of a list that is not in order of id.
fn page(
    world: World<'_>,
    query: &Parameters,
    all: &[&Arc<Resource>],
    show: impl Fn(&Resource) -> Bytes,
) -> ArmResult<Answer> {
    let after = |last: Option<&str>| {
        let seen = last.map_or(0, |last| {
            all.iter().position(|resource| **resource.id.key() == *last).map_or(all.len(), |at| at + 1)
        });
        all.iter().skip(seen).map(|resource| (&resource.id, resource))
    };
    let (mut length, mut count) = (0, 0);
    let page = Page::of(world.profile, query, after, |resource| {
        if length >= FULL_PAGE {
            return Bytes::new();
        }
        let item = show(resource);
        (length, count) = (length + item.len(), count + 1);
        item
    })?;
    Ok(Answer::page(page.shortened(count).unwrap_or(page)))
}

/// Stores the state of a deployment's step. Its operations are listed in order of `place`.
pub fn note_operation(
    tx: &mut Transaction<'_>,
    deployment: &ResourceId,
    run: Uuid,
    place: usize,
    mut properties: Value,
) {
    let tracking = derive_guid(run, place);
    let id = deployment.child("operations", &format!("{:016X}", tracking.as_u64_pair().0));
    properties.set("trackingId", tracking.to_string());
    let document = json!({ "id": id.as_str(), "operationId": id.name(), "properties": properties });
    // No rule of a stored type refuses such a name.
    drop(keep(tx, &id, &None, document, Hidden::of(&ListPlace { place })));
}

pub fn list_operations(world: World<'_>, id: &ResourceId, query: &Parameters) -> ArmResult<Answer> {
    existing(world, id)?;
    let mut all = Vec::from_iter(world.store.within(id, None).filter(|operation| operation.id.is_kind("operations")));
    all.sort_by_cached_key(|operation| operation.hidden.read::<ListPlace>().place);
    page(world, query, &all, |operation| encode(&operation.document))
}

/// The resources that a deployment, and those in it, did make, whether or not it then failed.
pub fn deployed_by(world: World<'_>, deployment: &ResourceId) -> BTreeSet<ResourceId> {
    let (mut made, mut waiting) = (BTreeSet::new(), vec![deployment.clone()]);
    while let Some(deployment) = waiting.pop() {
        let steps = world.store.within(&deployment, None);
        let targets = steps.filter_map(|step| ResourceId::referred_by(step.property("targetResource")));
        let new = Vec::from_iter(targets.filter(|id| world.store.find(id).is_some() && made.insert(id.clone())));
        waiting.extend(new.into_iter().filter(|id| id.is_kind("deployments")));
    }
    made.retain(|id| !same_name(&id.type_name(), DEPLOYMENT_TYPE));
    made
}

pub fn get_operation(world: World<'_>, id: &ResourceId) -> ArmResult<Answer> {
    existing(world, &id.parent())?;
    world.store.get(id).map(|operation| Answer::json(200, &operation.document)).ok_or_else(|| {
        let message = format!("Deployment operation '{}' could not be found.", id.name());
        ArmError::gateway(404, "DeploymentOperationNotFound", message)
    })
}
