"""The emulator's process, and the commands that are run against it."""

import functools
import importlib.metadata
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .errors import ArmletError

# `armlet exec` runs this once it accepts connections, and stops when it ends. It ends when its input closes, which the
# system sees to even if Python is killed.
_WAIT_FOR_PYTHON = 'printf "%s\\n" "$ARMLET_DIR"; read -r line'
_SECONDS_TO_STOP = 10

FlagValue = str | float | bool | os.PathLike[str] | Sequence[str | int] | None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The flags of `armlet serve`. `arguments` holds any others, such as `["--imds-vm", "k8s/pool1_0"]`."""

    profile: str | os.PathLike[str] | None = None
    scenario: str | os.PathLike[str] | None = None
    location: str | None = None
    timing: Literal["instant", "realistic"] | None = None
    clock: Literal["running", "manual"] | None = None
    speed: float | None = None
    seed: int | None = None
    arguments: Sequence[str] = ()

    def command_line(self) -> list[str]:
        if isinstance(self.arguments, str):
            raise ArmletError(f"`arguments` is a list of words, such as {self.arguments.split()}")
        return [*flags({name: value for name, value in vars(self).items() if name != "arguments"}), *self.arguments]


class Server:
    """A running emulator, with free ports and a temporary folder. Relative paths in `settings` start at `cwd`."""

    def __init__(self, settings: Settings | None = None, cwd: Path | None = None) -> None:
        self.settings = settings or Settings()
        arguments = ["exec", "--quiet", *self.settings.command_line(), "--", "/bin/sh", "-c", _WAIT_FOR_PYTHON]
        # A file, since a pipe that nobody reads would fill.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [binary(), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=cwd,
            env=_environment(),
            # Ctrl-C is for Python, whose clean-up may still call the emulator.
            start_new_session=True,
        )
        assert self._process.stdout
        folder = self._process.stdout.readline().removesuffix(b"\n")
        if not folder:
            reason = self.errors()
            self.stop()
            raise ArmletError(f"armlet did not start:\n{reason}")
        self.folder = Path(os.fsdecode(folder))

    @property
    def pid(self) -> int:
        return self._process.pid

    def errors(self) -> str:
        """What the process has written to standard error."""
        if self._errors.closed:
            return "It has been stopped."
        descriptor = self._errors.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace").strip()

    def run(self, arguments: Sequence[str], variables: Mapping[str, str], cwd: Path | None) -> str:
        """Runs one of armlet's commands against this server, and returns what it printed."""
        done = subprocess.run(
            [binary(), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env={**_environment(), "ARMLET_DIR": str(self.folder), **variables},
            check=False,
        )
        if done.returncode:
            raise ArmletError(f"`armlet {' '.join(arguments)}` failed:\n{done.stdout}{done.stderr}".strip())
        return done.stdout

    def stop(self) -> None:
        """Ends the process, which removes its folder."""
        with self._errors, self._process:
            # Closing its input would not be enough, since a forked child of the test may hold that open too.
            self._process.terminate()
            try:
                self._process.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                self._process.kill()

    def __enter__(self) -> "Server":  # noqa: PYI034
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


@functools.cache
def binary() -> Path:
    """The binary that was installed with this package, whatever the PATH holds."""
    for file in importlib.metadata.files("armlet") or []:
        if file.name == "armlet" and (path := Path(file.locate())).is_file():
            return path.resolve()
    raise ArmletError("the binary of armlet's wheel is missing; install the wheel again, in a virtual environment")


def flags(values: Mapping[str, FlagValue]) -> list[str]:
    """Keyword arguments as a command's flags. With `=`, no value can be taken for another flag."""
    given = {f"--{name.replace('_', '-')}": value for name, value in values.items() if value is not None}
    return [
        flag if value is True else f"{flag}={as_text(value)}" for flag, value in given.items() if value is not False
    ]


def as_text(value: FlagValue) -> str:
    """A value as a flag or a query takes it, with commas between the items of a list."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Sequence) and not isinstance(value, str):
        return ",".join(map(str, value))
    return str(value)


def _environment() -> dict[str, str]:
    """Each of armlet's flags has a variable, which would choose another folder, port or cloud."""
    return {name: value for name, value in os.environ.items() if not name.startswith("ARMLET_")}
