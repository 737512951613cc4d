"""Work out what happened in a Gemini CLI session from its edits, which restate and replace earlier messages."""

from collections.abc import Hashable
from itertools import groupby
from operator import attrgetter

from agentlens.ingest.formats.cleaning.edits import join_fragments
from agentlens.ingest.formats.cleaning.gemini_cli import clean
from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.harness import best_record, charge_replies, credit_prompt, detail
from agentlens.ingest.formats.values import canonical
from agentlens.ingest.ordering import Paths, grouped, in_order
from agentlens.types.events import AGENT_KINDS, Event

NAME = "gemini-cli"
_PLACES = {"meta": 0, "thought": 1, "say": 2, "tool_call": 3, "tool_result": 4}
# The harness puts this in the model's mouth after a summary.
_MADE_UP_REPLY = "Got it. Thanks for the additional context!"


def arrange(events: list[Event], paths: Paths) -> list[Draft]:
    drafts = {}
    for thread, own in sorted(grouped(events, attrgetter("thread")).items()):
        parent = next(filter(None, (detail(event, "parent") for event in own)), None)
        drafts[thread] = Draft(thread, clean(_happened(best_record(in_order(own, paths)))), parent, NAME)
    for draft in drafts.values():
        for call in draft.events:
            if (child := drafts.get(detail(call, "started"))) and child is not draft:
                draft.children[call.event_id] = child.session_id
                child.parent_id, child.agent = draft.session_id, call.tool
    for child in drafts.values():
        if child.parent_id:
            child.agent = "sub-agent" if child.agent == NAME else child.agent
            child.events = credit_prompt(child.events, NAME)
    return list(drafts.values())


def _happened(events: list[Event]) -> list[Event]:
    if any(detail(event, "printed") for event in events):
        return charge_replies(join_fragments(events))
    return _without_echoes(_replayed(events))


def _replayed(events: list[Event]) -> list[Event]:
    """Each message once, where it first stood, with the last version of each of its parts."""
    messages: dict[str, dict[str | None, Event]] = {}
    for _, grouping in groupby(events, attrgetter("source_id", "source_line")):
        record = [event for event in grouping if detail(event, "message")]
        if record and detail(record[0], "restated"):
            record = _news(record, messages)
        for event in record:
            messages.setdefault(detail(event, "message"), {})[event.producer_id] = event
    return [
        event
        for parts in messages.values()
        for event in sorted(parts.values(), key=lambda part: _PLACES.get(part.kind, 0))
    ]


def _news(history: list[Event], messages: dict[str, dict[str | None, Event]]) -> list[Event]:
    """What a restated history adds. Old turns may come back under new ids, and shortened after a summary."""
    known = [event for parts in messages.values() for event in parts.values()]
    seen = set(map(_gist, known))
    fresh = [event for event in history if detail(event, "message") not in messages and event.text != _MADE_UP_REPLY]
    if any(event.kind == "compaction" for event in fresh) and any(event.kind in AGENT_KINDS for event in known):
        return [event for event in fresh if event.kind == "compaction" and _gist(event) not in seen]
    old = {detail(event, "message") for event in fresh if event.kind != "meta" and _gist(event) in seen}
    return [event for event in fresh if detail(event, "message") not in old]


def _gist(event: Event) -> Hashable:
    return event.kind, event.tool, event.call_id or canonical(event.arguments) or event.text


def _without_echoes(events: list[Event]) -> list[Event]:
    """Results come again in the user's turn. That copy counts only where the call itself holds none."""
    answered = {(e.tool, e.call_id) for e in events if e.kind == "tool_result" and not detail(e, "echo")}
    answered |= {(tool, None) for tool, _ in answered}
    return [event for event in events if not (detail(event, "echo") and (event.tool, event.call_id) in answered)]
