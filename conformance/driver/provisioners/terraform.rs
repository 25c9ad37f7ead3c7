//! Terraform or OpenTofu with one version of azurerm, in the case's folder and without a registry.

use std::{fs, os::unix::fs::symlink, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use crate::harness::{
    REPOSITORY,
    command::{CommandExt, command},
    packages::Package,
};

#[derive(Clone, Copy)]
pub struct Terraform {
    tool: Package,
    pub program: &'static str,
    azurerm: &'static str,
}

pub const V4: Terraform =
    Terraform { tool: Package::new("terraform", "1.15.5"), program: "terraform", azurerm: "4.74.0" };
pub const V3: Terraform = Terraform { azurerm: "3.62.1", ..V4 };
pub const V2: Terraform = Terraform { azurerm: "2.65.0", ..V4 };
pub const TOFU: Terraform = Terraform { tool: Package::new("opentofu", "1.11.5"), program: "tofu", ..V4 };

impl Terraform {
    pub fn name(self) -> String {
        format!("{}-{}", self.program, self.azurerm)
    }

    pub fn packages(self) -> [Package; 2] {
        [self.tool, self.provider()]
    }

    fn provider(self) -> Package {
        Package::new("terraform-provider-azurerm", self.azurerm)
    }

    /// Copies these files of `conformance/clients/terraform/`, and installs the provider from a mirror.
    pub fn init(self, files: &[&str]) -> Result<()> {
        self.init_with(files, &[])
    }

    /// For a configuration that needs more providers than azurerm.
    pub fn init_with(self, files: &[&str], others: &[Package]) -> Result<()> {
        for file in files {
            fs::copy(format!("{REPOSITORY}/conformance/clients/terraform/{file}"), file)?;
        }
        let wanted = self.command("providers").run()?;
        [self.provider()].iter().chain(others).try_for_each(|provider| mirror(*provider, &wanted))?;
        self.command("init -plugin-dir=mirror").run().map(drop)
    }

    /// Lets a plain `init` work without a registry. Both tools look in this folder of the case's home by default.
    pub fn mirror_in_home(self) -> Result<()> {
        let registry = if self.program == "tofu" { "registry.opentofu.org" } else { "registry.terraform.io" };
        mirror(self.provider(), &format!("{registry}/hashicorp/azurerm"))?;
        fs::create_dir(".terraform.d")?;
        Ok(fs::rename("mirror", ".terraform.d/plugins")?)
    }

    /// A PATH on which the program is found by its name.
    pub fn path(self) -> Result<String> {
        Ok(format!("{}:{}", self.bin().display(), std::env::var("PATH")?))
    }

    /// The folder that has the program.
    pub fn bin(self) -> PathBuf {
        self.tool.folder().join("bin")
    }

    /// Its arguments hold no spaces.
    pub fn command(self, arguments: &str) -> Command {
        let mut command = self.tool.command(self.program);
        command.args(arguments.split_whitespace()).arg("-no-color");
        command
    }

    /// For a command whose last argument must come after every flag.
    pub fn command_before(self, arguments: &str, last: &str) -> Command {
        let mut command = self.command(arguments);
        command.arg(last);
        command
    }
}

/// A mirror is laid out by the provider's full address, which each tool reports in `wanted`.
pub fn mirror(provider: Package, wanted: &str) -> Result<()> {
    let Package { name, version, .. } = provider;
    let pattern = format!("{name}*");
    let found = command("find").arg(provider.folder()).args(["-type", "f", "-name", &pattern, "-executable"]).run()?;
    let address = wanted
        .split(['[', ']'])
        .find(|part| part.ends_with(&name.replace("terraform-provider-", "/")))
        .with_context(|| format!("the configuration needs no {name}"))?;
    let architecture = std::env::consts::ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64");
    let folder = format!("mirror/{address}/{version}/linux_{architecture}");
    fs::create_dir_all(&folder)?;
    Ok(symlink(found.lines().next().context("the package holds no provider")?, format!("{folder}/{name}_v{version}"))?)
}

/// Runs a `plan -detailed-exitcode`.
pub fn expect_empty(mut plan: Command) -> Result<()> {
    let output = plan.run().context("the second plan is not empty")?;
    ensure!(output.contains("No changes."), "{output}");
    Ok(())
}
