//! Calls over TLS, as real clients make them: HTTP/2 on a lasting connection, or a new connection for each.

use std::{
    io::{Read, Write},
    net::TcpStream,
    path::Path,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use rustls::{
    ClientConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, pem::PemObject},
};

use crate::{
    bare, in_turn,
    rates::{ROUNDS, one, share},
    row,
    server::Server,
};

pub const HOST: &str = "management.azure.com";
const ARMLETS_CA: &str = ".armlet/public/ca.pem";

#[expect(deprecated, reason = "it is the one that armlet's server has")]
pub fn provider() -> Arc<CryptoProvider> {
    // As in Go and OpenSSL, and not rustls's own first choice, which is several times slower.
    let kx_groups = vec![rustls::crypto::ring::kx_group::X25519];
    CryptoProvider { kx_groups, ..rustls::crypto::ring::default_provider() }.into()
}

pub fn against_bare() -> Result<()> {
    let (armlet, folder) = Server::filled(1)?;
    let bare = Server::bare_with_tls(folder.path(), &armlet.head_of(&one())?, &armlet.get(&one())?)?;
    let [armlets, bares] = [ARMLETS_CA, bare::CERTIFICATE].map(|name| folder.path().join(name));
    let [http2, bare_http2, fresh, bare_fresh] = in_turn(ROUNDS, || {
        Ok([
            over_http2(&armlet, &armlet.token)?,
            over_http2(&bare, &armlet.token)?,
            through_proxy(&armlet, &armlets, &armlet.token)?,
            through_proxy(&bare, &bares, &armlet.token)?,
        ])
    })?;
    share("GET over HTTP/2", "bare axum with rustls", 75.0, http2, bare_http2);
    share("GET over a new TLS connection, through the proxy", "bare axum with rustls", 85.0, fresh, bare_fresh);
    Ok(())
}

/// Answers a second, with 16 calls in flight on four connections.
fn over_http2(server: &Server, token: &str) -> Result<f64> {
    let mut h2load = Command::new("h2load");
    h2load.args(["-t1", "-c4", "-m4", "-D2", "-H", &format!("authorization: Bearer {token}")]);
    let output = h2load.arg(format!("https://127.0.0.1:{}{}", server.tls_port, one())).output();
    let report = String::from_utf8(output.context("the benchmark needs h2load on the PATH")?.stdout)?;
    let signs = ["protocol: h2", " 0 failed, 0 errored", " 0 4xx, 0 5xx"];
    ensure!(signs.iter().all(|sign| report.contains(sign)), "{report}");
    let rate = report.split(", ").find_map(|part| part.strip_suffix(" req/s")?.parse().ok());
    rate.with_context(|| report.clone())
}

/// Answers a second, for four clients that each `CONNECT`, shake hands and make one call.
fn through_proxy(server: &Server, authority: &Path, token: &str) -> Result<f64> {
    let (configuration, started) = (trusting(authority)?, Instant::now());
    let get = format!("GET {} HTTP/1.1\r\nhost: {HOST}\r\nauthorization: Bearer {token}\r\n", one());
    let call = || {
        let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", server.port))?, [0; 512]);
        stream.write_all(format!("CONNECT {HOST}:443 HTTP/1.1\r\nhost: {HOST}:443\r\n\r\n").as_bytes())?;
        let length = stream.read(&mut answer)?;
        ensure!(answer.starts_with(b"HTTP/1.1 200") && answer[..length].ends_with(b"\r\n\r\n"), "no tunnel");
        call_once(&configuration, stream, HOST, &get)
    };
    let work = || {
        let turns = std::iter::repeat_n((), 100_000).take_while(|()| started.elapsed() < Duration::from_secs(2));
        turns.map(|()| call().map(|()| 1.0)).sum::<Result<f64>>()
    };
    let calls = std::thread::scope(|scope| {
        let clients = [(); 4].map(|()| scope.spawn(work));
        clients.into_iter().map(|client| client.join().map_err(|_| anyhow!("a client panicked"))?).sum::<Result<f64>>()
    })?;
    Ok(calls / started.elapsed().as_secs_f64())
}

/// It resumes no session, so that each handshake is a whole one.
fn trusting(authority: &Path) -> Result<Arc<ClientConfig>> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(authority)?)?;
    let mut configuration = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    configuration.resumption = rustls::client::Resumption::disabled();
    Ok(configuration.into())
}

/// `head` is a request's first line and headers.
fn call_once(configuration: &Arc<ClientConfig>, stream: TcpStream, host: &str, head: &str) -> Result<()> {
    stream.set_nodelay(true)?;
    let connection = rustls::ClientConnection::new(configuration.clone(), host.to_owned().try_into()?)?;
    let (mut stream, mut answer) = (rustls::StreamOwned::new(connection, stream), Vec::new());
    stream.write_all(format!("{head}connection: close\r\n\r\n").as_bytes())?;
    stream.read_to_end(&mut answer)?;
    ensure!(answer.starts_with(b"HTTP/1.1 200"), "{}", String::from_utf8_lossy(&answer));
    Ok(())
}

/// Makes a whole TLS connection to armlet, for one request, each time that it is called.
pub fn handshaker(folder: &Path, port: u16) -> Result<impl Fn(&str) -> Result<()> + Sync + use<>> {
    let configuration = trusting(&folder.join(ARMLETS_CA))?;
    let head = "GET /metadata/endpoints?api-version=2022-09-01 HTTP/1.1\r\nhost: localhost\r\n";
    Ok(move |host: &str| call_once(&configuration, TcpStream::connect(("127.0.0.1", port))?, host, head))
}

pub fn beside_handshakes() -> Result<()> {
    const CLIENTS: usize = 8;
    let (armlet, folder) = Server::filled(1)?;
    let (connect, is_over) = (handshaker(folder.path(), armlet.tls_port)?, AtomicBool::new(false));
    let slowest_percent = || -> Result<f64> {
        let (started, mut waits) = (Instant::now(), Vec::new());
        while started.elapsed() < Duration::from_secs(2) {
            let sent = Instant::now();
            armlet.get(&one())?;
            waits.push(sent.elapsed());
        }
        waits.sort();
        Ok(waits[waits.len() * 99 / 100].as_secs_f64() * 1e3)
    };
    let alone = slowest_percent()?;
    let churn = || (0..100_000).take_while(|_| !is_over.load(Ordering::Relaxed)).try_for_each(|_| connect("localhost"));
    let crowded = std::thread::scope(|scope| {
        let clients = Vec::from_iter((0..CLIENTS).map(|_| scope.spawn(churn)));
        let crowded = slowest_percent();
        is_over.store(true, Ordering::Relaxed);
        clients.into_iter().try_for_each(|client| client.join().map_err(|_| anyhow!("a client panicked"))?).and(crowded)
    })?;
    row(
        &format!("A GET's 99th percentile, while {CLIENTS} clients open a TLS connection for each call"),
        "50 ms",
        format!("{crowded:.1} ms, against {alone:.1} ms alone"),
        crowded <= 50.0,
    );
    Ok(())
}
