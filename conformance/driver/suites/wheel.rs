//! The ways to install armlet that docs/guide/install.md gives, and the wheel's pytest plugin.
//!
//! Installers need their registries, so the cases run on the host, and start each client with [`isolated`].

use std::{
    env, fs,
    path::{Path, PathBuf, absolute},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::examples::github::Job;
use crate::{
    azure::binary,
    harness::{
        REPOSITORY,
        case::Case,
        command::CommandExt,
        json::{expect_eq, expect_text},
        packages::{Package, lock},
        sandbox::Sandbox,
    },
    provisioners::az::AZ,
};

const PYTHON: Package = Package::of_pypi(
    "pytest",
    "2",
    &[
        "maturin==1.17.3",
        "pytest==9.2.0",
        "pytest-xdist==3.9.0",
        "azure-identity==1.27.1",
        "azure-mgmt-resource==24.0.0",
    ],
);
const INSTALLERS: Package = Package::of_pypi("installers", "1", &["pipx==1.21.8", "uv==0.14.0"]);
const CRATES_IO_LIMIT: u64 = 10_000_000;

pub fn cases() -> Vec<Case> {
    vec![
        Case::on_host("examples", examples).needs([PYTHON, AZ]).representative(),
        Case::on_host("plugin", plugin).needs([PYTHON]).representative(),
        Case::on_host("installers", installers).needs([PYTHON, INSTALLERS]),
        Case::on_host("pip-git", || afresh(|| works(&pip_install(&git_url()?)?.join("armlet")))).needs([PYTHON]),
        Case::on_host("pipx-git", || afresh(|| pipx(&git_url()?))).needs([INSTALLERS]),
        Case::on_host("uvx-git", || afresh(|| uvx(&git_url()?))).needs([INSTALLERS]),
        Case::on_host("sdist", || afresh(sdist)).needs([PYTHON]),
        Case::on_host("cargo-git", || afresh(|| cargo_install(&["--git", git_url()?.trim_start_matches("git+")]))),
        Case::on_host("cargo-crate", || afresh(packaged_crate)),
        Case::on_host("action-builds", || afresh(|| action(""))),
    ]
}

/// In a new virtual environment, the README's first example and the pytest example run.
fn examples() -> Result<()> {
    let bin = pip_install(&wheel()?)?;
    ensure!(fs::read(bin.join("armlet"))?.starts_with(b"\x7fELF"), "`armlet` is not the binary itself");
    let typed = "import importlib.resources as r; print(r.files('armlet').joinpath('py.typed').is_file())";
    expect_eq("whether it is typed", Command::new(bin.join("python")).args(["-c", typed]).run()?.trim(), "True")?;

    let readme = fs::read_to_string(format!("{REPOSITORY}/README.md"))?;
    let mut lines = readme.lines().skip_while(|line| !line.starts_with("$ armlet exec"));
    let line = lines.next().context("the README has no `armlet exec`")?;
    let path = format!("{}:{}:{}/bin", bin.display(), env::var("PATH")?, AZ.folder().display());
    let script = format!("PATH=$0; {} 2>&1 || true", line.trim_start_matches("$ "));
    let output = isolated("sh")?.args(["-c", &script, &path]).run()?;
    let shown = Vec::from_iter(lines.take_while(|line| !line.starts_with(['`', '$'])).flat_map(|line| line.split('…')));
    ensure!(!shown.is_empty(), "the README's example shows no output");
    shown.iter().try_for_each(|part| expect_text(&output, part.trim()))?;

    expect_text(&pytest(&bin, "docs/examples/pytest", &[])?, " 4 passed")
}

fn plugin() -> Result<()> {
    let bin = pip_install(&wheel()?)?;
    pytest(&bin, "python/tests", &[])?;
    pytest(&bin, "python/tests", &["--armlet-shared", "-k", "test_emulator"]).map(drop)
}

/// Runs a copy of a folder, so that nothing of the checkout is imported or written. The environment is not activated.
fn pytest(bin: &Path, folder: &str, arguments: &[&str]) -> Result<String> {
    Command::new("cp").arg("-rT").arg(format!("{REPOSITORY}/{folder}")).arg("project").run()?;
    isolated(bin.join("python"))?.args(["-m", "pytest", "--basetemp", "temporary", "project"]).args(arguments).run()
}

fn installers() -> Result<()> {
    let wheel = wheel()?;
    pipx(&wheel)?;
    uvx(&wheel)?;
    action(&wheel)
}

fn pipx(source: &str) -> Result<()> {
    let folders = [("PIPX_HOME", "pipx"), ("PIPX_BIN_DIR", "pipx/bin"), ("PIPX_MAN_DIR", "pipx/man")];
    let mut pipx = building(INSTALLERS.command("pipx"))?;
    for (name, folder) in folders {
        pipx.env(name, absolute(folder)?);
    }
    pipx.args(["install", "--backend", "pip", source]).run()?;
    works(&absolute("pipx/bin/armlet")?)
}

fn uvx(source: &str) -> Result<()> {
    let mut uvx = building(INSTALLERS.command("uvx"))?;
    uvx.env("UV_CACHE_DIR", absolute("uv")?).env("UV_TOOL_DIR", absolute("uv-tools")?);
    uvx.arg("--python").arg(INSTALLERS.folder().join("bin/python"));
    expect_text(&uvx.args(["--from", source, "armlet", "exec", "--", "armlet", "kube", "init"]).run()?, "has 3 nodes")
}

fn action(from: &str) -> Result<()> {
    let mut job = Job::new()?;
    let installer = building(Command::new("bash"))?;
    job.variables.extend(installer.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))));
    job.use_action(&[("from", from), ("start", "false")])?;
    works(Path::new(job.run("bash", "command -v armlet")?.trim()))
}

fn sdist() -> Result<()> {
    building(PYTHON.command("maturin"))?
        .args(["sdist", "--out"])
        .arg(absolute("dist")?)
        .current_dir(REPOSITORY)
        .run()?;
    works(&pip_install(&unpack(&only_file("dist", "gz")?)?)?.join("armlet"))
}

fn packaged_crate() -> Result<()> {
    // Installing it is the verification.
    let arguments = ["package", "--locked", "--allow-dirty", "--no-verify", "--package", "armlet"];
    building(Command::new("cargo"))?.args(arguments).current_dir(REPOSITORY).run()?;
    let packaged = only_file("target/package", "crate")?;
    let size = fs::metadata(&packaged)?.len();
    ensure!(size < CRATES_IO_LIMIT, "the crate has {size} bytes, which is more than crates.io takes");
    cargo_install(&["--path", &unpack(&packaged)?])
}

fn cargo_install(source: &[&str]) -> Result<()> {
    building(Command::new("cargo"))?.args(["install", "--locked", "--root", "cargo"]).args(source).run()?;
    works(&absolute("cargo/bin/armlet")?)
}

/// An installed binary starts an emulator, and has the data that is compiled in.
fn works(armlet: &Path) -> Result<()> {
    let mut command = isolated(armlet)?;
    expect_text(&command.args(["exec", "--"]).arg(armlet).args(["kube", "init"]).run()?, "has 3 nodes")
}

/// Packs the binary that the other suites run.
fn wheel() -> Result<String> {
    let mut pip = building(PYTHON.command("python"))?;
    pip.env("SAME_AS_THE_DRIVER", "1").env("CARGO_BUILD_BUILD_DIR", target_folder()?);
    pip.args(["-m", "pip", "wheel", "--no-build-isolation", "--no-index", "--wheel-dir", "dist", REPOSITORY]).run()?;
    only_file("dist", "whl")
}

/// Returns the `bin` folder of a new virtual environment, which takes pytest and Azure's SDK from the pinned Python.
fn pip_install(source: &str) -> Result<PathBuf> {
    PYTHON.command("python").args(["-m", "venv", "--system-site-packages", "--without-pip", "venv"]).run()?;
    let bin = absolute("venv/bin")?;
    building(Command::new(bin.join("python")))?.args(["-m", "pip", "install", source]).run()?;
    Ok(bin)
}

/// For a case that compiles armlet. Cargo would take another copy's build for this one's, and so miss a missing file.
fn afresh(case: fn() -> Result<()>) -> Result<()> {
    let _turn = lock("installs")?;
    building(Command::new("cargo"))?.args(["clean", "--package", "armlet"]).current_dir(REPOSITORY).run()?;
    case()
}

/// Makes any build that the command starts a debug build, whose dependencies are kept for the next case.
fn building(mut command: Command) -> Result<Command> {
    let tools = format!("{REPOSITORY}/python/tests/bin");
    command
        .env("PATH", format!("{tools}:{}", env::var("PATH")?))
        .env("CARGO", format!("{tools}/cargo"))
        .env("MATURIN_PEP517_ARGS", "--profile dev --compression-method stored")
        .env("CARGO_BUILD_BUILD_DIR", target_folder()?.join("installs"))
        // The finished binary goes here. maturin moves it while it works, and other cases are running the usual one.
        .env("CARGO_TARGET_DIR", absolute("target")?);
    Ok(command)
}

fn target_folder() -> Result<PathBuf> {
    Ok(binary()?.ancestors().nth(2).context("the binary is in no target folder")?.into())
}

/// Runs a program where loopback is the whole network, as in a sandboxed case.
fn isolated(program: impl AsRef<Path>) -> Result<Command> {
    let mut command = Sandbox::around(Path::new("sh"), &env::current_dir()?);
    command.args(["-c", r#"ip link set lo up && mount -t tmpfs tmpfs /run && "$@""#, "sh"]).arg(program.as_ref());
    Ok(command)
}

/// It names the last commit, and not the working tree.
fn git_url() -> Result<String> {
    Ok(format!("git+file://{}", fs::canonicalize(REPOSITORY)?.display()))
}

fn unpack(archive: &str) -> Result<String> {
    Command::new("tar").args(["--strip-components=1", "--one-top-level=source", "-xf", archive]).run()?;
    Ok(absolute("source")?.display().to_string())
}

fn only_file(folder: &str, extension: &str) -> Result<String> {
    let files = fs::read_dir(absolute(folder)?)?.flatten().map(|entry| entry.path());
    let found = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|own| own == extension)));
    expect_eq(&format!("the number of .{extension} files in {folder}"), found.len(), 1)?;
    Ok(found[0].display().to_string())
}
