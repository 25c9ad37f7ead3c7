"""One test's use of an emulator, from its markers to its verdict."""

import dataclasses
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pytest

from armlet import ArmletError, Emulator, Server, Settings
from armlet.refusals import describe

_KEYWORDS = [*(field.name for field in dataclasses.fields(Settings)), "shared", "verify"]


class Session:
    def __init__(self, emulator: Emulator, must_pass: bool) -> None:
        self.emulator = emulator
        self._must_pass = must_pass
        self._last_refusals: str | None = None

    def verify(self) -> None:
        if self._must_pass and self.emulator.has_scenario and not (verdict := self.emulator.verdict()):
            pytest.fail(str(verdict), pytrace=False)

    def refusals(self) -> str:
        try:
            return self._last_refusals or describe(self.emulator.refusals())
        except ArmletError as error:
            return f"The journal cannot be read: {error}"

    def end(self) -> None:
        """Another fixture's failed clean-up is reported only after the emulator has gone."""
        self._last_refusals = self.refusals()


class SharedServers:
    """One server for each set of flags that tests ask for."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._servers: dict[tuple[object, ...], Server] = {}

    def get(self, settings: Settings, folder: Path) -> Server:
        # The same relative path is another file for a test in another folder.
        may_name_files = settings.profile or settings.arguments
        key = (folder if may_name_files else None, *settings.command_line())
        if key not in self._servers:
            self._servers[key] = self._stack.enter_context(Server(settings, folder))
        return self._servers[key]


@contextmanager
def open_session(request: pytest.FixtureRequest) -> Iterator[Session]:
    keywords = _marked(request.node)
    is_shared = keywords.pop("shared", request.config.getoption("armlet_shared"))
    must_pass = keywords.pop("verify", True)
    settings, folder = Settings(**keywords), request.path.parent
    with ExitStack() as stack:
        try:
            if is_shared:
                emulator = _new_subscription(request.getfixturevalue("_armlet_servers"), settings, folder, stack)
            else:
                emulator = Emulator(stack.enter_context(Server(settings, folder)), cwd=folder)
        except ArmletError as error:
            hint = "\nThis test shares a server. The marker's `shared=False` gives it its own." if is_shared else ""
            raise pytest.fail.Exception(f"{error}{hint}", pytrace=False) from None
        session = Session(emulator, must_pass)
        stack.callback(session.end)
        yield session


def _new_subscription(servers: SharedServers, settings: Settings, folder: Path, stack: ExitStack) -> Emulator:
    subscription = str(uuid.uuid4())
    emulator = Emulator(servers.get(dataclasses.replace(settings, scenario=None), folder), subscription, folder)
    # The next test may want the same name for a storage account, which all subscriptions have in common.
    stack.callback(emulator.control, "POST", "reset", subscription=subscription)
    stack.callback(_remove_snapshots, emulator, subscription)
    if settings.scenario is not None:
        emulator.play(settings.scenario)
    return emulator


def _remove_snapshots(emulator: Emulator, subscription: str) -> None:
    """A reset keeps them, and a server has room for only so many."""
    for snapshot in emulator.control("GET", "snapshots", subscription=subscription):
        emulator.control("DELETE", f"snapshots/{snapshot['name']}", subscription=subscription)


def _marked(item: pytest.Item) -> dict[str, Any]:
    """The keywords of the module's, the class's and the test's markers. The nearest to the test wins."""
    keywords: dict[str, Any] = {}
    for marker in item.iter_markers("armlet"):
        if unknown := [*marker.args, *(name for name in marker.kwargs if name not in _KEYWORDS)]:
            pytest.fail(f"The marker `armlet` takes the keywords {', '.join(_KEYWORDS)}, and not {unknown}.", False)
        keywords = {**marker.kwargs, **keywords}
    return keywords
