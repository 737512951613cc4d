"""Play the spans of one session in order of time. Steps come from replies and tool runs; requests fill the gaps."""

import heapq
import math
from collections import Counter, deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from agentlens.ingest.formats.tracing.history import History
from agentlens.ingest.formats.tracing.transcript import Transcript, gist
from agentlens.ingest.formats.tracing.tree import Chains, Node, Placed
from agentlens.types.events import AGENT_KINDS, Event

_WORK = ("model", "tool", "double")


class Timeline:
    def __init__(self, spans: list[Placed], chains: Chains) -> None:
        self._chains = chains
        self._transcript = Transcript(chains)
        self._history = History(self._transcript)
        # What to do when each open span ends, soonest first.
        self._endings: list[tuple[float, int, Callable[[], None]]] = []
        # The replies of an agent whose model calls have no spans, still to be placed among its tool runs.
        self._script: deque[Event] = deque()
        self._scripted: Counter[str | None] = Counter()
        self._play(spans)
        self.events = [_summary(spans), *self._transcript.events]
        _keep_time_in_order(self.events)

    def call_events(self) -> dict[Placed, int]:
        """The id of the call that each tool span carried out."""
        events = self._transcript.events
        return {call.run: events[call.position].event_id for call in self._transcript.calls.all if call.run}

    def _play(self, spans: list[Placed]) -> None:
        requests = _stand_ins(spans, lambda facts: bool(facts.input))
        replies = _stand_ins(spans, lambda facts: bool(facts.output))
        payers = _stand_ins(spans, lambda facts: bool(facts.input_tokens or facts.output_tokens))
        for number, span in enumerate(spans):
            facts = span.facts
            self._end_spans(facts.start or math.inf)
            ending: Callable[[], None] | None = None
            if facts.role == "model":
                self._call_model(span)
            elif facts.role == "tool" and (event := self._chains.last(facts.call)):
                self._recite(span, event)
                ending = partial(self._transcript.end_run, self._transcript.start_run(span, event))
            if span in requests:
                self._history.read_request(span)
            if span in payers:
                self._transcript.charge(span)
            if span in replies:
                self._script = deque(self._own_output(facts))
                self._scripted = Counter(event.call_id for event in self._script if event.kind == "tool_call")
                ending = partial(self._conclude, span, self._script)
            if ending:
                heapq.heappush(self._endings, (facts.end or math.inf, -span.depth * len(spans) + number, ending))
        self._end_spans(math.inf)
        self._transcript.settle()

    def _end_spans(self, now: float) -> None:
        while self._endings and self._endings[0][0] <= now:
            heapq.heappop(self._endings)[2]()

    def _call_model(self, span: Placed) -> None:
        facts, transcript, history = span.facts, self._transcript, self._history
        history.read_request(span)
        reply, failure = self._chains.ending(facts.output)[1], self._chains.last(facts.failure)
        if reply or not failure:
            transcript.charge(span)
        for event in reply:
            # A tool that the provider runs is answered within the reply.
            if event.kind == "tool_result" and (call := transcript.calls.to_answer(event, None)):
                transcript.answer(call, event, facts.end)
            else:
                transcript.add(event, span, facts.end or facts.start)
        if failure and failure.text:
            transcript.add(failure, span, facts.end)
        history.has_gap, history.last_failed = not reply, bool(failure and not reply)

    def _own_output(self, facts: Node) -> list[Event]:
        """A graph returns its whole history, of which only what follows the last request is this run's work."""
        output = self._chains.ending(facts.output)[1]
        asked = {gist(event) for event in self._chains.ending(facts.input)[1] if event.kind == "user"}
        return output[max((at + 1 for at, event in enumerate(output) if gist(event) in asked), default=0) :]

    def _recite(self, span: Placed, call: Event) -> None:
        """Place what the agent said up to the call that this span carries out."""
        while call.call_id and self._scripted[call.call_id] and self._script:
            event = self._script.popleft()
            self._scripted[event.call_id] -= event.kind == "tool_call"
            if event.kind in AGENT_KINDS or (event.kind != "tool_result" and not self._transcript.told[gist(event)]):
                self._transcript.add(event, span, span.facts.start)

    def _conclude(self, span: Placed, script: deque[Event]) -> None:
        self._history.has_gap = True
        self._history.read(list(script), span, span.facts.end, Counter())
        script.clear()


def _stand_ins(spans: list[Placed], holds: Callable[[Node], bool]) -> set[Placed]:
    """The outermost wrappers that hold something which no model span of their trace does."""
    covered = {span.trace for span in spans if span.facts.role == "model" and holds(span.facts)}
    within: set[Placed | None] = set()
    chosen = set()
    for span in sorted(spans, key=lambda span: span.depth):
        if span.above in within:
            within.add(span)
        elif span.trace not in covered and span.facts.role not in _WORK and holds(span.facts):
            within.add(span)
            chosen.add(span)
    return chosen


def _summary(spans: list[Placed]) -> Event:
    models = (span.facts.model for span in sorted(spans, key=lambda span: span.facts.role != "model"))
    tools = list(dict.fromkeys(name for span in spans for name in span.facts.offered))
    return replace(spans[0].head, model=next(filter(None, models), None), details={"tools": tools})


def _keep_time_in_order(events: list[Event]) -> None:
    """A model span can outlast the tools that its reply called, but the reply came first."""
    latest = None
    for event in reversed(events):
        if event.occurred_at is not None:
            latest = event.occurred_at = min(event.occurred_at, latest or event.occurred_at)
