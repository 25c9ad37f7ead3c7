//! Pinned clients from conda-forge, PyPI and Debian, each in a folder of its own in the user's cache.

use std::{
    env,
    fmt::{self, Display},
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result};

use super::command::{CommandExt, command};

/// Written last, so that a folder without it is an interrupted install.
const FINISHED: &str = ".installed";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Package {
    pub name: &'static str,
    pub version: &'static str,
    source: Source,
    /// A file in its folder that lists more for pip.
    requirements: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    CondaForge,
    /// What pip installs beside Python, for a client that conda-forge lacks.
    Pypi(&'static [&'static str]),
    /// What apt downloads, without dependencies. They are unpacked, so they need no root and change no system.
    Debian(&'static [&'static str]),
}

impl Package {
    pub const fn new(name: &'static str, version: &'static str) -> Self {
        Self { name, version, source: Source::CondaForge, requirements: None }
    }

    /// `name` and `version` only name the folder.
    pub const fn of_pypi(name: &'static str, version: &'static str, from_pypi: &'static [&'static str]) -> Self {
        Self { source: Source::Pypi(from_pypi), ..Self::new(name, version) }
    }

    /// `name` and `version` only name the folder.
    pub const fn of_debian(name: &'static str, version: &'static str, from_debian: &'static [&'static str]) -> Self {
        Self { source: Source::Debian(from_debian), ..Self::new(name, version) }
    }

    pub const fn with_requirements(self, file: &'static str) -> Self {
        Self { requirements: Some(file), ..self }
    }

    pub fn command(self, program: &str) -> Command {
        Command::new(self.folder().join("bin").join(program))
    }

    /// Does nothing if it is there already.
    pub fn install(self) -> Result<()> {
        let _lock = lock("clients")?;
        let folder = self.folder();
        if folder.join(FINISHED).exists() {
            return Ok(());
        }
        eprintln!("installing {self}");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        match self.source {
            Source::CondaForge => self.create(&[&self.to_string()]),
            Source::Pypi(packages) => self.create(&["python=3.13", "pip"]).and_then(|()| self.pip(packages)),
            Source::Debian(packages) => self.unpack(packages),
        }
        .and_then(|()| self.requirements.map_or(Ok(()), |file| self.pip(&["--requirement", file])))
        .with_context(|| format!("cannot install {self}"))?;
        Ok(fs::write(folder.join(FINISHED), "")?)
    }

    fn create(self, packages: &[&str]) -> Result<()> {
        command("timeout 15m micromamba create --quiet --yes --override-channels --channel conda-forge --prefix")
            .arg(self.folder())
            .args(packages)
            .run()
            .map(drop)
    }

    fn pip(self, arguments: &[&str]) -> Result<()> {
        let mut pip = self.command("python");
        pip.current_dir(self.folder()).args(["-m", "pip", "install", "--quiet", "--no-compile"]).args(arguments);
        pip.run().map(drop)
    }

    fn unpack(self, packages: &[&str]) -> Result<()> {
        let downloads = tempfile::tempdir()?;
        let download = command("timeout 15m apt-get download").args(packages).current_dir(&downloads).run();
        download.context("apt needs Debian 12's packages, and an `apt-get update`")?;
        fs::create_dir_all(self.folder())?;
        for file in fs::read_dir(&downloads)? {
            command("dpkg --extract").arg(file?.path()).arg(self.folder()).run()?;
        }
        Ok(())
    }

    pub fn folder(self) -> PathBuf {
        cache_home().join(format!("armlet/clients/{}-{}", self.name, self.version))
    }
}

impl Display for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.version)
    }
}

pub fn cache_home() -> PathBuf {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    chosen.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
}

/// Makes this user's other runs wait for `what` until the file is dropped.
pub fn lock(what: &str) -> Result<File> {
    let folder = cache_home().join("armlet");
    fs::create_dir_all(&folder)?;
    let file = File::create(folder.join(format!("{what}.lock")))?;
    file.lock()?;
    Ok(file)
}
