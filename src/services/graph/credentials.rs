//! The passwords, certificates and federated credentials with which an application signs in.

use std::collections::BTreeMap;

use aws_lc_rs::digest::{SHA256, digest};
use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, bad_request, not_found};
use crate::{
    azure::{
        ArmError, ArmResult, ResourceId,
        json::{Json, utc},
    },
    cloud::{Resource, Transaction},
    providers::{
        data,
        directory::{self, FEDERATED_CREDENTIALS},
        paas::new_key,
    },
    wire::Reply,
};

const PASSWORDS: &str = "passwordCredentials";
const TWO_YEARS: SignedDuration = SignedDuration::from_hours(24 * 730);
const MOST_FEDERATED: usize = 20;

/// A password is shown once, and only its hash is kept.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Hashes {
    by_key_id: BTreeMap<String, String>,
}

fn hash(secret: &str) -> String {
    BASE64_STANDARD.encode(digest(&SHA256, secret.as_bytes()))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Secret {
    Wrong,
    Expired,
    Valid,
}

/// Against the passwords of an application or a service principal.
pub fn check_secret(object: &Resource, secret: &str, now: Timestamp) -> Secret {
    let (Hashes { by_key_id }, sent) = (object.hidden.read(), hash(secret));
    match object.document[PASSWORDS].items().iter().find(|own| by_key_id.get(own["keyId"].text()) == Some(&sent)) {
        Some(own) if own["endDateTime"].text().parse().is_ok_and(|end: Timestamp| end <= now) => Secret::Expired,
        Some(_) => Secret::Valid,
        None => Secret::Wrong,
    }
}

/// Gives a credential an id and its dates, where it has none.
fn complete(tx: &mut Transaction<'_>, credential: &mut Value) -> ArmResult<()> {
    if credential["keyId"].is_null() {
        credential.set("keyId", directory::new_guid(tx)?.to_string());
    }
    let start = credential["startDateTime"].text().parse().unwrap_or(tx.now);
    credential.fill("startDateTime", utc(start));
    credential.fill("endDateTime", utc(start.checked_add(TWO_YEARS).unwrap_or(start)));
    Ok(())
}

/// Graph never shows the certificate itself.
pub fn complete_certificate(tx: &mut Transaction<'_>, certificate: &mut Value) -> ArmResult<()> {
    certificate.set("key", Value::Null);
    complete(tx, certificate)
}

fn edit_passwords(
    tx: &mut Transaction<'_>,
    id: &ResourceId,
    change: impl FnOnce(&mut Vec<Value>, &mut Hashes),
) -> ArmResult<()> {
    let Resource { mut document, mut hidden, .. } =
        Resource::clone(tx.store().get(id).ok_or_else(|| not_found(id.name()))?);
    let mut passwords = document[PASSWORDS].items().to_vec();
    hidden.edit(|hashes| change(&mut passwords, hashes));
    document.set(PASSWORDS, passwords);
    data::put_with(tx, id, document.take(), hidden).map(drop)
}

pub fn add_password(tx: &mut Transaction<'_>, id: &ResourceId, wanted: &Value) -> ArmResult<Value> {
    // With `Q~` in this place, as in Entra's, by which scanners know one. It starts with no hyphen, which a shell would misread.
    let random = new_key(27).replace('+', "a").replace('/', "b");
    let secret = format!("{}8Q~{}", &random[..3], &random[2..]);
    let mut password = json!({ "customKeyIdentifier": null, "hint": &secret[..3], "secretText": null });
    ["displayName", "startDateTime", "endDateTime"].iter().for_each(|key| password.set(key, wanted[key].clone()));
    complete(tx, &mut password)?;
    edit_passwords(tx, id, |passwords, hashes| {
        hashes.by_key_id.insert(password["keyId"].text().into(), hash(&secret));
        passwords.push(password.clone());
    })?;
    password.set("secretText", secret);
    tx.cloud.secrets().learn(&password["secretText"]);
    Ok(password)
}

pub fn remove_password(tx: &mut Transaction<'_>, id: &ResourceId, key_id: &Value) -> ArmResult<()> {
    let (key_id, mut was_there) = (key_id.text().to_lowercase(), false);
    edit_passwords(tx, id, |passwords, hashes| {
        passwords.retain(|own| own["keyId"] != *key_id);
        was_there = hashes.by_key_id.remove(&key_id).is_some();
    })?;
    if was_there { Ok(()) } else { Err(bad_request(format!("No password credential found with keyId as {key_id}."))) }
}

pub fn federated(
    tx: &mut Transaction<'_>,
    call: &Call<'_>,
    application: &ResourceId,
    path: &[&str],
) -> ArmResult<Reply> {
    let all = Vec::from_iter(
        directory::children(tx.store(), application, FEDERATED_CREDENTIALS).map(|own| own.document.clone()),
    );
    let named = |name: &str| {
        all.iter().find(|own| own["id"].is(name) || own["name"].is(name)).cloned().ok_or_else(|| not_found(name))
    };
    let id_of = |credential: &Value| application.child(FEDERATED_CREDENTIALS, credential["id"].text());
    let mut credential = match (call.request.method.as_str(), path) {
        ("GET", []) => return call.list(all),
        ("GET", [name]) => return named(name).map(|own| call.one(own)),
        ("DELETE", [name]) => return named(name).map(|own| tx.remove(&id_of(&own))).map(|()| Reply::empty(204)),
        ("POST", []) if all.len() >= MOST_FEDERATED => {
            return Err(bad_request(format!(
                "An application can have at most {MOST_FEDERATED} federated identity credentials."
            )));
        }
        ("POST", []) => json!({ "id": directory::new_guid(tx)?, "name": call.body["name"] }),
        ("PATCH", [name]) => named(name)?,
        _ => return Err(call.not_implemented()),
    };
    for key in ["issuer", "subject", "description", "audiences"] {
        credential.set(key, call.body.get(key).unwrap_or(&credential[key]).clone());
    }
    if let Some(missing) = ["name", "issuer", "audiences"].into_iter().find(|key| credential[key].is_null()) {
        return Err(bad_request(format!(
            "A value is required for property '{missing}' of resource 'FederatedIdentityCredential'."
        )));
    }
    let is_twin = |other: &&Value| {
        other["name"] == credential["name"] || ["issuer", "subject"].iter().all(|key| other[key] == credential[key])
    };
    if let Some(twin) = all.iter().filter(|other| other["id"] != credential["id"]).find(is_twin) {
        let message = "The name, and the combination of issuer and subject, must be unique for the application.";
        return Err(ArmError::new(409, "Request_MultipleObjectsWithSameKeyValue", message)
            .because(format!("{} has them", twin["name"])));
    }
    data::put(tx, &id_of(&credential), &credential)?;
    Ok(if path.is_empty() { Reply::json(201, &credential) } else { Reply::empty(204) })
}
