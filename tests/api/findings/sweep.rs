//! The clients here are lines of shell. `conformance/run sweep` has real ones.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

use super::items;
use crate::support::{process::armlet, *};

/// `put` makes a route table with these tags, and `get` reads one. Neither waits or retries.
const PRELUDE: &str = r#"
call() { curl -fsS --oauth2-bearer "$ARMLET_TOKEN" -X "$1" ${3:+-d "$3"} \
  "$ARMLET_URL/subscriptions/$ARM_SUBSCRIPTION_ID/resourceGroups/g/providers/Microsoft.Network/routeTables/$2?api-version=2018-08-01"; }
put() { call PUT "$1" "{\"location\":\"eastus\",\"tags\":{$2}}"; }
get() { call GET "$1"; }
"#;

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("setup")).unwrap();
        fs::write(folder.path().join("setup/cloud.yaml"), "extends: azure-public-2021").unwrap();
        fs::write(folder.path().join("setup/base.yaml"), "\u{feff}profile: cloud.yaml\r\ngiven:\r\n  - group: g\r\n")
            .unwrap();
        Self(folder)
    }

    fn command(&self, arguments: &[&str], script: &str) -> Command {
        let mut command = armlet(arguments);
        command.args(["--", "/bin/sh", "-c", &format!("{PRELUDE}{script}")]);
        command.current_dir(&self.0).env("PATH", std::env::var_os("PATH").unwrap());
        command
    }

    /// The exit code, the report and the progress.
    fn sweep(&self, flags: &[&str], script: &str) -> (i32, String, String) {
        let output =
            self.command(&[&["sweep", "--scenario", "setup/base.yaml"], flags].concat(), script).output().unwrap();
        let [report, progress] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), report, progress)
    }

    /// The class and the detail of a sweep's one run. A finding's scenario must show it again.
    #[track_caller]
    fn only_run(&self, flags: &[&str], script: &str) -> String {
        let (code, report, progress) = self.sweep(&[&["--format", "json"], flags].concat(), script);
        let report: Value = serde_json::from_str(&report).expect(&progress);
        let [run] = items(&report) else { panic!("{report}") };
        assert_eq!(code, i32::from(run["scenario"].is_string()));
        if let Some(scenario) = run["scenario"].as_str().filter(|_| run["class"] != "hung") {
            let script = if run["attempts"] == 2 { format!("({script}) || ({script})") } else { script.into() };
            let again = self.command(&["exec", "--scenario", scenario], &script).output().unwrap();
            assert_has(&String::from_utf8(again.stderr).unwrap(), "failed: 0 of 1 checks hold");
        }
        format!("{}: {}", run["class"].as_str().unwrap(), run["detail"].as_str().unwrap())
    }
}

#[test]
fn each_run_is_classed_by_how_it_ended_and_what_it_left() {
    const TABLE: &str = "g/Microsoft.Network/routeTables";
    let bench = Bench::new();
    for (flags, script, expected) in [
        ("500", "put a || put a", "survived: it succeeded".into()),
        ("429", "put a", "failed-cleanly: it failed".into()),
        ("500 --retry", "put a", "recovered: it failed, and its retry succeeded".into()),
        ("stale-read", "get a; put a", "not-reached: it succeeded".into()),
        ("500", "put a; true", format!("wrong-end-state: it succeeded, but {TABLE}/a is missing")),
        ("500", "put a || put b", format!("wrong-end-state: it succeeded, but {TABLE}/a is missing")),
        ("failed-operation", "put a$$", format!("wrong-end-state: it succeeded, but {TABLE}/a")),
        (
            "500",
            r#"put a || put a '"retried":"yes"'"#,
            format!(r#"wrong-end-state: it succeeded, but {TABLE}/a has tags.retried "yes""#),
        ),
        (
            "stale-read",
            "put a; get a || put b",
            "leaked: it succeeded, but it left 2 of Microsoft.Network/routeTables".into(),
        ),
        ("lost-answer", "put a$$ || put b$$", "leaked: it succeeded, but it left 2 of".into()),
        ("lost-answer", "put a && call DELETE a || exit 1", "leaked: it failed, and it left 1 of".into()),
        (
            "lost-answer --retry",
            "put $(mktemp -u XXXXXXXX)",
            "leaked: it failed, and its retry succeeded, but it left 2".into(),
        ),
        ("lost-answer", r#"put a$$ "\"run\":\"$$\"" || put a$$"#, "survived".into()),
    ] {
        let only = if flags.starts_with("stale") { "{ method: GET }" } else { "{ method: PUT }" };
        let found =
            bench.only_run(&[&["--only", only, "--faults"], &Vec::from_iter(flags.split(' '))[..]].concat(), script);
        assert!(found.starts_with::<&String>(&expected), "{script}: {found}");
    }
}

#[test]
fn a_run_that_hangs_is_ended_with_all_that_it_started() {
    let bench = Bench::new();
    let found =
        bench.only_run(&["--faults", "500", "--timeout", "5s"], "put a || { sleep 600 & echo $! > sleeper; wait; }");
    assert_eq!(found, "hung: it was still running after 5s");
    let sleeper = fs::read_to_string(bench.0.path().join("sleeper")).unwrap();
    let state = Command::new("ps").args(["-o", "stat=", "-p", sleeper.trim()]).output().unwrap().stdout;
    assert!(matches!(state.trim_ascii_start().first(), None | Some(b'Z')), "{state:?}");
    assert_has(
        &fs::read_to_string(bench.0.path().join("armlet-findings/server-error-put-network-routetables.log")).unwrap(),
        "500",
    );
}

#[test]
fn shards_share_the_runs_between_them_and_jobs_share_no_scratch() {
    let bench = Bench::new();
    let names = |flags: &[&str]| {
        let (_, report, progress) =
            bench.sweep(&[&["--format", "json"], flags].concat(), r#"mkdir "$ARMLET_SCRATCH/mine" && put a && get a"#);
        let report: Value = serde_json::from_str(&report).expect(&progress);
        assert!(!each(&report, "class").contains(&"not-reached"), "{report}");
        assert_has(&progress, &format!("[{0}/{0}] ", items(&report).len()));
        Vec::from_iter(each(&report, "name").into_iter().map(String::from))
    };
    let (all, mut shared) =
        (names(&["--jobs", "3"]), [names(&["--shard", "1/2"]), names(&["--shard", "2/2"])].concat());
    shared.sort();
    assert_eq!((all.len(), &all), (7, &shared));
}

#[test]
fn the_table_and_junit_name_the_finding_and_its_scenario_has_nothing_else() {
    let (bench, flags) = (Bench::new(), ["--faults", "500,lost-answer", "--out", "found", "--seed", "7"]);
    let (code, text, _) = bench.sweep(&flags, "put a; true");
    assert_has(&text, "WRONG END STATE: server-error-put-network-routetables\n");
    assert_has(
        &text,
        "scenario: found/server-error-put-network-routetables.yaml\n2 runs, 1 survived, 1 wrong end state\n",
    );
    assert_eq!(code, 1);
    assert_has(
        &bench.sweep(&[&flags[..], &["--format", "junit"]].concat(), "put a; true").1,
        r#"tests="2" skipped="0" failures="1""#,
    );

    let scenario = fs::read_to_string(bench.0.path().join("found/server-error-put-network-routetables.yaml")).unwrap();
    let mut keys = Vec::from_iter(scenario.lines().map(|line| line.split([':', '{']).next().unwrap().trim()));
    keys.sort();
    assert_eq!(keys.join(" "), "- - - description expect faults given profile seed version");
}

#[test]
fn what_cannot_be_swept_gives_2_and_the_cause() {
    let bench = Bench::new();
    for (flags, script, cause) in [
        (&[][..], "echo no such table; false", "no such table\narmlet: the command failed without a fault"),
        (&[], "mkdir state && put a", "keep any state of its own in $ARMLET_SCRATCH"),
        (&["--timeout", "100ms"], "sleep 600", "took longer than --timeout 100ms"),
        (&[], "true", "made no call to ARM"),
        (&["--only", "{ method: DELETE }"], "put a", "within --only"),
        (&["--only", "{ mehtod: PUT }"], "put a", "mehtod"),
        (&["--only", "{ type: Microsoft.Network/routeTable }"], "put a", "routeTables"),
        (&["--shard", "3/2"], "put a", "counting from 1"),
        (&["--out", "setup/base.yaml"], "put a", "cannot make the folder setup/base.yaml"),
        (&["--journal", "all.jsonl"], "put a", "a sweep has many journals"),
    ] {
        let (code, _, said) = bench.sweep(flags, script);
        assert_has(&said, cause);
        assert_eq!(code, 2, "{said}");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_progress_bar_and_a_log_gets_lines() {
    use std::io::Read;

    let (bench, flags) = (Bench::new(), ["--faults", "server-error"]);
    let (_, _, log) = bench.sweep(&flags, "put t");
    assert_has(&log, "[1/1] ");
    assert!(!log.contains('\u{1b}'), "{log}");

    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = bench.command(&[&["sweep", "--scenario", "setup/base.yaml"], &flags[..]].concat(), "put t");
    let mut child =
        command.env("TERM", "xterm").stdout(std::process::Stdio::null()).stderr(terminal.slave).spawn().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // A terminal ends with an error once nobody writes to it.
    let _ = fs::File::from(terminal.master).read_to_end(&mut shown);
    child.wait().unwrap();
    let shown = String::from_utf8(shown).unwrap();
    assert_has(&shown, "/2 clean runs");
    assert_has(&shown, "/1 runs");
}
