"""Make a format of a container: store each span as events, to be arranged once its whole trace is at hand.

A span is one `meta` event, its head, which names the last event of each of its chains: system prompt, input, output,
call, result and failure. An event's id is a digest of its content and of the event before it. So copies of a span fall
together, and a history that every request resends is stored once.
"""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any

from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import read_message
from agentlens.ingest.formats.tracing.dialects import interpret
from agentlens.ingest.formats.tracing.dialects.attributes import is_withheld
from agentlens.ingest.formats.tracing.payloads import arguments_text, result_event, tool_name
from agentlens.ingest.formats.tracing.sessions import arrange
from agentlens.ingest.formats.tracing.span import RESPONSE_PREFIX, Reading, Span
from agentlens.ingest.formats.values import decoded, digest
from agentlens.types.events import Event, Link, Record, Reject

_MOST_REMEMBERED = 200_000


def span_format(
    name: str, matches: Callable[[Fields], bool], spans: Callable[[Fields], Iterable[Span | MalformedError]]
) -> Format:
    """`spans` may yield an error in place of a span that it cannot read, which then costs only that span."""
    return Format(name, matches, _Recorder(spans).read, arrange)


class _Recorder:
    def __init__(self, spans: Callable[[Fields], Iterable[Span | MalformedError]]) -> None:
        self._spans = spans
        # The events already given for the source being read. Forgetting them costs only space in the store.
        self._given: tuple[Source | None, set[tuple[str, str]]] = (None, set())

    def read(self, fields: Fields, record: Record, source: Source) -> list[Item]:
        known, given = self._given
        if known is not source or len(given) > _MOST_REMEMBERED:
            given = set()
            self._given = (source, given)
        items: list[Item] = []
        # Kept apart until the end, because an error would discard the whole record.
        new: set[tuple[str, str]] = set()
        for span in self._spans(fields):
            if isinstance(span, MalformedError):
                items.append(Reject(record.line, str(span)))
                continue
            reading = interpret(span)
            problems: list[str] = []
            for event in _events(span, reading, problems):
                mark = (reading.session_id or span.trace_id, event.producer_id or "")
                if mark not in given and mark not in new:
                    new.add(mark)
                    event.thread, event.source_pointer = span.trace_id, span.pointer
                    items.append(event)
            items += (Reject(record.line, f"A message of span {span.span_id} was left out. {why}") for why in problems)
            items += (Link(span.trace_id, name) for name in (reading.session_id, _continuable(reading)) if name)
        given |= new
        return items


def _continuable(reading: Reading) -> str | None:
    return reading.response_id if (reading.response_id or "").startswith(RESPONSE_PREFIX) else None


def _events(span: Span, reading: Reading, problems: list[str]) -> list[Event]:
    chains = _chains(span, reading, problems)
    facts: Fields = {
        "span": span.span_id,
        "parent": span.parent_id,
        "name": span.name,
        "role": reading.role,
        "session": reading.session_id,
        "response": _continuable(reading),
        "logged": span.logged_at,
        "agent": reading.agent,
        "model": reading.model,
        "start": span.started_at,
        "end": span.ended_at,
        "input_tokens": reading.input_tokens,
        "output_tokens": reading.output_tokens,
        "offered": reading.offered_tools or None,
    }
    for part, chain in chains.items():
        facts[part] = _link(chain, "" if part in ("system", "input") else digest(span.trace_id, span.span_id, part))
    facts = {key: value for key, value in facts.items() if value is not None}
    head = Event("", "meta", occurred_at=span.started_at, producer_id=digest(span.trace_id, facts), details=facts)
    return [head, *(event for chain in chains.values() for event in chain)]


def _chains(span: Span, reading: Reading, problems: list[str]) -> dict[str, list[Event]]:
    chains: dict[str, list[Event]] = {}
    if reading.role in ("tool", None) and (reading.result is not None or reading.error is not None):
        chains["result"] = [result_event(reading.result, reading.error)]
    if reading.role == "tool":
        call_id = reading.call_id or (chains["result"][0].call_id if chains else None)
        tool, arguments = tool_name(reading.tool or span.name), arguments_text(reading.arguments)
        return chains | {"call": [Event("", "tool_call", tool=tool, arguments=arguments, call_id=call_id)]}
    # Only a model's messages are sure to be messages: other spans may hold any data there.
    problems = problems if reading.role == "model" else []
    sent = _said(reading.inputs, "user", problems)
    # A prompt that changes with each request, as one that tells the time does, must not make the history new.
    chains["system"] = list(takewhile(lambda event: event.kind == "system", sent))
    chains["input"] = sent[len(chains["system"]) :]
    chains["output"] = _said(reading.outputs, "assistant", problems)
    if reading.role in ("model", None) and reading.error is not None:
        chains["failure"] = [Event("", "context", reading.error or None)]
    return chains


def _said(messages: list[Any], role: str, problems: list[str]) -> list[Event]:
    events: list[Event] = []
    for entry in messages:
        message = decoded(entry)
        is_message = isinstance(message, dict) and (message is entry or "role" in message)
        try:
            events += read_message(message if is_message else {"role": role, "content": entry}, "")
        except MalformedError as problem:
            problems.append(str(problem))
    for event in events:
        is_blank = event.text == "" and event.kind != "tool_result"  # With capture off, messages keep only their roles.
        event.text = None if is_blank or is_withheld(event.text) else event.text
        event.arguments = None if is_withheld(event.arguments) else event.arguments
        # Frameworks write "success" whenever a tool did not raise, so the body must still be read.
        event.status = None if event.status == "ok" else event.status
        # The span knows these better, and history would repeat them.
        event.occurred_at = event.input_tokens = event.output_tokens = event.details = None
    return [event for index, event in enumerate(events) if event.kind != "meta" and not _is_padding(events, index)]


def _is_padding(events: list[Event], index: int) -> bool:
    """An empty message beside another part of the same reply."""
    if events[index].kind != "say" or events[index].text is not None:
        return False
    return any(
        near.kind == "tool_call" or (near.kind == "say" and near.text) for near in events[max(index - 1, 0) : index + 2]
    )


def _link(chain: list[Event], seed: str) -> str | None:
    """Give each event its id and that of the one before it, and return the last."""
    last = None
    for event in chain:
        if last:
            event.details = {"after": last}
        content = (event.kind, event.text, event.agent, event.tool, event.arguments, event.call_id, event.status)
        last = event.producer_id = digest(last or seed, content)
    return last
