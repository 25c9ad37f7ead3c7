//! The two images, made without a registry.

use anyhow::Result;

use super::REPOSITORY;
use crate::{
    azure::binary,
    harness::command::{CommandExt, command},
};

/// This machine's own programs, and the libraries that they load.
const IMPORT_CLIENT: &str = r#"
programs=$(type -P curl grep sed sh)
libraries=$(ldd $programs | grep -oP '\s\K/\S+' | sort -u)
tar --create --dereference --hard-dereference $programs $libraries | docker import - "$0"
"#;

/// Dropping it removes them.
pub struct Images {
    pub armlet: &'static str,
    pub client: &'static str,
}

/// Puts `$1` in the `prebuilt` stage of `$2`'s Dockerfile, and adds the libraries that a static binary would not need.
const BUILD_WITH_LIBRARIES: &str = r#"
mkdir -p context/target/any-unknown-linux-gnu/release libraries
cp "$2/Dockerfile" "$2/LICENSE" context
strip -o context/target/any-unknown-linux-gnu/release/armlet "$1"
docker build --target prebuilt --tag "$0" context
ldd "$1" | grep -oP '\s\K/\S+' | tar --create --dereference --files-from - --file libraries/all.tar
printf 'FROM %s\nADD all.tar /\n' "$0" > libraries/Dockerfile
docker build --tag "$0" libraries
"#;

/// Which armlet the image holds.
#[derive(Clone, Copy)]
pub enum Build {
    /// The one that the other suites run.
    Debug,
    /// As users build it, which takes minutes.
    StaticRelease,
}

impl Images {
    pub fn build(build: Build) -> Result<Self> {
        let images = Self { armlet: "armlet-conformance", client: "armlet-conformance-client" };
        let bash = || command("bash -euo pipefail -c");
        // First, so that a machine without Docker does not compile for nothing.
        bash().args([IMPORT_CLIENT, images.client]).run()?;
        match build {
            Build::Debug => bash().args([BUILD_WITH_LIBRARIES, images.armlet]).arg(binary()?).arg(REPOSITORY).run()?,
            Build::StaticRelease => {
                command("cargo build --release --locked --bin armlet --target host-tuple --target-dir target")
                    .env("RUSTFLAGS", "-C target-feature=+crt-static")
                    .current_dir(REPOSITORY)
                    .run()?;
                command("docker build --target prebuilt --tag").args([images.armlet, REPOSITORY]).run()?
            }
        };
        Ok(images)
    }
}

impl Drop for Images {
    fn drop(&mut self) {
        if let Err(error) = command("docker image rm").args([self.armlet, self.client]).run() {
            eprintln!("{error:#}");
        }
    }
}
