"""Starts armlet from Python, and drives it. `pytest_armlet` makes a fixture of it."""

from .credential import Credential
from .documents import Check, CloudConfig, Entry, Fault, Snapshot, Verdict
from .emulator import Emulator
from .errors import ArmletError
from .server import Server, Settings
from .transport import Response

__all__ = [
    "ArmletError",
    "Check",
    "CloudConfig",
    "Credential",
    "Emulator",
    "Entry",
    "Fault",
    "Response",
    "Server",
    "Settings",
    "Snapshot",
    "Verdict",
]
