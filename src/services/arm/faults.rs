//! The faults that only ARM can act out: its own refusals, withdrawn api-versions, stale reads and odd pages.

use super::{
    access,
    caller::{Caller, StoreAccess},
    namespaces,
    route::Route,
    throttle::Bill,
};
use crate::{
    azure::{ArmError, ArmResult, Location, ResourceId},
    cloud::{
        Cloud, Intent, Trace, World,
        faults::{Effect, Fault},
        listing::Listing,
    },
    engine::{self, Answer, Body, Page, Target},
    providers::authorization,
    services::chaos,
    wire::{Parameters, encode},
};

pub struct Circumstances<'a> {
    pub route: &'a Route<'a>,
    pub intent: Intent,
    pub caller: Caller<'a>,
    pub bill: &'a Bill,
}

/// The refusal that a fault makes of the call, if ARM has its own words for that.
pub fn refusal(store: &StoreAccess<'_, '_>, fault: &Fault, call: &Circumstances<'_>) -> Option<ArmError> {
    let (cloud, intent) = (store.cloud(), &call.intent);
    match (fault.effect(), call.route) {
        (Effect::Throttle { .. }, _) => {
            Some(call.bill.feigned_refusal(cloud, intent, chaos::throttle_wait(cloud, fault)))
        }
        (Effect::ExpireTokens, _) if let Caller::Client(claims) = call.caller => {
            let expiry = fault.first_fired().unwrap_or_else(jiff::Timestamp::now);
            (claims.issued() <= expiry).then(|| access::expired(&cloud.profile, &intent.subscription, expiry))
        }
        (Effect::WithdrawApiVersion, Route::Provider(target)) => store.read(|world| withdrawn(world, target, intent)),
        (Effect::WithdrawApiVersion, Route::Own(_)) => {
            Some(super::invalid_own_version(&cloud.profile, &intent.api_version))
        }
        _ => None,
    }
}

fn withdrawn(world: World<'_>, target: &Target, intent: &Intent) -> Option<ArmError> {
    let region = Some(Location::new(&intent.location)).filter(|_| !intent.location.is_empty());
    engine::withdrawn(world, target, &intent.api_version, region.as_ref()).ok()
}

/// Reads, as the faults would have it.
pub fn read(
    store: &StoreAccess<'_, '_>,
    trace: &mut Trace,
    query: &Parameters,
    look: impl Fn(World<'_>) -> ArmResult<Answer>,
) -> ArmResult<Answer> {
    let cloud = store.cloud();
    let caller = cloud.profile.enforces_access().then(|| trace.intent.clone());
    let look = |world: World<'_>| {
        let mut answer = look(world)?;
        if let (Some(caller), Body::Page(page)) = (&caller, &mut answer.body) {
            authorization::screen(world, caller, page);
        }
        Ok(answer)
    };
    let mut fresh = store.read(look);
    if let (Ok(answer), namespaces::TYPE) = (&mut fresh, &*trace.intent.type_name) {
        omit_withdrawn(cloud, &trace.intent, &mut answer.body);
    }
    if trace.threats.is_empty() {
        return fresh;
    }
    let item = trace.intent.id.clone().filter(|_| trace.intent.action != "list");
    let past = trace.strike(cloud, |fault| match fault.effect() {
        Effect::StaleRead(lag) => {
            Some(store.write(|tx| tx.look_back(lag.0, look))).filter(|stale| fingerprint(stale) != fingerprint(&fresh))
        }
        Effect::NotFoundAfterWrite(lag) => {
            let id = item.as_ref().filter(|_| fresh.is_ok())?;
            let is_new = store.write(|tx| Ok(tx.is_newborn(id, lag.0))).ok()?;
            is_new.then(|| Err(store.read(|world| not_found(world, id)).because("it does exist")))
        }
        _ => None,
    });
    let mut answer = past.map_or(fresh, |(_, answer)| answer)?;
    if let Body::Page(page) = &mut answer.body {
        let empty =
            trace.strike(cloud, |fault| matches!(fault.effect(), Effect::EmptyPage).then(|| page.postponed(query))?);
        let odd = empty.or_else(|| {
            trace.strike(cloud, |fault| {
                if let Effect::ShortPages(size) = fault.effect() { page.shortened(size.get()) } else { None }
            })
        });
        if let Some((_, odd)) = odd {
            *page = odd;
        }
    }
    Ok(answer)
}

/// Edits an answer that describes one provider, or a page of them.
fn omit_withdrawn(cloud: &Cloud, caller: &Intent, body: &mut Body) {
    let edit = |encoded: &bytes::Bytes| {
        let mut provider = serde_json::from_slice(encoded).unwrap_or_default();
        namespaces::omit_withdrawn(cloud, caller, &mut provider);
        encode(&provider)
    };
    match body {
        _ if cloud.faults.withdrawals(cloud.clock.now()).is_empty() => {}
        Body::Json(provider) => *provider = edit(provider),
        Body::Page(Page { listing, .. }) => {
            *listing = Listing::new(listing.items.iter().map(edit).collect(), listing.ids.clone());
        }
        Body::None | Body::Text(..) => {}
    }
}

fn not_found(world: World<'_>, id: &ResourceId) -> ArmError {
    if id.is_group() { engine::group_not_found(id) } else { engine::resource_not_found(world, id) }
}

/// What the client would see of an answer.
fn fingerprint(answer: &ArmResult<Answer>) -> Result<&[bytes::Bytes], &str> {
    match answer.as_ref().map(|answer| &answer.body) {
        Ok(Body::Json(body)) => Ok(std::slice::from_ref(body)),
        Ok(Body::Page(page)) => Ok(&page.listing.items),
        Ok(Body::None | Body::Text(..)) => Ok(&[]),
        Err(error) => Err(&error.code),
    }
}
