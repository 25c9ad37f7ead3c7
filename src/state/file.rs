//! The file itself: one armlet uses it at a time, and a save replaces it whole or not at all.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{BufWriter, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Saved,
    document::{self, Origin},
};
use crate::cloud::Cloud;
use crate::cloud::Scope;

pub struct StateFile {
    /// As the user wrote it.
    name: PathBuf,
    /// Past any links, so that a save keeps them and every name has the same lock.
    path: PathBuf,
    lock: File,
}

impl StateFile {
    pub fn open(name: &Path) -> Result<Self> {
        let open = || {
            let path = fs::canonicalize(name).or_else(|_| std::path::absolute(name))?;
            let ends_as_folder = name.to_string_lossy().ends_with(std::path::is_separator);
            let existing = fs::symlink_metadata(&path).ok();
            ensure!(!ends_as_folder && existing.as_ref().is_none_or(fs::Metadata::is_file), "it is not a regular file");
            ensure!(existing.is_none_or(|own| !own.permissions().readonly()), "it is read-only; use a copy");
            // The file itself is another one after each save, so it cannot hold the lock.
            let lock = File::create(beside(&path, "lock")).context("cannot write in its folder")?;
            // Some shared file systems cannot lock at all.
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                bail!("another armlet is using it; stop that one, or give this one a copy");
            }
            Ok(Self { name: name.into(), path, lock })
        };
        open().with_context(|| format!("cannot use {} as --state", name.display()))
    }

    /// The folder in which clients keep their state of this cloud.
    pub fn client_state(&self) -> PathBuf {
        beside(&self.path, "clients")
    }

    /// None if there is no file yet.
    pub fn read(&self) -> Result<Option<Saved>> {
        let (origin, snapshot) = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(anyhow::Error::from).and_then(document::read),
        }
        .with_context(|| format!("cannot load {}, and left it as it is", self.name.display()))?;
        Ok(Some(Saved { path: self.name.clone(), origin, snapshot }))
    }

    /// `scenario` is the one whose `given` the cloud began with.
    pub fn write(&self, cloud: &Cloud, scenario: Option<&str>) -> Result<()> {
        let (snapshot, draft) = (cloud.snapshot(&Scope::Cloud), beside(&self.path, "new"));
        let write = || -> std::io::Result<()> {
            // A killed run may have left one.
            let _ = fs::remove_file(&draft);
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = BufWriter::with_capacity(1 << 16, options.write(true).create_new(true).open(&draft)?);
            document::write(&mut file, &Origin::of(cloud, scenario), &snapshot)?;
            file.into_inner()?.sync_all()?;
            fs::rename(&draft, &self.path)
        };
        let written = write().inspect_err(|_| drop(fs::remove_file(&draft)));
        written.with_context(|| format!("cannot save the state to {}, which keeps what it had", self.name.display()))
    }
}

impl Drop for StateFile {
    /// Closing it is not enough while another thread is starting a process, which shares it for a moment.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// A hidden file of armlet's own in the same folder.
fn beside(path: &Path, purpose: &str) -> PathBuf {
    let parts = [".".as_ref(), path.file_name().unwrap_or_default(), ".armlet-".as_ref(), purpose.as_ref()];
    path.with_file_name(OsString::from_iter(parts))
}
