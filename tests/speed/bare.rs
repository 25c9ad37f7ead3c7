//! The yardstick: axum, giving every request the same answer.

use std::{env, fs, path::Path, sync::Arc};

use anyhow::{Context, Result};
use axum::{
    Router,
    body::{Body, Bytes},
    extract::Request,
    http::HeaderMap,
};
use hyper::server::conn::{http1, http2};
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    service::TowerToHyperService,
};
use rustls::{ServerConfig, pki_types::PrivatePkcs8KeyDer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
};
use tokio_rustls::TlsAcceptor;

use crate::tls::{self, HOST};

/// Names a file with header lines, an empty line and a body. It makes this program the server.
pub const ANSWER: &str = "BARE_ANSWER";
pub const PORT: &str = "BARE_PORT";
/// With this, it also speaks TLS: on this port, and in a tunnel of the other.
pub const TLS_PORT: &str = "BARE_TLS_PORT";
/// Beside the answer.
pub const CERTIFICATE: &str = "bare.pem";

#[tokio::main]
pub async fn serve(answer: &Path) -> Result<()> {
    let text = fs::read_to_string(answer)?;
    let (head, body) = text.split_once("\n\n").context("the answer has no head")?;
    let pairs = head.lines().filter_map(|line| line.split_once(": "));
    let headers: HeaderMap = pairs.map(|(name, value)| Ok((name.parse()?, value.parse()?))).collect::<Result<_>>()?;
    let body = Bytes::from(body.to_owned());
    let mut router = Router::new().fallback(async move || (headers, body));
    if let Ok(port) = env::var(TLS_PORT) {
        let secure = Secure { acceptor: acceptor(&answer.with_file_name(CERTIFICATE))?, router: router.clone() };
        tokio::spawn(secure.clone().listen(TcpListener::bind(("127.0.0.1", port.parse()?)).await?));
        router = Router::new().fallback(async move |request: Request| {
            let upgrade = hyper::upgrade::on(request);
            tokio::spawn(async move { secure.serve(TokioIo::new(upgrade.await?)).await });
            Body::empty()
        });
    }
    let listener = TcpListener::bind(("127.0.0.1", env::var(PORT)?.parse()?)).await?;
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, router).await?)
}

/// With the same kind of key as armlet's, and a certificate that a CA has signed.
fn acceptor(certificate: &Path) -> Result<TlsAcceptor> {
    let mut authority = rcgen::CertificateParams::default();
    authority.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let authority =
        rcgen::CertifiedIssuer::self_signed(authority, rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?)?;
    fs::write(certificate, authority.pem())?;
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
    let leaf = rcgen::CertificateParams::new([HOST.into()])?.signed_by(&key, &authority)?;
    let mut configuration = ServerConfig::builder_with_provider(tls::provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![leaf.der().clone()], PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
    configuration.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(Arc::new(configuration).into())
}

#[derive(Clone)]
struct Secure {
    acceptor: TlsAcceptor,
    router: Router,
}

impl Secure {
    async fn listen(self, listener: TcpListener) -> Result<()> {
        loop {
            let (stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            tokio::spawn(self.clone().serve(stream));
        }
    }

    async fn serve(self, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) -> Result<()> {
        let (stream, service) = (self.acceptor.accept(stream).await?, TowerToHyperService::new(self.router));
        Ok(match stream.get_ref().1.alpn_protocol() {
            Some(b"h2") => {
                http2::Builder::new(TokioExecutor::new()).serve_connection(TokioIo::new(stream), service).await
            }
            _ => http1::Builder::new().serve_connection(TokioIo::new(stream), service).await,
        }?)
    }
}
