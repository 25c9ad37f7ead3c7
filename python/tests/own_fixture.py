"""The fixture that the manual showed before there was a plugin. Projects have copies of it."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest


@pytest.fixture
def armlet(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., str]]:
    """Gives a function that runs one of armlet's commands, and returns what it printed."""

    def run(*arguments: str) -> str:
        return subprocess.check_output(["armlet", *arguments], text=True)

    folder = tmp_path / "armlet"
    monkeypatch.setenv("ARMLET_DIR", str(folder))
    # pytest shows the server's log, with the reason for each refusal, when a test fails.
    with subprocess.Popen(["armlet", "serve", "--http-port", "0", "--https-port", "0"]) as server:
        try:
            while not (folder / "armlet.json").exists():
                assert server.poll() is None, "armlet did not start"
                time.sleep(0.01)
            for name, value in json.loads(run("env", "--format", "json")).items():
                monkeypatch.setenv(name, value)
            yield run
        finally:
            server.terminate()
