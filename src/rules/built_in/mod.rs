//! The files under `rules/`, each of which is parsed when it is first needed.

mod source;

use std::{
    collections::{BTreeMap, HashMap},
    sync::{LazyLock, OnceLock},
};

use serde::Deserialize;
use serde_json::Value;

use self::source::Source;
use super::{Rule, aliases::Aliases, example::Sample};

static FILES: LazyLock<Vec<Source>> = LazyLock::new(Source::all);

/// The rules of one type. The rest of the file is for [playing their examples](../../../docs/reference/rules.md).
#[derive(Deserialize)]
pub struct RuleFile {
    #[serde(rename = "type")]
    pub type_name: String,
    pub api_version: String,
    /// The smallest valid body, which an example changes.
    #[serde(default)]
    pub body: Value,
    /// The steps before each example.
    #[serde(default)]
    pub given: Vec<Value>,
    /// What each `$name` in its rules stands for.
    #[serde(default)]
    aliases: Aliases,
    /// The other types for which its conditions hold, each with the aliases that differ there.
    #[serde(default)]
    also_for: BTreeMap<String, Aliases>,
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// Its rules that have conditions, once for each type in `also_for`.
    #[serde(skip)]
    pub for_other_types: Vec<Rule>,
}

impl RuleFile {
    fn expand(&mut self) {
        for (type_name, own) in &self.also_for {
            let aliases = self.aliases.clone().into_iter().chain(own.clone()).collect();
            let conditions = self.rules.iter().filter(|rule| rule.refuse_when.is_some());
            self.for_other_types.extend(conditions.map(|rule| rule.for_type(type_name, &aliases)));
        }
        for rule in &mut self.rules {
            *rule =
                rule.for_type(if rule.type_name.is_empty() { &self.type_name } else { &rule.type_name }, &self.aliases);
        }
    }

    fn for_each_type(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().chain(&self.for_other_types)
    }
}

impl Sample for &RuleFile {
    fn type_name(&self) -> &str {
        &self.type_name
    }

    fn api_version(&self) -> &str {
        &self.api_version
    }

    fn body(&self) -> &Value {
        &self.body
    }
}

pub fn all() -> impl Iterator<Item = &'static RuleFile> {
    FILES.iter().map(Source::parse)
}

pub fn with_id(id: &str) -> Option<&'static Rule> {
    let (folder, _) = id.split_once('/')?;
    let files = FILES.iter().filter(|file| file.folder.eq_ignore_ascii_case(folder));
    files.flat_map(|file| &file.parse().rules).find(|rule| rule.id.eq_ignore_ascii_case(id))
}

pub fn with_conditions(type_name: &str) -> &'static [&'static Rule] {
    type OfType = (Vec<&'static Source>, OnceLock<Vec<&'static Rule>>);
    static BY_TYPE: LazyLock<HashMap<&str, OfType>> = LazyLock::new(|| {
        let mut by_type = HashMap::<_, OfType>::new();
        for (file, type_name) in FILES.iter().flat_map(|file| file.types.iter().map(move |name| (file, *name))) {
            by_type.entry(type_name).or_default().0.push(file);
        }
        by_type
    });
    let Some((files, rules)) = BY_TYPE.get(&*type_name.to_ascii_lowercase()) else { return &[] };
    rules.get_or_init(|| {
        let all = files.iter().flat_map(|file| file.parse().for_each_type());
        all.filter(|rule| rule.refuse_when.is_some() && rule.type_name.eq_ignore_ascii_case(type_name)).collect()
    })
}

#[cfg(test)]
mod tests;
