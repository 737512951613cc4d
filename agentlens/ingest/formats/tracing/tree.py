"""The stored spans of a unit, put together: parts merged, parents found, and each operation kept once."""

from collections.abc import Container, Iterator
from operator import itemgetter

from msgspec import Struct, convert, field
from msgspec.structs import replace

from agentlens.ingest.formats.people import PERSON
from agentlens.ingest.formats.values import digest
from agentlens.types.events import Event


class Node(Struct, eq=False):
    """A span as its head describes it. `system` to `failure` name the last event of each chain."""

    span: str
    parent: str | None = None
    name: str = ""
    role: str | None = None
    session: str | None = None
    response: str | None = None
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

    def join(self, names: list[str]) -> str | None:
        """Make one chain of several, and name its last event."""
        last = names[0] if names else None
        for event in (event for name in names[1:] for event in self.ending(name)[1]):
            name = digest(last, event.producer_id)
            self._events.setdefault(name, replace(event, details={"after": last}))
            last = name
        return last


def _with_logs_joined(parts: list[Event], chains: Chains) -> list[Event]:
    """An exporter that does not batch writes each message of a request as a log record on a line of its own."""
    logs = {part.producer_id: part for part in parts if "logged" in (part.details or {})}
    if len(logs) < 2:
        return parts
    logged = sorted((part.details or {} for part in logs.values()), key=itemgetter("logged"))
    facts = {key: value for details in reversed(logged) for key, value in details.items()}
    for side in facts.keys() & {"system", "input"}:
        facts[side] = chains.join([details[side] for details in logged if side in details])
    joined = replace(next(iter(logs.values())), details=facts)
    return [joined, *(part for part in parts if part.producer_id not in logs)]


def place_spans(events: list[Event], chains: Chains) -> list[Placed]:
    """Every span, parents before children."""
    parts: dict[tuple[str, str], list[Event]] = {}
    for event in events:
        if event.kind == "meta" and event.details:
            parts.setdefault((event.thread, event.details["span"]), []).append(event)
    spans = {key: Placed(_with_logs_joined(own, chains)) for key, own in parts.items()}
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
