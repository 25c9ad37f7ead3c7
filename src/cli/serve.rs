use anyhow::Result;
use serde_json::json;

use super::{Folder, log, print, shell_word};
use crate::cloud::Scope;
use crate::{
    server::{LogFormat, Running, Settings},
    text::printable,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    folder: Folder,
}

pub fn run(args: &Args) -> Result<()> {
    #[cfg(unix)]
    allow_many_files();
    log::install(args.settings.log_format());
    let mut running = Running::start(&args.settings, &args.folder.dir)?;
    running.runtime().block_on(async {
        // Before the announcement, so that a signal sent straight after it is already caught.
        let stopped = stop_signal()?;
        running.announce()?;
        print(&banner(args, &running))?;
        stopped.await;
        running.drain().await;
        anyhow::Ok(())
    })?;
    running.finish()
}

#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// The usual soft limit of 1,024 would end connections before armlet's own limit explains itself.
#[cfg(unix)]
fn allow_many_files() {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    let _ =
        getrlimit(RLIMIT_NOFILE).and_then(|(soft, hard)| setrlimit(RLIMIT_NOFILE, hard.min(10_000).max(soft), hard));
}

fn banner(args: &Args, running: &Running) -> String {
    let (ready, profile, version) = (&running.ready, &running.server.cloud.profile, env!("CARGO_PKG_VERSION"));
    if args.settings.log_format() == LogFormat::Json {
        let start = json!({ "version": version, "profile": profile.name, "http_url": ready.http_url, "https_url": ready.https_url });
        return format!("{start}\n");
    }
    let dir = match args.folder.dir.to_string_lossy() {
        default if default == ".armlet" => String::new(),
        other => format!(" --dir {}", shell_word(&other)),
    };
    let listen = args.settings.listen;
    let mut lines = vec![
        format!("armlet {version} is {}: {}", profile.name, profile.description),
        format!("  Live page       {}/_armlet/", ready.http_url),
        format!("  HTTP and proxy  {}", ready.http_url),
        format!("  HTTPS           {}", ready.https_url),
        format!("  CA certificate  {}", ready.ca_file.display()),
        format!("  Subscription    {}", ready.subscription_id),
    ];
    if let Some(name) = running.server.controls().stage.name(&Scope::Cloud) {
        lines.push(format!("  Scenario        {name}; `armlet scenario verify{dir}` judges it"));
    }
    if !listen.is_loopback() {
        lines.push(format!("  Listening on {listen}, so the control API needs the control_token in armlet.json."));
    }
    lines.extend([
        "Next, in another shell:".into(),
        format!("  eval \"$(armlet env{dir})\"   # point any client here"),
        format!("  armlet kube init{dir}       # a cluster's Azure side, and its cloud-config"),
    ]);
    lines.iter().map(|line| printable(line) + "\n").collect()
}
