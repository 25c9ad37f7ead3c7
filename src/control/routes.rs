//! The control API's routes. Its router and its OpenAPI document are made from this list.

use std::{collections::HashSet, sync::LazyLock};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Asked, BODY, Controls, bad_request, faults, journal, openapi, reproduction, resources, scenario, scope_of,
    snapshots, world,
};
use crate::{
    azure::ArmResult,
    cloud::faults::FaultSpec,
    scenario::{Event, ScenarioFile, cluster::ClusterSpec},
    text::{did_you_mean, join},
    wire::{Reply, Request},
};

pub const SCOPE_KEY: &str = "subscription";

pub type Describe = fn(&mut SchemaGenerator) -> Schema;
type Handler = dyn Fn(&Asked<'_>) -> ArmResult<Value> + Send + Sync;

pub struct Route {
    pub method: &'static str,
    /// Under `/_armlet/`.
    pub path: &'static str,
    pub summary: &'static str,
    pub query: Option<Describe>,
    pub body: Option<Describe>,
    pub answer: Describe,
    /// Whether `?subscription=ID` holds it to that one.
    pub is_scoped: bool,
    run: Box<Handler>,
}

/// The answer of a route that has nothing to tell.
#[derive(Serialize, JsonSchema)]
pub struct Done {}

pub static ALL: LazyLock<Vec<Route>> = LazyLock::new(|| {
    vec![
        route("GET", "health", "Says that armlet answers. It needs no token.", |_| Ok(world::health())),
        route("GET", "openapi.json", "This document", |_| Ok(openapi::document())),
        scoped("GET", "cloud", "Describes the profile and its endpoints", |asked| Ok(world::facts(asked.controls))),
        scoped("POST", "reset", "Empties the cloud, and begins again the scenario that armlet started with", |asked| {
            asked.controls.stage.reset(asked.controls.cloud, asked.controls.scope);
            Ok(Done {})
        }),
        scoped("GET", "snapshots", "Lists the snapshots", |asked| Ok(snapshots::list(asked.controls))),
        scoped("PUT", "snapshots/{name}", "Remembers the cloud, in place of any snapshot of that name", |asked| {
            snapshots::save(asked.controls, asked.name)
        }),
        scoped("POST", "snapshots/{name}/restore", "Returns to a snapshot, as a reset returns to the start", |asked| {
            snapshots::restore(asked.controls, asked.name)
        }),
        scoped("DELETE", "snapshots/{name}", "Forgets a snapshot", |asked| {
            snapshots::remove(asked.controls, asked.name)
        }),
        route("GET", "clock", "Reads the emulator's clock", |asked| Ok(world::clock(asked.controls))),
        route("POST", "clock/advance", "Moves the clock, and does all that falls due", |asked| {
            Ok(world::advance(asked.controls, asked.body::<world::Advance>()?.by.0))
        })
        .taking::<world::Advance>(),
        scoped("POST", "clusters", "Creates a Kubernetes cluster's Azure side", |asked| {
            world::cluster(asked.controls, &asked.body()?)
        })
        .taking::<ClusterSpec>(),
        scoped("GET", "nodes", "Lists a group's machines, as Kubernetes would know them", |asked| {
            Ok(world::nodes(asked.controls, &asked.query(&[])?))
        })
        .asking::<world::NodeGroup>(),
        scoped("GET", "budgets", "Lists the rate limits that calls have drawn on, the emptiest first", |asked| {
            Ok(world::budgets(asked.controls, &asked.query(&["most"])?))
        })
        .asking::<world::Bound>(),
        scoped("GET", "operations", "Lists the operations that are running, the next to end first", |asked| {
            Ok(world::operations(asked.controls, &asked.query(&["most"])?))
        })
        .asking::<world::Bound>(),
        route("GET", "resources", "Lists the groups, or what is directly within one thing", |asked| {
            resources::list(asked.controls, &asked.query(&[])?)
        })
        .asking::<resources::Level>(),
        route("GET", "resource", "Shows a resource and its references, without secrets", |asked| {
            resources::inspect(asked.controls, &asked.query(&[])?)
        })
        .asking::<resources::Wanted>(),
        route("GET", "errors", "Lists the error codes that a fault can name alone", |_| Ok(faults::error_codes())),
        scoped("GET", "faults", "Lists the faults, in the order in which they strike", |asked| {
            Ok(faults::list(asked.controls))
        }),
        scoped("POST", "faults", "Adds a fault", |asked| faults::add(asked.controls, BODY, &asked.text()?))
            .taking::<FaultSpec>(),
        scoped("DELETE", "faults", "Removes every fault", |asked| Ok(faults::clear(asked.controls))),
        scoped("GET", "faults/{name}", "Shows a fault", |asked| faults::show(asked.controls, asked.name)),
        scoped("DELETE", "faults/{name}", "Removes a fault, and releases what it holds", |asked| {
            faults::remove(asked.controls, asked.name)
        }),
        scoped("POST", "faults/{name}/release", "Lets the operations that a fault holds end", |asked| {
            faults::release(asked.controls, asked.name)
        }),
        route("GET", "journal", "Finds journal entries, oldest first", |asked| {
            Ok(journal::find(asked.controls, &journal::Query::from_url(asked)?))
        })
        .asking::<journal::Query>(),
        route("GET", "journal/summary", "Sums journal entries by operation", |asked| {
            Ok(journal::summary(asked.controls, &journal::Query::from_url(asked)?))
        })
        .asking::<journal::Query>(),
        route("GET", "rule", "Describes a rule, with its source", |asked| {
            reproduction::rule(asked.controls, &asked.query(&[])?)
        })
        .asking::<reproduction::RuleId>(),
        route("GET", "reproduction", "Writes a scenario of one call, or of the faults that are in force", |asked| {
            reproduction::scenario(asked.controls, &asked.query(&["call"])?)
        })
        .asking::<reproduction::Subject>(),
        scoped("PUT", "scenario", "Starts a scenario, in place of the one that is playing", |asked| {
            scenario::apply_sent(asked.controls, asked.request.query.get("name"), asked.text()?).map(|()| Done {})
        })
        .taking::<ScenarioFile>()
        .asking::<scenario::Naming>(),
        scoped("GET", "scenario/verdict", "Judges the run so far", |asked| scenario::verdict(asked.controls)),
        scoped("POST", "events", "Adds an event to the timeline, counting from now", |asked| {
            scenario::schedule(asked.controls, &asked.text()?).map(|()| Done {})
        })
        .taking::<Event>(),
    ]
});

fn route<T: Serialize + JsonSchema + 'static>(
    method: &'static str,
    path: &'static str,
    summary: &'static str,
    run: fn(&Asked<'_>) -> ArmResult<T>,
) -> Route {
    let run = Box::new(move |asked: &Asked<'_>| run(asked).map(|answer| json!(answer)));
    Route {
        method,
        path,
        summary,
        query: None,
        body: None,
        answer: SchemaGenerator::subschema_for::<T>,
        is_scoped: false,
        run,
    }
}

fn scoped<T: Serialize + JsonSchema + 'static>(
    method: &'static str,
    path: &'static str,
    summary: &'static str,
    run: fn(&Asked<'_>) -> ArmResult<T>,
) -> Route {
    Route { is_scoped: true, ..route(method, path, summary, run) }
}

impl Route {
    fn taking<T: JsonSchema>(self) -> Self {
        Self { body: Some(SchemaGenerator::subschema_for::<T>), ..self }
    }

    fn asking<T: JsonSchema>(self) -> Self {
        Self { query: Some(T::json_schema), ..self }
    }

    pub fn answer(&self, controls: Controls<'_>, request: &Request, name: &str) -> ArmResult<Reply> {
        self.check_input(request)?;
        let scope_key = self.is_scoped.then_some(SCOPE_KEY);
        let subscription = request.query.0.iter().find(|(key, _)| Some(&**key) == scope_key);
        // An empty value is refused too, since it must not widen a reset.
        let scope = subscription.map(|(_, id)| scope_of(controls.cloud, id)).transpose()?.unwrap_or_default();
        let asked = Asked { controls: Controls { scope: &scope, ..controls }, request, name, scope_key };
        Ok(Reply::json(200, &(self.run)(&asked)?))
    }

    /// Refuses what the route would ignore. A caller who tries to narrow a reset must not lose everything.
    fn check_input(&self, request: &Request) -> ArmResult<()> {
        let refuse = |problem: String| Err(bad_request(format!("{} /_armlet/{} {problem}", self.method, self.path)));
        let query = &request.query.0;
        if !query.is_empty() {
            let schema = self.query.map_or(Value::Null, |describe| describe(&mut SchemaGenerator::default()).into());
            let own = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str));
            let known = Vec::from_iter(own.chain(self.is_scoped.then_some(SCOPE_KEY)));
            let mut seen = HashSet::new();
            for (key, _) in query {
                if known.is_empty() {
                    return refuse(format!("takes no query, so it cannot heed `{key}`"));
                } else if !known.contains(&key.as_str()) {
                    let hint = Some(did_you_mean(key, &known)).filter(|hint| !hint.is_empty());
                    let hint = hint.unwrap_or_else(|| format!("; use one of {}", join(&known, ", ")));
                    return refuse(format!("has the unknown key `{key}` in its query{hint}"));
                } else if !seen.insert(key) {
                    return refuse(format!("has `{key}` twice in its query"));
                }
            }
        }
        // Some clients cannot post without a body.
        let body = String::from_utf8_lossy(&request.body).replace(char::is_whitespace, "");
        if self.body.is_none() && !matches!(&*body, "" | "{}" | "null") {
            return refuse("takes no body, so it cannot heed this one".into());
        }
        Ok(())
    }
}
