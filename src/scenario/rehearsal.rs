//! A cloud with no socket, to which armlet sends calls of its own: to try a scenario, or to replay a journal.

use std::time::Duration;

use anyhow::{Context, Result};
use bytes::Bytes;
use http::header::AUTHORIZATION;
use serde_json::Value;
use uuid::Uuid;

use super::{Givens, Scenario, Source, Stage};
use crate::{
    azure::ArmError,
    cloud::{
        Cloud, Intent, Timing, Trace,
        clock::{Clock, between},
        tokens::{Principal, Tokens},
    },
    profile::ADMINISTRATOR,
    services::{
        self,
        hosts::{self, Service},
    },
    text::join,
    wire::{Reply, Request, encode, segments},
};

/// A deployment's operations end one after another.
const MOST_WAITS: usize = 1000;

pub struct Rehearsal {
    pub cloud: Cloud,
    stage: Stage,
    /// The tokens of the application that armlet hands out, and of the one that may do anything.
    tokens: [String; 2],
}

/// How a call ended, once any operation had.
pub struct Outcome {
    pub intent: Intent,
    pub reply: Reply,
    /// The error of its operation.
    pub late_error: Option<ArmError>,
    /// The names of the faults that struck it.
    pub faults: Vec<String>,
}

impl Outcome {
    /// The error's object, as far as the answer is JSON.
    pub fn error(&self) -> Option<Value> {
        let refusal = || {
            let code = self.reply.code.as_ref()?;
            let mut body: Value = serde_json::from_slice(&self.reply.body).unwrap_or_default();
            let error = body.get_mut("error").map_or(Value::Null, Value::take);
            let whole = [error, body].into_iter().find(|own| own["code"] == **code);
            Some(whole.unwrap_or_else(|| serde_json::json!({ "code": code })))
        };
        self.late_error.as_ref().map(ArmError::to_json).or_else(refusal)
    }

    pub fn is_success(&self) -> bool {
        self.reply.status.as_u16() < 400 && self.late_error.is_none()
    }

    /// All that armlet says of why it was answered so.
    pub fn reason(&self) -> String {
        let why = self.late_error.as_ref().map(|error| error.reason()).or(self.reply.why.as_deref());
        let faults = self.faults.iter().map(|name| format!("fault {name}"));
        join(self.rule().into_iter().chain(why).map(String::from).chain(faults), "; ")
    }

    pub fn rule(&self) -> Option<&str> {
        self.late_error.as_ref().map_or(&self.reply.rule, |error| &error.rule).as_deref()
    }
}

fn handed_out(cloud: &Cloud) -> Uuid {
    cloud.profile.applications().next().map_or(ADMINISTRATOR, |(client, _)| client)
}

fn bearer(cloud: &Cloud, client: Uuid, audience: &str) -> String {
    let principal = Principal::application(cloud.profile.home_tenant(), client.to_string());
    format!("Bearer {}", cloud.tokens.issue(principal, audience, 86_400).0)
}

impl Rehearsal {
    /// Begins the scenario that this text holds, with a clock that stands still.
    pub fn of_scenario(text: String) -> Result<Self> {
        let mut scenario = Source { name: "the scenario".into(), text, folder: Default::default() }.parse()?;
        let profile = Scenario::choose_profile(None, Some(&mut scenario), None)?;
        let cloud = Cloud::new(profile, Clock::new(1.0, false), Timing::Instant, 0, Tokens::in_process());
        let stage = Stage::open(&cloud, Some(scenario), Givens::ToMake, |_| {})?;
        Ok(Self::new(cloud, stage))
    }

    /// The cloud has the [`tokens`] of this module.
    pub fn new(cloud: Cloud, stage: Stage) -> Self {
        let tokens = [handed_out(&cloud), ADMINISTRATOR]
            .map(|client| bearer(&cloud, client, &cloud.profile.endpoints.audiences[0]));
        Self { cloud, stage, tokens }
    }

    /// Sends a client's call. `target` is a URL, or ARM's path and query.
    pub fn call(&self, method: &str, target: &str, body: &Value) -> Result<Outcome> {
        self.send(method, target, body, false)
    }

    /// The same for what a call needs beforehand, which meets no fault or budget and needs no role.
    pub fn prepare(&self, method: &str, target: &str, body: &Value) -> Result<Outcome> {
        self.send(method, target, body, true)
    }

    fn send(&self, method: &str, target: &str, body: &Value, is_preparation: bool) -> Result<Outcome> {
        let cloud = &self.cloud;
        let url = match target.starts_with('/') {
            true => format!("https://{}{target}", cloud.profile.endpoints.resource_manager),
            false => target.into(),
        };
        let body = if body.is_null() { Bytes::new() } else { encode(body) };
        let mut request = Request::to_url(method, &url, body).context("the call is malformed")?;
        let service = hosts::service(&cloud.profile, request.host()).context("the host is not Azure's")?;
        let token = match service {
            Service::Arm => &self.tokens[usize::from(is_preparation)],
            _ => &bearer(cloud, handed_out(cloud), &request.origin),
        };
        request.headers.insert(AUTHORIZATION, token.parse()?);
        let intent = services::first_intent(service, &request);
        let mut trace = Trace { intent, is_rehearsal: is_preparation, ..Trace::default() };
        let lower_case = request.path.to_ascii_lowercase();
        self.stage.catch_up(cloud);
        let reply = services::handle(cloud, service, &[], &request, &segments(&lower_case), &mut trace);
        let late_error = trace.operation.and_then(|operation| self.await_operation(operation));
        let faults = trace.struck.iter().map(|fault| fault.name().into()).collect();
        Ok(Outcome { intent: trace.intent, reply, late_error, faults })
    }

    fn await_operation(&self, operation: Uuid) -> Option<ArmError> {
        for _ in 0..MOST_WAITS {
            self.stage.catch_up(&self.cloud);
            let (outcome, due) =
                self.cloud.read(|world| Some((world.operations.get(operation)?.outcome.clone(), world.next_due())))?;
            match outcome {
                Some(outcome) => return outcome.err(),
                None => self.advance(between(self.cloud.clock.now(), due?)),
            }
        }
        None
    }

    pub fn advance(&self, by: Duration) {
        self.cloud.clock.advance(by);
    }
}
