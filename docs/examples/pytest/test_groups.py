"""Azure's own SDK, against the fixture of armlet's wheel. See ../../guide/pytest.md."""

import os

import pytest
from azure.core.exceptions import HttpResponseError
from azure.identity import DefaultAzureCredential
from azure.mgmt.resource import ResourceManagementClient

from armlet import Emulator


def create_group(location: str) -> None:
    """A stand-in for your own code, which knows nothing of armlet."""
    client = ResourceManagementClient(DefaultAzureCredential(), os.environ["AZURE_SUBSCRIPTION_ID"])
    client.resource_groups.create_or_update("demo", {"location": location})


def test_it_retries_a_server_error(armlet: Emulator) -> None:
    armlet.add_fault("flaky", when={"method": "PUT", "count": 1}, then={"error": "InternalServerError"})
    create_group("eastus")
    assert [call["status"] for call in armlet.journal(method="PUT")] == [500, 201]


def test_it_does_not_retry_a_wrong_region(armlet: Emulator) -> None:
    with pytest.raises(HttpResponseError, match="LocationNotAvailableForResourceGroup"):
        create_group("mars")
    assert len(armlet.journal(method="PUT")) == 1


@pytest.mark.armlet(scenario="throttled.yaml")
def test_it_waits_when_it_is_throttled() -> None:
    """The scenario's verdict decides this test."""
    create_group("eastus")


def test_a_client_can_take_the_fixtures_credential(armlet: Emulator) -> None:
    create_group("eastus")
    client = ResourceManagementClient(armlet.credential, armlet.subscription_id)
    assert [group.name for group in client.resource_groups.list()] == ["demo"]
