//! What a good client does, and whether this one did.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{
    compliance::{Compliance, OpenPages},
    names,
    verdict::Check,
};
use crate::{
    azure::{
        ApiVersion, ResourceId,
        json::Json,
        secrets::{MASK, Secrets},
    },
    cloud::{
        Cloud, Intent, Resource, Scope, Transaction, View, World, faults::Fault, journal::Entry, selector::Selector,
    },
    engine::{Renderer, fields::Kind, model_of},
    profile::Profile,
    text::{counted, join},
    yaml::{Mistake, Spanned, Worded, allow_words},
};

const WORDS: [&str; 4] = ["obeys_retry_after", "follows_next_links", "nothing_leaked", "every_fault_fired"];
const MOST_NAMED: usize = 5;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = |schema: &mut schemars::Schema| allow_words(schema, &WORDS))]
pub struct Expectation {
    /// What the verdict calls it
    name: Option<String>,
    /// Count these calls
    calls: Option<Selector>,
    /// Count these resources at the end, by type, group, name and location
    resources: Option<Selector>,
    /// Count only the resources that have this provisioningState
    state: Option<String>,
    at_least: Option<u64>,
    at_most: Option<u64>,
    exactly: Option<u64>,
    /// Look at this resource at the end
    resource: Option<String>,
    exists: Option<bool>,
    /// Part of what a GET of the resource must return
    has: Option<Value>,
    /// None of these calls comes before a 429's or a 503's Retry-After has passed
    obeys_retry_after: Option<Selector>,
    /// Each of these lists that has a nextLink is read on
    follows_next_links: Option<Selector>,
    /// Every resource and child that exists at the end was there before the client started
    nothing_leaked: Option<Leaks>,
    every_fault_fired: Option<NoSettings>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Leaks {
    /// Resources that may stay
    except: Option<Selector>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NoSettings {}

pub fn check(profile: &Profile, placed: &Spanned<Worded<Expectation>>) -> Result<(), Mistake> {
    let own = &placed.value.0;
    let refuse = |problem: &str| Err(Mistake::at(placed, problem));
    let (counts, looks) = (own.calls.is_some() || own.resources.is_some(), own.resource.is_some());
    let kinds = [
        own.calls.is_some(),
        own.resources.is_some(),
        looks,
        own.obeys_retry_after.is_some(),
        own.follows_next_links.is_some(),
        own.nothing_leaked.is_some(),
        own.every_fault_fired.is_some(),
    ];
    if kinds.iter().filter(|is_given| **is_given).count() != 1 {
        return refuse(
            "an expectation has exactly one of calls, resources, resource, obeys_retry_after, follows_next_links, nothing_leaked and every_fault_fired",
        );
    }
    if counts != own.at_least.or(own.at_most).or(own.exactly).is_some() {
        return refuse("`calls` and `resources`, and only they, take `at_least`, `at_most` or `exactly`");
    }
    if own.state.is_some() && own.resources.is_none() {
        return refuse("`state` goes with `resources`");
    }
    if own.least() > own.most() {
        return refuse("no count is within these bounds");
    }
    if !looks && (own.exists.is_some() || own.has.is_some()) || own.exists == Some(false) && own.has.is_some() {
        return refuse("`exists` or `has` goes with `resource`");
    }
    if let Some(Err(problem)) = own.resource.as_ref().map(|text| names::resource_id(profile, &Scope::Cloud, text)) {
        return refuse(&problem);
    }
    let of_resources = own.resources.iter().chain(own.nothing_leaked.iter().flat_map(|leaks| &leaks.except));
    let is_for_calls = |key: &&str| !matches!(*key, "type" | "subscription" | "group" | "name" | "location");
    if let Some(key) = of_resources.clone().flat_map(Selector::criteria).map(|(key, _)| key).find(is_for_calls) {
        return refuse(&format!("`{key}` chooses calls, and not resources"));
    }
    own.calls
        .iter()
        .chain(&own.obeys_retry_after)
        .chain(&own.follows_next_links)
        .chain(of_resources)
        .try_for_each(|selector| names::check_selector(profile, selector.criteria()))
}

/// What an expectation has seen of the calls so far. It is kept as they come, since the journal forgets.
#[derive(Default)]
pub struct Observations {
    calls: u64,
    compliance: Compliance,
    pages: OpenPages,
}

/// What a verdict is drawn from.
pub struct Evidence<'a> {
    pub world: World<'a>,
    /// The part of it that is judged.
    pub scope: &'a Scope,
    pub secrets: &'a Secrets,
    /// What the scenario itself made.
    pub own: &'a BTreeSet<ResourceId>,
    pub unfired: &'a [String],
    pub faults: &'a [std::sync::Arc<Fault>],
}

impl Expectation {
    fn least(&self) -> u64 {
        self.at_least.max(self.exactly).unwrap_or(0)
    }

    fn most(&self) -> u64 {
        self.at_most.into_iter().chain(self.exactly).min().unwrap_or(u64::MAX)
    }

    pub fn observe(&self, cloud: &Cloud, entry: &Entry, seen: &mut Observations) {
        let chooses =
            |selector: &Option<Selector>| selector.as_ref().is_some_and(|selector| selector.chooses(entry.candidate()));
        seen.calls += u64::from(chooses(&self.calls));
        if chooses(&self.obeys_retry_after) && entry.intent.is_from_client() {
            seen.compliance.observe(&cloud.clock, entry);
        }
        if chooses(&self.follows_next_links) {
            seen.pages.observe(entry);
        }
    }

    pub fn judge(&self, seen: &Observations, evidence: &Evidence<'_>) -> Check {
        let world = evidence.world;
        let (title, passed, detail) = if let Some(selector) = &self.calls {
            self.count(seen.calls, "call", selector)
        } else if let Some(selector) = &self.resources {
            self.count(
                inventory(world, evidence.scope)
                    .iter()
                    .filter(|id| is_chosen(world, selector, id) && self.is_in_state(world, id))
                    .count() as u64,
                "resource",
                selector,
            )
        } else if let Some(name) = &self.resource {
            self.inspect(evidence, name)
        } else if self.obeys_retry_after.is_some() {
            let Compliance { refusals, breaches, first_breach, .. } = &seen.compliance;
            let detail = match first_breach {
                Some(first) => format!("{} came too soon; {first}", counted(*breaches, "call")),
                None => format!("{} had a Retry-After, and no call came too soon", counted(*refusals, "refusal")),
            };
            ("obeys Retry-After".into(), *breaches == 0, detail)
        } else if self.follows_next_links.is_some() {
            let ignored = seen
                .pages
                .ignored()
                .next()
                .map(|(path, count)| format!("{} of {path} never followed", counted(count, "nextLink")));
            (
                "follows every nextLink".into(),
                ignored.is_none(),
                ignored.unwrap_or_else(|| "no list was left unread".into()),
            )
        } else if let Some(Leaks { except }) = &self.nothing_leaked {
            let leaks = leaks(evidence, except.as_ref());
            let named = join(leaks.iter().take(MOST_NAMED).map(short_id), ", ");
            let more = leaks
                .len()
                .checked_sub(MOST_NAMED + 1)
                .map_or_else(String::new, |rest| format!(", and {} more", rest + 1));
            (
                "nothing leaked".into(),
                leaks.is_empty(),
                if leaks.is_empty() { "no new resource is left".into() } else { format!("left behind: {named}{more}") },
            )
        } else {
            let fired = || format!("{} fired", counted(evidence.faults.len(), "fault"));
            let unfired = evidence.unfired;
            (
                "every fault fired".into(),
                unfired.is_empty(),
                if unfired.is_empty() { fired() } else { unfired.join("; ") },
            )
        };
        Check { name: self.name.clone().unwrap_or(title), passed, detail }
    }

    fn is_in_state(&self, world: World<'_>, id: &ResourceId) -> bool {
        let state = world.store.holder(id).map_or("", |holder| holder.provisioning_state(id));
        self.state.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(state))
    }

    fn count(&self, count: u64, noun: &str, selector: &Selector) -> (String, bool, String) {
        let bound = match (self.least(), self.most()) {
            (least, most) if least == most => format!("exactly {}", counted(most, noun)),
            (least, u64::MAX) => format!("at least {}", counted(least, noun)),
            (0, most) => format!("at most {}", counted(most, noun)),
            (least, most) => format!("{least} to {}", counted(most, noun)),
        };
        let title =
            if selector.criteria().next().is_none() { bound.clone() } else { format!("{bound} with {selector}") };
        let detail = format!(
            "found {}{}",
            counted(count, noun),
            if self.name.is_some() { format!(", and expected {bound}") } else { String::new() }
        );
        (title, (self.least()..=self.most()).contains(&count), detail)
    }

    fn inspect(&self, evidence: &Evidence<'_>, name: &str) -> (String, bool, String) {
        let Evidence { world, scope, secrets, .. } = *evidence;
        let id = names::resource_id(world.profile, scope, name).ok();
        let found = id.as_ref().and_then(|id| Some((id, world.store.find(id)?.0)));
        let (should_exist, state) =
            (self.exists.unwrap_or(true), if found.is_some() { "it exists" } else { "it does not exist" });
        match (found, &self.has) {
            (Some((id, holder)), Some(wanted)) => {
                let view = View { instance_view: true, ..View::at(ApiVersion::NEWEST) };
                let actual = Renderer::new(world, holder, view).render(id);
                let holds = difference(&actual, wanted, "").is_none();
                let [actual, wanted] = [&actual, wanted].map(|document| secrets.redacted(id.as_str(), document));
                let detail = match holds {
                    true => format!("it has {wanted}"),
                    false => difference(&actual, &wanted, "").unwrap_or("a secret of it has another value".into()),
                };
                (format!("{name} ends as expected"), holds, detail)
            }
            _ => (
                format!("{name} {}", if should_exist { "exists" } else { "is gone" }),
                found.is_some() == should_exist,
                state.into(),
            ),
        }
    }
}

/// The first place where `actual` lacks what is `wanted`. A wanted item may be anywhere in its list.
/// A redacted value, as in a sweep's scenario, stands for any.
pub fn difference(actual: &Value, wanted: &Value, path: &str) -> Option<String> {
    let holds = match wanted {
        Value::Object(members) => {
            let inner = |(key, wanted): (&String, _)| {
                difference(actual.member(key).unwrap_or(&Value::Null), wanted, &format!("{path}.{key}"))
            };
            return members.iter().find_map(inner);
        }
        Value::Array(items) if items.is_empty() => actual.items().is_empty(),
        Value::Array(items) => {
            items.iter().all(|item| actual.items().iter().any(|own| difference(own, item, path).is_none()))
        }
        Value::String(text) if text.contains(MASK) => !actual.is_null(),
        Value::String(text) => actual.is(text),
        _ => actual == wanted || actual.is(&wanted.to_string()),
    };
    (!holds).then(|| format!("{} is {actual}, and not {wanted}", path.trim_start_matches('.')))
}

/// Every resource, with its inline children, such as a security group's rules.
pub fn inventory(world: World<'_>, scope: &Scope) -> BTreeSet<ResourceId> {
    let resources = world.store.within(&scope.root(), None).filter(|resource| !resource.is_data());
    resources.flat_map(|resource| ids_in(resource)).collect()
}

/// What a transaction has added to the [`inventory`] so far. It looks only at what was written.
pub fn additions(tx: &Transaction<'_>) -> Vec<ResourceId> {
    let added = tx.originals().into_iter().flat_map(|(id, original)| {
        let before: BTreeSet<ResourceId> = original.into_iter().flat_map(ids_in).collect();
        tx.store()
            .get(id)
            .into_iter()
            .filter(|now| !now.is_data())
            .flat_map(|now| ids_in(now))
            .filter(move |id| !before.contains(id))
    });
    added.collect()
}

fn ids_in(resource: &Resource) -> impl Iterator<Item = ResourceId> {
    let id = &resource.id;
    let properties = model_of(&resource.type_name).fields.iter().flat_map(|field| field.inner());
    let children = properties.filter(|field| matches!(field.kind, Kind::Children(_))).flat_map(move |field| {
        resource.property(field.name).items().iter().map(move |child| id.child(field.name, child["name"].text()))
    });
    children.chain((id.is_group() || id.namespace().is_some()).then(|| id.clone()))
}

fn is_chosen(world: World<'_>, selector: &Selector, id: &ResourceId) -> bool {
    let mut intent = Intent { type_name: id.type_name(), ..Intent::default() };
    intent.about(id);
    intent.locate(world.store.get(&id.root()).and_then(|root| root.location.as_ref()));
    selector.finds((&intent).into())
}

/// What is inside a new resource goes with it, whether that is a leak or is excepted.
fn leaks(evidence: &Evidence<'_>, except: Option<&Selector>) -> Vec<ResourceId> {
    let new: BTreeSet<ResourceId> =
        inventory(evidence.world, evidence.scope).difference(evidence.own).cloned().collect();
    let is_inside_new = |id: &ResourceId| {
        std::iter::successors(Some(id.clone()), |inner| inner.is_nested().then(|| inner.parent()))
            .skip(1)
            .any(|outer| new.contains(&outer))
    };
    let is_excepted = |id: &ResourceId| except.is_some_and(|selector| is_chosen(evidence.world, selector, id));
    new.iter().filter(|id| !is_inside_new(id) && !is_excepted(id)).cloned().collect()
}

/// As a scenario would write it.
pub fn short_id(id: &ResourceId) -> String {
    match (id.group(), id.as_str().split_once("/providers/")) {
        (Some(group), Some((_, rest))) => format!("{group}/{rest}"),
        (Some(group), None) => format!("group {group}"),
        _ => id.to_string(),
    }
}
