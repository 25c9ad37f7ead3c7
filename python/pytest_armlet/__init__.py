"""The fixture `armlet`, and the marker that gives its settings.

pytest loads this module in every run, so it imports the package `armlet` only once a test asks for an emulator.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from armlet import Emulator

    from .session import Session, SharedServers

# The hooks look here and not at the fixture's name, which a project may have taken for a fixture of its own.
_SESSION: pytest.StashKey[Session] = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    text = "let tests share one armlet, with a new subscription for each"
    parser.getgroup("armlet").addoption("--armlet-shared", action="store_true", help=text)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "armlet(profile, scenario, location, timing, clock, speed, seed, arguments, shared, verify): "
        "run the test against an emulator with these settings",
    )


@pytest.fixture
def armlet(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> Iterator[Emulator]:
    """An emulated Azure for this test, which Azure's SDKs find by their variables."""
    from .session import open_session

    with open_session(request) as session:
        for name, value in session.emulator.variables.items():
            if value:
                monkeypatch.setenv(name, value)
            else:
                monkeypatch.delenv(name, raising=False)
        request.node.stash[_SESSION] = session
        yield session.emulator


@pytest.fixture(scope="session")
def _armlet_servers() -> Iterator[SharedServers]:
    from .session import SharedServers

    with ExitStack() as stack:
        yield SharedServers(stack)


@pytest.fixture(autouse=True)
def _armlet_marker(request: pytest.FixtureRequest) -> None:
    """The marker asks for the fixture, or else a marked test would call real Azure."""
    if request.node.get_closest_marker("armlet"):
        request.getfixturevalue("armlet")
        if _SESSION not in request.node.stash:
            pytest.fail("The marker `armlet` has no effect, since another fixture has the name `armlet`.", False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    """Judges the scenario here and not in the fixture, so that the test fails, and does not pass with an error."""
    yield
    if _SESSION in item.stash:
        item.stash[_SESSION].verify()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if _SESSION in item.stash:
        if report.failed:
            report.sections.append(("Refused by armlet", item.stash[_SESSION].refusals()))
        if report.when == "teardown":
            del item.stash[_SESSION]
    return report
