//! The tutorials and the `terraform test` example, followed as a reader would follow them.

use std::{fs, os::unix::fs::symlink};

use anyhow::{Result, ensure};

use super::{docs::play, go::GO};
use crate::{
    azure::binary,
    harness::{
        REPOSITORY,
        case::Case,
        command::{CommandExt, command},
        json::{expect_eq, expect_text},
        packages::cache_home,
        sandbox::Sandbox,
    },
    provisioners::{
        exec,
        terraform::{TOFU, Terraform, V4},
    },
};

const EXAMPLE: &str = "docs/examples/terraform";

pub fn cases() -> Vec<Case> {
    let with = |name: &str, tool: Terraform, steps: fn(&Sandbox, Terraform) -> Result<()>| {
        Case::new(format!("{name}-{}", tool.program), move |sandbox| steps(sandbox, tool)).needs(tool.packages())
    };
    vec![
        Case::new("outage", outage).needs([GO]).representative(),
        Case::new("terraform", terraform).needs(V4.packages()).representative(),
        Case::new("terraform-test", terraform_test).needs(V4.packages()).representative(),
        with("test-beside-a-state", V4, beside_a_state),
        with("test-beside-a-state", TOFU, beside_a_state),
        with("expect-failures", V4, limits_of_expect_failures),
        with("expect-failures", TOFU, limits_of_expect_failures),
    ]
}

fn outage(_: &Sandbox) -> Result<()> {
    // The page takes the checkout to be in the home folder, which is the case's own.
    symlink(REPOSITORY, "armlet")?;
    // The `go` suite's cache, so that the standard library is compiled once for both.
    GO.command("go")
        .args(["env", "-w", &format!("GOCACHE={}", cache_home().join("armlet/go-build").display())])
        .run()?;
    play("docs/guide/tutorial-outage.md", [GO])?;
    expect_eq("the files that gofmt would change", GO.command("gofmt").args(["-l", "controller"]).run()?.trim(), "")?;

    // The page promises that the test fails if the bug comes back.
    let fixed = fs::read_to_string("controller/main.go")?;
    fs::write("controller/main.go", fixed.replace("pause = asked", "_ = asked"))?;
    let mut test = GO.command("go");
    let failed = test.arg("test").current_dir("controller").env("ARMLETTEST_BINARY", binary()?).output()?;
    ensure!(!failed.status.success(), "the test passes with the bug");
    expect_text(&String::from_utf8_lossy(&failed.stdout), "2 calls came too soon")
}

fn terraform(_: &Sandbox) -> Result<()> {
    let page = "docs/guide/tutorial-terraform.md";
    V4.mirror_in_home()?;
    play(page, V4.packages())?;

    // No runner is here, so the job may hold only commands that the page has run.
    let (text, workflow) = (read(page)?, fs::read_to_string("platform/.github/workflows/terraform.yml")?);
    let commands = Vec::from_iter(workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: ")));
    ensure!(!commands.is_empty(), "the job runs nothing");
    commands.iter().try_for_each(|line| expect_text(&text, &format!("\n$ {line}\n")))
}

fn terraform_test(_: &Sandbox) -> Result<()> {
    let page = "docs/guide/terraform-test.md";
    copy_example(V4)?;
    play(page, V4.packages())?;

    let scenarios = read(&format!("{EXAMPLE}/bad-day.yaml"))? + &read(&format!("{EXAMPLE}/refusals/outside.yaml"))?;
    let text = read(page)?;
    let mut excerpts = text.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
    excerpts.try_for_each(|excerpt| expect_text(&scenarios, excerpt))
}

/// The example, by `-chdir`, in a folder whose backend holds a state.
fn beside_a_state(sandbox: &Sandbox, tool: Terraform) -> Result<()> {
    copy_example(tool)?;
    let backend = "terraform {\n  backend \"local\" { path = \"real.tfstate\" }\n}\n";
    fs::write(format!("{EXAMPLE}/backend.tf"), format!("{backend}resource \"terraform_data\" \"real\" {{}}\n"))?;
    tool.command(&format!("-chdir={EXAMPLE} init")).run()?;
    tool.command(&format!("-chdir={EXAMPLE} apply -auto-approve -var group=real -target terraform_data.real")).run()?;

    let checksums = || command(&format!("find {EXAMPLE} -type f -exec sha256sum {{}} +")).run();
    let before = checksums()?;
    expect_text(&before, "real.tfstate")?;
    let mut test = exec(sandbox, &format!("--scenario {EXAMPLE}/bad-day.yaml"))?;
    test.env("PATH", tool.path()?).args([tool.program, &format!("-chdir={EXAMPLE}"), "test", "-no-color"]);
    expect_text(&test.run()?, "5 passed, 0 failed")?;
    expect_eq("the folder's files", checksums()?, before)
}

/// It catches a refused read in a `check` block, and no other error of the provider's.
fn limits_of_expect_failures(sandbox: &Sandbox, tool: Terraform) -> Result<()> {
    copy_example(tool)?;
    let runs = [
        ("forbidden", r#"hub = "forbidden""#, "check.hub", "pass"),
        ("written", r#"subnet_range = "10.2.0.0/24""#, "azurerm_virtual_network.spoke", "fail"),
        ("read", r#"group = "absent""#, "data.azurerm_resource_group.main, check.hub", "fail"),
    ];
    fs::create_dir(format!("{EXAMPLE}/limits"))?;
    for (name, variable, expected, _) in runs {
        let test = format!(
            "provider \"azurerm\" {{\n features {{}}\n}}\nvariables {{ group = \"network\" }}\n\
             run \"{name}\" {{\n variables {{ {variable} }}\n expect_failures = [{expected}]\n}}\n"
        );
        fs::write(format!("{EXAMPLE}/limits/{name}.tftest.hcl"), test)?;
    }
    let fault = "faults: [{ name: forbidden, when: { name: forbidden }, then: { error: AuthorizationFailed } }]\n";
    let scenario = read(&format!("{EXAMPLE}/refusals/outside.yaml"))?;
    fs::write("limits.yaml", format!("{scenario}  - every_fault_fired\n{fault}"))?;

    tool.command(&format!("-chdir={EXAMPLE} init")).run()?;
    let script = format!("! {} -chdir={EXAMPLE} test -no-color -test-directory=limits 2>&1", tool.program);
    let output =
        exec(sandbox, "--scenario limits.yaml")?.env("PATH", tool.path()?).args(["sh", "-c", &script]).run()?;
    expect_text(&output, r#"absent\")" was not found"#)?;
    runs.iter().try_for_each(|(name, .., outcome)| expect_text(&output, &format!("run \"{name}\"... {outcome}")))
}

/// To the same path in the case's folder, since `init` writes beside it. What an earlier `init` wrote is left out.
fn copy_example(tool: Terraform) -> Result<()> {
    fs::create_dir_all(EXAMPLE)?;
    command("sh -c").args([r#"cp -r "$0/$1"/* "$1""#, REPOSITORY, EXAMPLE]).run()?;
    tool.mirror_in_home()
}

fn read(path: &str) -> Result<String> {
    Ok(fs::read_to_string(format!("{REPOSITORY}/{path}"))?)
}
