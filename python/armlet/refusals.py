"""The refusals that may explain a failed test, chosen and worded as in the summary of `armlet exec`."""

from collections.abc import Iterable

from .documents import Entry, printable_lines

_MOST_KINDS = 20


def is_refusal(failure: Entry) -> bool:
    """A look at what is not there yet is none, since clients take one before they create it."""
    is_read = failure["method"] in ("GET", "HEAD") or failure.get("type") == "Microsoft.ResourceGraph/resources"
    is_routine = (
        failure["status"] == 404
        and is_read
        and not failure.get("faults")
        and not failure.get("code", "").startswith("Invalid")
        and "exists, but in" not in failure.get("why", "")
    )
    return failure["service"] != "timeline" and not is_routine


def describe(refusals: Iterable[Entry]) -> str:
    """Two lines for each different refusal: the call, and the reason."""
    kinds: dict[tuple[object, ...], list[Entry]] = {}
    for entry in refusals:
        kind = tuple(entry.get(key) for key in ("status", "code", "service", "method", "type", "action", "host"))
        kinds.setdefault(kind, []).append(entry)
    lines = []
    for alike in list(kinds.values())[:_MOST_KINDS]:
        entry = alike[0]
        label = "not implemented: " if entry.get("code") == "ArmletNotImplemented" else ""
        subject = f"{entry['type']} {entry.get('name', '')}" if entry.get("type") else entry["host"] + entry["path"]
        times = f" ({len(alike)} like it)" if len(alike) > 1 else ""
        answer = f"{entry['status'] or 'reset'} {entry.get('code', '-')}"
        lines.append(f"{label}{answer} for {entry['method']} {subject.rstrip()}{times}")
        if "why" in entry:
            lines.append(f"  {entry['why']}")
    if len(kinds) > _MOST_KINDS:
        lines.append(f"and {len(kinds) - _MOST_KINDS} more; `refusals()` returns all")
    return printable_lines(lines) or "No call was refused."
