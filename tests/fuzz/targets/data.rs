//! The data planes of Storage, Key Vault and Graph.

use std::{net::Ipv4Addr, sync::LazyLock, time::Duration};

use http::{HeaderMap, HeaderName, header::AUTHORIZATION};

use crate::cloud::Scope;
use crate::{
    cloud::{Cloud, Snapshot, Trace, tokens::Principal},
    services::{graph, key_vault, storage},
    wire::{self, Parameters, Request},
};

static START: LazyLock<(Cloud, Snapshot, String)> = LazyLock::new(|| {
    let (cloud, _) = super::furnished();
    let principal = Principal::application(cloud.profile.home_tenant(), "fuzzer".into());
    let (token, _) = cloud.tokens.issue(principal, "https://storage.azure.com", 30 * 86_400);
    let snapshot = cloud.snapshot(&Scope::Cloud);
    (cloud, snapshot, format!("Bearer {token}"))
});

/// Each line is a call: `SERVICE METHOD TARGET|NAME:VALUE|…|BODY`. None may panic.
pub fn check(input: &str) {
    let (cloud, snapshot, bearer) = &*START;
    cloud.restore(&Scope::Cloud, snapshot, Duration::ZERO).unwrap();
    for (service, request) in input.lines().take(8).filter_map(|line| request(line, bearer)) {
        let (lower_case, trace) = (request.path.to_ascii_lowercase(), &mut Trace::default());
        let reply = match service {
            "vault" => key_vault::handle(cloud, &request, &wire::segments(&lower_case), trace),
            "graph" => graph::handle(cloud, &request, &wire::segments(&lower_case), trace),
            _ => storage::handle(cloud, &request, trace),
        };
        assert!(reply.status.is_success() || reply.code.is_some(), "a refusal has a code");
    }
}

fn request<'a>(line: &'a str, bearer: &str) -> Option<(&'a str, Request)> {
    let mut parts = line.split('|');
    let (service, rest) = parts.next()?.split_once(' ')?;
    let (method, target) = rest.split_once(' ')?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let body = parts.next_back().unwrap_or_default().to_owned().into();
    let headers = parts.filter_map(|text| text.split_once(':'));
    let mut headers: HeaderMap =
        headers.filter_map(|(name, value)| Some((name.parse::<HeaderName>().ok()?, value.parse().ok()?))).collect();
    if !query.contains("sig=") {
        headers.entry(AUTHORIZATION).or_insert(bearer.parse().ok()?);
    }
    let request = Request {
        method: method.parse().ok()?,
        origin: format!("https://fuzz.{service}.core.windows.net"),
        raw_path: path.into(),
        path: path.into(),
        query: Parameters::parse(query.as_bytes()),
        headers,
        body,
        peer: Ipv4Addr::LOCALHOST.into(),
        connection: 1,
    };
    Some((service, request))
}
