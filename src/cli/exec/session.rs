//! A fresh emulator in a private folder, and the command that is pointed at it.

use std::{ffi::OsString, fs, path::Path, process::Command};

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};

use super::Wrapped;
use crate::{
    cli::{
        log,
        surroundings::{self, IMDS_VARIABLE, Surroundings, Variables, direct},
        terraform::redirect,
    },
    output::create_private_folder,
    server::{Running, Settings, Wrapping, temporary_directory},
    services::imds,
};

pub struct Session {
    pub running: Running,
    command: Vec<OsString>,
    variables: Variables,
    folder: tempfile::TempDir,
}

impl Session {
    pub fn start(wrapped: &Wrapped) -> Result<Self> {
        let folder = temporary_directory()?;
        let settings =
            Settings { wrapping: Some(Wrapping { is_isolated: wrapped.isolate }), ..wrapped.settings.clone() };
        log::install(settings.log_format());
        let running = Running::start(&settings, folder.path())?;
        wrapped.direct.iter().try_for_each(|host| direct::check(&running.server.cloud.profile, host))?;
        running.announce()?;
        let variables = prepare(&running, folder.path(), wrapped)?;
        let (state, mut command) = (running.ready.client_state(folder.path()), wrapped.command.clone());
        if wrapped.terraform.is_private() {
            command = redirect::command(&command, &state)?;
        }
        #[cfg(unix)]
        let command = [super::supervisor::command_line(folder.path(), &state)?, command].concat();
        Ok(Self { running, command, variables, folder })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        // These would give an armlet that the command starts the same ports and files.
        let armlets = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        for name in armlets.filter(|name| name.starts_with("ARMLET_")).chain(surroundings::withheld()) {
            command.env_remove(name);
        }
        command.args(&self.command[1..]).envs(self.variables.iter().cloned());
        command
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let state = self.running.ready.client_state(self.folder.path());
        if state.starts_with(self.folder.path()) {
            redirect::remove_flagged_state(&state);
        }
    }
}

/// What `armlet env` gives, and what only makes sense for a single command.
fn prepare(running: &Running, folder: &Path, wrapped: &Wrapped) -> Result<Variables> {
    let (bundle, scratch) = (folder.join("bundle.pem"), folder.join("scratch"));
    create_private_folder(&scratch)?;
    fs::write(&bundle, fs::read_to_string(&running.ready.ca_file)? + &system_roots())?;
    let surroundings = Surroundings {
        ready: &running.ready,
        directory: folder,
        subscription: None,
        token: &running.token(&running.ready),
        ca_file: &bundle,
        direct: &if wrapped.isolate { vec![imds::ADDRESS.into()] } else { wrapped.direct.clone() },
        terraform: wrapped.terraform,
    };
    let mut variables = surroundings.prepare()?;
    variables.retain(|(name, _)| name != IMDS_VARIABLE || !wrapped.isolate);
    variables.extend([
        ("ARMLET_DIR".into(), folder.into()),
        ("ARMLET_SCRATCH".into(), scratch.into()),
        // azurerm otherwise sleeps 10 s before its first poll.
        ("GO_AZURE_SDK_SKIP_POLLING_DELAY".into(), "true".into()),
        // Terraform's check for a newer version would only be refused.
        ("CHECKPOINT_DISABLE".into(), "1".into()),
    ]);
    variables.extend(running.ready.control_token.clone().map(|token| ("ARMLET_CONTROL_TOKEN".into(), token.into())));
    Ok(variables)
}

/// So that the hosts of `--direct` are still trusted.
fn system_roots() -> String {
    let encode = |certificate: &rustls::pki_types::CertificateDer<'_>| {
        let lines: Vec<String> = certificate.chunks(48).map(|bytes| BASE64_STANDARD.encode(bytes)).collect();
        format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", lines.join("\n"))
    };
    rustls_native_certs::load_native_certs().certs.iter().map(encode).collect()
}
