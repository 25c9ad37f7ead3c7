//! The RSA key that a user's new emulators sign tokens with. Making one takes longer than most tests do, so it is kept
//! in the user's cache folder, where nobody else can read it.

use std::sync::OnceLock;

use super::key_pair::KeyPair;

/// Without a cache folder that is the user's alone, each process makes its own.
pub fn get() -> KeyPair {
    static PEM: OnceLock<String> = OnceLock::new();
    let make = || KeyPair::generate_rsa().expect("the system has a random number generator").to_pem();
    #[cfg(unix)]
    let make = || cache::read_or(make);
    KeyPair::from_pem(PEM.get_or_init(make)).expect("a key that was read or made before")
}

#[cfg(unix)]
mod cache {
    use std::{
        env,
        fs::{File, Metadata},
        io::{self, Write},
        os::unix::fs::MetadataExt,
        path::{Path, PathBuf},
        time::Duration,
    };

    use super::KeyPair;
    use crate::output::create_private_folder;

    /// So that a key which was copied with its folder, as into an image, is soon nobody's.
    const LIFETIME: Duration = Duration::from_secs(24 * 3600);

    pub fn read_or(make: impl FnOnce() -> String) -> String {
        let Some(path) = folder().map(|folder| folder.join("signing.key")) else { return make() };
        read(&path).unwrap_or_else(|| {
            let pem = make();
            // A cache that cannot be written costs only time.
            let _ = write(&path, &pem);
            pem
        })
    }

    /// None if it is another user's, as `sudo` can leave it in the variables.
    fn folder() -> Option<PathBuf> {
        let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let folder = chosen.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("armlet");
        let nearest = folder.ancestors().find_map(|path| path.metadata().ok())?;
        (folder.is_absolute() && is_own(&nearest)).then_some(folder)
    }

    fn is_own(found: &Metadata) -> bool {
        found.uid() == nix::unistd::geteuid().as_raw()
    }

    fn read(path: &Path) -> Option<String> {
        let file = File::open(path).ok()?;
        let found = file.metadata().ok().filter(|found| is_own(found) && found.mode() & 0o077 == 0)?;
        found.modified().ok()?.elapsed().ok().filter(|age| *age < LIFETIME)?;
        io::read_to_string(file).ok().filter(|pem| KeyPair::from_pem(pem).is_ok_and(|key| key.is_rsa()))
    }

    fn write(path: &Path, pem: &str) -> anyhow::Result<()> {
        let folder = path.parent().unwrap_or(path);
        create_private_folder(folder)?;
        // It has mode 0600, and takes its name only when it is whole.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(pem.as_bytes())?;
        Ok(file.persist(path).map(drop)?)
    }
}
