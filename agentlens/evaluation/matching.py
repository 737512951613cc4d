"""Match labels to findings and causes."""

from collections.abc import Iterator

from msgspec.structs import replace

from agentlens.evaluation.labels import Fault, KnownCause, Label
from agentlens.evaluation.stored_results import Observed, StoredFinding, Suspected


def step_keys(labels: list[Label]) -> Iterator[str]:
    for label in labels:
        yield from (key for fault in (*label.expect, *label.absent) for key in fault.keys or ())
        if label.cause and label.cause.key:
            yield label.cause.key


def renumbered(label: Label, numbers: dict[str, int]) -> Label:
    """The label with the numbers that its steps have now, since late records move them."""

    def moved(fault: Fault) -> Fault:
        ends = [numbers[key] for key in fault.keys or () if key in numbers]
        return replace(fault, steps=(min(ends), max(ends))) if len(ends) == 2 else fault

    cause = label.cause
    if cause and cause.key in numbers:
        cause = replace(cause, step=numbers[cause.key], line=None)
    return replace(label, expect=[*map(moved, label.expect)], absent=[*map(moved, label.absent)], cause=cause)


def span_of(found: StoredFinding, fault: Fault) -> tuple[int, int]:
    """Return the span in the label's unit: steps or lines."""
    return (found.first_line, found.last_line) if fault.lines else (found.first_step, found.last_step)


def meets(found: StoredFinding, fault: Fault) -> bool:
    first, last = span_of(found, fault)
    span = fault.lines or fault.steps
    return found.kind == fault.kind and (span is None or (first <= span[1] and last >= span[0]))


def is_unwanted(found: StoredFinding, expected: list[Fault], absent: list[Fault]) -> bool:
    """A finding that matches both expected and absent faults is correct, unless closer to a dismissed incident."""
    wanted = [_likeness(found, fault) for fault in expected if meets(found, fault)]
    ruled_out = [fault for fault in absent if meets(found, fault)]
    if not wanted:
        return bool(ruled_out)
    return any(fault.incident_id and _likeness(found, fault) > max(wanted) for fault in ruled_out)


def _likeness(found: StoredFinding, fault: Fault) -> tuple[bool, float]:
    """Rank by whether the incident id matches, then by the overlap of the spans."""
    first, last = span_of(found, fault)
    start, end = fault.lines or fault.steps or (first, last)
    shared = (min(last, end) - max(first, start) + 1) / (max(last, end) - min(first, start) + 1)
    return found.incident_id == fault.incident_id, shared


def stated_cause(cause: KnownCause, label: Label, seen: Observed) -> Suspected | None:
    """Return the cause of the named incident, else of a matching one, else of the session's worst."""
    meeting = [found.incident_id for found in seen.findings if any(meets(found, fault) for fault in label.expect)]
    candidates = [cause.incident_id, *meeting] if cause.incident_id else [*meeting, *seen.causes]
    return next((seen.causes[name] for name in candidates if name in seen.causes), seen.session_cause)
