"""Redact what was read before it is stored."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec.structs import replace

from agentlens.batch.options import StoreRedaction
from agentlens.ingest.formats.people import PERSON
from agentlens.ingest.formats.reader import event_key
from agentlens.ingest.truth.reading import Export
from agentlens.redaction.known import singles_out
from agentlens.redaction.redactor import Redactor, as_text
from agentlens.types.events import Event, Link, Reject

_CONTENT = ("true_state", "final_state", "annotated", PERSON)
_NAMES = ("thread", "agent", "tool", "call_id", "producer_id", "model")


class IntakeRedactor:
    """What one batch reveals is hidden in it and in the batches that follow it through this redactor.

    Sessions are not assembled yet, so what holds for one session alone is hidden in the threads that are linked.
    """

    def __init__(self, redaction: StoreRedaction) -> None:
        self._learning = redaction.rules.redactor(redaction.secret)
        # Ids tie batches together, so they must not depend on what a batch happens to reveal.
        self._identifier = cache(redaction.rules.redactor(redaction.secret).identifier)
        # By the first of each group of linked threads.
        self._revealed: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        self._linked: dict[str, list[str]] = {}

    def items(self, items: list[Event | Link | Reject]) -> list[Event | Link | Reject]:
        threads = defaultdict(list)
        for item in items:
            if isinstance(item, Event):
                threads[item.thread].append(item)
            elif isinstance(item, Link):
                self._link(item.thread, item.other)
        texts = {name: [text for event in events for text in _texts(event)] for name, events in threads.items()}
        revealed = {name: set(self._learning.fields.revealed(dict.fromkeys(own))) for name, own in texts.items()}
        self._learning.remember(sorted({value for own in revealed.values() for value in own if singles_out(*value)}))
        self._learning.keep_tools({event.tool for events in threads.values() for event in events if event.tool})
        for name, own in revealed.items():
            self._revealed[self._group(name)[0]] |= own
        for name, events in threads.items():
            redactor = self._learning.within(texts[name], sorted(self._revealed[self._group(name)[0]]))
            for event in events:
                self._redact(event, redactor)
        return [item if isinstance(item, Event) else self._other(item) for item in items]

    def truth(self, export: Export) -> Export:
        self._learning.learn(as_text(row.state) for row in export.rows)
        rows = [
            replace(row, session_id=self._identifier(row.session_id), state=self._state(row.state))
            for row in export.rows
        ]
        return replace(export, rows=rows, rejects=[self._reject(reject) for reject in export.rejects])

    def _state(self, state: Any) -> Any:
        return self._learning.within([as_text(state)]).value(state)

    def _group(self, thread: str) -> list[str]:
        return self._linked.get(thread) or [thread]

    def _link(self, thread: str, other: str) -> None:
        smaller, larger = sorted((self._group(thread), self._group(other)), key=len)
        if smaller[0] != larger[0]:
            self._revealed[larger[0]] |= self._revealed.pop(smaller[0], set())
            larger += smaller
            self._linked |= dict.fromkeys([larger[0], *smaller], larger)

    def _redact(self, event: Event, redactor: Redactor) -> None:
        before = replace(event)
        event.text = event.text and redactor.text(event.text)
        event.arguments = event.arguments and redactor.text(event.arguments)
        event.source_pointer = self._identifier(event.source_pointer)
        for name in _NAMES:
            if value := getattr(event, name):
                setattr(event, name, self._identifier(value))
        event.details = self._details(event.details, redactor)
        if event != before:
            # The digest of a short text would give the text away.
            event.key = event_key(event)

    def _details(self, value: Any, redactor: Redactor) -> Any:
        """Apart from states and labels, details mostly name threads and calls, and must go on matching them."""
        if isinstance(value, dict):
            return {
                key: redactor.value(item) if key in _CONTENT else self._details(item, redactor)
                for key, item in value.items()
            }
        if isinstance(value, (list, tuple)):
            return [self._details(item, redactor) for item in value]
        if not isinstance(value, str):
            return value
        return redactor.text(self._identifier(value)) if " " in value else self._identifier(value)

    def _other(self, item: Link | Reject) -> Link | Reject:
        if isinstance(item, Link):
            return Link(self._identifier(item.thread), self._identifier(item.other), item.lacks)
        return self._reject(item)

    def _reject(self, reject: Reject) -> Reject:
        return Reject(reject.line, self._learning.text(reject.reason))


def _texts(event: Event) -> Iterator[str]:
    yield from filter(None, (event.text, event.arguments))
    if event.details:
        yield from (as_text(event.details[key]) for key in _CONTENT if key in event.details)
