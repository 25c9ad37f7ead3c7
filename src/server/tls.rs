//! armlet's own certificate authority, and a certificate for each name that a client asks for.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use dashmap::DashMap;
use rcgen::{
    BasicConstraints, CertificateParams, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer,
    KeyUsagePurpose, PublicKeyData, SerialNumber,
};
use rustls::{
    ServerConfig,
    crypto::ring,
    pki_types::{CertificateDer, PrivatePkcs8KeyDer, pem::PemObject},
    server::ServerSessionMemoryCache,
};
use time::{Duration, OffsetDateTime};
use uuid::Uuid;

use super::{
    directory::{CA_CERTIFICATE, CA_KEY, Directory, write_private, write_public},
    http2,
};
use crate::cloud::key_pair::KeyPair;

const CA_NAME: &str = "armlet test CA";
const MOST_REMEMBERED: usize = 1024;

pub struct Authority {
    issuer: Issuer<'static, KeyPair>,
    configurations: DashMap<String, Arc<ServerConfig>>,
    /// Shared, since each configuration would otherwise set aside room of its own.
    sessions: Arc<ServerSessionMemoryCache>,
}

fn certificate(common_name: &str, names: Vec<String>, days: i64) -> Result<CertificateParams> {
    let mut params = CertificateParams::new(names)?;
    params.distinguished_name = DistinguishedName::new();
    params.distinguished_name.push(DnType::CommonName, common_name);
    params.serial_number = Some(SerialNumber::from_slice(Uuid::new_v4().as_bytes()));
    params.not_before = OffsetDateTime::now_utc() - Duration::days(1);
    params.not_after = params.not_before + Duration::days(days);
    // Python 3.13 verifies strictly, and requires this.
    params.use_authority_key_identifier_extension = true;
    Ok(params)
}

/// `--dir` may name a folder that has a certificate of the user's own.
fn check_is_ours(path: &Path) -> Result<()> {
    let is_ours = |der: CertificateDer<'_>| der.windows(CA_NAME.len()).any(|window| window == CA_NAME.as_bytes());
    ensure!(
        !path.exists() || CertificateDer::from_pem_file(path).is_ok_and(is_ours),
        "{} is not armlet's certificate, so armlet left it as it is; name another --dir, or delete it",
        path.display()
    );
    Ok(())
}

impl Authority {
    /// Uses the folder's key, or makes one.
    pub fn open(directory: &Directory) -> Result<Self> {
        let mut params = certificate(CA_NAME, Vec::new(), 20 * 365)?;
        params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        let kept = directory.read(CA_KEY)?;
        let key = match &kept {
            Some(pem) => KeyPair::from_pem(pem).with_context(|| directory.damaged(CA_KEY))?,
            None => KeyPair::generate_ecdsa()?,
        };
        // The certificate goes first, so that a crash in between cannot leave an old one beside a new key.
        if kept.is_none() || !directory.file(CA_CERTIFICATE).exists() {
            check_is_ours(&directory.file(CA_CERTIFICATE))?;
            write_public(&directory.file(CA_CERTIFICATE), params.self_signed(&key)?.pem())?;
        }
        if kept.is_none() {
            write_private(&directory.file(CA_KEY), key.to_pem())?;
        }
        Ok(Self {
            issuer: Issuer::new(params, key),
            configurations: DashMap::new(),
            sessions: ServerSessionMemoryCache::new(256),
        })
    }

    pub fn public_key(&self) -> &[u8] {
        self.issuer.key().der_bytes()
    }

    /// The certificate also holds the loopback names: a client that dials an address does not say which.
    pub fn configuration(&self, host: &str) -> Result<Arc<ServerConfig>> {
        if let Some(known) = self.configurations.get(host) {
            return Ok(known.clone());
        }
        let others = ["localhost", "127.0.0.1", "::1"].into_iter().filter(|name| *name != host);
        // Apple's verifier refuses a longer life.
        let mut params = certificate("armlet", [host].into_iter().chain(others).map(String::from).collect(), 397)?;
        params.is_ca = IsCa::ExplicitNoCa;
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let key = KeyPair::generate_ecdsa()?;
        let leaf = params.signed_by(&key, &self.issuer)?;
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but starts at once: see `key_pair`")]
        let mut configuration = ServerConfig::builder_with_provider(ring::default_provider().into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![leaf.der().clone()], PrivatePkcs8KeyDer::from(key.pkcs8().to_vec()).into())?;
        configuration.session_storage = self.sessions.clone();
        configuration.alpn_protocols = vec![http2::NAME.to_vec(), b"http/1.1".to_vec()];
        if self.configurations.len() >= MOST_REMEMBERED {
            self.configurations.clear();
        }
        Ok(self.configurations.entry(host.into()).or_insert(configuration.into()).clone())
    }
}
