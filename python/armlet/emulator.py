"""What one test sees of a server: all of it, or one subscription."""

import json
import os
import ssl
import tempfile
import time
import urllib.parse
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any, cast

from . import refusals, transport
from .credential import Credential
from .documents import Check, CloudConfig, Entry, Fault, Snapshot, Verdict
from .errors import ArmletError
from .server import FlagValue, Server, as_text, flags

Duration = str | timedelta


class Emulator:
    """With a `subscription`, all but the clock is held to it, so that others can use the same server.

    Relative paths start at `cwd`.
    """

    def __init__(self, server: Server, subscription: str | None = None, cwd: Path | None = None) -> None:
        self.server = server
        self._cwd = cwd
        self._scope = {"subscription": subscription} if subscription else {}
        self._own_variables = {"ARMLET_SUBSCRIPTION": subscription} if subscription else {}
        self._played: str | os.PathLike[str] | None = None
        self._arm_token = ""
        self._arm_token_expiry = datetime.min.replace(tzinfo=timezone.utc)

        ready = json.loads((server.folder / "armlet.json").read_bytes())
        self.variables: dict[str, str] = {
            **{name: "" for name in os.environ if name.startswith("ARMLET_")},
            **json.loads(self.run("env", "--format=json")),
            "ARMLET_DIR": str(server.folder),
        }
        """What points a client here. An empty value stands for a variable that must be unset."""
        self.http_url: str = ready["http_url"]
        self.https_url: str = ready["https_url"]
        self.ca_file = Path(ready["ca_file"])
        self.tenant_id = self.variables["AZURE_TENANT_ID"]
        self.subscription_id = self.variables["AZURE_SUBSCRIPTION_ID"]
        self.client_id = self.variables["AZURE_CLIENT_ID"]
        self.client_secret = self.variables["AZURE_CLIENT_SECRET"]
        self._control_headers = {}
        if control_token := ready.get("control_token"):
            self._control_headers["Authorization"] = f"Bearer {control_token}"

        self.ssl_context = ssl.create_default_context(cafile=self.ca_file)
        """Trusts the emulator's CA, and no other."""
        self.opener = transport.build_opener(self.http_url, self.ssl_context)
        """Takes Azure's own URLs to the emulator. It adds no token."""
        token_url = f"{self.http_url}/{self.tenant_id}/oauth2/token"
        self.credential = Credential(self.opener, token_url, self.client_id, self.client_secret)

        endpoints = self.control("GET", "cloud")["endpoints"]
        self.arm_url = f"https://{endpoints['resource_manager']}"
        """ARM's URL in the profile's cloud, such as `https://management.azure.com`."""
        self.arm_scope = f"{endpoints['audiences'][0]}/.default"

    def token(self, scope: str | None = None) -> str:
        """Signs in for a new token, which is for ARM unless `scope` names another service."""
        return str(self.credential.get_token(scope or self.arm_scope).token)

    def request(
        self,
        method: str,
        url: str,
        body: object = None,
        *,
        api_version: str | None = None,
        headers: Mapping[str, str] | None = None,
        timeout: float = transport.TIMEOUT,
    ) -> transport.Response:
        """Makes one call, and returns its answer whatever the status. It neither retries nor polls.

        `url` is a whole URL, a path from ARM's root such as a resource's id, or a path within the subscription such as
        `resourceGroups/demo`. The call has a token for ARM, unless `headers` gives an `Authorization`.
        """
        url = urllib.parse.urljoin(f"{self.arm_url}/subscriptions/{self.subscription_id}/", url)
        if api_version:
            url += ("&" if "?" in url else "?") + urllib.parse.urlencode({"api-version": api_version})
        headers = {name.title(): value for name, value in (headers or {}).items()}
        if "Authorization" not in headers:
            headers["Authorization"] = f"Bearer {self._current_arm_token()}"
        url = urllib.parse.quote(url, safe="%/:?=&$'()*+,;@![]")
        answer = transport.send(self.opener, method, url, body, headers, timeout)
        if answer.status == 401:
            self._arm_token = ""
        return answer

    def _current_arm_token(self) -> str:
        """Kept between calls, so that sign-ins do not fill the journal. It expires by the emulator's clock."""
        now = self.now()
        if not self._arm_token or now >= self._arm_token_expiry:
            self._arm_token, self._arm_token_expiry = self.token(), now + timedelta(minutes=30)
        return self._arm_token

    def cloud_config(self, **options: FlagValue) -> CloudConfig:
        """Creates a cluster's Azure side. The options are the flags of `armlet kube init`, such as `nodes=3`."""
        out = Path(tempfile.mkdtemp(prefix="cluster-", dir=self.server.folder))
        self.run("kube", "init", f"--out={out}", *flags(options))
        return CloudConfig(out / "azure.json", out / "environment.json", out / "nodes.json", self.ca_file)

    def add_fault(self, name: str, *, when: Mapping[str, object] | None = None, then: object) -> None:
        """`when` and `then` are as in a scenario's file."""
        self.control("POST", "faults", {"name": name, "when": dict(when or {}), "then": then}, **self._scope)

    def fault(self, name: str) -> Fault:
        return cast(Fault, self.control("GET", f"faults/{_segment(name)}", **self._scope))

    def faults(self) -> list[Fault]:
        return cast(list[Fault], self.control("GET", "faults", **self._scope))

    def remove_fault(self, name: str) -> Fault:
        return cast(Fault, self.control("DELETE", f"faults/{_segment(name)}", **self._scope))

    def release_fault(self, name: str) -> int:
        """Lets the operations that it holds end, and returns how many they were."""
        return int(self.control("POST", f"faults/{_segment(name)}/release", **self._scope)["operations"])

    def add_event(self, **event: object) -> None:
        """Adds to the timeline, counting from now: `add_event(at="30s", evict="k8s/pool1_0")`."""
        self.control("POST", "events", event, **self._scope)

    def now(self) -> datetime:
        """The time by the emulator's clock."""
        return _parse_time(self.control("GET", "clock")["now"])

    def advance(self, by: Duration) -> datetime:
        """Moves the clock by a `timedelta` or a text such as `10m`, and does all that falls due."""
        return _parse_time(self.control("POST", "clock/advance", {"by": _period(by)})["now"])

    def journal(self, **selector: FlagValue) -> list[Entry]:
        """The calls that match, oldest first: `journal(method="PUT", status=[429, "5*"])`."""
        return cast(list[Entry], self.control("GET", "journal", **{**self._scope, **selector})["entries"])

    def refusals(self) -> list[Entry]:
        """The calls that failed, without the plain 404s of reads."""
        return [entry for entry in self.journal(failed=True) if refusals.is_refusal(entry)]

    def snapshot(self, name: str) -> Snapshot:
        return cast(Snapshot, self.control("PUT", f"snapshots/{_segment(name)}", **self._scope))

    def restore(self, name: str) -> None:
        self.control("POST", f"snapshots/{_segment(name)}/restore", **self._scope)
        self._play_again()

    def reset(self) -> None:
        """Empties the cloud, and begins its scenario again."""
        self.control("POST", "reset", **self._scope)
        self._play_again()

    def play(self, scenario: str | os.PathLike[str]) -> None:
        """Starts a built-in scenario or a file, in place of the one that is playing."""
        self.run("scenario", "apply", "--", os.fspath(scenario))
        self._played = scenario

    def _play_again(self) -> None:
        """The server itself only begins again the scenario that it was started with."""
        if self._played is not None:
            self.play(self._played)

    @property
    def has_scenario(self) -> bool:
        return self._played is not None or self.control("GET", "cloud", **self._scope)["scenario"] is not None

    def verdict(self, wait: float = 0) -> Verdict:
        """Judges the run so far. A client that is still running gets `wait` seconds to make it pass."""
        deadline = time.monotonic() + wait
        while True:
            found = self.control("GET", "scenario/verdict", **self._scope)
            if found["passed"] or time.monotonic() >= deadline:
                checks = [Check(check["name"], check["passed"], check["detail"]) for check in found["checks"]]
                return Verdict(found["scenario"], found["passed"], checks, found["warnings"])
            time.sleep(0.1)

    def run(self, *arguments: str) -> str:
        """Runs any of armlet's commands against this emulator, and returns what it printed."""
        return self.server.run(arguments, self._own_variables, self._cwd)

    def control(self, method: str, route: str, body: object = None, /, **query: FlagValue) -> Any:
        """Calls any route under `/_armlet/`, and returns its JSON. It adds no subscription to the query."""
        given = urllib.parse.urlencode({name: as_text(value) for name, value in query.items() if value is not None})
        url = f"{self.http_url}/_armlet/{route}" + (f"?{given}" if given else "")
        try:
            answer = transport.send(self.opener, method, url, body, self._control_headers)
        except OSError as error:
            reason = f"no armlet answers at {self.http_url}: {error}\n{self.server.errors()}"
            raise ArmletError(reason.strip()) from error
        if answer.status != 200:
            raise ArmletError(answer.json()["error"]["message"])
        return answer.json()


def _segment(name: str) -> str:
    return urllib.parse.quote(name, safe="")


def _period(duration: Duration) -> str:
    return duration if isinstance(duration, str) else f"{duration // timedelta(milliseconds=1)}ms"


def _parse_time(text: str) -> datetime:
    """Python 3.10 reads neither `Z` nor nanoseconds."""
    seconds, _, fraction = text.removesuffix("Z").partition(".")
    return datetime.fromisoformat(f"{seconds}.{fraction:0<6.6}+00:00")
