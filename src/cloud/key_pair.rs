//! The keys that a start needs: those of the CA, of its certificates and of tokens.
//!
//! ring works with them, and not aws-lc as with all other keys. Before its first random number, aws-lc spends about
//! 40 ms on gathering entropy from the processor's timing, and `cargo install` has no way to switch that off.

use anyhow::{Context, Result, anyhow};
use rcgen::{PublicKeyData, SignatureAlgorithm, SigningKey};
use ring::{
    rand::SystemRandom,
    signature::{
        ECDSA_P256_SHA256_ASN1_SIGNING, ECDSA_P384_SHA384_ASN1_SIGNING, EcdsaKeyPair, KeyPair as _, RSA_PKCS1_SHA256,
        RsaKeyPair,
    },
};

pub struct KeyPair {
    pkcs8: Vec<u8>,
    pair: Pair,
    algorithm: &'static SignatureAlgorithm,
}

enum Pair {
    Ecdsa(EcdsaKeyPair),
    Rsa(RsaKeyPair),
}

impl KeyPair {
    /// On P-256, whose handshakes are several times quicker than P-384's.
    pub fn generate_ecdsa() -> Result<Self> {
        let made = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_ASN1_SIGNING, &SystemRandom::new());
        Self::from_pkcs8(made.map_err(|_| anyhow!("the system gives no random numbers"))?.as_ref().into())
    }

    /// Takes about a tenth of a second. ring cannot make one.
    pub fn generate_rsa() -> Result<Self> {
        Self::from_pkcs8(rcgen::KeyPair::generate_for(&rcgen::PKCS_RSA_SHA256)?.serialize_der())
    }

    pub fn from_pem(text: &str) -> Result<Self> {
        Self::from_pkcs8(pem::parse(text)?.into_contents())
    }

    fn from_pkcs8(pkcs8: Vec<u8>) -> Result<Self> {
        let ecdsa = |curve| EcdsaKeyPair::from_pkcs8(curve, &pkcs8, &SystemRandom::new()).map(Pair::Ecdsa).ok();
        let (pair, algorithm) = (ecdsa(&ECDSA_P256_SHA256_ASN1_SIGNING).zip(Some(&rcgen::PKCS_ECDSA_P256_SHA256)))
            .or_else(|| ecdsa(&ECDSA_P384_SHA384_ASN1_SIGNING).zip(Some(&rcgen::PKCS_ECDSA_P384_SHA384)))
            .or_else(|| RsaKeyPair::from_pkcs8(&pkcs8).map(Pair::Rsa).ok().zip(Some(&rcgen::PKCS_RSA_SHA256)))
            .context("not a P-256, a P-384 or an RSA key in PKCS #8")?;
        Ok(Self { pkcs8, pair, algorithm })
    }

    pub fn is_rsa(&self) -> bool {
        matches!(self.pair, Pair::Rsa(_))
    }

    pub fn pkcs8(&self) -> &[u8] {
        &self.pkcs8
    }

    pub fn to_pem(&self) -> String {
        let unix = pem::EncodeConfig::new().set_line_ending(pem::LineEnding::LF);
        pem::encode_config(&pem::Pem::new("PRIVATE KEY", self.pkcs8()), unix)
    }
}

impl PublicKeyData for KeyPair {
    fn der_bytes(&self) -> &[u8] {
        match &self.pair {
            Pair::Ecdsa(pair) => pair.public_key().as_ref(),
            Pair::Rsa(pair) => pair.public_key().as_ref(),
        }
    }

    fn algorithm(&self) -> &'static SignatureAlgorithm {
        self.algorithm
    }
}

impl SigningKey for KeyPair {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rcgen::Error> {
        let signed = match &self.pair {
            Pair::Ecdsa(pair) => pair.sign(&SystemRandom::new(), message).map(|signature| signature.as_ref().into()),
            Pair::Rsa(pair) => {
                let mut signature = vec![0; pair.public().modulus_len()];
                pair.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), message, &mut signature).map(|()| signature)
            }
        };
        signed.map_err(|_| rcgen::Error::RingUnspecified)
    }
}
