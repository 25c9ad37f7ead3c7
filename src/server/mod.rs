//! Listeners, TLS, the proxy, and dispatch to the front doors.

mod abort;
mod clusters;
mod connection;
pub mod directory;
mod dispatch;
#[cfg(fuzzing)]
#[path = "../../tests/fuzz/targets/mod.rs"]
pub mod fuzzing;
mod http2;
mod limits;
mod log;
mod saver;
pub mod secrets;
mod settings;
mod signing_key;
mod tls;
mod workers;

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::Path,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result};
use tokio::{net::TcpListener, runtime::Runtime, sync::watch};
use uuid::Uuid;

use self::{
    connection::Connection,
    directory::{CA_CERTIFICATE, Directory, Ready},
    saver::Saver,
    signing_key::KeyLoader,
    tls::Authority,
    workers::Workers,
};
pub use self::{
    directory::{clear_client_state, temporary_directory},
    settings::{ClockMode, LogFormat, Settings, Wrapping},
};
use crate::{
    cloud::{
        Cloud, Scope,
        tokens::{Principal, Tokens},
    },
    control::{Controls, Guard, Host},
    kubernetes_api::{Gate, Supervisor},
    output,
    scenario::Stage,
    services::imds::CallerSetting,
    spool::stderr,
    state::StateFile,
    text::warn,
};

/// What every connection shares.
pub struct Server {
    pub cloud: Cloud,
    stage: Stage,
    workers: Workers,
    connections: AtomicU64,
    guard: Guard,
    imds_callers: Vec<CallerSetting>,
    kubernetes: Option<Gate>,
    authority: Authority,
    paces_polls: bool,
    http_port: u16,
    https_port: u16,
}

impl Server {
    /// With all that is due already done.
    pub fn controls(&self) -> Controls<'_> {
        self.stage.catch_up(&self.cloud);
        self.as_controls()
    }

    /// For a new connection, or an HTTP/2 stream.
    fn next_number(&self) -> u64 {
        self.connections.fetch_add(1, Ordering::Relaxed) + 1
    }
}

impl Host for Server {
    fn as_controls(&self) -> Controls<'_> {
        Controls { cloud: &self.cloud, stage: &self.stage, scope: &Scope::Cloud }
    }
}

/// A server on threads of its own. Dropping it stops it at once.
pub struct Running {
    pub server: Arc<Server>,
    pub ready: Ready,
    runtime: Option<Runtime>,
    stop: watch::Sender<()>,
    key_loader: KeyLoader,
    saver: Option<Saver>,
    directory: Directory,
}

impl Running {
    /// Listens, but does not yet [`announce`](Self::announce) it.
    pub fn start(settings: &Settings, directory: &Path) -> Result<Self> {
        let key = Arc::new(OnceLock::new());
        let state_file = settings.state_path().map(|path| open_state(path, directory)).transpose()?;
        let saved = state_file.as_ref().map_or(Ok(None), StateFile::read)?;
        let is_new_cloud = saved.is_none();
        let (cloud, stage) = settings.resume(Tokens::new(key.clone()), saved)?;
        cloud.secrets().declare(secrets::declared);
        let http = bind(settings.listen, settings.port(settings.http_port, 8080), "--http-port")?;
        let https = bind(settings.listen, settings.port(settings.https_port, 8443), "--https-port")?;
        let imds_address = settings
            .wrapping
            .filter(|wrapping| wrapping.is_isolated)
            .map(|_| crate::services::imds::ADDRESS.parse())
            .transpose()?;
        let imds = imds_address.map(|address| bind(address, 80, "--http-port")).transpose()?;
        let proxy = reachable(settings.listen, http.local_addr()?.port());
        let supervisor =
            settings.kubernetes_api.then(|| Supervisor::new(proxy, cloud.tokens.cluster_keys.clone())).transpose()?;
        let directory = Directory::open(directory)?;
        let authority = Authority::open(&directory)?;
        let key_loader = KeyLoader::start(&directory, authority.public_key().into(), key)?;
        if let Some(file) = &state_file {
            file.write(&cloud, stage.opening_name())?;
        }
        // Last, since it empties the file.
        if let Some(path) = &settings.journal {
            cloud.journal.copy_to(output::JOURNAL.create(path)?, path);
        }

        let preset = settings.control_token.clone().filter(|token| !token.is_empty());
        let token = preset.or_else(|| (!settings.listen.is_loopback()).then(|| Uuid::new_v4().simple().to_string()));
        let (http_port, https_port) = (http.local_addr()?.port(), https.local_addr()?.port());
        let (client_id, client_secret) = cloud.profile.applications().next().unwrap_or_default();
        let ready = Ready {
            version: 1,
            http_url: format!("http://{}", reachable(settings.listen, http_port)),
            https_url: format!("https://{}", reachable(settings.listen, https_port)),
            ca_file: directory.file(CA_CERTIFICATE),
            tenant_id: cloud.profile.home_tenant().to_string(),
            subscription_id: cloud.profile.home_subscription().to_string(),
            client_id: client_id.to_string(),
            client_secret: client_secret.into(),
            control_token: token.clone(),
            client_state: state_file.as_ref().map(StateFile::client_state),
        };
        if is_new_cloud {
            clear_client_state(&ready.client_state(&directory.file("")))?;
        }
        let (runtime, workers) = Workers::start()?;
        let server = Arc::new(Server {
            cloud,
            stage,
            workers,
            connections: AtomicU64::new(0),
            guard: Guard { allowed_hosts: settings.allow_host.clone(), token },
            imds_callers: settings.imds_vm.clone(),
            kubernetes: supervisor.as_ref().map(Supervisor::gate),
            authority,
            paces_polls: settings.wrapping.is_some(),
            http_port,
            https_port,
        });
        let saver = state_file.map(|file| Saver::start(file, server.clone()));
        let running =
            Self { server, ready, runtime: Some(runtime), stop: watch::channel(()).0, key_loader, saver, directory };
        for (listener, is_tls) in
            [(http, false), (https, true)].into_iter().chain(imds.map(|listener| (listener, false)))
        {
            let _inside = running.runtime().enter();
            tokio::spawn(accept(
                TcpListener::from_std(listener)?,
                is_tls,
                running.server.clone(),
                running.stop.subscribe(),
            ));
        }
        if let Some(supervisor) = supervisor {
            running.runtime().spawn(clusters::supervise(running.server.clone(), supervisor));
        }
        Ok(running)
    }

    pub fn runtime(&self) -> &Runtime {
        self.runtime.as_ref().expect("taken only at the finish")
    }

    /// A token for ARM that lasts an hour, as a client that armlet hands out.
    pub fn token(&self, client: &Ready) -> String {
        let cloud = &self.server.cloud;
        let principal =
            Principal::application(cloud.profile.tenant_of(&client.subscription_id), client.client_id.clone());
        cloud.tokens.issue(principal, &cloud.profile.endpoints.audiences[0], 3600).0
    }

    /// Writes `armlet.json`.
    pub fn announce(&self) -> Result<()> {
        self.directory.announce(&self.ready)
    }

    /// Stops accepting, and gives the requests in flight a moment to finish.
    pub async fn drain(&self) {
        self.stop.send_replace(());
        let _ = tokio::time::timeout(Duration::from_secs(1), self.stop.closed()).await;
    }

    /// Stops serving at once, and then completes the journal's file, the state file and the log.
    pub fn finish(&mut self) -> Result<()> {
        let Some(runtime) = self.runtime.take() else { return Ok(()) };
        let has_clusters = self.server.kubernetes.is_some();
        // From a thread of its own, since the owner may be inside another runtime, where waiting panics.
        let _ = std::thread::spawn(move || match has_clusters {
            // Their processes end with the task that supervises them.
            true => drop(runtime),
            // A call that is still at work has lost its connection.
            false => runtime.shutdown_timeout(Duration::from_secs(1)),
        })
        .join();
        self.server.workers.stop();
        self.key_loader.wait();
        let saved = self.saver.take().map_or(Ok(()), Saver::finish);
        let journalled = self.server.cloud.journal.file().map_or(Ok(()), |file| file.close());
        stderr::flush();
        saved.and(journalled)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.finish().unwrap_or_else(|error| warn(&format!("{error:#}")));
    }
}

fn open_state(path: &Path, directory: &Path) -> Result<StateFile> {
    // A new --dir must be there, and ignore itself in git, before a file in it holds secrets.
    if std::path::absolute(path)?.starts_with(std::path::absolute(directory)?) {
        Directory::open(directory)?;
    }
    StateFile::open(path)
}

fn bind(address: IpAddr, port: u16, flag: &str) -> Result<std::net::TcpListener> {
    let address = SocketAddr::new(address, port);
    let listener = std::net::TcpListener::bind(address).with_context(|| {
        format!("cannot listen on {address}; choose another with {flag} (0 picks a free port) or --listen")
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// An address that a client on this machine can dial.
fn reachable(listen: IpAddr, port: u16) -> SocketAddr {
    match listen {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, port).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, port).into(),
        _ => (listen, port).into(),
    }
}

async fn accept(listener: TcpListener, is_tls: bool, server: Arc<Server>, mut stopping: watch::Receiver<()>) {
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = stopping.changed() => return,
        };
        let Ok((local, stream, peer)) = accepted.and_then(|(stream, peer)| Ok((stream.local_addr()?, stream, peer)))
        else {
            // Most likely out of file descriptors, which only other connections' ends can cure.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (server, stopping) = (server.clone(), stopping.clone());
        let (number, peer) = (server.next_number(), peer.ip().to_canonical());
        let (stream, resetter) = abort::Socket::new(stream);
        let place = limits::place_for_a_connection().map(Arc::new);
        tokio::spawn(
            Connection { server, number, peer, local, is_tls, tunnel: None, resetter, place, stopping }.serve(stream),
        );
    }
}
