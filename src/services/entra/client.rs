//! Who is signing in, and whether their secret or assertion holds.

use base64::{
    Engine,
    prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD},
};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{
    Tenant, federation, refusal,
    token::{Refusal, missing},
};
use crate::{
    azure::json::Json,
    cloud::{Cloud, Resource, World, tokens::Principal},
    providers::{directory, managed_identity::identity},
    services::graph::{Secret, check_secret},
    wire::{Parameters, Request},
};

/// How far behind the clock of an assertion's signer may be.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);

/// Any secret or assertion will do, unless the profile names principals. But there must be one.
pub fn authenticate(
    cloud: &Cloud,
    world: World<'_>,
    request: &Request,
    form: &Parameters,
    tenant: &Tenant<'_>,
) -> Result<Principal, Refusal> {
    let basic =
        request.credential("Basic").and_then(|encoded| String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok());
    let (basic_id, basic_secret) = basic.as_deref().and_then(|pair| pair.split_once(':')).unzip();
    let id = form.get("client_id").or(basic_id).ok_or_else(|| missing("client_id"))?;
    let secret = form.get("client_secret").or(basic_secret).filter(|secret| !secret.is_empty());
    let assertion = form.get("client_assertion").filter(|assertion| !assertion.is_empty());
    if secret.or(assertion).is_none() {
        let text =
            "'client_assertion', 'client_secret' or 'request' is required for the 'client_credentials' grant type.";
        return Err(refusal(401, "invalid_client", 7000216, text).into());
    }
    let is_enforced = world.profile.enforces_access();
    if let Some(owner) = identity::owner(world.store, id).filter(|owner| owner.property("clientId").is(id)) {
        if is_enforced {
            let assertion = assertion.ok_or_else(|| wrong_secret(world, id))?;
            federation::check(cloud, world, owner, assertion, &read_assertion(assertion)?)?;
        }
        let object_id = identity::object_id(owner).unwrap_or_default();
        return Ok(Principal {
            tenant: tenant.id,
            object_id,
            client_id: id.into(),
            managed_by: Some(owner.id.to_string()),
            used_secret: false,
        });
    }
    let principal = Principal { used_secret: secret.is_some(), ..Principal::application(tenant.id, id.into()) };
    if let Some(application) = directory::application(world.store, id) {
        return check_registered(cloud, world, application, &principal, secret, assertion).map(|()| principal);
    }
    match world.profile.applications().find(|(own, _)| id.parse() == Ok(*own)) {
        // A profile names no certificates or federated credentials for an application, so any sound assertion holds.
        Some(_) if is_enforced && secret.is_none() => read_assertion(assertion.unwrap_or_default()).map(|_| principal),
        Some((_, own)) if is_enforced && secret != Some(own) => Err(wrong_secret(world, id)),
        None if is_enforced => {
            let text = format!(
                "Application with identifier '{id}' was not found in the directory '{}'. This can happen if the application has not been \
                 installed by the administrator of the tenant or consented to by any user in the tenant. You may have sent your \
                 authentication request to the wrong tenant.",
                tenant.name
            );
            Err(refusal(400, "unauthorized_client", 700016, &text)
                .because("the profile or the scenario names its principals, and not this one")
                .into())
        }
        _ => Ok(principal),
    }
}

/// An application that Graph made signs in only with its own credentials. A certificate's signature is not verified.
fn check_registered(
    cloud: &Cloud,
    world: World<'_>,
    application: &Resource,
    principal: &Principal,
    secret: Option<&str>,
    assertion: Option<&str>,
) -> Result<(), Refusal> {
    let id = &principal.client_id;
    let Some(own) = directory::get(world.store, &principal.object_id.to_string()) else {
        let text =
            format!("The client application {id} is missing service principal in the tenant {}.", principal.tenant);
        return Err(refusal(401, "invalid_client", 7000229, &text).into());
    };
    let Some(secret) = secret else {
        let claims = read_assertion(assertion.unwrap_or_default())?;
        let credentials = directory::children(world.store, &application.id, directory::FEDERATED_CREDENTIALS);
        return match claims["iss"].is(id) {
            true => Ok(()),
            false => federation::match_credential(id, credentials.map(|own| &*own.document).collect(), &claims),
        };
    };
    match check_secret(application, secret, cloud.clock.now()).max(check_secret(own, secret, cloud.clock.now())) {
        Secret::Valid => Ok(()),
        Secret::Wrong => Err(wrong_secret(world, id)),
        Secret::Expired => {
            let text = format!(
                "The provided client secret keys for app '{id}' are expired. Visit the Azure portal to create new keys for your \
                 app: https://aka.ms/NewClientSecret, or consider using certificate credentials for added security: \
                 https://aka.ms/certCreds."
            );
            Err(refusal(401, "invalid_client", 7000222, &text).into())
        }
    }
}

fn wrong_secret(world: World<'_>, id: &str) -> Refusal {
    let text = format!(
        "Invalid client secret provided. Ensure the secret being sent in the request is the client secret value, not the client \
         secret ID, for a secret added to app '{id}'."
    );
    Box::new(match world.profile.is_since(2019, 3) {
        true => refusal(401, "invalid_client", 7000215, &text),
        false => refusal(
            401,
            "invalid_client",
            70002,
            "Error validating credentials. AADSTS50012: Invalid client secret is provided.",
        ),
    })
}

/// The claims of an assertion that has not expired, whoever signed it.
fn read_assertion(assertion: &str) -> Result<Value, Refusal> {
    let payload =
        assertion.split('.').nth(1).and_then(|payload| BASE64_URL_SAFE_NO_PAD.decode(payload).ok()).unwrap_or_default();
    let claims: Value = serde_json::from_slice(&payload).unwrap_or_default();
    if !claims.is_object() {
        return Err(refusal(400, "invalid_request", 50027, "JWT token is invalid or malformed.").into());
    }
    let time = |claim: &str| Timestamp::from_second(claims[claim].as_f64()? as i64).ok();
    let now = Timestamp::now();
    if time("exp").is_some_and(|end| end < now - CLOCK_SKEW)
        || time("nbf").is_some_and(|start| start > now + CLOCK_SKEW)
    {
        let (start, expiry) =
            (time("nbf").or_else(|| time("iat")).unwrap_or_default(), time("exp").unwrap_or_default());
        let text = format!(
            "Client assertion is not within its valid time range. Current time: {now}, assertion valid from {start}, \
             expiry time of assertion {expiry}."
        );
        return Err(refusal(401, "invalid_client", 700024, &text).into());
    }
    Ok(claims)
}
