"""The order of events, and which of them are mere copies."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import attrgetter
from typing import TypeVar

from agentlens.types.events import Event

Paths = Mapping[int, str]
_Key = TypeVar("_Key", bound=Hashable)


def grouped(events: Iterable[Event], key: Callable[[Event], _Key]) -> dict[_Key, list[Event]]:
    groups: dict[_Key, list[Event]] = {}
    for event in events:
        groups.setdefault(key(event), []).append(event)
    return groups


def in_order(events: Iterable[Event], paths: Paths) -> list[Event]:
    """File order within a file; files by their first timestamp, then their last, then their path."""
    files = list(grouped(sorted(events, key=attrgetter("event_id")), attrgetter("source_id")).values())
    if len(files) > 1:
        files.sort(key=lambda file: (_time_span(file), _natural(paths.get(file[0].source_id, "")), file[0].key))
    return [event for file in files for event in file]


def _time_span(events: list[Event]) -> tuple[float, float]:
    times = [event.occurred_at for event in events if event.occurred_at is not None]
    return (times[0], times[-1]) if times else (math.inf, math.inf)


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
