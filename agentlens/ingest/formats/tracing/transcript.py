"""The events of one session as they are gathered, each with its time, agent, tokens and call."""

from collections import Counter
from collections.abc import Hashable

from msgspec.structs import replace

from agentlens.ingest.formats.tracing.calls import Call, Calls
from agentlens.ingest.formats.tracing.payloads import wraps
from agentlens.ingest.formats.tracing.tree import Chains, Placed
from agentlens.types.events import AGENT_KINDS, Event


def gist(event: Event) -> Hashable:
    """What stays the same when a message is sent back: clients join its blocks in ways of their own."""
    return event.kind, "".join((event.text or "").split()), event.call_id


class Transcript:
    def __init__(self, chains: Chains) -> None:
        self.chains = chains
        self.events: list[Event] = []
        self.calls = Calls()
        self.told: Counter[Hashable] = Counter()
        self.last_spoken: Event | None = None
        # A model span whose tokens no step carries yet.
        self._owing: Placed | None = None

    def add(self, event: Event, span: Placed, time: int | None) -> None:
        if event.kind == "user" and self._owing and self._owing is not span:
            self.settle()
        self.told[gist(event)] += 1
        step = replace(event, occurred_at=time, details=None)
        if event.kind in AGENT_KINDS:
            step.agent = event.agent or span.facts.agent
            self.last_spoken = event
            if self._owing:
                step.input_tokens, step.output_tokens = self._owing.facts.input_tokens, self._owing.facts.output_tokens
                self._owing = None
        if event.kind == "tool_call":
            self.calls.add(event, len(self.events))
            step.call_id = f"#{len(self.events)}"
        elif event.kind == "user":
            self.calls.turn += 1
        self.events.append(step)

    def charge(self, span: Placed) -> None:
        """Put a span's tokens on the agent's next step."""
        self.settle()
        self._owing = span

    def settle(self) -> None:
        """A reply of which no trace turned up is a step all the same, with unknown content."""
        if span := self._owing:
            self.add(replace(span.head, kind="say"), span, span.facts.end)

    def start_run(self, span: Placed, event: Event) -> Call:
        call = self.calls.to_run(event)
        if call is None:
            self.add(event, span, span.facts.start)
            call = self.calls.all[-1]
        self.complete(call, event)
        call.run = span
        return call

    def complete(self, call: Call, event: Event) -> None:
        """Take the arguments from another sight of the call, if the first lacked them."""
        step = self.events[call.position]
        if step.arguments is None and event.arguments is not None:
            step.arguments, step.event_id = event.arguments, event.event_id
            step.source_line, step.source_pointer = event.source_line, event.source_pointer

    def end_run(self, call: Call) -> None:
        span = call.run
        if span is None or call.result_position is not None:
            return
        result = self.chains.last(span.facts.result)
        if result or span.facts.end:
            self._add_result(call, result or replace(span.head, kind="tool_result"), span.facts.end)
            call.wants_text = result is None or "stand_in" in (result.details or {})

    def answer(self, call: Call, result: Event, time: int | None) -> None:
        """Take a result from a message, unless the tool's own span holds it."""
        self.end_run(call)
        if call.result_position is None:
            self._add_result(call, result, time)
            return
        step = self.events[call.result_position]
        step.status = step.status or result.status
        if (call.wants_text and result.text is not None) or wraps(step.text, result.text):
            call.wants_text = False
            self.events[call.result_position] = replace(
                result, status=step.status, call_id=step.call_id, occurred_at=step.occurred_at, details=None
            )

    def _add_result(self, call: Call, result: Event, time: int | None) -> None:
        call.result_position = len(self.events)
        self.events.append(replace(result, call_id=f"#{call.position}", occurred_at=time, details=None))
