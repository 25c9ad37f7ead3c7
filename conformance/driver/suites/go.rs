//! The Go module `armlettest`: its own tests, and the examples of docs/guide/go.md.

use std::{env, fs, os::unix::fs::symlink, path::absolute, process::Command, time::Duration};

use anyhow::{Result, ensure};

use crate::{
    azure::binary,
    harness::{
        REPOSITORY,
        case::Case,
        command::{CommandExt, command},
        json::{expect_eq, expect_text},
        packages::{Package, cache_home, lock},
        sandbox::Sandbox,
    },
};

pub const GO: Package = Package::new("go-nocgo", "1.26.3");
/// The one that the module's `go` directive names.
const OLDEST_GO: Package = Package::new("go-nocgo", "1.21.13");
const SDK: Package = Package::of_debian(
    "azure-sdk-for-go",
    "68",
    &[
        "golang-github-azure-azure-sdk-for-go-dev=68.0.0-2",
        "golang-github-azure-go-autorest-dev",
        "golang-github-golang-jwt-jwt-dev",
        "golang-golang-x-crypto-dev",
    ],
);

const MODULE: &str = "go/armlettest";
const SDK_EXAMPLE: &str = "docs/examples/go/sdk";
const SHARED_EXAMPLE: &str = "docs/examples/go/shared";

pub fn cases() -> Vec<Case> {
    [
        Case::new("module", |_| test(|| go(GO, MODULE))).needs([GO]).representative(),
        Case::new("sdk", |_| test(go_with_sdk)).needs([GO, SDK]).representative(),
        Case::new("shared", |_| test(|| go(GO, SHARED_EXAMPLE))).needs([GO]).representative(),
        Case::new("vet-and-gofmt", vet_and_gofmt).needs([GO, SDK]).representative(),
        Case::new("guide", guide).representative(),
        Case::new("edited-scenario", edited_scenario).needs([GO]),
        // Each of these two compiles the standard library again.
        Case::new("module-race", |_| test(go_with_race_detector)).needs([GO]),
        Case::new("module-oldest-go", |_| test(|| go(OLDEST_GO, MODULE))).needs([OLDEST_GO]),
    ]
    // A case may wait for all the others to compile.
    .map(|case| case.allowing(Duration::from_secs(10 * 60)))
    .into()
}

/// Runs in a folder of the repository, with armlet on the PATH.
fn go(release: Package, folder: &str) -> Result<Command> {
    let mut go = release.command("go");
    go.current_dir(format!("{REPOSITORY}/{folder}"))
        .env("PATH", format!("{}:{}", binary()?.with_file_name("").display(), env::var("PATH")?))
        .env("GOCACHE", cache_home().join("armlet/go-build"))
        .envs([("GOPROXY", "off"), ("GOTOOLCHAIN", "local")]);
    Ok(go)
}

/// Debian lays Go's libraries out as a GOPATH, so this one does without modules.
fn go_with_sdk() -> Result<Command> {
    if !fs::exists("src")? {
        fs::create_dir("src")?;
        symlink(format!("{REPOSITORY}/{MODULE}"), "src/armlettest")?;
    }
    let mut go = go(GO, SDK_EXAMPLE)?;
    go.env("GO111MODULE", "off");
    go.env("GOPATH", env::join_paths([absolute(".")?, SDK.folder().join("usr/share/gocode")])?);
    Ok(go)
}

fn go_with_race_detector() -> Result<Command> {
    let mut go = go(GO, MODULE)?;
    go.envs([("GOFLAGS", "-race"), ("CGO_ENABLED", "1"), ("CC", "cc")]);
    Ok(go)
}

/// One at a time, since with an empty cache each would compile the standard library.
fn compile(go: &mut Command) -> Result<()> {
    let _lock = lock("go")?;
    go.run().map(drop)
}

fn test(go: impl Fn() -> Result<Command>) -> Result<()> {
    compile(go()?.args(["test", "-vet=off", "-c", "-o", "/dev/null"]))?;
    let output = go()?.args(["test", "-vet=off", "-count=1", "-timeout=3m", "-v"]).run()?;
    ensure!(!output.contains("--- SKIP"), "a test was skipped:\n{output}");
    expect_text(&output, "--- PASS")
}

fn vet_and_gofmt(_: &Sandbox) -> Result<()> {
    let unformatted = GO.command("gofmt").args(["-l", "go", "docs/examples/go"]).current_dir(REPOSITORY).run()?;
    expect_eq("the files that gofmt would change", unformatted, "")?;
    [go(GO, MODULE)?, go(GO, SHARED_EXAMPLE)?, go_with_sdk()?].iter_mut().try_for_each(|go| compile(go.arg("vet")))
}

/// Each of the page's blocks of Go or YAML is a part of an example.
fn guide(_: &Sandbox) -> Result<()> {
    let read = |path: &str| fs::read_to_string(format!("{REPOSITORY}/{path}"));
    let examples = [
        read(&format!("{SDK_EXAMPLE}/groups_test.go"))?,
        read(&format!("{SDK_EXAMPLE}/testdata/throttled.yaml"))?,
        read(&format!("{SHARED_EXAMPLE}/shared_test.go"))?,
    ];
    let page = read("docs/guide/go.md")?;
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let code: Vec<&str> =
        blocks.filter(|(language, _)| ["go", "yaml"].contains(language)).map(|(_, code)| code).collect();
    ensure!(!code.is_empty(), "the page shows no code");
    for block in code {
        ensure!(examples.iter().any(|example| example.contains(block)), "no example has this code:\n{block}");
    }
    Ok(())
}

/// `go test` reuses a result that passed, and does not see the files that armlet reads.
fn edited_scenario(_: &Sandbox) -> Result<()> {
    const TEST: &str = r#"package user
        import ("armlettest"; "testing")
        func Test(t *testing.T) { armlettest.Start(t, armlettest.Scenario("day.yaml")) }"#;
    fs::write("user_test.go", TEST)?;
    let here = absolute(".")?;
    let run = |arguments: &[&str]| go(GO, MODULE)?.current_dir(&here).args(arguments).run();
    run(&["mod", "init", "user"])?;
    run(&["mod", "edit", "-require=armlettest@v0.0.0", &format!("-replace=armlettest={REPOSITORY}/{MODULE}")])?;

    fs::write("day.yaml", "expect: [nothing_leaked]")?;
    // Go keeps no result that rests on a file which has only just changed.
    command("touch --date=yesterday day.yaml").run()?;
    run(&["test", "-vet=off", "."])?;
    expect_text(&run(&["test", "-vet=off", "."])?, "(cached)")?;
    fs::write("day.yaml", "expect: [{ resource: missing }]")?;
    expect_text(&run(&["test", "-vet=off", "."]).unwrap_or_else(|error| error.to_string()), "the verdict fails")
}
