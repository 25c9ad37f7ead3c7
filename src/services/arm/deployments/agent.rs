//! Sends a deployment's calls through ARM's pipeline, as those of the deployment's caller.

use std::{collections::HashMap, net::Ipv4Addr, sync::Arc, time::Duration};

use bytes::Bytes;
use parking_lot::Mutex;
use serde_json::Value;
use uuid::Uuid;

use super::{lifecycle, preflight::Notes};
use crate::{
    azure::{ApiVersion, ArmError, ArmResult, ResourceId, derive_guid, secrets::MASK},
    cloud::{
        Intent, Resource, Trace, Transaction,
        intent::ARM,
        journal::{Arrival, Entry, Payload},
    },
    engine::Answer,
    services::arm::{admit, caller::StoreAccess},
    template::{Budget, Problem, SecureValues, invalid_template},
    wire::{Parameters, Reply, Request, encode, segments},
};

/// What one call costs a deployment's budget, which so bounds how many a tree of templates can make.
const READ: usize = 4 << 10;
const WRITE: usize = 16 << 10;
const NESTING: usize = 64 << 10;

const DEEPEST_NESTING: usize = 16;

/// A loop of nested deployments would fill the journal with copies of one template.
const LARGEST_KEPT_BODY: usize = 64 << 10;

/// The `properties` of each deployment that has been read, with the stored resource that they came from.
type ReadDeployments = HashMap<ResourceId, (Arc<Resource>, Arc<Value>)>;

/// A deployment shares it with those that are nested in it.
#[derive(Clone)]
pub struct Agent {
    /// The deployment's own.
    name: String,
    pub principal: String,
    pub tenant: Uuid,
    pub object_id: Uuid,
    origin: String,
    pub correlation: Uuid,
    pub budget: Arc<Budget>,
    pub secure: Arc<SecureValues>,
    pub read_deployments: Arc<Mutex<ReadDeployments>>,
    /// How many deployments this one is nested in.
    pub depth: usize,
    /// The `templateLink` of the nearest deployment that has one, or null.
    pub link: Arc<Value>,
    /// Only in a rehearsal.
    pub notes: Option<Arc<Mutex<Notes>>>,
    /// The wait that its last call was told to keep, if that was throttled.
    pub throttled_for: Arc<Mutex<Option<Duration>>>,
}

/// The answer to a call that was not refused.
pub struct Accepted {
    pub status: u16,
    pub operation: Option<Uuid>,
    body: Bytes,
}

impl Agent {
    pub fn of_caller(tx: &Transaction<'_>, deployment: &ResourceId) -> Self {
        let revision = tx.store().get(deployment).map_or(0, |earlier| earlier.revision);
        Self {
            name: deployment.name().into(),
            tenant: tx.profile.tenant_of(&tx.trace.intent.subscription),
            throttled_for: Arc::default(),
            principal: tx.trace.intent.principal.clone(),
            object_id: tx.trace.intent.object_id,
            origin: tx.trace.origin.clone(),
            correlation: derive_guid(tx.guid_for(deployment), format_args!("correlation {revision}")),
            budget: Arc::default(),
            secure: SecureValues::new(tx.cloud.secrets().clone()).into(),
            read_deployments: Arc::default(),
            depth: 0,
            link: Arc::default(),
            notes: None,
        }
    }

    pub fn rehearsing(&self, notes: Arc<Mutex<Notes>>) -> Self {
        Self { notes: Some(notes), budget: Arc::default(), read_deployments: Arc::default(), ..self.clone() }
    }

    /// The JSON that a call answers with.
    pub fn ask(
        &self,
        tx: &mut Transaction<'_>,
        method: &str,
        path: &str,
        version: &str,
        body: &Value,
    ) -> ArmResult<Value> {
        Ok(serde_json::from_slice(&self.send(tx, method, path, version, body)?.body).unwrap_or_default())
    }

    pub fn send(
        &self,
        tx: &mut Transaction<'_>,
        method: &str,
        path: &str,
        version: &str,
        body: &Value,
    ) -> ArmResult<Accepted> {
        self.budget.charge(if method == "GET" { READ } else { WRITE }).map_err(invalid_template)?;
        let mut query = vec![("api-version".into(), version.into())];
        // Templates read a script's output from `reference(EXTENSION).instanceView`.
        if method == "GET" && path.rsplit('/').nth(1).is_some_and(|kind| kind.eq_ignore_ascii_case("extensions")) {
            query.push(("$expand".into(), "instanceView".into()));
        }
        let request = Request {
            method: method.parse().expect("a deployment uses HTTP's own methods"),
            origin: self.origin.clone(),
            raw_path: path.into(),
            path: path.into(),
            query: Parameters(query),
            headers: Default::default(),
            body: if body.is_null() { Bytes::new() } else { encode(body) },
            peer: Ipv4Addr::UNSPECIFIED.into(),
            connection: 0,
        };
        let intent = Intent {
            service: ARM.into(),
            method: method.into(),
            principal: self.principal.clone(),
            object_id: self.object_id,
            api_version: version.into(),
            deployment: self.name.clone(),
            ..Intent::default()
        };
        let (mut trace, arrival) =
            (Trace { intent, is_rehearsal: self.notes.is_some(), ..Trace::default() }, Arrival::now(tx.cloud));
        let (store, lower_case) = (StoreAccess::Within((&mut *tx).into()), path.to_ascii_lowercase());
        let reply = admit(&store, &request, &segments(&lower_case), &mut trace, Some(self)).unwrap_or_else(Reply::from);

        *self.throttled_for.lock() = trace.throttled_for;
        trace.warnings.iter_mut().for_each(|warning| *warning = self.secure.mask_text(warning).into_owned());
        let outcome = match (refusal(&reply), trace.struck.first()) {
            (Some(error), Some(fault)) => Err(error.because(format!("fault {} refused the call", fault.name()))),
            (Some(error), None) => Err(error),
            (None, _) => {
                Ok(Accepted { status: reply.status.as_u16(), operation: trace.operation, body: reply.body.clone() })
            }
        };
        match trace.is_rehearsal {
            true => tx.trace.include(&trace),
            false => {
                let entry = arrival.entry(tx.cloud.secrets(), &request, trace, &reply);
                tx.record_call(self.without_secure_values(Entry {
                    clock: tx.now,
                    peer: None,
                    unfinished: false,
                    ..entry
                }));
            }
        }
        outcome
    }

    /// Starts a deployment that this one's template holds.
    pub fn nest(
        &self,
        tx: &mut Transaction<'_>,
        id: &ResourceId,
        body: &[u8],
        version: ApiVersion,
    ) -> ArmResult<Answer> {
        lifecycle::nest(tx, id, body, version, self.nested(id)?)
    }

    /// The agent of a deployment that this one starts.
    pub fn nested(&self, id: &ResourceId) -> ArmResult<Self> {
        self.budget.charge(NESTING).map_err(invalid_template)?;
        if self.depth >= DEEPEST_NESTING {
            let message =
                format!("The deployment '{}' is nested more than '{DEEPEST_NESTING}' levels deep.", id.name());
            return Err(invalid_template(Problem::over_budget(message)));
        }
        Ok(Self { name: id.name().into(), depth: self.depth + 1, ..self.clone() })
    }

    fn without_secure_values(&self, mut entry: Entry) -> Entry {
        let Entry { path, intent: Intent { name, group, deployment, .. }, why, request, response, .. } = &mut entry;
        for text in [path, name, group, deployment].into_iter().chain(why) {
            *text = self.secure.mask_text(text).into_owned();
        }
        for payload in [request, response] {
            if payload.len() > LARGEST_KEPT_BODY {
                *payload = Payload::default();
            } else if !self.secure.is_empty() {
                payload.edit(|body| self.secure.mask(body, MASK));
            }
        }
        entry
    }
}

/// The error that a reply holds, if it is one.
fn refusal(reply: &Reply) -> Option<ArmError> {
    let status = Some(reply.status.as_u16()).filter(|status| *status >= 400)?;
    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let from_gateway = reply.headers.contains_key("x-ms-failure-cause");
    let error = ArmError::from_json(status, from_gateway, &body["error"])
        .or_else(|| ArmError::from_json(status, from_gateway, &body).map(ArmError::bare))
        .unwrap_or_else(|| ArmError::gateway(status, "NotFound", body["message"].as_str().unwrap_or_default()));
    let error = reply.why.iter().fold(error, ArmError::because);
    Some(reply.rule.iter().fold(error, |error, id| error.by_rule(id)))
}
