"""Find what is news in a request, which may resend all of the conversation, a part of it, or none."""

import re
from collections import Counter
from collections.abc import Hashable

from msgspec.structs import replace

from agentlens.ingest.formats.tracing.calls import Call
from agentlens.ingest.formats.tracing.transcript import Transcript, gist
from agentlens.ingest.formats.tracing.tree import Placed
from agentlens.types.events import AGENT_KINDS, Event

# Frameworks that hand back a tool's output, or another agent's words, in the user's turn.
_OBSERVATION = re.compile(r"(Call id: \S+\s+)?(Observation:|Error:\n)")
_RELAYED = "For context:"
_SHORTEST_QUOTE = 12
_CLOCK = re.compile(r"(?<!\d)(\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d(\.\d+)?)?)")


class History:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        # What each request held, by its last event, so that the next is read only from there on.
        self._counts: dict[str, Counter[Hashable]] = {}
        self._asked: set[tuple[str, Hashable]] = set()
        # By trace, the first thing that the person asked, and of which agent.
        self._openings: dict[str, tuple[str, str | None]] = {}
        self._system: str | None = None
        self._prompts: set[str] = set()
        # Whether the model may have said things that no span's output showed.
        self.has_gap = True
        self.last_failed = False

    def read_request(self, span: Placed) -> None:
        chains, last = self._transcript.chains, span.facts.input
        system = span.facts.system if span.facts.system != self._system else None
        self._system = span.facts.system
        for event in chains.ending(system)[1]:
            # A prompt that tells the time is still the same prompt.
            if (prompt := _CLOCK.sub("", event.text or "")) not in self._prompts:
                self._prompts.add(prompt)
                self._transcript.add(event, span, span.facts.start)
        if last:
            self._counts.pop(last, None)  # The same input again may be a new message that reads like the last.
            known, events = chains.ending(last, self._counts)
            seen = self._counts[last] = self._counts.pop(known or "", Counter())
            self.read(events, span, span.facts.start, seen)

    def read(self, events: list[Event], span: Placed, time: int | None, seen: Counter[Hashable]) -> None:
        """The nth event with some content is old if the session has had n like it."""
        transcript = self._transcript
        tail = max((index + 1 for index, event in enumerate(events) if event.kind in AGENT_KINDS), default=0)
        spoken = transcript.last_spoken
        follows_reply = bool(tail and spoken and spoken.text and gist(events[tail - 1]) == gist(spoken))
        echoes: list[tuple[Event, Call]] = []
        for index, event in enumerate(events):
            if event.kind == "tool_call":
                if index and events[index - 1].kind not in AGENT_KINDS:
                    echoes = []
                echoes.append((event, self._call(event, span, time, seen)))
                continue
            if event.kind == "tool_result" and self._result(event, echoes, index >= tail, time):
                continue
            event = _by_author(event) if tail else event
            mark = gist(event)
            seen[mark] += 1
            is_new = seen[mark] > transcript.told[mark]
            if event.kind == "user" and index == len(events) - 1:
                # Where history is cut, counting cannot tell that a person said the same thing again.
                opens_trace = (span.trace, mark) not in self._asked
                is_new = is_new or ((opens_trace or follows_reply) and not self.last_failed)
            if event.kind == "user":
                self._asked.add((span.trace, mark))
            if is_new and (event.kind not in AGENT_KINDS or self.has_gap):
                self._add(event, span, time)

    def _add(self, event: Event, span: Placed, time: int | None) -> None:
        transcript = self._transcript
        if event.kind == "context" and _OBSERVATION.match(event.text or ""):
            result = replace(event, kind="tool_result")
            if call := transcript.calls.to_answer(result, None):
                transcript.told[gist(event)] += 1
                transcript.answer(call, result, time)
                return
        if event.kind == "user" and self._is_passed_on(event, span):
            transcript.told[gist(event)] += 1
            transcript.add(replace(event, kind="context"), span, time)
        else:
            transcript.add(event, span, time)
        self.has_gap = self.has_gap or event.kind == "user"

    def _is_passed_on(self, request: Event, span: Placed) -> bool:
        """A workflow writes the person's request into the prompts of its later agents."""
        if not request.text:
            return False
        opening, agent = self._openings.setdefault(span.trace, (request.text, span.facts.agent))
        return agent != span.facts.agent and len(opening) >= _SHORTEST_QUOTE and opening in request.text

    def _call(self, event: Event, span: Placed, time: int | None, seen: Counter[Hashable]) -> Call:
        transcript = self._transcript
        if call := transcript.calls.echoed(event, seen):
            transcript.complete(call, event)
            return call
        transcript.add(event, span, time)
        return transcript.calls.all[-1]

    def _result(self, result: Event, echoes: list[tuple[Event, Call]], is_latest: bool, time: int | None) -> bool:
        """Give a result to its call, and tell whether it has one."""
        calls = self._transcript.calls
        fitting = (pair for pair in echoes if _answers(result, pair[0]))
        echo, call = pair = next(fitting, (None, None))
        if echo:
            echoes[:] = [other for other in echoes if other is not pair]
        if is_latest and (call is None or call.result_position is not None):
            call = calls.to_answer(result, echo) or call
        call = call or calls.latest(result)
        if call:
            self._transcript.answer(call, result, time)
        return call is not None


def _answers(result: Event, call: Event) -> bool:
    if result.call_id and call.call_id:
        return result.call_id == call.call_id
    return result.tool in (None, call.tool)


def _by_author(event: Event) -> Event:
    text = event.text or ""
    if event.kind == "user" and (_OBSERVATION.match(text) or text.startswith(_RELAYED)):
        return replace(event, kind="context")
    return event
