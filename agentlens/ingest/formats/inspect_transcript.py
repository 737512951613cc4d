"""The conversations in an Inspect sample.

`messages` is only the final state. Times, usage, sub-agents and what a compaction dropped are in the events.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator
from typing import Any

from msgspec import Struct, field

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, digest

_NESTING = ("tool", "handoff", "subtask")
_GRADING = ("scorer", "scorers")


class Placed(Struct):
    message: Fields
    # Relative to the sample.
    pointer: str
    time: object = None
    usage: Fields = field(default_factory=dict)


class Strand(Struct):
    """The work of the sample's own agent, or of one sub-agent."""

    name: str | None = None
    # The call that started it.
    call_id: str | None = None
    model: str | None = None
    tools: list[Any] = field(default_factory=list)
    events: list[tuple[str, Fields]] = field(default_factory=list)
    messages: list[Placed] = field(default_factory=list)


def strands(sample: Fields) -> list[Strand]:
    """The sample's own comes first."""
    old = as_object(sample.get("transcript"))
    main, *nested = _sorted(
        as_list((old or sample).get("events")), "/transcript/events" if old else "/events", Strand()
    )
    pool = as_list(as_object(sample.get("events_data")).get("messages") or sample.get("message_pool"))
    final = [Placed(as_object(m), f"/messages/{index}") for index, m in enumerate(as_list(sample.get("messages")))]
    kept = {as_name(placed.message.get("id")) for placed in final} - {None}
    children = []
    for strand in nested:
        if any(as_name(reply.message.get("id")) in kept for reply in _replies(strand)):
            main.events += strand.events  # A hand-off, whose messages joined the sample's.
        elif _replies(strand):
            strand.messages = _replayed(strand, pool, [])
            children.append(strand)
    main.messages = _replayed(main, pool, final) if _lost_work(main, final) else final
    for strand in (main, *children):
        _annotate(strand)
    return [main, *children]


def _sorted(events: list[Any], pointer: str, outer: Strand) -> list[Strand]:
    """Sort events by the agent at work. A grader's belong to none."""
    found, grader = [outer], Strand()
    spans: dict[str | None, Strand] = {}
    current = outer
    for index, event in enumerate(map(as_object, events)):
        kind, place = event.get("event"), f"{pointer}/{index}"
        if kind == "span_begin":
            strand = spans.get(as_name(event.get("parent_id")), outer)
            if event.get("type") in _GRADING:
                strand = grader
            elif event.get("type") in _NESTING and strand is not grader:
                strand = Strand(as_name(event.get("name")) or "agent")
                found.append(strand)
            spans[as_name(event.get("id")) or ""] = strand
            continue
        if kind == "step" and event.get("type") in _GRADING:
            current = grader if event.get("action") == "begin" else outer
        strand = spans.get(as_name(event.get("span_id")), current)
        name = as_name(event.get("function") or event.get("name"))
        call_id = as_name(event.get("id")) if kind == "tool" else None
        if call_id and strand is not outer and strand.name == name and not strand.call_id:
            # A call's event may lie inside the span that it opens, yet the call is the caller's.
            strand.call_id = call_id
            strand = next((s for s in found if s is not strand and _made(s, call_id)), outer)
        strand.events.append((place, event))
        if event.get("events") and strand is not grader:
            found += _sorted(as_list(event["events"]), f"{place}/events", Strand(name or "agent", call_id))
    return found


def _made(strand: Strand, call_id: str) -> bool:
    latest = next((event for _, event in reversed(strand.events) if event.get("event") == "model"), {})
    return any(as_object(call).get("id") == call_id for call in as_list(_output(latest).get("tool_calls")))


def _output(event: Fields) -> Fields:
    choices = as_list(as_object(event.get("output")).get("choices"))
    return as_object(as_object(choices[0]).get("message")) if choices and not event.get("error") else {}


def _replies(strand: Strand) -> list[Placed]:
    return [reply for place, event in strand.events if (reply := _reply(place, event))]


def _reply(place: str, event: Fields) -> Placed | None:
    if event.get("event") != "model" or not (message := _output(event)):
        return None
    usage = as_object(as_object(event["output"]).get("usage"))
    return Placed(message, f"{place}/output/choices/0/message", event.get("completed") or event.get("timestamp"), usage)


def _lost_work(main: Strand, final: list[Placed]) -> bool:
    replies, kept = _replies(main), [placed for placed in final if placed.message.get("role") == "assistant"]
    made, left = (sum(bool(placed.message.get("tool_calls")) for placed in each) for each in (replies, kept))
    return made > left or bool(replies and not kept) or any(e.get("event") == "compaction" for _, e in main.events)


def _replayed(strand: Strand, pool: list[Any], final: list[Placed]) -> list[Placed]:
    """Each model event repeats the history: take what is new in it, then its reply."""
    told: list[Placed] = []
    seen: Counter[Hashable] = Counter()

    def take(history: list[Placed]) -> None:
        met: Counter[Hashable] = Counter()
        for placed in history:
            met[mark := _mark(placed.message)] += 1
            if met[mark] > seen[mark]:
                seen[mark] += 1
                told.append(placed)

    for place, event in strand.events:
        new = _reply(place, event)
        if new:
            take([Placed(as_object(message), place) for message in _inputs(event, pool)])
        elif event.get("event") == "tool" and not event.get("pending"):
            result = {"role": "tool", "tool_call_id": event.get("id"), "content": event.get("result")}
            new = Placed(result | {"error": event.get("error")}, place)
        elif event.get("event") == "compaction":
            told.append(Placed({"role": "system", "event": "compaction"}, place, event.get("timestamp")))
        if new:
            seen[_mark(new.message)] += 1
            told.append(new)
    take(final)
    return told


def _inputs(event: Fields, pool: list[Any]) -> Iterator[Any]:
    yield from as_list(event.get("input"))
    for bounds in map(as_list, as_list(event.get("input_refs"))):
        if len(bounds) == 2:
            yield from pool[as_count(bounds[0]) : as_count(bounds[1])]


def _mark(message: Fields) -> Hashable:
    """What a message keeps when it is sent again. Its text may become an attachment, or be cleared."""
    if message.get("role") == "tool" and (call_id := as_name(message.get("tool_call_id"))):
        return "result", call_id
    calls = tuple(as_name(as_object(call).get("id")) for call in as_list(message.get("tool_calls")))
    return calls or as_name(message.get("id")) or digest(message.get("role"), message.get("content"))


def _annotate(strand: Strand) -> None:
    """Give messages the times and usage of their events."""
    sources: dict[Hashable, deque[Placed]] = {}
    for place, event in strand.events:
        if reply := _reply(place, event):
            sources.setdefault(_mark(reply.message), deque()).append(reply)
            strand.model = strand.model or as_name(event.get("model"))
            strand.tools += as_list(event.get("tools"))
        elif event.get("event") == "tool":
            finished = Placed({}, place, event.get("completed") or event.get("timestamp"))
            sources.setdefault(("result", as_name(event.get("id"))), deque()).append(finished)
    for placed in strand.messages:
        if waiting := sources.get(_mark(placed.message)):
            source = waiting.popleft()
            placed.time, placed.usage = source.time, source.usage
