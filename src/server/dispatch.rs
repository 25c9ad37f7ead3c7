//! Sends a request to its front door, by host first and then by path, and its answer back through the journal.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use super::{Server, clusters, log};
use crate::{
    azure::{ArmError, ArmResult},
    cloud::{Trace, journal::Arrival},
    control,
    services::{
        self,
        hosts::{self, Service},
    },
    spool::stderr,
    wire::{self, Reply, Request},
};

const POLL_PAUSE: std::time::Duration = std::time::Duration::from_millis(200);

/// `admitted` is the connection's own refusal, if it has one.
pub async fn exchange(server: &Arc<Server>, request: &Request, admitted: ArmResult<()>, is_proxied: bool) -> Reply {
    let lower_case = request.path.to_ascii_lowercase();
    let keywords = wire::segments(&lower_case);
    let service = service(server, request, &keywords, is_proxied);
    let is_write = matches!(request.method.as_str(), "PUT" | "PATCH" | "DELETE");
    let serve = || serve_and_record(server, service, request, &keywords, admitted);
    if is_health(service, &keywords) {
        return serve();
    }
    let file = server.cloud.journal.file();
    if let Some(file) = file.filter(|_| service != Service::Control) {
        file.room().await;
    }
    let reply = if is_write { server.workers.write(serve).await } else { server.workers.run(serve).await };
    if let Some(file) = file {
        file.written().await;
    }
    stderr::written().await;
    reply
}

/// Health waits for no lock, no worker and no file.
fn is_health(service: Service, keywords: &[&str]) -> bool {
    service == Service::Control && keywords == ["_armlet", "health"]
}

fn serve_and_record(
    server: &Arc<Server>,
    service: Service,
    request: &Request,
    keywords: &[&str],
    admitted: ArmResult<()>,
) -> Reply {
    let (cloud, arrival) = (&server.cloud, Arrival::now(&server.cloud));
    let mut trace = Trace { intent: services::first_intent(service, request), ..Trace::default() };
    // A transaction rolls back as it unwinds, so the store is whole afterwards.
    let serve = |()| {
        catch_unwind(AssertUnwindSafe(|| answer(server, service, request, keywords, &mut trace))).map_err(|_| {
            let message = "armlet has a bug here, and changed nothing. Please report it with the log.";
            ArmError::new(500, "ArmletInternalError", message)
        })
    };
    let mut reply = admitted.and_then(serve).unwrap_or_else(Reply::from);
    if server.paces_polls && is_fruitless_poll(server, &trace) {
        reply.delay += POLL_PAUSE;
    }
    let mut entry = arrival.entry(cloud.secrets(), request, trace, &reply);
    if !entry.intent.is_read() {
        server.stage.record_deployment_calls(cloud);
    }
    if service != Service::Control {
        cloud.journal.record(&mut entry);
        server.stage.observe(cloud, &entry);
        log::record(&entry);
    } else if !entry.intent.is_read() || entry.is_failure() {
        // Health checks and followers of the journal would drown everything else.
        cloud.journal.redact_reason(&mut entry);
        log::record(&entry);
    }
    reply
}

/// Whether a read found an operation, or the resource that it is on, still busy.
fn is_fruitless_poll(server: &Server, trace: &Trace) -> bool {
    let is_busy =
        |id| server.cloud.read(|world| world.store.holder(id).is_some_and(|holder| holder.running().is_some()));
    match &*trace.intent.action {
        "poll" => trace.is_unfinished,
        "read" => trace.intent.id.as_ref().is_some_and(is_busy),
        _ => false,
    }
}

fn service(server: &Server, request: &Request, keywords: &[&str], is_proxied: bool) -> Service {
    match (hosts::service(&server.cloud.profile, request.host()), keywords) {
        (None, ["_armlet", ..]) if !is_proxied => Service::Control,
        (_, ["_armlet", ..]) => Service::Other,
        (Some(service), _) => service,
        (None, _) if request.method == "CONNECT" => Service::Other,
        (None, path) => hosts::service_of_path(path),
    }
}

fn answer(server: &Arc<Server>, service: Service, request: &Request, keywords: &[&str], trace: &mut Trace) -> Reply {
    let cloud = if is_health(service, keywords) { &server.cloud } else { server.controls().cloud };
    match (service, keywords) {
        (Service::Control, _) => control::handle(server.clone(), &server.guard, request),
        (Service::Other, ["_armlet", ..]) => ArmError::new(
            404,
            "ArmletNoSuchRoute",
            "The control API is not served on Azure's names or through the proxy.",
        )
        .into(),
        (Service::Other, _) if clusters::is_address(request) => clusters::refusal(server).into(),
        _ => services::handle(cloud, service, &server.imds_callers, request, keywords, trace),
    }
}
