"""Replays journals of real controllers against armlet. See docs/internals/conformance.md."""

import gzip
import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

Json = Any

# What a client reads from an answer. The values must be the journal's, and may not go missing.
READ = re.compile(
    r"id|name|location|zones|provisioningState|status|code|instanceId|computerName|capacity|vmSize|osType|primary"
    r"|privateIPAddress|privateIPAllocationMethod|addressPrefix|nextHopIpAddress|(front|back)endPort|port|protocol"
    r"|priority|managedBy|diskState|diskSizeGB|lun|caching|shareQuota|enabledProtocols|platformFaultDomain"
)
# These are read too, but are made anew in each run. Later requests carry the new values.
GENERATED = {"etag", "ipAddress", "snapshotTime"}
# Stand-ins for what a journal hides.
SECRETS = {
    "path": "/home/azureuser/.ssh/authorized_keys",
    "keyData": "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB",
    "adminPassword": "Not-a-real-passw0rd",
}


@dataclass
class Stage:
    profile: str = "azure-public"
    # The flags of each `kube init`.
    clusters: list[str] = field(default_factory=lambda: [""])
    # Codes with which the journal's armlet refused calls that Azure accepts.
    wrongly_refused: list[str] = field(default_factory=lambda: ["ArmletNotImplemented"])
    # Resources whose write it accepted, or refused for another reason, and the codes with which Azure refuses them.
    refused: dict[str, str] = field(default_factory=dict)
    # Members whose values follow from one of those corrections.
    ignored: tuple[str, ...] = ()
    # Other calls that it answered wrongly, by number, with the right status.
    statuses: dict[int, int] = field(default_factory=dict)


STAMP = "azure-stack-hub-1.2601"
STAGES = {
    "azuredisk-stack": Stage(STAMP, wrongly_refused=["NoRegisteredProviderFound"]),
    "azuredisk-vmss": Stage(
        clusters=["--zones 1,2,3"],
        refused=dict.fromkeys(["sv2", "v2-too-many-iops", "burst-small", "shares-99"], "BadRequest"),
        # Writes of a deleted instance.
        statuses={250: 400, 252: 400},
    ),
    # A list whose filter it ignored.
    "azurefile": Stage(statuses={151: 200}),
    "ccm-basic": Stage(clusters=["--zones 1,2,3"]),
    "ccm-dual-stack-dns-label": Stage(wrongly_refused=["DnsRecordInUse"]),
    "ccm-lifecycle": Stage(clusters=["--zones 1,2,3"]),
    "ccm-migrate": Stage(ignored=("loadBalancerBackendAddresses", "backendIPConfigurations")),
    "ccm-multi-slb": Stage(clusters=["", "--pool pool2 --nodes 2"]),
    "ccm-nodeip": Stage(
        refused={"pls-a46a156e1f1d0468a8ae0512d029b8f7": "PrivateLinkServiceIsNotSupportedForIPBasedLoadBalancer"}
    ),
    "ccm-stack": Stage(STAMP, wrongly_refused=["InvalidResourceType"]),
    "ccm-stack-widened": Stage(STAMP, wrongly_refused=["FeatureNotSupported"]),
    "prometheus": Stage(clusters=["", "--group as --kind availability-set"]),
}


class Client:
    def __init__(self, ready: dict[str, str]) -> None:
        self.ready = ready
        self.connection = http.client.HTTPConnection(urlsplit(ready["http_url"]).netloc, timeout=30)
        audience = self.send("GET", "/metadata/endpoints?api-version=1.0")[1]["authentication"]["audiences"][0]
        self.tokens = {"arm": self.sign_in(audience), "storage": self.sign_in("https://storage.azure.com/")}

    def send(self, method: str, target: str, body: str = "", headers: dict[str, str] | None = None) -> tuple[int, Json]:
        self.connection.request(method, target, body.encode(), headers or {})
        answer = self.connection.getresponse()
        self.poll_url = answer.getheader("azure-asyncoperation") or answer.getheader("location")
        text = answer.read()
        return answer.status, json.loads(text) if text.startswith((b"{", b"[")) else None

    def sign_in(self, audience: str) -> str:
        form = {key: self.ready[key] for key in ("client_id", "client_secret")}
        body = urlencode(form | {"grant_type": "client_credentials", "resource": audience})
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return str(self.send("POST", f"/{self.ready['tenant_id']}/oauth2/token", body, headers)[1]["access_token"])


@contextmanager
def serve(armlet: str, stage: Stage) -> Iterator[Client]:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--dir", folder, "--profile", stage.profile, "--http-port", "0", "--https-port", "0"]
        with subprocess.Popen([armlet, "serve", *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
            try:
                while not (ready := Path(folder, "armlet.json")).exists():
                    if child.poll() is not None:
                        raise SystemExit(f"armlet did not start: {flags}")
                    time.sleep(0.01)
                for cluster in stage.clusters:
                    init = [armlet, "kube", "init", "--dir", folder, *cluster.split()]
                    subprocess.run(init, check=True, stdout=subprocess.DEVNULL)
                yield Client(json.loads(ready.read_text()))
            finally:
                child.kill()


def differences(old: Json, new: Json, renamed: dict[str, str], path: str = "", key: str = "") -> Iterator[str]:
    if isinstance(old, dict):
        for name, value in old.items():
            inner = new.get(name) if isinstance(new, dict) else None
            yield from differences(value, inner, renamed, f"{path}.{name}", name)
    elif isinstance(old, list):
        items = new if isinstance(new, list) else []
        for number, value in enumerate(old):
            inner = items[number] if number < len(items) else None
            yield from differences(value, inner, renamed, f"{path}[{number}]", key)
    elif key in GENERATED and isinstance(new, str):
        renamed[json.dumps(old)[1:-1]] = json.dumps(new)[1:-1]
    elif (key in GENERATED or READ.fullmatch(key)) and json.loads(rename(json.dumps(old), renamed)) != new:
        yield f"{path} is {new!r}, not {old!r}"


def corrected(value: Json, stage: Stage) -> Json:
    """An answer of the journal, without what is ignored and what names a resource that is now refused."""
    if isinstance(value, dict):
        return {key: corrected(inner, stage) for key, inner in value.items() if key not in stage.ignored}
    if isinstance(value, list):
        kept = [corrected(item, stage) for item in value]
        return [item for item in kept if not any(f"/{name}" in json.dumps(item) for name in stage.refused)]
    return value


def rename(text: str, renamed: dict[str, str]) -> str:
    for old, new in renamed.items():
        text = text.replace(old, new)
    return text


def replay(client: Client, entries: list[Json], stage: Stage) -> Iterator[str]:
    renamed = {f'"{key}": "REDACTED"': f'"{key}": "{value}"' for key, value in SECRETS.items()}
    never_started: set[str] = set()
    for entry in entries:
        refusal = stage.refused.get(entry.get("name"))
        if refusal and "operation" in entry:
            never_started.add(entry["operation"])
        if entry["method"] != "PUT" and (refusal or entry.get("operation") in never_started):
            continue
        query = [f"api-version={entry['api_version']}"] if "api_version" in entry else []
        target = f"{entry['path']}?{'&'.join(filter(None, [*query, entry.get('query')]))}"
        body = json.dumps(entry["request"]) if "request" in entry else ""
        headers = {"Authorization": f"Bearer {client.tokens[entry['service']]}", "Content-Type": "application/json"}
        if entry["service"] == "storage":
            headers |= {"Host": entry["host"], "x-ms-version": "2025-11-05", "x-ms-file-request-intent": "backup"}
        if entry["status"] == 412:
            # A journal keeps no headers.
            headers["If-Match"] = '"stale"'
        status, answer = client.send(entry["method"], rename(target, renamed), rename(body, renamed), headers)
        if client.poll_url and "operation" in entry and entry["action"] != "poll":
            renamed[entry["operation"]] = urlsplit(client.poll_url).path.rsplit("/", 1)[1]

        call = f"{entry['number']}: {entry['method']} {entry['path']}"
        if refusal:
            if status < 400 or answer["error"]["code"] != refusal:
                yield f"{call} got {status}, not {refusal}: {answer}"
        elif entry.get("code") in stage.wrongly_refused:
            if status >= 300:
                yield f"{call} is still refused: {status} {answer}"
        elif status != (wanted := stage.statuses.get(entry["number"], entry["status"])):
            yield f"{call} got {status}, not {wanted}: {answer}"
        elif isinstance(entry.get("response"), dict) and entry["number"] not in stage.statuses:
            found = differences(corrected(entry["response"], stage), answer, renamed)
            yield from (f"{call}: {text}" for text in found)


def main(armlet: str, folder: str) -> int:
    paths = sorted(Path(folder).glob("*.jsonl.gz"))
    failed = not paths
    for path in paths:
        name = path.name.removesuffix(".jsonl.gz")
        with gzip.open(path, "rt") as lines:
            entries = [entry for entry in map(json.loads, lines) if entry["service"] in ("arm", "storage")]
        stage = STAGES.get(name, Stage())
        with serve(armlet, stage) as client:
            faults = list(replay(client, entries, stage))
        print(f"{name}: {len(entries)} calls, {len(faults)} differences", *faults[:12], sep="\n  ")
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
