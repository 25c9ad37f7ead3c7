//! `/_armlet/`: how tests drive the emulator itself.

pub mod faults;
mod guard;
pub mod journal;
mod openapi;
mod page;
mod reproduction;
mod resources;
mod router;
mod routes;
pub mod scenario;
pub mod snapshots;
pub mod world;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;
use uuid::{Uuid, fmt::Hyphenated};

pub use self::guard::Guard;
use crate::{
    azure::{ArmError, ArmResult},
    cloud::{Cloud, Scope},
    scenario::Stage,
    text,
    wire::{Reply, Request},
    yaml,
};

/// All that the control API, and the library, can reach.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub cloud: &'a Cloud,
    pub stage: &'a Stage,
    pub scope: &'a Scope,
}

/// The scope of a test that has this subscription to itself.
pub fn scope_of(cloud: &Cloud, subscription: &str) -> ArmResult<Scope> {
    let (profile, id) = (&cloud.profile, parse_subscription(subscription).map_err(bad_request)?);
    if !profile.subscriptions.is_empty() && profile.named_subscription(subscription).is_none() {
        return Err(not_found(format!("{} names its subscriptions, and not {id}", profile.label())));
    }
    Ok(cloud.scope_of(id))
}

pub fn parse_subscription(text: &str) -> Result<Uuid, String> {
    let id = text.parse().map(Hyphenated::into_uuid);
    id.map_err(|_| format!("`{text}` is not a subscription's id, which is a GUID"))
}

/// The server, in a form that axum's handlers can own.
pub trait Host: Send + Sync {
    /// Takes no lock, so it does nothing that is due.
    fn as_controls(&self) -> Controls<'_>;
}

/// One request to the control API.
struct Asked<'a> {
    controls: Controls<'a>,
    request: &'a Request,
    /// What stood for `{name}` in the path.
    name: &'a str,
    /// The key of the query that gave the scope, and so is not the route's own.
    scope_key: Option<&'static str>,
}

pub fn handle(host: Arc<dyn Host>, guard: &Guard, request: &Request) -> Reply {
    let (segments, is_read) = (&request.segments()[1..], request.method == "GET" || request.method == "HEAD");
    let answer = match (page::file(segments), segments) {
        // Without the token, since it is the page that asks for it.
        (Some(file), _) if is_read => guard.check_origin(request).map(|()| file),
        (_, [only]) if is_read && only.eq_ignore_ascii_case("health") => router::answer(host, request, segments),
        _ => guard.admit(request).and_then(|()| router::answer(host, request, segments)),
    };
    answer
        .unwrap_or_else(Reply::from)
        .with_headers(&[("cache-control", "no-store"), ("x-content-type-options", "nosniff")])
}

fn bad_request(message: impl ToString) -> ArmError {
    ArmError::new(400, "ArmletBadRequest", message.to_string())
}

fn not_found(message: String) -> ArmError {
    ArmError::new(404, "ArmletNotFound", message)
}

fn parse_query<T: DeserializeOwned>(text: &str) -> ArmResult<T> {
    yaml::parse("the query", text).map_err(|error| bad_request(error.problem))
}

const BODY: &str = "the request body";

impl Asked<'_> {
    fn text(&self) -> ArmResult<String> {
        text::decode(&self.request.body).map_err(bad_request)
    }

    /// Each value is text, except under the `typed` keys.
    fn query<T: DeserializeOwned>(&self, typed: &[&str]) -> ArmResult<T> {
        let value = |key: &str, text: &str| match typed.contains(&key) {
            true => serde_json::from_str(text).unwrap_or_else(|_| Value::from(text)),
            false => text.into(),
        };
        let own = self.request.query.0.iter().filter(|(key, _)| Some(&**key) != self.scope_key);
        let members: Value = own.map(|(key, text)| (key, value(key, text))).collect();
        parse_query(&members.to_string())
    }

    /// JSON, or the YAML that a file would hold.
    fn body<T: DeserializeOwned>(&self) -> ArmResult<T> {
        yaml::parse(BODY, &self.text()?).map_err(bad_request)
    }
}
