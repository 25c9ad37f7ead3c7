//! `--dir`: the keys that outlive a run, and the file by which other commands find the server.

use std::{
    fs::{self, File, TryLockError},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::{
    control::world::CloudFacts,
    output::{Kind, create_private_folder, private_temporary_folder},
};

const READY_FILE: &str = "armlet.json";
const READY: Kind =
    Kind { name: "the file of a running armlet", recognises: |start| start.contains("\"http_url\""), is_private: true };
pub const PUBLIC: &str = "public";
pub const CA_KEY: &str = "ca.key";
pub const SIGNING_KEY: &str = "signing.key";
pub const CA_CERTIFICATE: &str = "public/ca.pem";
/// What `armlet env` and `armlet exec` write for clients.
pub const CLIENTS: &str = "armlet-clients";
const LOCK: &str = "armlet.lock";

/// `armlet.json`, written once the server accepts connections.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ready {
    pub version: u32,
    pub http_url: String,
    pub https_url: String,
    pub ca_file: PathBuf,
    pub tenant_id: String,
    pub subscription_id: String,
    pub client_id: String,
    pub client_secret: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control_token: Option<String>,
    /// With `--state`, the folder beside that file in which clients keep theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_state: Option<PathBuf>,
}

impl Ready {
    /// The folder for what clients remember about the cloud, such as Terraform's state. It lasts as the cloud does.
    pub fn client_state(&self, directory: &Path) -> PathBuf {
        self.client_state.clone().unwrap_or_else(|| directory.join(CLIENTS).join("state"))
    }

    /// As the test that has the subscription of these facts sees it, with a folder of its own for its clients' state.
    pub fn held_to(&self, directory: &Path, facts: CloudFacts) -> Self {
        let CloudFacts { subscription_id, tenant_id, client_id, .. } = facts;
        let client_state = Some(self.client_state(directory).join(&subscription_id));
        Self { subscription_id, tenant_id, client_id, client_state, ..self.clone() }
    }

    pub fn read(directory: &Path) -> Result<Self> {
        let path = directory.join(READY_FILE);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(
                    "no armlet is running in {}; start one with `armlet serve`, or name its folder with --dir",
                    directory.display()
                )
            }
            read => read.map_err(anyhow::Error::from).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        }
        .with_context(|| format!("cannot read {}", path.display()))
    }
}

/// A folder that this process alone serves from.
pub struct Directory {
    path: PathBuf,
    lock: File,
}

impl Directory {
    pub fn open(path: &Path) -> Result<Self> {
        let cannot = || format!("cannot use {} as --dir", path.display());
        let is_ours_alone = fs::read_dir(path).map_or(true, |mut entries| entries.next().is_none());
        READY.check(&path.join(READY_FILE)).with_context(cannot)?;
        create_private_folder(path).with_context(cannot)?;
        fs::create_dir_all(path.join(PUBLIC)).with_context(cannot)?;
        let lock = File::options().append(true).create(true).open(path.join(LOCK)).with_context(cannot)?;
        // Some shared file systems cannot lock at all, and then nothing is lost by going on.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another armlet is running in {}; stop it, or give this one its own --dir", path.display());
        }
        let directory = Self { path: std::path::absolute(path).with_context(cannot)?, lock };
        directory.withdraw();
        if !directory.file(".gitignore").exists() {
            let own = [".gitignore", READY_FILE, LOCK, CA_KEY, SIGNING_KEY, PUBLIC].map(|name| format!("/{name}\n"));
            write_public(&directory.file(".gitignore"), if is_ours_alone { "*\n".into() } else { own.concat() })?;
        }
        Ok(directory)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn read(&self, name: &str) -> Result<Option<String>> {
        match fs::read_to_string(self.file(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", self.file(name).display())),
        }
    }

    pub fn damaged(&self, name: &str) -> String {
        format!("{} is damaged; delete it, and armlet makes a new one", self.file(name).display())
    }

    pub fn announce(&self, ready: &Ready) -> Result<()> {
        write_private(&self.file(READY_FILE), serde_json::to_string_pretty(ready)? + "\n")
    }

    /// Removes the ready file, which a killed server may also have left.
    fn withdraw(&self) {
        let _ = fs::remove_file(self.file(READY_FILE));
    }
}

impl Drop for Directory {
    fn drop(&mut self) {
        self.withdraw();
        let _ = self.lock.unlock();
    }
}

/// The `--dir` of an emulator that lives for one test or one command. It must outlive the server.
pub fn temporary_directory() -> Result<tempfile::TempDir> {
    private_temporary_folder("armlet-")
}

pub fn write_private(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_atomically(path, contents.as_ref(), 0o600)
}

pub fn write_public(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_atomically(path, contents.as_ref(), 0o644)
}

pub fn write_executable(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_atomically(path, contents.as_ref(), 0o700)
}

/// A private folder that git does not see.
pub fn create_ignored_folder(path: &Path) -> Result<()> {
    create_private_folder(path)?;
    write_public(&path.join(".gitignore"), "*\n")
}

/// Removes what clients remembered about an earlier cloud.
pub fn clear_client_state(path: &Path) -> Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}

fn write_atomically(path: &Path, contents: &[u8], #[cfg_attr(not(unix), expect(unused))] mode: u32) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        #[cfg(unix)]
        file.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        file.write_all(contents)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
