"""What the control API answers. docs/openapi.json describes each field."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict


class Entry(TypedDict, total=False):
    """One call in the journal. A key that does not apply is left out."""

    version: int
    number: int
    time: str
    clock: str
    micros: int
    service: str
    method: str
    type: str
    action: str
    subscription: str
    group: str
    name: str
    location: str
    principal: str
    deployment: str
    api_version: str
    status: int
    code: str
    host: str
    path: str
    query: str
    peer: str
    connection: int
    user_agent: str
    why: str
    rule: str
    checked: str
    warnings: list[str]
    faults: list[str]
    budgets: list[str]
    retry_after: int
    charge: int
    operation: str
    unfinished: bool
    request: Any
    response: Any


class _InSubscription(TypedDict, total=False):
    subscription: str


class Fault(_InSubscription):
    """A fault, and what it has done so far."""

    name: str
    when: dict[str, Any]
    then: Any
    matched: int
    fired: int
    spent: bool


class Snapshot(TypedDict):
    name: str
    taken: str
    resources: int


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Verdict:
    """It is true if it passed, and prints as `armlet scenario verify` prints it."""

    scenario: str
    passed: bool
    checks: list[Check]
    warnings: list[str]

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        held = sum(check.passed for check in self.checks)
        outcome = "passed" if self.passed else "failed"
        return printable_lines(
            [
                *(f"{'ok  ' if check.passed else 'FAIL'}  {check.name}: {check.detail}" for check in self.checks),
                *(f"note  {warning}" for warning in self.warnings),
                f"Scenario {self.scenario} {outcome}: {held} of {len(self.checks)} checks hold.",
            ]
        )


@dataclass(frozen=True)
class CloudConfig:
    """The files of `armlet kube init`."""

    path: Path
    environment_file: Path
    nodes_file: Path
    ca_file: Path

    @property
    def variables(self) -> dict[str, str]:
        """What a cloud-controller-manager or a CSI driver needs to find these files."""
        return {
            "AZURE_CREDENTIAL_FILE": str(self.path),
            "AZURE_ENVIRONMENT_FILEPATH": str(self.environment_file),
            "SSL_CERT_FILE": str(self.ca_file),
        }


def printable_lines(lines: list[str]) -> str:
    """Escapes control characters, so that a name which a client chose can neither forge a line nor drive a terminal."""
    return "\n".join("".join(own if own.isprintable() else repr(own)[1:-1] for own in line) for line in lines)
