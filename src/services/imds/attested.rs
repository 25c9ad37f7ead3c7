//! `/metadata/attested/document`: a machine's identity, signed as PKCS #7.

use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::{SignedDuration, Timestamp};
use rcgen::{CertificateParams, DistinguishedName, DnType, SigningKey};
use serde_json::{Value, json};
use yasna::{DERWriter, Tag, models::ObjectIdentifier};

use super::{ErrorReply, refusal};
use crate::{
    azure::{ApiVersion, ArmError, json::Json},
    cloud::key_pair::KeyPair,
    wire::{Reply, Request},
};

pub const FIRST_VERSION: ApiVersion = ApiVersion::new(2018, 10, 1);
const LIFETIME: SignedDuration = SignedDuration::from_hours(6);
/// The documentation says ten digits, but clients rely on this.
const LONGEST_NONCE: usize = 32;
const SIGNER: &str = "metadata.azure.com";
const SERIAL_NUMBER: u64 = 1;

const COMMON_NAME: &[u64] = &[2, 5, 4, 3];
const DATA: &[u64] = &[1, 2, 840, 113_549, 1, 7, 1];
const SIGNED_DATA: &[u64] = &[1, 2, 840, 113_549, 1, 7, 2];
const RSA: &[u64] = &[1, 2, 840, 113_549, 1, 1, 1];
const SHA256: &[u64] = &[2, 16, 840, 1, 101, 3, 4, 2, 1];

/// `compute` is that part of the instance's metadata. The times are the wall's, against which a verifier checks them.
pub fn document(compute: &Value, version: ApiVersion, request: &Request, key: &KeyPair) -> Result<Reply, ErrorReply> {
    let now = Timestamp::now();
    let nonce = request.query.get("nonce").map_or_else(|| now.strftime("%Y%m%d-%H%M%S").to_string(), String::from);
    if nonce.len() > LONGEST_NONCE {
        return Err(refusal(400, "Bad request. The nonce is invalid")
            .because(format!("it has at most {LONGEST_NONCE} characters"))
            .into());
    }
    let show = |time: Timestamp| time.strftime("%m/%d/%y %H:%M:%S -0000").to_string();
    let mut content = json!({
        "nonce": nonce,
        "plan": compute["plan"],
        "timeStamp": { "createdOn": show(now), "expiresOn": show(now + LIFETIME) },
        "vmId": compute["vmId"],
    });
    for (key, year, month, day) in [("subscriptionId", 2019, 4, 30), ("sku", 2019, 11, 1), ("licenseType", 2020, 9, 1)]
    {
        content.fill(key, version.reaches(ApiVersion::new(year, month, day)).then(|| compute[key].clone()));
    }
    content.sort_all_objects();
    let signed = sign(content.to_string().as_bytes(), compute["location"].text(), key).map_err(|error| {
        Box::new(Reply::from(ArmError::new(
            500,
            "ArmletInternalError",
            format!("The document cannot be signed: {error}."),
        )))
    })?;
    Ok(Reply::json(200, &json!({ "encoding": "pkcs7", "signature": BASE64_STANDARD.encode(signed) })))
}

/// As in Azure's, the content is embedded, and there is one certificate and no signed attribute.
fn sign(content: &[u8], region: &str, key: &KeyPair) -> Result<Vec<u8>, rcgen::Error> {
    let mut signer = CertificateParams::new([format!("{region}.{SIGNER}"), SIGNER.into()])?;
    signer.distinguished_name = DistinguishedName::new();
    signer.distinguished_name.push(DnType::CommonName, SIGNER);
    signer.serial_number = Some(SERIAL_NUMBER.into());
    let (certificate, signature) = (signer.self_signed(key)?, key.sign(content)?);
    let signed_data = |writer: DERWriter<'_>| {
        writer.write_sequence(|fields| {
            fields.next().write_u8(1);
            fields.next().write_set(|digests| algorithm(digests.next(), SHA256));
            content_info(fields.next(), DATA, |writer| writer.write_bytes(content));
            fields.next().write_tagged(Tag::context(0), |certificates| certificates.write_der(certificate.der()));
            fields.next().write_set(|signers| signer_info(signers.next(), &signature));
        });
    };
    Ok(yasna::construct_der(|writer| content_info(writer, SIGNED_DATA, signed_data)))
}

fn content_info(writer: DERWriter<'_>, kind: &[u64], content: impl FnOnce(DERWriter<'_>)) {
    writer.write_sequence(|fields| {
        fields.next().write_oid(&ObjectIdentifier::from_slice(kind));
        fields.next().write_tagged(Tag::context(0), content);
    });
}

fn algorithm(writer: DERWriter<'_>, id: &[u64]) {
    writer.write_sequence(|fields| {
        fields.next().write_oid(&ObjectIdentifier::from_slice(id));
        fields.next().write_null();
    });
}

fn signer_info(writer: DERWriter<'_>, signature: &[u8]) {
    let common_name = |writer: DERWriter<'_>| {
        writer.write_sequence(|pair| {
            pair.next().write_oid(&ObjectIdentifier::from_slice(COMMON_NAME));
            pair.next().write_utf8_string(SIGNER);
        });
    };
    writer.write_sequence(|fields| {
        fields.next().write_u8(1);
        fields.next().write_sequence(|issuer| {
            issuer.next().write_sequence(|name| name.next().write_set(|part| common_name(part.next())));
            issuer.next().write_u64(SERIAL_NUMBER);
        });
        algorithm(fields.next(), SHA256);
        algorithm(fields.next(), RSA);
        fields.next().write_bytes(signature);
    });
}
