"""Sort Codex's events into sessions, and find the history that forks and sub-agents replay."""

import re
from operator import attrgetter

from msgspec.structs import replace

from agentlens.ingest.formats.cleaning.codex import clean
from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.harness import charge_replies, credit_prompt, detail
from agentlens.ingest.ordering import Paths, content, grouped, in_order, without_repeats
from agentlens.types.events import AGENT_KINDS, Event

NAME = "codex"
_UUID7 = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")
# The leading characters of such an id, which hold the millisecond when it was made.
_MOMENT = slice(13)


def arrange(events: list[Event], paths: Paths) -> list[Draft]:
    logs = {thread: _log(own, paths) for thread, own in sorted(grouped(events, attrgetter("thread")).items())}
    drafts = {thread: _draft(thread, logs) for thread in logs}
    for child in drafts.values():
        if child.parent_id:
            parent = drafts.get(child.parent_id)
            child.events = credit_prompt(child.events, parent.agent if parent else NAME, child.copied)
            if parent and (call := _launch(parent, child.session_id)):
                parent.children[call.event_id] = child.session_id
    return list(drafts.values())


def _log(events: list[Event], paths: Paths) -> list[Event]:
    """What `codex exec` printed is a poorer copy of the rollout."""
    return without_repeats(in_order([event for event in events if not detail(event, "printed")] or events, paths))


def _fact(events: list[Event], name: str) -> str | None:
    return next(filter(None, (detail(event, name) for event in events)), None)


def _draft(session_id: str, logs: dict[str, list[Event]]) -> Draft:
    events = logs[session_id]
    parent, origin = _fact(events, "parent"), _fact(events, "origin")
    copied = _replayed(session_id, events, logs.get(origin, [])) if origin else set()
    agent = _fact(events, "role") or ("sub-agent" if parent else NAME)
    return Draft(session_id, clean(_charged(events, copied, inherits=bool(origin))), parent, agent, copied)


def _replayed(session_id: str, events: list[Event], original: list[Event]) -> set[int]:
    """Replayed turns get new times but keep their ids. Versions with no turn ids are compared step by step."""
    turns = {detail(event, "turn") for event in original}
    copied = {e.event_id for e in events if (turn := detail(e, "turn")) and (turn in turns or _older(turn, session_id))}
    ours, theirs = ([e for e in log if e.kind not in ("meta", "system", "context")] for log in (events, original))
    shared = []
    for event, other in zip(ours, theirs, strict=False):
        if detail(event, "turn") or content(event) != content(other):
            break
        shared.append(event)
    # The same prompt alone is no proof of a copy.
    return copied | {event.event_id for event in shared if len(shared) > 1}


def _older(turn: str, session_id: str) -> bool:
    """A turn that began before its session did is a copy, even if the original's log is gone."""
    return bool(_UUID7.fullmatch(turn) and _UUID7.fullmatch(session_id)) and turn[_MOMENT] < session_id[_MOMENT]


def _charged(events: list[Event], copied: set[int], *, inherits: bool) -> list[Event]:
    """Usage reports repeat: one counts when the running total moves, and only for the session's own work."""
    own: list[Event] = []
    before, working = [None, None], not inherits
    for event in events:
        working = working or (event.kind in AGENT_KINDS and event.event_id not in copied)
        if totals := detail(event, "totals"):
            totals, previous, before = list(totals), before, list(totals)
            if not working or (totals == previous and any(totals)):
                continue
            if event.input_tokens is None:
                used = [max((now or 0) - (then or 0), 0) for now, then in zip(totals, previous, strict=True)]
                event = replace(event, input_tokens=used[0], output_tokens=used[1])
        if event.event_id not in copied:
            own.append(event)
    charged = {event.event_id: event for event in charge_replies(own)}
    return [charged.get(event.event_id, event) for event in events]


def _launch(parent: Draft, child_id: str) -> Event | None:
    """The call whose result first names the sub-agent."""
    calls = {}
    for event in parent.events:
        if event.kind == "tool_call":
            calls[event.call_id] = event
        elif event.kind == "tool_result" and child_id in (event.text or ""):
            return calls.get(event.call_id)
    return None
