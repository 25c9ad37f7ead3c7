//! Writes `docs/coverage.md`, and a page for each service in `docs/coverage/`, from the models and the rules.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use crate::{
    behaviours,
    engine::{Access, Model, fields::Kind, lookups, models},
    rules::{self, Evidence, Rule},
    text::join,
};

const EVIDENCE: [Evidence; 3] = [Evidence::Recorded, Evidence::Documented, Evidence::Recalled];
const INTRODUCTION: &str = "# Coverage

This page shows how much armlet knows about each of Azure's services. Each name leads to a page that lists the service's types,
actions and rules. `UPDATE_DOCS=1 cargo test` generates them all from the code and from the [rules](reference/rules.md).

| Column | Counts |
| --- | --- |
| Modelled | The types that armlet models, with their references, allocations and server-made fields |
| Behaviours | The types that have their provider's [defaults, children, keys and actions](reference/behaviours.md) |
| Rules | The refusals that armlet knows, apart from those that follow from a schema |
| Recorded | The rules whose source, a recording or a bug report, shows Azure's own answer |
| Documented | The rules whose source states the condition, though perhaps not the code or the wording |
| Recalled | The rules that have no source on record. Most of these were written from memory of Azure's documentation. |

The last three columns are model-labelled. `armlet explain CODE` prints a rule's source and its example.

Every other type in the [catalogue](internals/catalogue.md) is *stored*: armlet checks it by ARM's rules and by
[its schema](reference/schemas.md), and then keeps it. An action that no page lists, and that hands out no keys, gets 501.

| Service | Modelled | Behaviours | Rules | Recorded | Documented | Recalled |
| --- | --- | --- | --- | --- | --- | --- |
";
const SERVICE_INTRODUCTION: &str = "This page is generated. The [overview](../coverage.md) explains its terms.";

/// One namespace.
#[derive(Default)]
struct Service {
    name: String,
    sections: Vec<Section>,
    /// A table's row for each type that has one.
    behaviours: Vec<String>,
}

/// One type that is modelled, or has rules.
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

/// By lower-case namespace.
fn services() -> BTreeMap<String, Service> {
    fn named<'a>(services: &'a mut BTreeMap<String, Service>, name: &str) -> &'a mut Service {
        services.entry(name.to_ascii_lowercase()).or_insert(Service { name: name.into(), ..Service::default() })
    }
    let mut services = BTreeMap::new();
    for section in sections() {
        named(&mut services, section.name.split('/').next().unwrap()).sections.push(section);
    }
    for (namespace, kind, behaviour) in behaviours::all() {
        let row = format!("| `{kind}` | {} |\n", join(behaviour.actions.keys(), ", "));
        named(&mut services, namespace).behaviours.push(row);
    }
    services
}

fn totals(title: &str, services: &[&Service]) -> String {
    let sections = || services.iter().flat_map(|service| &service.sections);
    let rules = || sections().flat_map(|section| &section.rules);
    let by_evidence = EVIDENCE.map(|kind| rules().filter(|rule| rule.evidence == kind).count());
    let modelled = sections().filter(|section| section.model.is_some()).count();
    let behaviours: usize = services.iter().map(|service| service.behaviours.len()).sum();
    format!("| {title} | {modelled} | {behaviours} | {} | {} |\n", rules().count(), join(by_evidence, " | "))
}

fn listed<'a>(title: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names = join(names.map(|name| format!("`{name}`")), ", ");
    if names.is_empty() { names } else { format!("\n{title}: {names}.\n") }
}

fn describe(section: &Section) -> String {
    let mut text = format!("\n## {}\n", section.name.split_once('/').unwrap().1);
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

fn page_of(Service { name, sections, behaviours }: &Service) -> String {
    let questions = lookups().filter_map(|lookup| lookup.name.strip_prefix(name)?.strip_prefix('/'));
    let mut page = format!("# {name}\n\n{SERVICE_INTRODUCTION}\n{}", listed("Lookups", questions));
    page.extend(sections.iter().map(describe));
    if !behaviours.is_empty() {
        page += "\n## Types with a behaviour\n\n| Type | Actions |\n| --- | --- |\n";
    }
    page + &behaviours.concat()
}

#[test]
fn the_coverage_pages_are_current() {
    super::register();
    let (docs, services) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"), services());
    let (mut overview, mut pages) = (INTRODUCTION.to_owned(), BTreeMap::new());
    overview += &totals("All", &Vec::from_iter(services.values()));
    for (key, service) in &services {
        let path = format!("coverage/{}.md", key.trim_start_matches("microsoft."));
        overview += &totals(&format!("[{}]({path})", service.name), &[service]);
        pages.insert(docs.join(path), page_of(service));
    }
    pages.insert(docs.join("coverage.md"), overview);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        let _ = fs::remove_dir_all(docs.join("coverage"));
        fs::create_dir(docs.join("coverage")).unwrap();
        pages.iter().for_each(|(path, page)| fs::write(path, page).unwrap());
    }
    let written = fs::read_dir(docs.join("coverage")).unwrap().map(|entry| entry.unwrap().path());
    for path in written.chain(pages.keys().cloned()) {
        let (found, wanted) = (fs::read_to_string(&path).ok(), pages.get(&path));
        let is_current = found.zip(wanted).is_some_and(|(found, wanted)| found.lines().eq(wanted.lines()));
        assert!(is_current, "{} is stale; run UPDATE_DOCS=1 cargo test", path.display());
    }
}
