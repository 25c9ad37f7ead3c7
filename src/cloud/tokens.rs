//! Access tokens, really signed and really verified.

use std::sync::{Arc, LazyLock, OnceLock};

use base64::{
    Engine,
    prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD},
};
use dashmap::DashMap;
use jiff::Timestamp;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Validation, errors::ErrorKind, jwk::Jwk};
use rcgen::{CertificateParams, PublicKeyData, SerialNumber, SigningKey as _};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use super::{cluster_keys::ClusterKeys, key_pair::KeyPair, user_key};
use crate::azure::{derive_guid, json::Json};

const MOST_REMEMBERED: usize = 4096;
/// Entra backdates a token, in case the verifier's clock is behind.
const BACKDATING_SECONDS: i64 = 300;

pub struct SigningKey {
    pair: KeyPair,
    decoding: DecodingKey,
    certificate: Vec<u8>,
    thumbprint: String,
}

impl SigningKey {
    /// A user's emulators have one RSA key. Its id also depends on `holder`, so that each can tell its own tokens.
    pub fn new(pair: KeyPair, holder: &[u8]) -> Self {
        let sha1 = |bytes: &[u8]| digest(&SHA1_FOR_LEGACY_USE_ONLY, bytes);
        let mut params = CertificateParams::new(["accounts.accesscontrol.windows.net".to_owned()]).expect("a DNS name");
        params.serial_number = Some(SerialNumber::from_slice(&sha1(holder).as_ref()[..16]));
        // The same key and holder always give the same certificate, and so the same id.
        let certificate = params.self_signed(&pair).expect("a key that was checked").der().to_vec();
        Self {
            decoding: DecodingKey::from_rsa_der(pair.der_bytes()),
            thumbprint: BASE64_URL_SAFE_NO_PAD.encode(sha1(&certificate)),
            certificate,
            pair,
        }
    }

    fn sign(&self, claims: &Claims) -> String {
        let header = json!({ "typ": "JWT", "alg": "RS256", "kid": self.thumbprint, "x5t": self.thumbprint });
        let signed = [header, json!(claims)].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let signature = self.pair.sign(signed.as_bytes()).expect("the key signed its own certificate");
        format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature))
    }
}

/// Who a token is for.
pub struct Principal {
    pub tenant: Uuid,
    pub object_id: Uuid,
    pub client_id: String,
    /// The resource that has this managed identity, if it is one.
    pub managed_by: Option<String>,
    /// Whether it signed in with a secret, and not with a certificate or a federated token.
    pub used_secret: bool,
}

impl Principal {
    /// A service principal. Any client id has one, so that a configuration written for Azure works as it is.
    pub fn application(tenant: Uuid, client_id: String) -> Self {
        Self {
            tenant,
            object_id: derive_guid(tenant, client_id.to_lowercase()),
            client_id,
            managed_by: None,
            used_secret: true,
        }
    }
}

/// Version 1.0 claims, which ARM's tokens have from either endpoint.
#[derive(Serialize, Deserialize)]
pub struct Claims {
    pub aud: String,
    iss: String,
    iat: i64,
    pub nbf: i64,
    pub exp: i64,
    pub appid: String,
    appidacr: String,
    idp: String,
    idtyp: String,
    pub oid: Uuid,
    sub: Uuid,
    pub tid: Uuid,
    uti: String,
    ver: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    xms_mirid: Option<String>,
}

impl Claims {
    /// To the nanosecond, which the token's unique id starts with.
    pub fn issued(&self) -> Timestamp {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(&self.uti).unwrap_or_default();
        let nanos = bytes.first_chunk().map_or(0, |start| i64::from_be_bytes(*start));
        Timestamp::from_nanosecond(nanos.into()).unwrap_or_default()
    }
}

pub fn issuer(tenant: Uuid) -> String {
    format!("https://sts.windows.net/{tenant}/")
}

pub struct Tokens {
    /// Filled off the start path. Whoever needs it first waits.
    key: Arc<OnceLock<SigningKey>>,
    verified: DashMap<String, Arc<Claims>, foldhash::fast::RandomState>,
    pub cluster_keys: Arc<ClusterKeys>,
}

impl Tokens {
    pub fn new(key: Arc<OnceLock<SigningKey>>) -> Self {
        Self { key, verified: DashMap::default(), cluster_keys: Arc::default() }
    }

    /// For a cloud with no socket, none of whose tokens leaves the process.
    pub fn in_process() -> Self {
        static KEY: LazyLock<Arc<OnceLock<SigningKey>>> =
            LazyLock::new(|| Arc::new(SigningKey::new(user_key::get(), b"").into()));
        Self::new(KEY.clone())
    }

    /// For what armlet signs besides tokens.
    pub fn key_pair(&self) -> &KeyPair {
        &self.key.wait().pair
    }

    pub fn issue(&self, principal: Principal, audience: &str, lifetime_seconds: i64) -> (String, Claims) {
        let issued = Timestamp::now();
        let (now, (_, random)) = (issued.as_second(), Uuid::new_v4().as_u64_pair());
        let claims = Claims {
            aud: audience.into(),
            iss: issuer(principal.tenant),
            iat: now - BACKDATING_SECONDS,
            nbf: now - BACKDATING_SECONDS,
            exp: now + lifetime_seconds,
            appid: principal.client_id,
            appidacr: if principal.used_secret { "1" } else { "2" }.into(),
            idp: issuer(principal.tenant),
            idtyp: "app".into(),
            oid: principal.object_id,
            sub: principal.object_id,
            tid: principal.tenant,
            uti: BASE64_URL_SAFE_NO_PAD.encode(Uuid::from_u64_pair(issued.as_nanosecond() as u64, random)),
            ver: "1.0".into(),
            xms_mirid: principal.managed_by,
        };
        (self.key.wait().sign(&claims), claims)
    }

    /// Checks the signature only: the caller words what is wrong with the claims.
    pub fn verify(&self, token: &str) -> Result<Arc<Claims>, jsonwebtoken::errors::Error> {
        if let Some(claims) = self.verified.get(token) {
            return Ok(claims.clone());
        }
        let mut signature_only = Validation::new(Algorithm::RS256);
        (signature_only.validate_exp, signature_only.validate_aud) = (false, false);
        let key = self.key.wait();
        let decoded = jsonwebtoken::decode::<Claims>(token, &key.decoding, &signature_only)?;
        if decoded.header.kid.is_some_and(|id| id != key.thumbprint) {
            return Err(ErrorKind::InvalidSignature.into());
        }
        let claims = Arc::new(decoded.claims);
        if self.verified.len() >= MOST_REMEMBERED {
            self.verified.clear();
        }
        self.verified.insert(token.into(), claims.clone());
        Ok(claims)
    }

    pub fn key_set(&self) -> Value {
        let key = self.key.wait();
        let private = EncodingKey::from_rsa_pem(key.pair.to_pem().as_bytes()).expect("an RSA key");
        let mut jwk = json!(Jwk::from_encoding_key(&private, Algorithm::RS256).expect("an RSA key"));
        jwk.set("use", "sig");
        jwk.set("kid", key.thumbprint.as_str());
        jwk.set("x5t", key.thumbprint.as_str());
        jwk.set("x5c", vec![BASE64_STANDARD.encode(&key.certificate)]);
        json!({ "keys": [jwk] })
    }
}
