//! A file of rules, format 1. `docs/reference/rules.md` explains it.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use crate::example::Sample;

/// One resource type: its smallest valid body, and its rules.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeFile {
    version: u32,
    #[serde(skip)]
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub api_version: String,
    #[serde(default)]
    pub body: Value,
    /// Before each of its rules.
    #[serde(default)]
    pub given: Vec<Step>,
    /// Needed if no rule writes the type.
    pub example: Option<Recipe>,
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// These two are about conditions, and armlet itself checks them.
    #[serde(default, rename = "aliases")]
    _aliases: IgnoredAny,
    #[serde(default, rename = "also_for")]
    _also_for: IgnoredAny,
}

/// Steps that end in a PUT of the type. In that step, the name `*` stands for one that the server chose.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub profile: Option<Value>,
    pub steps: Vec<Step>,
}

/// The part of a rule that its example needs. armlet itself refuses a key that it does not know.
#[derive(Deserialize)]
pub struct Rule {
    pub id: String,
    pub evidence: String,
    /// Which of the rule's `examples` this is.
    #[serde(skip)]
    pub case: Option<String>,
    /// A built-in profile's name, or a whole profile. By default, `azure-public`.
    pub profile: Option<Value>,
    #[serde(default)]
    pub given: Vec<Step>,
    pub refused: Step,
    pub answer: Refusal,
    /// The nearest valid neighbour, and any steps that lead to it.
    pub accepted: Vec<Step>,
    #[serde(default)]
    examples: Vec<Case>,
}

/// Another example of a rule.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    case: String,
    profile: Option<Value>,
    #[serde(default)]
    given: Vec<Step>,
    refused: Step,
    /// If it is not the rule's.
    answer: Option<Refusal>,
    accepted: Vec<Step>,
}

impl Rule {
    /// A rule for each of its examples.
    fn cases(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.examples).into_iter().map(|own| Self {
            id: self.id.clone(),
            evidence: self.evidence.clone(),
            case: Some(own.case),
            profile: own.profile,
            given: own.given,
            refused: own.refused,
            answer: own.answer.unwrap_or_else(|| self.answer.clone()),
            accepted: own.accepted,
            examples: Vec::new(),
        });
        let mut all = Vec::from_iter(others);
        all.insert(0, self);
        all
    }

    pub fn title(&self) -> String {
        self.case.as_ref().map_or_else(|| self.id.clone(), |case| format!("{}: {case}", self.id))
    }
}

fn bad_request() -> u16 {
    400
}

#[derive(Clone, Deserialize)]
pub struct Refusal {
    /// 200 for an operation that fails.
    #[serde(default = "bad_request")]
    pub status: u16,
    /// The error's own, or that of one of its details.
    pub code: String,
    /// A part of the message. Any text may stand for a `${…}` in it.
    pub message: Option<String>,
}

/// `METHOD PATH`, alone or with changes to the type's body.
pub type Step = Value;

impl Sample for TypeFile {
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

/// Every `FOLDER/NAME.yaml`, in order.
pub fn read_all(root: &Path) -> Result<Vec<TypeFile>> {
    let mut files = Vec::new();
    for folder in fs::read_dir(root)?.flatten().filter(|entry| entry.path().is_dir()) {
        let paths = fs::read_dir(folder.path())?.flatten().map(|entry| entry.path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")) {
            let name = path.strip_prefix(root)?.with_extension("").display().to_string();
            let mut file: TypeFile =
                serde_saphyr::from_str(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
            file.rules = file.rules.into_iter().flat_map(Rule::cases).collect();
            ensure!(file.version == 1, "{name}: the format is 1, not {}", file.version);
            ensure!(
                file.rules.iter().all(|rule| !rule.accepted.is_empty()),
                "{name}: each rule needs a neighbour that is accepted"
            );
            files.push(TypeFile { name, ..file });
        }
    }
    files.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(files)
}
