//! ARM's front door: one pipeline, in the order of ARM's own checks.

mod access;
mod caller;
mod deployments;
mod export;
mod faults;
mod features;
pub mod filter;
mod groups;
mod intent;
pub mod metadata;
mod moves;
mod namespaces;
mod polling;
mod resource_graph;
mod resources;
mod respond;
mod route;
mod subscriptions;
mod tags;
mod throttle;

use http::{Method, header};

use self::{
    caller::{Caller, StoreAccess},
    deployments::stacks,
    faults::Circumstances,
    route::{Own, Route},
    throttle::Bill,
};
pub use self::{
    deployments::interruption::fail_interrupted_deployments,
    groups::{delete as delete_group, patch as patch_group, put as put_group},
};
use crate::{
    azure::{ApiVersion, ArmError, ArmResult},
    cloud::{Cloud, Intent, Trace, Transaction, World, faults::Effect},
    engine::{self, Answer, Call, changes, reads},
    profile::{Acceptance, Profile},
    providers::authorization,
    services::chaos,
    text::join,
    wire::{Reply, Request},
};

pub fn handle(cloud: &Cloud, request: &Request, keywords: &[&str], trace: &mut Trace) -> Reply {
    let reply = admit(&StoreAccess::Locking(cloud), request, keywords, trace, None).unwrap_or_else(Reply::from);
    respond::with_standard_headers(cloud, request, reply)
}

pub fn describe(world: World<'_>, request: &Request, intent: &mut Intent) {
    let segments = request.segments();
    match Route::of(&segments) {
        Route::Metadata => intent.action = "metadata".into(),
        route => drop(intent::describe(world, &route, &segments, &request.body, intent)),
    }
}

/// A deployment's call has no token, and its `trace` names the deployment's caller already.
fn admit(
    store: &StoreAccess<'_, '_>,
    request: &Request,
    keywords: &[&str],
    trace: &mut Trace,
    deployment: Option<&deployments::Agent>,
) -> ArmResult<Reply> {
    let (cloud, segments) = (store.cloud(), request.segments());
    let route = Route::with_keywords(&segments, keywords);
    if let Route::Metadata = route {
        trace.intent.action = "metadata".into();
        return metadata::endpoints(&cloud.profile, request);
    }
    let reaches_provider =
        store.read(|world| intent::describe(world, &route, &segments, &request.body, &mut trace.intent));
    let subscription = access::subscription(&cloud.profile, &segments)?;
    let claims;
    let caller = match deployment {
        Some(agent) => Caller::Deployment(agent),
        None => {
            claims = access::authenticate(cloud, request, subscription)?;
            (trace.intent.principal, trace.intent.object_id) = (claims.appid.to_lowercase(), claims.oid);
            Caller::Client(&claims)
        }
    };
    let version = request.query.get("api-version").ok_or_else(|| {
        ArmError::gateway(
            400,
            "MissingApiVersionParameter",
            "The api-version query parameter (?api-version=) is required for all requests.",
        )
    })?;
    let serve = |trace: &mut Trace| serve(store, request, trace, &route, version, caller).unwrap_or_else(Reply::from);
    if trace.is_rehearsal {
        return Ok(serve(trace));
    }
    let mut bill = Bill::new(store, &trace.intent, reaches_provider, &request.body);
    let mut reply = match bill.pay(cloud, trace, store.now()) {
        Err(refusal) => refusal.into(),
        Ok(()) => {
            trace.expose(cloud);
            let intent = if trace.threats.is_empty() { Default::default() } else { trace.intent.clone() };
            let call = Circumstances { route: &route, intent, caller, bill: &bill };
            chaos::surround_with(cloud, trace, Reply::from, |fault| faults::refusal(store, fault, &call), serve)
        }
    };
    if let Some(fault) = trace.struck.iter().find(|fault| matches!(fault.effect(), Effect::Throttle { .. })) {
        trace.throttled_for = Some(chaos::throttle_wait(cloud, fault));
    }
    bill.add_headers(&mut reply);
    Ok(reply)
}

fn serve(
    store: &StoreAccess<'_, '_>,
    request: &Request,
    trace: &mut Trace,
    route: &Route<'_>,
    version: &str,
    caller: Caller<'_>,
) -> ArmResult<Reply> {
    let cloud = store.cloud();
    // No lock stops a read.
    if cloud.profile.enforces_access() || !trace.intent.is_read() {
        store.read(|world| authorization::admit(world, &trace.intent, &request.body))?;
    }
    let answer = match route {
        Route::Poll(poll) if request.method == Method::GET => return polling::poll(store, request, trace, poll),
        Route::Provider(target) => {
            // azurerm sends an empty header for no condition.
            let condition = |name| request.header(name).filter(|etag| !etag.is_empty());
            // With no lock held, and with this worker's other connections handed to another thread.
            let slow_part =
                (request.method == Method::POST).then(|| crate::engine::actions::prepare_action(target, &request.body));
            let prepared = slow_part.flatten().map(tokio::task::block_in_place);
            let call = Call {
                version,
                query: &request.query,
                body: prepared.as_ref().unwrap_or(&request.body),
                if_match: condition(header::IF_MATCH),
                if_none_match: condition(header::IF_NONE_MATCH),
                headers: Some(&request.headers),
            };
            let change = |tx: &mut Transaction<'_>| match stacks::is_stack(target) {
                true => stacks::change(tx, request.method.as_str(), target, &call, caller.deployment()),
                false => changes::apply(tx, request.method.as_str(), target, &call),
            };
            carry_out(store, request, trace, |world| reads::get(world, target, &call), change)?
        }
        Route::Own(own) => {
            let (version, presumed) =
                own_version(&cloud.profile, version).map_err(|error| route::explain(request, error))?;
            if let Own::Group(group) = own {
                groups::check_name(group)?;
            }
            let read = |world: World<'_>| read_own(world, request, own, version, caller);
            carry_out(store, request, trace, read, |tx| change_own(tx, request, own, version, caller))?
                .remarking(presumed)
        }
        Route::Features(path) => {
            let change = |tx: &mut Transaction<'_>| features::change(tx, request.method.as_str(), path, version);
            carry_out(store, request, trace, |world| features::read(world, path, version), change)?
        }
        Route::ResourceGraph if request.method != Method::POST => {
            return Err(changes::not_allowed(request.method.as_str()));
        }
        Route::ResourceGraph => resource_graph::answer(store, request, trace, caller.tenant())?,
        Route::NoSubscription => {
            let message = "The request did not have a subscription or a valid tenant level resource provider.";
            return Err(ArmError::gateway(404, "MissingSubscription", message));
        }
        Route::Unknown | Route::Poll(_) | Route::Metadata => {
            own_version(&cloud.profile, version).map_err(|error| route::explain(request, error))?;
            return Ok(respond::no_such_route(request));
        }
    };
    Ok(respond::with(cloud, request, trace, answer))
}

fn carry_out(
    store: &StoreAccess<'_, '_>,
    request: &Request,
    trace: &mut Trace,
    read: impl Fn(World<'_>) -> ArmResult<Answer>,
    change: impl FnOnce(&mut Transaction<'_>) -> ArmResult<Answer>,
) -> ArmResult<Answer> {
    match request.method {
        Method::GET => faults::read(store, trace, &request.query, read),
        Method::HEAD => faults::read(store, trace, &request.query, read).map(|_| Answer::empty(204)),
        _ => {
            trace.origin.clone_from(&request.origin);
            store.write(|tx| tx.traced(trace, change))
        }
    }
}

/// Checks the api-version on a route that ARM serves itself, or cannot make sense of.
fn own_version(profile: &Profile, sent: &str) -> ArmResult<(ApiVersion, Option<String>)> {
    match sent.parse().map(|version| (version, profile.arm_accepts(version))) {
        Ok((version, Acceptance::Listed)) => Ok((version, None)),
        Ok((version, Acceptance::Presumed)) => Ok((version, Some(engine::presumed(version, "ARM's own routes")))),
        _ => {
            Err(invalid_own_version(profile, sent)
                .by_rule("resources/group/arms-own-routes-have-their-own-api-versions"))
        }
    }
}

fn invalid_own_version(profile: &Profile, sent: &str) -> ArmError {
    let others = profile.arm_versions.iter().filter(|version| version.to_string() != sent);
    let message = format!("The api-version '{sent}' is invalid. The supported versions are '{}'.", join(others, ","));
    let nearest = engine::nearest(&profile.arm_versions, sent);
    let why = format!("{} has no api-version {sent} on ARM's own routes; {nearest}", profile.label());
    ArmError::gateway(400, "InvalidApiVersionParameter", message).because(why)
}

fn read_own(
    world: World<'_>,
    request: &Request,
    route: &Own<'_>,
    version: ApiVersion,
    caller: Caller<'_>,
) -> ArmResult<Answer> {
    let (query, tenant) = (&request.query, caller.tenant());
    match route {
        Own::Tenants => Ok(subscriptions::tenants(tenant)),
        Own::Subscriptions => Ok(subscriptions::list(world, tenant, caller.client_id())),
        Own::Subscription(id) => Ok(Answer::json(200, &subscriptions::describe(world, id, tenant))),
        Own::Locations(id) => Ok(subscriptions::locations(world.profile, id, version)),
        Own::Namespaces(scope) => Ok(namespaces::list(world, scope)),
        Own::Namespace(scope, name) => namespaces::get(world, scope, name),
        Own::Groups(scope) => groups::list(world, scope, query, version),
        Own::Group(id) => groups::get(world, id, version),
        Own::Resources(scope) => resources::list(world, scope, query),
        Own::Tags(scope) => tags::get(world, scope),
        Own::TagNames(scope) => Ok(tags::summary(world, scope)),
        Own::Deployments(path) if caller.deployment().is_some() => deployments::read_briefly(world, path, version),
        Own::Deployments(path) => deployments::read(world, path, query, version),
        Own::Registration(..) | Own::TagName(..) | Own::TemplateHash | Own::Move { .. } | Own::Export(_) => {
            Err(changes::not_allowed(request.method.as_str()))
        }
    }
}

fn change_own(
    tx: &mut Transaction<'_>,
    request: &Request,
    route: &Own<'_>,
    version: ApiVersion,
    caller: Caller<'_>,
) -> ArmResult<Answer> {
    let body = &request.body[..];
    match (request.method.as_str(), route) {
        ("POST", Own::Registration(scope, name, on)) => namespaces::register(tx, scope, name, *on),
        ("PUT", Own::Group(id)) => groups::put(tx, id, body, version),
        ("PATCH", Own::Group(id)) => groups::patch(tx, id, body, version),
        ("DELETE", Own::Group(id)) => groups::delete(tx, id, version),
        (method @ ("PUT" | "PATCH" | "DELETE"), Own::Tags(scope)) => tags::change(tx, scope, method, body),
        ("PUT", Own::TagName(scope, name, value)) => tags::predefine(tx, scope, name, *value),
        ("DELETE", Own::TagName(scope, name, value)) => tags::undefine(tx, scope, name, *value),
        ("PUT", Own::Deployments(deployments::Path::Item(id))) if let Some(agent) = caller.deployment() => {
            agent.nest(tx, id, body, version)
        }
        (method, Own::Deployments(path)) => deployments::change(tx, method, path, body, version),
        ("POST", Own::TemplateHash) => deployments::hash(body),
        ("POST", Own::Move { source, is_dry_run }) => moves::start(tx, source, body, version, *is_dry_run),
        ("POST", Own::Export(group)) => export::template(tx, group, body, version),
        (method, _) => Err(changes::not_allowed(method)),
    }
}
