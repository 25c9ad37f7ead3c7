"""The plugin as a project meets it, in a pytest of its own."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from armlet.server import binary

PRELUDE = """
import os, pathlib, sys, time
import pytest

def put_group(armlet, name="demo", location="eastus"):
    return armlet.request("PUT", f"resourceGroups/{name}", {"location": location}, api_version="2021-04-01")
"""
ONE_PUT = "expect: [{ calls: { method: PUT }, exactly: 1 }]"
both_modes = pytest.mark.parametrize("mode", [[], ["--armlet-shared"]], ids=["own", "shared"])


def run(pytester: pytest.Pytester, tests: str, *arguments: str) -> pytest.RunResult:
    write(pytester, tests)
    return pytester.runpytest_subprocess("--strict-markers", "-W", "error", "-rN", *arguments, timeout=120)


def write(pytester: pytest.Pytester, tests: str) -> None:
    path = pytester.makepyfile(test_it=tests)
    path.write_text(PRELUDE + path.read_text())


def is_running(pid: int) -> bool:
    """A process that has ended stays in the table until it is reaped, which an orphan may never be."""
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return status.strip()[:1] not in ("", "Z")


def test_it_does_nothing_unless_it_is_asked(pytester: pytest.Pytester) -> None:
    tests = """
        def test_plain():
            assert "pytest_armlet" in sys.modules
            assert "armlet" not in sys.modules
            assert "HTTPS_PROXY" not in os.environ
    """
    run(pytester, tests).assert_outcomes(passed=1)


@both_modes
def test_ambient_variables_mislead_nothing_and_come_back(
    pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch, mode: list[str]
) -> None:
    impostor = pytester.mkdir("bin") / "armlet"
    impostor.write_text("#!/bin/sh\nexit 1")
    impostor.chmod(0o755)
    monkeypatch.setenv("PATH", str(impostor.parent))
    for name in ["DIR", "PROFILE", "SCENARIO", "HTTP_PORT", "STATE", "JOURNAL", "SUBSCRIPTION", "LOCATION"]:
        monkeypatch.setenv(f"ARMLET_{name}", "ambient")
    for name in ["HTTPS_PROXY", "http_proxy", "AZURE_CLIENT_CERTIFICATE_PATH"]:
        monkeypatch.setenv(name, "ambient")
    tests = """
        BEFORE = dict(os.environ)

        def test_with(armlet):
            assert put_group(armlet).status == 201
            assert "ambient" not in os.environ.values()
            assert "AZURE_CLIENT_CERTIFICATE_PATH" not in os.environ

        def test_after():
            assert {**os.environ, "PYTEST_CURRENT_TEST": ""} == {**BEFORE, "PYTEST_CURRENT_TEST": ""}
    """
    run(pytester, tests, *mode).assert_outcomes(passed=2)
    assert not (pytester.path / "ambient").exists()


@both_modes
def test_a_failure_shows_its_own_refusals(pytester: pytest.Pytester, mode: list[str]) -> None:
    tests = """
        @pytest.fixture
        def untidy(armlet):
            yield
            assert armlet.request("DELETE", "resourceGroups/never", api_version="2021-04-01").status == 202

        def test_passes(armlet):
            put_group(armlet, "earlier", "venus")

        def test_fails(armlet):
            armlet.request("GET", "resourceGroups/absent", api_version="2021-04-01")
            put_group(armlet, location="mars")
            pytest.fail("no", pytrace=False)

        def test_clean_up_fails(untidy):
            pass
    """
    result = run(pytester, tests, *mode)
    result.assert_outcomes(passed=2, failed=1, errors=1)
    for refusal in ["400 LocationNotAvailableForResourceGroup for PUT * demo", "404 * for DELETE * never"]:
        result.stdout.fnmatch_lines(["*- Refused by armlet -*", refusal])
    result.stdout.fnmatch_lines(["400 * demo", "  *mars*"], consecutive=True)
    result.stdout.no_re_match_line(".*(absent|earlier)")


@both_modes
def test_a_failed_verdict_fails_the_test(pytester: pytest.Pytester, mode: list[str]) -> None:
    (pytester.mkdir("deep") / "day.yaml").write_text(ONE_PUT)
    tests = """
        pytestmark = pytest.mark.armlet(scenario="day.yaml")

        def test_good(armlet):
            put_group(armlet)

        def test_bad(armlet):
            pass

        def test_bad_without_the_fixture():
            pass

        @pytest.mark.armlet(scenario=None)
        def test_bad_when_played(armlet):
            armlet.play("day.yaml")

        @pytest.mark.armlet(verify=False)
        def test_judged_by_itself(armlet):
            assert not armlet.verdict()
    """
    write(pytester, tests)
    (pytester.path / "test_it.py").rename(pytester.path / "deep/test_it.py")
    result = pytester.runpytest_subprocess("-rf", *mode)
    result.assert_outcomes(passed=2, failed=3)
    result.stdout.fnmatch_lines(["FAIL  exactly 1 call*", "Scenario day.yaml failed: 0 of 1 checks hold."])
    result.stdout.fnmatch_lines(["FAILED *::test_bad*"] * 3)


def test_bad_settings_name_their_cause(pytester: pytest.Pytester) -> None:
    tests = """
        @pytest.mark.armlet(profil="azure-public")
        def test_keyword(armlet): ...

        @pytest.mark.armlet("azure-public")
        def test_position(armlet): ...

        @pytest.mark.armlet(profile="atlantis")
        def test_profile(armlet): ...

        @pytest.mark.armlet(arguments="--seed 1")
        def test_arguments(armlet): ...
    """
    result = run(pytester, tests)
    result.assert_outcomes(errors=4)
    causes = ["*takes the keywords*'profil'*", "*'azure-public'*", "armlet did not start:", "*atlantis*", "*a list of*"]
    result.stdout.fnmatch_lines(causes)


def test_an_emulator_that_dies_is_reported(pytester: pytest.Pytester) -> None:
    tests = """
        def test_it(armlet):
            os.kill(armlet.server.pid, 9)
            os.waitid(os.P_PID, armlet.server.pid, os.WEXITED | os.WNOWAIT)
    """
    result = run(pytester, tests)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["The journal cannot be read: no armlet answers at *"])


@both_modes
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGKILL], ids=["passed", "interrupted", "killed"])
def test_nothing_is_left(pytester: pytest.Pytester, mode: list[str], ending: int | None) -> None:
    tests = """
        def test_it(armlet):
            print("emulator", armlet.server.pid, armlet.server.folder, flush=True)
            sys.stdin.readline()
    """
    write(pytester, tests)
    command = [sys.executable, "-m", "pytest", "-sq", *mode]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        _, pid, folder = child.stdout.readline().strip().split(" ", 2)
        assert is_running(int(pid)) and Path(folder).exists()
        if ending:
            child.send_signal(ending)
            child.wait(30)
        child.communicate()
    deadline = time.monotonic() + (10 if ending == signal.SIGKILL else 0)
    while is_running(int(pid)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not is_running(int(pid)) and not Path(folder).exists()


def test_a_projects_own_fixture_of_that_name_still_works(
    pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PATH", str(binary().parent), prepend=os.pathsep)
    pytester.makeconftest(Path(__file__).with_name("own_fixture.py").read_text())
    tests = """
        def test_passes(armlet):
            assert "Added fault" in armlet("fault", "add", "flaky", "--then", "error: InternalServerError")

        def test_fails(armlet):
            assert False

        @pytest.mark.armlet(scenario="spot-eviction")
        def test_marked(armlet): ...
    """
    result = run(pytester, tests)
    result.assert_outcomes(passed=1, failed=1, errors=1)
    result.stdout.fnmatch_lines(["*another fixture has the name `armlet`*"])
    result.stdout.no_fnmatch_line("*Refused by armlet*")


@pytest.mark.parametrize("workers", [0, 2])
def test_shared_tests_have_a_server_for_each_worker(pytester: pytest.Pytester, workers: int) -> None:
    tests = """
        @pytest.mark.parametrize("number", range(6))
        def test_it(armlet, number):
            assert (armlet.journal(service="arm"), armlet.faults()) == ([], [])
            assert put_group(armlet).status == 201
            account = "resourceGroups/demo/providers/Microsoft.Storage/storageAccounts/onlyone"
            body = {"location": "eastus", "kind": "StorageV2", "sku": {"name": "Standard_LRS"}}
            assert armlet.request("PUT", account, body, api_version="2023-05-01").status < 300
            armlet.add_fault("left-behind", then="outage")
            pathlib.Path(f"{number}.seen").write_text(f"{armlet.server.pid} {armlet.subscription_id}")
    """
    run(pytester, tests, "--armlet-shared", f"--numprocesses={workers}").assert_outcomes(passed=6)
    servers, subscriptions = zip(*(path.read_text().split() for path in pytester.path.glob("*.seen")), strict=True)
    assert (len(set(servers)), len(set(subscriptions))) == (workers or 1, 6)


def test_shared_tests_with_other_settings_get_another_server(pytester: pytest.Pytester) -> None:
    pytester.makefile(".yaml", old="profile: azure-public-2021")
    tests = """
        pytestmark = pytest.mark.armlet(shared=True)
        SEEN = []

        def test_first(armlet):
            SEEN.append(armlet.server.pid)

        @pytest.mark.armlet(profile="azure-public-2021", scenario="old.yaml")
        def test_other_profile(armlet):
            assert armlet.server.pid not in SEEN

        @pytest.mark.armlet(shared=False)
        def test_own(armlet):
            assert armlet.server.pid not in SEEN

        def test_same(armlet):
            assert armlet.server.pid in SEEN

        @pytest.mark.armlet(scenario="old.yaml")
        def test_profile_is_missing(armlet): ...
    """
    result = run(pytester, tests)
    result.assert_outcomes(passed=4, errors=1)
    result.stdout.fnmatch_lines(["*old.yaml needs the profile azure-public-2021*", "*shared=False*"])


def test_a_shared_test_leaves_no_snapshot(pytester: pytest.Pytester) -> None:
    tests = """
        used = []

        def test_first(armlet):
            armlet.snapshot("built")
            used.append(armlet.subscription_id)

        def test_second(armlet):
            assert armlet.control("GET", "snapshots", subscription=used[0]) == []
    """
    run(pytester, tests, "--armlet-shared").assert_outcomes(passed=2)
