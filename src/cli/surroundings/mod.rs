//! What `exec`, `sweep` and `env` give a client, so that it reaches armlet alone and leaves the user's own files alone.

mod az;
pub mod direct;
mod java;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::terraform;
use crate::{
    server::directory::{CLIENTS, Ready, create_ignored_folder},
    text::join,
};

/// Where Azure's SDKs look for IMDS, which they never reach through a proxy.
pub const IMDS_VARIABLE: &str = "AZURE_POD_IDENTITY_AUTHORITY_HOST";

pub type Variables = Vec<(String, OsString)>;

pub struct Surroundings<'a> {
    pub ready: &'a Ready,
    /// The emulator's `--dir`, as an absolute path.
    pub directory: &'a Path,
    /// That of a test which shares the emulator with others, and so needs files of its own.
    pub subscription: Option<uuid::Uuid>,
    /// A token for ARM.
    pub token: &'a str,
    /// The certificates that clients trust, as PEM.
    pub ca_file: &'a Path,
    /// The hosts that are not reached through armlet.
    pub direct: &'a [String],
    pub terraform: terraform::Choice,
}

impl Surroundings<'_> {
    /// Writes the files that clients read, and returns the variables.
    pub fn prepare(&self) -> Result<Variables> {
        let (ready, mut folder) = (self.ready, self.directory.join(CLIENTS));
        folder.extend(self.subscription.map(|id| id.to_string()));
        let state = ready.client_state(self.directory);
        [&folder, &state].into_iter().try_for_each(|folder| create_ignored_folder(folder))?;
        let loopback = ["localhost", "127.0.0.1", "::1"];
        let direct = Vec::from_iter(loopback.into_iter().chain(self.direct.iter().map(String::as_str)));
        let texts: [(&str, &[&str]); 7] = [
            (&ready.http_url, &["ARMLET_URL", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", IMDS_VARIABLE]),
            (&join(&direct, ","), &["NO_PROXY", "no_proxy"]),
            // The short names are Ansible's.
            (&ready.tenant_id, &["AZURE_TENANT_ID", "ARM_TENANT_ID", "AZURE_TENANT"]),
            (&ready.subscription_id, &["AZURE_SUBSCRIPTION_ID", "ARM_SUBSCRIPTION_ID"]),
            (&ready.client_id, &["AZURE_CLIENT_ID", "ARM_CLIENT_ID"]),
            (&ready.client_secret, &["AZURE_CLIENT_SECRET", "ARM_CLIENT_SECRET", "AZURE_SECRET"]),
            (self.token, &["ARMLET_TOKEN"]),
        ];
        let paths: [(PathBuf, &[&str]); 4] = [
            (self.ca_file.into(), &["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"]),
            (az::sign_in(&folder, ready)?, &["AZURE_CONFIG_DIR"]),
            (folder.join("azd"), &["AZD_CONFIG_DIR"]),
            (state.join("kubeconfig"), &["KUBECONFIG"]),
        ];
        let values = (texts.into_iter().map(|(text, names)| (OsString::from(text), names)))
            .chain(paths.into_iter().map(|(path, names)| (path.into(), names)))
            // For Node's own `fetch`. Azure's SDK for it reads the proxy variables unasked.
            .chain([("1".into(), &["NODE_USE_ENV_PROXY"][..])]);
        let mut variables: Variables =
            values.flat_map(|(value, names)| names.iter().map(move |name| ((*name).into(), value.clone()))).collect();
        variables.extend(java::variables(&folder, &ready.http_url, self.ca_file, &direct)?);
        if self.terraform.is_private() {
            variables.extend(terraform::redirect::variables(&folder, &state)?);
        }
        Ok(variables)
    }
}

/// The variables of this process that could lead a client to real Azure, or sign it in there.
pub fn withheld() -> impl Iterator<Item = String> {
    std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()).filter(|name| is_withheld(name))
}

fn is_withheld(name: &str) -> bool {
    const AZURES: [&str; 11] = [
        "AZURE_",
        "AZURESUBSCRIPTION_",
        "AZD_",
        "ANSIBLE_AZURE_AUTH_SOURCE",
        "ARM_",
        "MSI_",
        "IDENTITY_ENDPOINT",
        "IDENTITY_HEADER",
        "IMDS_",
        "ACTIONS_ID_TOKEN_REQUEST_",
        "SYSTEM_OIDC",
    ];
    /// Preferences, which say nothing of who or where.
    const HARMLESS: [&str; 9] = [
        "AZURE_BICEP_",
        "AZURE_CORE_OUTPUT",
        "AZURE_CORE_ONLY_SHOW_ERRORS",
        "AZURE_DEFAULTS_",
        "AZURE_EXTENSION_",
        "AZURE_LOG_LEVEL",
        "ARM_PROVIDER_ENHANCED_VALIDATION",
        "ARM_RESOURCE_PROVIDER_REGISTRATIONS",
        "ARM_SKIP_PROVIDER_REGISTRATION",
    ];
    let name = name.to_ascii_uppercase();
    let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    matches!(&*name, "HTTP_PROXY" | "HTTPS_PROXY" | "ALL_PROXY" | "NO_PROXY")
        || is_among(&AZURES) && !is_among(&HARMLESS)
}
