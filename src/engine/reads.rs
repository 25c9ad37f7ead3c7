//! GET on a provider's paths: resources, lists, views and lookups.

use std::sync::Arc;

use serde_json::json;

use super::{
    Answer, Body, Call, Lookup, LookupCall, Page, Renderer, Target, behaviours,
    call::{Home, refuse_unmodelled, routed_to},
    gate::Gate,
    is_modelled, lookup_of, model_of, render,
};
use crate::{
    azure::{
        ApiVersion, ArmResult, ResourceId,
        odata::{Case, Condition},
    },
    cloud::{Resource, View, World, listing::ListingKey},
    wire::Parameters,
};

pub fn get(world: World<'_>, target: &Target, call: &Call<'_>) -> ArmResult<Answer> {
    let gate = Gate::enter(world, target, call.version, false)?;
    gate.require_above(world, target, "read")?;
    if let Target::Item(id) = target
        && !id.is_nested()
        && id.group().is_some()
        && world.store.get(id).is_none()
        && !model_of(&gate.type_name).is_untracked
        && (id.is_in_group() || lookup_of("GET", &gate.type_name).is_none())
        && crate::behaviours::lookup_of("GET", &gate.type_name, true).is_none()
    {
        return Err(behaviours::not_found(world, id).unwrap_or_else(|| super::resource_not_found(world, id)));
    }
    let (version, presumed) = gate.version(world, routed_to(world, target).as_ref())?;
    let view = view(version, call.query);
    let answer = match target {
        _ if let Some(lookup) = lookup_of("GET", &gate.type_name) => look_up(world, lookup, target, call, version),
        Target::Item(id) if world.store.get(id).is_some() => item(world, &gate, target, id, view),
        _ if let Some(answer) = behaviours::look_up(world, ("GET", &gate.type_name), target, call, version)? => {
            Ok(answer)
        }
        Target::Item(id) => item(world, &gate, target, id, view),
        Target::Collection { scope, .. } => {
            refuse_unmodelled(&gate, target, "GET")?;
            list(world, &gate.type_name, scope, view, call.query)
        }
        Target::Member { owner, name } => member(world, &gate, target, (owner, name), view, call.query),
    };
    Ok(answer?.remarking(presumed))
}

pub(super) fn look_up(
    world: World<'_>,
    lookup: &Lookup,
    target: &Target,
    call: &Call<'_>,
    version: ApiVersion,
) -> ArmResult<Answer> {
    let (subscription, location) = (target.anchor().subscription_id(), target.region_in_path());
    (lookup.read)(&LookupCall {
        world,
        target,
        subscription,
        location,
        version,
        query: call.query,
        body: call.body,
        headers: call.headers,
    })
}

fn view(version: ApiVersion, query: &Parameters) -> View {
    let wants_status = query.get("statusOnly").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    View { version, instance_view: wants_status || query.expands("instanceView"), user_data: query.expands("userData") }
}

/// What a GET returns for a stored type, for a lookup that only adds to it.
pub fn stored(call: &LookupCall<'_>) -> ArmResult<Answer> {
    let (world, view, version) = (call.world, view(call.version, call.query), call.version.to_string());
    let gate = Gate::enter(world, call.target, &version, false)?;
    match call.target {
        Target::Item(id) => item(world, &gate, call.target, id, view),
        target => list(world, &gate.type_name, target.anchor(), view, call.query),
    }
}

fn item(world: World<'_>, gate: &Gate<'_>, target: &Target, id: &ResourceId, view: View) -> ArmResult<Answer> {
    refuse_unmodelled(gate, target, "GET")?;
    let home = Home::of(gate, id);
    let Some(holder) = world.store.get(&home.holder).filter(|holder| holder.has(&home.id)) else {
        if home.inline.is_none() && id.is_nested() {
            (home.model.dialect.check_name)(&home.id)?;
        }
        return Err(home.not_found(world));
    };
    Ok(Answer::new(200, Body::Json(render::encoded(world, holder, &home.id, view))))
}

fn member(
    world: World<'_>,
    gate: &Gate<'_>,
    target: &Target,
    (owner, name): (&ResourceId, &str),
    view: View,
    query: &Parameters,
) -> ArmResult<Answer> {
    let model = model_of(&owner.type_name());
    let owner = Home::of(gate, owner);
    let existing = || world.store.get(&owner.id).ok_or_else(|| owner.not_found(world));
    if let Some(sub_view) = model.view(name) {
        return Ok(Answer::json(200, &(sub_view.read)(&Renderer::new(world, existing()?, view), query)?));
    }
    if model.children(name).is_some() {
        return Ok(Answer::page(Page::whole(Renderer::new(world, existing()?, view).render_children(name))));
    }
    refuse_unmodelled(gate, target, "GET")?;
    if is_modelled(model) {
        existing()?;
    }
    list(world, &gate.type_name, &owner.id, view, query)
}

fn list(world: World<'_>, type_name: &str, scope: &ResourceId, view: View, query: &Parameters) -> ArmResult<Answer> {
    let key = ListingKey { type_name: type_name.into(), scope: scope.clone(), view, query: query.0.clone() };
    if let Some((listing, skip_token)) = world.store.listings.get(&key) {
        return Ok(Answer::page(Page { listing, skip_token }));
    }
    // Each provider has a filter of its own. They agree on a name and a kind, and any other filter is ignored.
    let is_plain = |filter: &Condition| filter.tests().iter().all(|(path, _)| matches!(*path, "name" | "kind"));
    let filter = query.get("$filter").filter(|_| !is_modelled(model_of(type_name)));
    let filter = filter.and_then(|text| Condition::parse(Some(text)).ok()).filter(is_plain);
    let is_wanted = |own: &&Arc<Resource>| {
        let shown = || json!({ "name": own.id.name(), "kind": own.document["kind"] });
        filter.as_ref().is_none_or(|filter| filter.holds(&shown(), Case::Ignored))
    };
    let answer =
        page(world, view, query, |after| world.store.of_type_after(type_name, scope, after).filter(is_wanted))?;
    // A page lasts as long as the store is unchanged, if an answer for its type does.
    let lasts = |id: &ResourceId| world.store.get(id).is_some_and(|own| behaviours::is_cacheable(own));
    if let Body::Page(Page { listing, skip_token }) = &answer.body
        && listing.ids.iter().flatten().next().is_none_or(lasts)
    {
        world.store.listings.insert(key, (listing.clone(), skip_token.clone()));
    }
    Ok(answer)
}

/// One page of stored resources. `after` gives those that follow an id's key, or all of them.
pub fn page<'a, I: Iterator<Item = &'a Arc<Resource>>>(
    world: World<'_>,
    view: View,
    query: &Parameters,
    after: impl FnOnce(Option<&str>) -> I,
) -> ArmResult<Answer> {
    Page::of(
        world.profile,
        query,
        |last| after(last).map(|resource| (&resource.id, resource)),
        |resource| render::encoded(world, resource, &resource.id, view),
    )
    .map(Answer::page)
}
