"""The stored spans of a unit, put together: parts merged, parents found, and each operation kept once."""

from collections.abc import Container, Iterator

from msgspec import Struct, convert, field

from agentlens.ingest.formats.people import PERSON
from agentlens.types.events import Event


class Node(Struct, eq=False):
    """A span as its head describes it. `system` to `failure` name the last event of each chain."""

    span: str
    parent: str | None = None
    name: str = ""
    role: str | None = None
    session: str | None = None
    agent: str | None = None
    model: str | None = None
    start: int | None = None
    end: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    offered: list[str] = field(default_factory=list)
    system: str | None = None
    input: str | None = None
    output: str | None = None
    call: str | None = None
    result: str | None = None
    failure: str | None = None


class Placed:
    """A span in its trace."""

    def __init__(self, parts: list[Event]) -> None:
        # What was written once the span had ended overrides what was written at its start.
        parts = sorted(parts, key=_completeness)
        facts = {key: value for part in parts for key, value in (part.details or {}).items() if value != ""}
        self.facts = convert({"span": ""} | facts, Node)
        self.head = parts[-1]
        self.trace = self.head.thread
        self.above: Placed | None = None
        self.below: list[Placed] = []
        self.depth = 0


def _completeness(part: Event) -> tuple[bool, int, str]:
    details = part.details or {}
    return "end" in details, len(details) - (PERSON in details), part.key


class Chains:
    """The events that spans hold, by id."""

    def __init__(self, events: list[Event]) -> None:
        self._events = {event.producer_id: event for event in reversed(events) if event.kind != "meta"}

    def last(self, name: str | None) -> Event | None:
        return self._events.get(name) if name else None

    def ending(self, name: str | None, known: Container[str] = ()) -> tuple[str | None, list[Event]]:
        """The events up to `name`, back to the start or to a `known` id, and that id."""
        chain = []
        while name and name not in known and (event := self._events.get(name)):
            chain.append(event)
            name = (event.details or {}).get("after")
        return name, chain[::-1]


def place_spans(events: list[Event]) -> list[Placed]:
    """Every span, parents before children."""
    parts: dict[tuple[str, str], list[Event]] = {}
    for event in events:
        if event.kind == "meta" and event.details:
            parts.setdefault((event.thread, event.details["span"]), []).append(event)
    spans = {key: Placed(own) for key, own in parts.items()}
    tops: list[Placed] = []
    for span in spans.values():
        parent = spans.get((span.trace, span.facts.parent or ""))
        (parent.below if parent else tops).append(span)
    # Spans whose parents form a ring are reached from no top, and so become tops themselves.
    return from_the_top([*tops, *spans.values()])


def from_the_top(tops: list[Placed]) -> list[Placed]:
    """Give the spans below `tops` their parent, depth and agent, and list them after their parents."""
    placed: dict[Placed, None] = {}
    for top in tops:
        placed.update(dict.fromkeys(_descend(top, placed)))
    return list(placed)


def _descend(top: Placed, placed: Container[Placed]) -> Iterator[Placed]:
    if top in placed:
        return
    top.above, top.depth = None, 0
    queue = [top]
    for span in queue:
        yield span
        span.below = [child for child in span.below if child is not top and child not in placed]
        for child in span.below:
            child.above, child.depth = span, span.depth + 1
            child.facts.agent = child.facts.agent or span.facts.agent
        queue += span.below
