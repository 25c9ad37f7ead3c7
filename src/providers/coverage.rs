//! Writes `docs/coverage.md` from the models and the rules.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use crate::{
    behaviours,
    engine::{Access, Model, fields::Kind, lookups, models},
    rules::{self, Evidence, Rule},
    text::join,
};

const EVIDENCE: [Evidence; 3] = [Evidence::Recorded, Evidence::Documented, Evidence::Recalled];
const INTRODUCTION: &str = "# Coverage

Generated from the code and from the [rules](reference/rules.md), by `UPDATE_DOCS=1 cargo test`. `armlet explain CODE` prints a rule's
source and its example.

The types below are *modelled*, or have rules. Every other type in the [catalogue](internals/catalogue.md) is *stored*: checked by ARM's
rules and by [its schema](reference/schemas.md), and then kept. The common ones have [a behaviour](#behaviours). An action
that is not listed here, and hands out no keys, gets 501.

The evidence is model-labelled:

- **recorded**: the rule's source, a recording or a bug report, shows Azure's own answer.
- **documented**: its source states the condition, though perhaps not the code or the wording.
- **recalled**: no source is on record. Most of these were written from memory of Azure's documentation.
";

#[derive(Default)]
struct Section {
    name: String,
    model: Option<&'static Model>,
    rules: Vec<&'static Rule>,
}

fn sections() -> Vec<Section> {
    let mut sections = BTreeMap::from_iter(models().map(|model| {
        (model.name.to_ascii_lowercase(), Section { name: model.name.into(), model: Some(model), rules: Vec::new() })
    }));
    for rule in rules::built_in().flat_map(|file| &file.rules).filter(|rule| !rule.is_of_schemas()) {
        let section = sections.entry(rule.type_name.to_ascii_lowercase());
        section.or_insert(Section { name: rule.type_name.clone(), ..Section::default() }).rules.push(rule);
    }
    sections.into_values().filter(|section| section.model.is_some() || !section.rules.is_empty()).collect()
}

fn namespace(type_name: &str) -> &str {
    type_name.split('/').next().unwrap()
}

fn totals(title: &str, sections: &[Section]) -> String {
    let rules = || sections.iter().flat_map(|section| &section.rules);
    let by_evidence = EVIDENCE.map(|kind| rules().filter(|rule| rule.evidence == kind).count());
    let types = sections.iter().filter(|section| section.model.is_some()).count();
    format!("| {title} | {types} | {} | {} |\n", rules().count(), join(by_evidence, " | "))
}

fn listed<'a>(title: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names = join(names.map(|name| format!("`{name}`")), ", ");
    if names.is_empty() { names } else { format!("\n{title}: {names}.\n") }
}

fn describe(section: &Section) -> String {
    let mut text = format!("\n### {}\n", section.name.split_once('/').unwrap().1);
    if let Some(model) = section.model {
        text += match model.access {
            Access::Full => "",
            Access::UpdateAndDelete => "\nIts parent creates it.\n",
            Access::Update => "\nIt comes and goes with its parent.\n",
            Access::ReadOnly => "\nClients only read it.\n",
        };
        let inline =
            model.fields.iter().flat_map(|field| field.inner()).filter(|field| matches!(field.kind, Kind::Children(_)));
        text += &listed("Inline children", inline.map(|field| field.name));
        text += &listed("Stored children", model.stored_children.iter().copied());
        text += &listed(
            "Actions",
            model.actions.iter().map(|action| action.name).filter(|name| !name.starts_with("background/")),
        );
        text += &listed("Views", model.read.views.iter().map(|view| view.name));
    }
    if !section.rules.is_empty() {
        text += "\n| Rule | Code | Evidence |\n| --- | --- | --- |\n";
    }
    for Rule { rule, evidence, answer, .. } in &section.rules {
        let title = rule.as_ref().unwrap().replace('|', "\\|");
        writeln!(text, "| {title} | `{}` | {} |", answer.code, evidence.word()).unwrap();
    }
    text
}

#[test]
fn the_coverage_page_is_current() {
    super::register();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sections = sections();
    let providers = || sections.chunk_by(|left, right| namespace(&left.name) == namespace(&right.name));
    let mut page = format!(
        "{INTRODUCTION}\n| Provider | Types | Rules | Recorded | Documented | Recalled |\n{}|\n",
        "| --- ".repeat(6)
    );
    page.extend(providers().map(|own| totals(namespace(&own[0].name), own)));
    page += &totals("All", &sections);
    for own in providers() {
        let name = namespace(&own[0].name);
        let questions = lookups().filter_map(|lookup| lookup.name.strip_prefix(name)?.strip_prefix('/'));
        write!(page, "\n## {name}\n{}", listed("Lookups", questions)).unwrap();
        page.extend(own.iter().map(describe));
    }
    page += "\n## Behaviours\n\nThese types have a [behaviour](reference/behaviours.md), with the actions in brackets.\n";
    let mut described = BTreeMap::<_, Vec<_>>::new();
    for (namespace, kind, behaviour) in behaviours::all() {
        let actions = join(behaviour.actions.keys(), ", ");
        described.entry(namespace).or_default().push(format!("`{kind}` ({actions})").replace(" ()", ""));
    }
    page.extend(described.iter().map(|(namespace, kinds)| format!("\n**{namespace}**: {}.\n", kinds.join(", "))));
    let path = root.join("docs/coverage.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(page.lines()), "run UPDATE_DOCS=1 cargo test");
}
