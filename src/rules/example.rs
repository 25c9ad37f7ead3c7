//! Turns the steps of a rule's example into calls. `docs/reference/rules.md` explains their form.
//!
//! The rules' test runner includes this file too, so it uses nothing else of the crate.

use anyhow::{Context, Result};
use serde_json::Value;

/// What a file of rules says of its type.
pub trait Sample {
    fn type_name(&self) -> &str;
    fn api_version(&self) -> &str;
    /// The smallest valid one, or null.
    fn body(&self) -> &Value;
}

/// Where an example is played.
pub struct Setting<'a, 'b, T> {
    pub types: &'a [T],
    /// The file that the example is in.
    pub own: &'a T,
    pub subscription: &'b str,
    pub location: &'b str,
    pub other_location: &'b str,
    /// Ten lower-case letters and digits, for names that must be unique in the world.
    pub unique: &'b str,
    /// Whether booleans and numbers are sent as strings, as templates often have them.
    pub sends_text: bool,
}

/// A step, with everything filled in.
pub struct Call<'a, T> {
    pub method: String,
    /// The path and the query.
    pub target: String,
    pub body: Value,
    /// The file of the path's type, or of its nearest parent's.
    pub file: &'a T,
}

/// A step is `METHOD PATH`, alone or as the key of its changes. Returns the method, the path and the changes.
pub fn parts(step: &Value) -> Result<(&str, &str, &Value)> {
    let (line, changes) = match step {
        Value::String(line) => (line, &Value::Null),
        _ => step
            .as_object()
            .filter(|own| own.len() == 1)
            .and_then(|own| own.iter().next())
            .context("a step has one key")?,
    };
    let (method, path) = line.split_once(' ').with_context(|| format!("`{line}` is not METHOD PATH"))?;
    Ok((method, path, changes))
}

impl<'a, T: Sample> Setting<'a, '_, T> {
    /// The id of the example's own resource group.
    pub fn group(&self) -> String {
        format!("/subscriptions/{}/resourceGroups/armlet-{}", self.subscription, self.unique)
    }

    pub fn call(&self, step: &Value) -> Result<Call<'a, T>> {
        let (method, path, changes) = parts(step)?;
        let (path, query) = path.split_once('?').unwrap_or((path, ""));
        let (id, file) = self.resolve(path)?;
        let mut body = if method == "PUT" { file.body().clone() } else { Value::Null };
        match changes {
            Value::Null => {}
            _ if method == "PUT" => json_patch::merge(&mut body, changes),
            _ => body = changes.clone(),
        }
        self.expand(&mut body)?;
        let version =
            if query.contains("api-version=") { String::new() } else { format!("&api-version={}", file.api_version()) };
        let target = format!("{id}?{}", format!("{query}{version}").trim_start_matches('&'));
        Ok(Call { method: method.into(), target, body, file })
    }

    /// The id of a path such as `virtualNetworks/v/subnets/a`, and the file of its type or of its nearest parent's.
    fn resolve(&self, path: &str) -> Result<(String, &'a T)> {
        let path = self.fill(path);
        let (scope, tail) = path.rsplit_once("/providers/").unwrap_or(("", &path));
        let (namespace, rest) = tail.split_once('/').filter(|(first, _)| first.contains('.')).unwrap_or(("", tail));
        let kinds = Vec::from_iter(rest.split('/').step_by(2)).join("/") + "/";
        let fits = |file: &&T| {
            let (own, types) = file.type_name().split_once('/').unwrap_or_default();
            (namespace.is_empty() || own == namespace) && kinds.starts_with(&format!("{types}/"))
        };
        let file = self
            .types
            .iter()
            .filter(fits)
            .max_by_key(|file| (file.type_name().matches('/').count(), !file.body().is_null()));
        let scope = match scope {
            _ if path.starts_with('/') => return Ok((path.clone(), file.unwrap_or(self.own))),
            "" => self.group(),
            above => self.resolve(above)?.0,
        };
        let file = file.with_context(|| format!("no file has the type of {path}"))?;
        Ok((format!("{scope}/providers/{}/{rest}", file.type_name().split('/').next().unwrap_or_default()), file))
    }

    pub fn fill(&self, text: &str) -> String {
        if !text.contains('$') {
            return text.into();
        }
        let Self { subscription, location, other_location, unique, .. } = *self;
        let guid = |number: &str| {
            uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_OID, [unique, number].concat().as_bytes()).to_string()
        };
        let values = [
            ("$subscription", subscription),
            ("$location", location),
            ("$other_location", other_location),
            ("$unique", unique),
            ("$group", &self.group()),
            ("$guid1", &guid("1")),
            ("$guid2", &guid("2")),
        ];
        values.iter().fold(text.into(), |text: String, (name, value)| text.replace(name, value))
    }

    fn expand_text(&self, text: &str) -> Result<String> {
        text.strip_prefix("./").map_or_else(|| Ok(self.fill(text)), |path| Ok(self.resolve(path)?.0))
    }

    fn expand(&self, value: &mut Value) -> Result<()> {
        match value {
            Value::String(text) => *text = self.expand_text(text)?,
            Value::Bool(_) | Value::Number(_) if self.sends_text => *value = value.to_string().into(),
            Value::Array(items) => *items = self.repeat(items)?,
            Value::Object(members) => {
                for (key, mut inner) in std::mem::take(members) {
                    self.expand(&mut inner)?;
                    members.insert(self.expand_text(&key)?, inner);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// An item `{ times: N, item: X }` stands for N of X, in which `$n` counts from `from`, or from 0.
    fn repeat(&self, items: &[Value]) -> Result<Vec<Value>> {
        let mut all = Vec::new();
        for item in items {
            let Some(times) = item["times"].as_u64() else {
                all.push(item.clone());
                continue;
            };
            let (from, text) = (item["from"].as_u64().unwrap_or(0), item["item"].to_string());
            for number in (from..from + times).map(|number| number.to_string()) {
                all.push(serde_json::from_str(&text.replace(r#""$n""#, &number).replace("$n", &number))?);
            }
        }
        all.iter_mut().try_for_each(|item| self.expand(item))?;
        Ok(all)
    }
}
