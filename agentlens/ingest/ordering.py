"""The order of events, and which of them are mere copies."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import attrgetter
from typing import TypeVar

from agentlens.types.events import Event

Paths = Mapping[int, str]
_Key = TypeVar("_Key", bound=Hashable)
_ROTATED = re.compile(r"(?P<log>.+?)(\.(?P<age>\d{1,4})|[-._]\d[-_\dT]*)(\.[a-z]\w+)?")


def grouped(events: Iterable[Event], key: Callable[[Event], _Key]) -> dict[_Key, list[Event]]:
    groups: dict[_Key, list[Event]] = {}
    for event in events:
        groups.setdefault(key(event), []).append(event)
    return groups


def in_order(events: Iterable[Event], paths: Paths) -> list[Event]:
    """File order within a file. Files go by their first timestamp, their last, their path, and when they were read."""
    files = list(grouped(sorted(events, key=attrgetter("event_id")), attrgetter("source_id")).values())
    if len(files) > 1:
        own = {file[0].source_id: paths.get(file[0].source_id, "") for file in files}
        present = set(own.values())
        files.sort(key=lambda file: (_time_span(file), _place(own[file[0].source_id], present)))
    return [event for file in files for event in file]


def _time_span(events: list[Event]) -> tuple[float, float]:
    times = [event.occurred_at for event in events if event.occurred_at is not None]
    return (times[0], times[-1]) if times else (math.inf, math.inf)


def _place(path: str, present: set[str]) -> tuple[str, float, str]:
    """A log follows the files that were rotated out of it. Of those, log.2 is older than log.1, but dates count up."""
    rotated = _ROTATED.fullmatch(path)
    if rotated and rotated["log"] in present:
        return _natural(rotated["log"]), -int(rotated["age"] or 0), _natural(path)
    return _natural(path), math.inf, ""


def _natural(path: str) -> str:
    """A sort key that puts part-2 before part-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path)


def content(event: Event) -> Hashable:
    return event.kind, event.text, event.tool, event.arguments, event.call_id


def identity(event: Event) -> Hashable:
    """Equal for an event and its copy. It means nothing for an event with no producer id."""
    return event.producer_id, content(event)


def without_repeats(events: list[Event]) -> list[Event]:
    """Drop an event only when its producer's id and its content both repeat: identical lines alone may be a loop."""
    seen: set[Hashable] = set()
    kept = []
    for event in events:
        if event.producer_id is not None:
            if (mark := identity(event)) in seen:
                continue
            seen.add(mark)
        kept.append(event)
    return kept
