//! The control API's OpenAPI document.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::routes::{self, Route};
use crate::azure::json::Json;

pub fn document() -> Value {
    let mut generator = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .into_generator();
    let mut paths = json!({});
    for route in routes::ALL.iter() {
        let mut describe = |schema: routes::Describe| Value::from(schema(&mut generator));
        let operation =
            operation(route, route.query.map(&mut describe), route.body.map(&mut describe), describe(route.answer));
        let item = paths.members().entry(format!("/_armlet/{}", route.path)).or_insert(json!({}));
        item.set(&route.method.to_lowercase(), operation);
    }
    let mut schemas = generator.take_definitions(true);
    let text = json!({ "type": "string" });
    let error =
        json!({ "type": "object", "required": ["code", "message"], "properties": { "code": text, "message": text } });
    schemas
        .insert("Refusal".into(), json!({ "type": "object", "required": ["error"], "properties": { "error": error } }));
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "armlet's control API",
            "version": "1",
            "description": "A body may be JSON or YAML. The token is needed only if armlet listens beyond loopback, or was given one.",
        },
        "servers": [{ "url": "http://127.0.0.1:8080" }],
        "security": [{}, { "token": [] }],
        "paths": paths,
        "components": { "schemas": schemas, "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } } },
    })
}

fn operation(route: &Route, query: Option<Value>, body: Option<Value>, answer: Value) -> Value {
    let content = |schema: Value| json!({ "application/json": { "schema": schema } });
    let in_path = json!({ "name": "name", "in": "path", "required": true, "schema": { "type": "string" } });
    let in_query = query.iter().filter_map(|query| query["properties"].as_object()).flatten();
    let is_required = |name: &str| query.iter().any(|query| query["required"].items().iter().any(|own| own == name));
    let in_query = in_query.map(|(name, schema)| {
        let mut parameter = json!({ "name": name, "in": "query", "explode": false, "schema": schema });
        parameter.fill("required", is_required(name).then_some(true));
        parameter
    });
    let scope = json!({
        "name": routes::SCOPE_KEY,
        "in": "query",
        "description": "Holds the call to this one subscription",
        "schema": { "type": "string", "format": "uuid" },
    });
    let in_query = in_query.chain(route.is_scoped.then_some(scope));
    let parameters: Vec<Value> = route.path.contains("{name}").then_some(in_path).into_iter().chain(in_query).collect();
    let mut operation = json!({ "summary": route.summary });
    operation.fill("parameters", (!parameters.is_empty()).then_some(parameters));
    operation.fill("requestBody", body.map(|schema| json!({ "required": true, "content": content(schema) })));
    operation.set("responses.200", json!({ "description": "Done", "content": content(answer) }));
    operation.set(
        "responses.4XX",
        json!({ "description": "Refused", "content": content(json!({ "$ref": "#/components/schemas/Refusal" })) }),
    );
    operation
}
