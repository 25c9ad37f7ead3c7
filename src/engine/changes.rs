//! PUT, PATCH and DELETE on a provider's paths.

use std::{sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{
    Access, Answer, Body, Call, Poll, Renderer, Target, actions,
    behaviours::{self, Described, Pace},
    call::{Home, refuse_unmodelled, routed_to},
    conditions, envelope,
    gate::{Gate, may_be_built_in, refuse_move},
    is_modelled, model_of,
    operations::{Launch, Started, Ticket, launch},
    policy, render, schemas,
    write::{self, Verb, Write},
};
use crate::{
    azure::{ApiVersion, ArmError, ArmResult, ResourceId, derive_guid},
    behaviours::Change,
    cloud::{Job, Operation, Resource, Transaction, View, intent::ARM, journal::Depth},
    wire::encode,
};

fn item<'a>(target: &'a Target, gate: &Gate<'_>, method: &str) -> ArmResult<&'a ResourceId> {
    match target {
        Target::Item(id) => Ok(id),
        _ => {
            Err(not_allowed(method)
                .because(format!("the path names the collection {}; is a name empty?", gate.type_name)))
        }
    }
}

pub fn not_allowed(method: &str) -> ArmError {
    ArmError::new(405, "MethodNotAllowed", format!("The requested resource does not support http method '{method}'."))
}

pub(super) fn parse_optional(body: &[u8]) -> ArmResult<Value> {
    if matches!(body.trim_ascii(), b"" | b"null") { Ok(json!({})) } else { envelope::parse(body) }
}

/// The resource that holds `home`, if `home` exists.
pub(super) fn existing(tx: &Transaction<'_>, home: &Home) -> Option<Arc<Resource>> {
    tx.store().get(&home.holder).filter(|holder| holder.has(&home.id)).cloned()
}

fn require_writable(home: &Home, method: &str) -> ArmResult<()> {
    match (home.model.access, home.inline) {
        (Access::ReadOnly, _) => Err(not_allowed(method).because("its parent makes it, and clients only read it")),
        (Access::Update, _) if method == "DELETE" => Err(not_allowed(method).because("it goes only with its parent")),
        (_, Some(child)) if !child.is_writable_alone => Err(not_allowed(method).because("write it inside its parent")),
        _ => Ok(()),
    }
}

fn check_etags(home: &Home, existing: Option<&Resource>, call: &Call<'_>) -> ArmResult<()> {
    if call.if_match.is_none() && call.if_none_match.is_none() {
        return Ok(());
    }
    let current = existing.and_then(|resource| render::etag(resource, ApiVersion::NEWEST));
    let names_current = |header: &str| header.split(',').any(|etag| Some(etag.trim()) == current.as_deref());
    let stale = |sent: &str| Err((home.model.dialect.stale)(&home.id, sent, current.as_deref().unwrap_or_default()));
    match (existing, call.if_match, call.if_none_match) {
        // API Management's clients send it with every write.
        (None, Some("*"), _) if !is_modelled(home.model) => Ok(()),
        (None, Some(sent), _) => stale(sent),
        (Some(_), Some(sent), _) if sent != "*" && current.is_some() && !names_current(sent) => stale(sent),
        (Some(_), _, Some(sent)) if sent == "*" || names_current(sent) => stale(sent),
        _ => Ok(()),
    }
}

fn refuse_stale(tx: &mut Transaction<'_>, home: &Home, version: ApiVersion, error: ArmError) -> ArmResult<Answer> {
    let Some(holder) = tx.store().get(&home.holder).filter(|_| home.model.answer.checks_etag_late).cloned() else {
        return Err(error);
    };
    let operation = Operation {
        id: derive_guid(holder.guid, format_args!("refusal {} {}", holder.revision, error.message)),
        subject: home.id.clone(),
        job: Job::Provision { created: Vec::new() },
        version,
        polling: home.model.protocol.polling,
        retry_after: Duration::ZERO,
        started: tx.now,
        due: tx.now,
        hold: None,
        planned_failure: None,
        reach: Default::default(),
        outcome: Some(Err(error)),
    };
    let ticket = Ticket::of(&operation, &holder, Poll::Both);
    tx.operations().record(operation);
    Ok(Answer { ticket: Some(ticket), ..Answer::json(202, &json!({})) })
}

pub fn put(tx: &mut Transaction<'_>, target: &Target, call: &Call<'_>) -> ArmResult<Answer> {
    let gate = Gate::enter(tx.world(), target, call.version, true)?;
    let id = item(target, &gate, "PUT")?;
    let mut document = if id.is_nested() { parse_optional(call.body)? } else { envelope::parse(call.body)? };
    let location = gate.admit_put(tx.world(), id, &mut document)?;
    gate.require_above(tx.world(), target, "write")?;
    let (version, presumed) = gate.version(tx.world(), routed_to(tx.world(), target).or(location.clone()).as_ref())?;
    refuse_unmodelled(&gate, target, "PUT")?;

    let home = Home::of(&gate, id);
    require_writable(&home, "PUT")?;
    let before = existing(tx, &home);
    if before.is_none() {
        require_creatable(tx, &gate, &home)?;
    }
    if let Err(stale) = check_etags(&home, before.as_deref(), call) {
        return refuse_stale(tx, &home, version, stale);
    }
    (home.model.apply_query)(tx, "PUT", &home.id, call.query)?;
    let location = location.filter(|_| !home.id.is_nested() || !is_modelled(home.model) || home.model.has_own_location);
    let write =
        Write { author: write::Author::Client, id: home.id.clone(), location, version, verb: Verb::Put, document };
    let change = if before.is_none() { Change::Create } else { Change::Update };
    Ok(provision(tx, &home, write, change)?.remarking(presumed))
}

fn require_creatable(tx: &Transaction<'_>, gate: &Gate<'_>, home: &Home) -> ArmResult<()> {
    if home.model.access != Access::Full {
        return Err(home.model.write.absent.map_or_else(|| home.not_found(tx.world()), |refusal| refusal(&home.id)));
    }
    let parent = home.id.parent();
    if home.id.is_nested() && tx.store().find(&parent).is_none() && !may_be_built_in(tx.world(), &parent) {
        return Err(Home::of(gate, &parent).not_found(tx.world()));
    }
    Ok(())
}

pub fn patch(tx: &mut Transaction<'_>, target: &Target, call: &Call<'_>) -> ArmResult<Answer> {
    let gate = Gate::enter(tx.world(), target, call.version, true)?;
    let id = item(target, &gate, "PATCH")?;
    let mut document = envelope::parse(call.body)?;
    let location = envelope::open(tx.profile, &mut document)?;
    if id.is_in_group() && gate.takes_location() {
        envelope::refuse_unknown_keys(&document, "ResourceDefinition")?;
        refuse_move(tx.world(), id, location.as_ref())?;
    }
    gate.require_above(tx.world(), target, "write")?;
    let home = Home::of(&gate, id);
    if existing(tx, &home).is_none() {
        behaviours::store_looked_up(tx, &gate.type_name, &home.id, call)?;
    }
    let before = existing(tx, &home).ok_or_else(|| home.not_found(tx.world()))?;
    let (version, presumed) = gate.version(tx.world(), routed_to(tx.world(), target).as_ref())?;
    require_writable(&home, "PATCH")?;
    if let Err(stale) = check_etags(&home, Some(&before), call) {
        return refuse_stale(tx, &home, version, stale);
    }
    if let (Some(_), Some(child)) = (home.inline, before.node(&home.id)) {
        document = write::merged(child, document, &[]);
    }
    let write = Write {
        author: write::Author::Client,
        id: before.id.clone(),
        location: None,
        version,
        verb: Verb::Patch,
        document,
    };
    Ok(provision(tx, &home, write, Change::Patch)?.remarking(presumed))
}

/// Stores a write, starts its operation, and shows the resource as Azure's first answer does.
fn provision(tx: &mut Transaction<'_>, home: &Home, mut write: Write, change: Change) -> ArmResult<Answer> {
    let (creates, pace) = (change == Change::Create, Pace::of(home.model, &home.id, change, write.version));
    policy::admit(tx, &mut write)?;
    check_envelope(tx, home, &write, creates)?;
    let invalid = check_schema(tx, home, &mut write, creates)?;
    (home.model.write.admit)(tx, &mut write)?;
    let is_described_as_slow = pace.step.poll != Poll::None;
    let step = (home.model.answer.pace_write)(tx, &write, pace.step);
    let (version, protocol, previous) = (write.version, &home.model.protocol, existing(tx, home));
    let (holder, created) = tx.noting_creations(|tx| match (home.inline, tx.store().get(&home.holder).cloned()) {
        (Some(_), Some(parent)) => {
            write::store_child(tx, &parent, &home.id, (write.author, version), Some(write.document))
        }
        _ => write::store(tx, write),
    })?;
    invalid.map_or(Ok(()), Err)?;
    require_ready_references(tx, home, &holder)?;
    let provisioning_state =
        pace.state.unwrap_or_else(|| if creates { protocol.creating } else { (home.model.answer.updating)(&holder) });
    let job = Job::Provision { created };
    let pace = pace.stepping(step).after(&Renderer::new(tx.world(), &holder, View::at(version)), previous.as_deref());
    let step =
        (home.model.answer.pace)(&Renderer::new(tx.world(), &holder, View::at(version)), &job).unwrap_or(pace.step);
    let started = launch(
        tx,
        &holder,
        Launch {
            subject: home.id.clone(),
            job,
            step,
            polling: pace.polling,
            version,
            provisioning_state,
            creates,
            is_forced: false,
        },
    )?;
    let holder = tx.store().get(&holder.id).unwrap_or(&holder);
    let (renderer, status) = (Renderer::new(tx.world(), holder, View::at(version)), pace.status);
    let receipt = pace.receipt(&renderer).map(Body::of);
    let show = |renderer: Renderer<'_>| {
        let mut document = renderer.render(&home.id);
        (home.model.answer.first_answer)(&renderer, &mut document);
        if document.is_null() { Body::None } else { Body::Json(encode(&document)) }
    };
    Ok(match started {
        Started::Done(_) => Answer::new(status, receipt.unwrap_or_else(|| show(renderer))),
        Started::Accepted(ticket, progress) => {
            let running = renderer.clone().during(&progress);
            let renderer = if (home.model.answer.shows_finished)(&running) { renderer } else { running };
            let shows_resource = ticket.poll != Poll::Result || !is_modelled(home.model) && is_described_as_slow;
            let body = receipt.or_else(|| shows_resource.then(|| show(renderer))).unwrap_or(Body::None);
            let status = match ticket.poll {
                Poll::Status | Poll::StatusAndResult => status,
                Poll::CreatedStatus => 201,
                _ => 202,
            };
            Answer { ticket: Some(ticket), ..Answer::new(status, body) }
        }
    })
}

/// What ARM checks in a client's body before the provider sees it.
fn check_envelope(tx: &mut Transaction<'_>, home: &Home, write: &Write, creates: bool) -> ArmResult<()> {
    envelope::check_tags_of_type(tx.profile, &home.id, &write.document)?;
    // A scenario gives only as much of a resource as its test needs.
    if tx.trace.intent.service != ARM {
        return Ok(());
    }
    if let Some(warning) = (creates && !is_modelled(home.model)).then(|| envelope::name_warning(&home.id)).flatten() {
        tx.trace.warn(warning);
    }
    envelope::check_linked_ids(&home.id, &write.document)?;
    envelope::check_user_identities(tx, write)
}

/// Returns the refusal that stands unless a rule makes its own.
fn check_schema(
    tx: &mut Transaction<'_>,
    home: &Home,
    write: &mut Write,
    creates: bool,
) -> ArmResult<Option<ArmError>> {
    let (id, model, version) = (&home.id, home.model, write.version);
    let fields = home.inline.map_or(model.fields, |child| child.fields);
    let shown = || existing(tx, home).map(|holder| Renderer::new(tx.world(), &holder, View::at(version)).render(id));
    let subject = schemas::Subject { id, version, model, fields, verb: write.verb, creates };
    let inspection = schemas::inspect(tx.profile, &subject, &mut write.document, || shown().unwrap_or_default());
    let has_rules = is_modelled(model)
        || tx.profile.rules.of_type(&id.type_name(), tx.profile.date).any(|rule| rule.stage.is_of_writes());
    tx.trace.note_depth(match inspection {
        _ if has_rules => Depth::Rules,
        Some(_) => Depth::Schema,
        None => Depth::None,
    });
    let schemas::Inspection { unknown_members, invalid, warnings } = inspection.unwrap_or_default();
    warnings.into_iter().for_each(|warning| tx.trace.warn(warning));
    // A scenario gives only as much of a resource as its test needs.
    if tx.trace.intent.service != ARM {
        return Ok(None);
    }
    unknown_members.into_iter().next().map_or(Ok(invalid), |(_, refusal)| Err(refusal))
}

fn require_ready_references(tx: &Transaction<'_>, home: &Home, holder: &Resource) -> ArmResult<()> {
    for link in holder.links.iter().filter(|link| home.id.contains(&link.source) && !holder.id.contains(&link.target)) {
        if let Some(other) =
            tx.store().holder(&link.target).filter(|other| other.provisioning_state(&link.target) != "Succeeded")
        {
            (home.model.dialect.unready)(tx, link, other)?;
        }
    }
    Ok(())
}

pub fn delete(tx: &mut Transaction<'_>, target: &Target, call: &Call<'_>) -> ArmResult<Answer> {
    let gate = Gate::enter(tx.world(), target, call.version, false)?;
    let id = item(target, &gate, "DELETE")?;
    let home = Home::of(&gate, id);
    // ARM keeps its own record of a child that has a location, so it does not ask for the parent.
    if !home.model.has_own_location {
        gate.require_above(tx.world(), target, "delete")?;
    }
    let holder = existing(tx, &home);
    if holder.is_none() && !id.is_nested() {
        return Ok(Answer::empty(204).remarking(Some(super::absence(tx.store(), id))));
    }
    let (version, presumed) = gate.version(tx.world(), routed_to(tx.world(), target).as_ref())?;
    refuse_unmodelled(&gate, target, "DELETE")?;
    require_writable(&home, "DELETE")?;
    let Some(holder) = holder else { return Ok(Answer::empty(204)) };
    policy::admit_deletion(tx, &home.id, version)?;
    (home.model.delete.admit)(tx, &home.id)?;
    conditions::of_deletion(tx, home.model, &holder, &home.id, version)?;
    if let Err(stale) = check_etags(&home, Some(&holder), call) {
        return refuse_stale(tx, &home, version, stale);
    }
    (home.model.apply_query)(tx, "DELETE", &home.id, call.query)?;
    let pace = Pace::of(home.model, &home.id, Change::Delete, version);
    let renderer = Renderer::new(tx.world(), &holder, View::at(version));
    let deletion = Launch {
        subject: home.id.clone(),
        job: Job::Delete,
        step: (home.model.answer.pace)(&renderer, &Job::Delete).unwrap_or(pace.step),
        polling: pace.polling,
        version,
        provisioning_state: "Deleting",
        creates: false,
        is_forced: call.is_forced(),
    };
    let receipt = pace.receipt(&renderer);
    let last_look = home.model.answer.returns_deleted.then(|| encode(&renderer.render(&home.id)));
    let mut answer = match launch(tx, &holder, deletion)? {
        Started::Done(_) => Answer::new(pace.status, last_look.map_or(Body::None, Body::Json)),
        accepted => acknowledge(tx, &holder, version, accepted),
    };
    answer.body = receipt.map_or(answer.body, Body::of);
    // A few providers delete with 200, and still name an operation.
    if matches!(pace.step.poll, Poll::Status | Poll::StatusAndResult) && !is_modelled(home.model) {
        answer.status = pace.status;
    }
    Ok(answer.remarking(presumed))
}

pub(super) fn acknowledge(
    tx: &Transaction<'_>,
    holder: &Arc<Resource>,
    version: ApiVersion,
    started: Started,
) -> Answer {
    let Started::Accepted(_, progress) = &started else { return started.into() };
    let renderer = Renderer::new(tx.world(), holder, View::at(version)).during(progress);
    let receipt = (model_of(&holder.type_name).answer.receipt)(&renderer);
    Answer { body: receipt.map_or(Body::None, |receipt| Body::Json(encode(&receipt))), ..started.into() }
}

impl From<Started> for Answer {
    fn from(started: Started) -> Self {
        match started {
            Started::Done(Some(output)) => Self::json(200, &output),
            Started::Done(None) => Self::empty(200),
            Started::Accepted(ticket, _) => Self { ticket: Some(ticket), ..Self::empty(202) },
        }
    }
}

/// Any write, delete or action.
pub fn apply(tx: &mut Transaction<'_>, method: &str, target: &Target, call: &Call<'_>) -> ArmResult<Answer> {
    if let Some(divert) = model_of(&target.type_name()).divert
        && let Some(answer) = divert(tx, method, target, call)?
    {
        return Ok(answer);
    }
    if let Some((owner, name)) = Described::named_by(method, target) {
        return actions::described(tx, target, (&owner, &name), call);
    }
    match method {
        "PUT" => put(tx, target, call),
        "PATCH" => patch(tx, target, call),
        "DELETE" => delete(tx, target, call),
        "POST" => actions::post(tx, target, call),
        _ => Err(not_allowed(method)),
    }
}
