"""Turn arriving events into the steps that they add, by the rules of a scan."""

from collections import Counter
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from agentlens.ingest.assemble import assemble
from agentlens.ingest.formats import native
from agentlens.ingest.formats.format import Draft
from agentlens.ingest.ordering import identity
from agentlens.ingest.steps import build_session, step_key
from agentlens.live.session import LiveSession
from agentlens.settings import Settings
from agentlens.types.events import Event, Session, Step

# A session, and a copy of its description that holds only the new steps.
Addition = tuple[LiveSession, Session]
# How many events a call waits for its result.
_LONGEST_WAIT = 400


class Appended:
    """A session of native messages, in which a new message never changes an earlier step."""

    def __init__(self, settings: Settings) -> None:
        self.waiting: list[Event] = []
        self._live = LiveSession(settings)
        self._session = Session("", [])
        self._seen: set[Hashable] = set()
        self._occurrences: Counter[str] = Counter()
        # The first event and the first from a person, which name a session that has no id.
        self._opening: list[Event] = []
        # Events that later ones depend on: calls that await results, and notes for the next step.
        self._open: list[Event] = []

    def additions(self) -> Iterator[Addition]:
        fresh, self.waiting = [event for event in self.waiting if self._is_new(event)], []
        if not fresh:
            return
        if not any(event.kind == "user" for event in self._opening):
            self._opening = (self._opening or fresh)[:1] + [event for event in fresh if event.kind == "user"][:1]
        events = self._open + fresh
        name = native.by_thread(self._opening, {})[0].session_id
        built = build_session(native.related([Draft(name, events)])[0])
        known = sum(event.kind != "meta" for event in self._open)
        self._open = _still_open(events, built.steps)
        shift = len(self._live.steps) - known
        steps = built.steps[known:]
        for step, event in zip(steps, (event for event in fresh if event.kind != "meta"), strict=True):
            self._occurrences[event.key] += 1
            step.key = step_key(event, self._occurrences[event.key])
            step.number += shift
            step.call_step = step.call_step and step.call_step + shift
        earlier = self._session
        self._session = replace(
            built,
            steps=[],
            parent_id=earlier.parent_id or built.parent_id,
            agent=earlier.agent or built.agent,
            prompt_version=earlier.prompt_version or built.prompt_version,
            offered_tools=list(dict.fromkeys(earlier.offered_tools + built.offered_tools)),
        )
        yield self._live, replace(self._session, steps=steps)

    def _is_new(self, event: Event) -> bool:
        if event.producer_id is None:
            return True
        mark = identity(event)
        is_new = mark not in self._seen
        self._seen.add(mark)
        return is_new


def _still_open(events: list[Event], steps: list[Step]) -> list[Event]:
    answered = {step.call_step for step in steps}
    if any(step.kind == "tool_call" and step.number not in answered for step in steps):
        return events[-_LONGEST_WAIT:]
    last_step = max((at for at, event in enumerate(events) if event.kind != "meta"), default=-1)
    return events[last_step + 1 :][-_LONGEST_WAIT:]


class Reassembled:
    """Threads of any other format. They are assembled whole, and a session restarts if its earlier steps change."""

    def __init__(self, settings: Settings) -> None:
        self.waiting: list[Event] = []
        self._settings = settings
        self._events: list[Event] = []
        self._sessions: dict[str, LiveSession] = {}

    def absorb(self, other: "Reassembled") -> None:
        self._events += other._events
        self.waiting += other.waiting
        self._sessions = other._sessions | self._sessions

    def additions(self) -> Iterator[Addition]:
        self._events += self.waiting
        self.waiting = []
        for session in assemble(self._events):
            if session.session_id not in self._sessions:
                self._sessions[session.session_id] = LiveSession(self._settings)
            live = self._sessions[session.session_id]
            if _outline(live.steps) != _outline(session.steps[: len(live.steps)]):
                live.restart()
            yield live, replace(session, steps=session.steps[len(live.steps) :])


def _outline(steps: list[Step]) -> list[Hashable]:
    return [(step.key, step.kind, step.arguments, step.call_step, step.copied) for step in steps]
