"""What the fixture gives a test. Each of these also runs with --armlet-shared."""

import json
import os
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.parse
from datetime import timedelta
from pathlib import Path

import pytest

from armlet import ArmletError, Emulator, Entry, Fault, Response, Server, Snapshot
from armlet.refusals import describe
from armlet.server import binary

ADDRESS = "resourceGroups/demo/providers/Microsoft.Network/publicIPAddresses/ip"


def put_group(armlet: Emulator, name: str = "demo", location: str = "eastus") -> Response:
    return armlet.request("PUT", f"resourceGroups/{name}", {"location": location}, api_version="2021-04-01")


def groups(armlet: Emulator) -> list[str]:
    return [own["name"] for own in armlet.request("GET", "resourceGroups", api_version="2021-04-01").json()["value"]]


def put_address(armlet: Emulator) -> Response:
    body = {"location": "eastus", "sku": {"name": "Standard"}, "properties": {"publicIPAllocationMethod": "Static"}}
    return armlet.request("PUT", ADDRESS, body, api_version="2024-05-01")


def state(armlet: Emulator) -> str:
    return str(armlet.request("GET", ADDRESS, api_version="2024-05-01").json()["properties"]["provisioningState"])


def test_a_request_takes_a_path_an_id_or_a_url(armlet: Emulator) -> None:
    made = put_group(armlet, "grüne")
    assert made.status == 201
    for url in [made.json()["id"], "https://management.azure.com" + made.json()["id"]]:
        assert armlet.request("GET", url + "?api-version=2021-04-01").json()["name"] == "grüne"
    assert {call["host"] for call in armlet.journal(service="arm")} == {"management.azure.com"}


def test_a_refusal_is_an_answer(armlet: Emulator) -> None:
    answer = put_group(armlet, location="mars")
    assert (answer.status, answer.json()["error"]["code"]) == (400, "LocationNotAvailableForResourceGroup")
    assert answer.headers["Content-Type"].startswith("application/json")
    assert armlet.request("GET", "?api-version=2021-04-01", headers={"authorization": "Bearer no"}).status == 401


def test_no_variable_leads_the_opener_past_armlet(armlet: Emulator, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("https_proxy")
    assert put_group(armlet).status == 201
    with pytest.raises(urllib.error.URLError, match="403"):
        armlet.opener.open("https://elsewhere.invalid/")


def test_the_context_trusts_armlet_alone(armlet: Emulator) -> None:
    def connect(context: ssl.SSLContext) -> None:
        with socket.create_connection(("127.0.0.1", urllib.parse.urlsplit(armlet.https_url).port)) as plain:
            context.wrap_socket(plain, server_hostname="management.azure.com").close()

    connect(armlet.ssl_context)
    assert armlet.ssl_context.cert_store_stats()["x509"] == 1
    with Server() as other, pytest.raises(ssl.SSLCertVerificationError):
        connect(Emulator(other).ssl_context)


def test_a_token_is_for_its_scope(armlet: Emulator) -> None:
    def status(token: str) -> int:
        return armlet.request("GET", "resourceGroups?api-version=2021-04-01", headers={"Authorization": token}).status

    assert status(f"Bearer {armlet.token()}") == 200
    assert status(f"Bearer {armlet.token('https://vault.azure.net/.default')}") == 401
    assert 1800 < armlet.credential.get_token(armlet.arm_scope).expires_on - time.time() <= 86400
    with pytest.raises(ArmletError, match="one scope"):
        armlet.credential.get_token()


@pytest.mark.armlet(profile="azure-stack-hub-1.2002", location="cellar")
def test_a_stamp_has_its_own_endpoints(armlet: Emulator) -> None:
    assert "cellar" in armlet.arm_url
    assert armlet.request("PUT", "resourceGroups/demo", {"location": "cellar"}, api_version="2018-05-01").status == 201


def test_a_child_process_gets_the_variables(armlet: Emulator) -> None:
    put_group(armlet)
    assert "/resourceGroups/demo" in subprocess.check_output([binary(), "journal"], text=True)
    assert (os.environ["HTTPS_PROXY"], os.environ["AZURE_SUBSCRIPTION_ID"]) == (armlet.http_url, armlet.subscription_id)


def test_a_fault_strikes_until_it_is_removed(armlet: Emulator) -> None:
    armlet.add_fault("busy", when={"method": "PUT"}, then="throttle")
    assert put_group(armlet).status == 429
    assert [(fault["name"], fault["fired"]) for fault in armlet.faults()] == [("busy", 1)]
    assert armlet.fault("busy") == armlet.remove_fault("busy")
    assert put_group(armlet).status == 201
    assert [call["status"] for call in armlet.journal(status=[429, "2*"], method="PUT")] == [429, 201]


def test_a_held_operation_ends_when_it_is_released(armlet: Emulator) -> None:
    put_group(armlet)
    armlet.add_fault("stuck", when={"method": "PUT"}, then="hold")
    put_address(armlet)
    assert state(armlet) != "Succeeded"
    assert armlet.release_fault("stuck") == 1
    assert state(armlet) == "Succeeded"


def test_bad_input_names_its_cause(armlet: Emulator) -> None:
    with pytest.raises(ArmletError, match="methd"):
        armlet.add_fault("typo", when={"methd": "PUT"}, then="throttle")
    with pytest.raises(ArmletError, match="methd"):
        armlet.journal(methd="PUT")
    with pytest.raises(ArmletError, match="no scenario is playing"):
        armlet.verdict()
    with pytest.raises(ArmletError, match="--nods"):
        armlet.cloud_config(nods=3)


def test_text_stays_text(armlet: Emulator) -> None:
    put_group(armlet)
    assert armlet.journal(group="demo&method=PUT") == []
    with pytest.raises(ArmletError, match=r"\.\./reset\?"):
        armlet.fault("../reset?")
    forged: Entry = {"status": 400, "method": "PUT", "type": "t", "name": "a\n\x1b[2Jb"}
    assert describe([forged]) == r"400 - for PUT t a\n\x1b[2Jb"


@pytest.mark.armlet(timing="realistic", clock="manual")
def test_the_clock_ends_an_operation_and_outruns_a_token(armlet: Emulator) -> None:
    put_group(armlet)
    put_address(armlet)
    assert state(armlet) != "Succeeded"
    start = armlet.now()
    assert armlet.advance(timedelta(seconds=1.5)) - start == timedelta(seconds=1.5)
    assert armlet.advance("48h") - start == timedelta(hours=48, seconds=1.5)
    assert state(armlet) == "Succeeded"


def test_requests_sign_in_once_and_again_after_a_401(armlet: Emulator) -> None:
    before = len(armlet.journal(service="entra"))
    assert [put_group(armlet).status, put_group(armlet).status] == [201, 200]
    assert len(armlet.journal(service="entra")) == before + 1
    armlet.advance("2s")
    armlet.add_fault("expired", then="expire_tokens")
    assert put_group(armlet).status == 401
    armlet.advance("2s")
    assert put_group(armlet).status == 200


def test_a_snapshot_is_restored_and_a_reset_empties(armlet: Emulator) -> None:
    put_group(armlet, "kept")
    assert armlet.snapshot("built")["name"] == "built"
    put_group(armlet, "later")
    armlet.restore("built")
    assert groups(armlet) == ["kept"]
    armlet.reset()
    assert groups(armlet) == []


def test_a_reset_begins_the_scenario_again(armlet: Emulator, tmp_path: Path) -> None:
    (tmp_path / "day.yaml").write_text("given: [group: given]\nexpect: [{ calls: { method: PUT }, exactly: 1 }]")
    armlet.play(tmp_path / "day.yaml")
    put_group(armlet)
    assert armlet.verdict()
    armlet.reset()
    assert groups(armlet) == ["given"]
    assert not armlet.verdict(wait=0.2)
    put_group(armlet)
    assert str(armlet.verdict()) == armlet.run("scenario", "verify").strip()


def test_a_cloud_config_names_a_cluster_on_which_events_act(armlet: Emulator) -> None:
    config = armlet.cloud_config(group="own", nodes=2, zones=[1, 2], managed_identity=True, spot=False)
    settings = json.loads(Path(config.variables["AZURE_CREDENTIAL_FILE"]).read_text())
    assert (settings["subscriptionId"], settings["resourceGroup"]) == (armlet.subscription_id, "own")
    assert settings["useManagedIdentityExtension"]
    assert len(json.loads(config.nodes_file.read_text())["items"]) == 2
    assert json.loads(config.environment_file.read_text())["resourceManagerEndpoint"].startswith(armlet.https_url)
    armlet.add_event(at="1m", delete="own")
    assert groups(armlet) == ["own"]
    armlet.advance("10m")
    assert groups(armlet) == []


def test_the_types_have_the_keys_of_the_control_api(armlet: Emulator) -> None:
    schemas = armlet.control("GET", "openapi.json")["components"]["schemas"]
    for name, own in {"Entry": Entry, "FaultReport": Fault, "SnapshotReport": Snapshot}.items():
        assert set(own.__annotations__) == set(schemas[name]["properties"])


@pytest.mark.armlet(shared=False, arguments=["--control-token", "secret"])
def test_the_control_token_is_sent(armlet: Emulator) -> None:
    with pytest.raises(urllib.error.HTTPError, match="401"):
        armlet.opener.open(f"{armlet.http_url}/_armlet/faults")
    assert armlet.faults() == []
