"""Sort Claude Code's events into sessions, their sub-agents and their forks."""

import math
from collections import Counter
from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from agentlens.ingest.formats.cleaning.claude_code import clean
from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.harness import best_record, charge_replies, detail
from agentlens.ingest.formats.values import as_name, as_object
from agentlens.ingest.ordering import Paths, grouped, identity, in_order, without_repeats
from agentlens.types.events import Event

_MAIN_AGENT = "claude-code"


class _Launch(NamedTuple):
    """A call that may have started a sub-agent."""

    owner: Draft
    call: Event
    prompt: object
    agent_type: str | None
    # The sub-agent that the call's result names.
    started: str | None


def arrange(events: list[Event], paths: Paths) -> list[Draft]:
    families = [_family(thread, own, paths) for thread, own in grouped(events, attrgetter("thread")).items()]
    if len(families) > 1:
        _mark_copies(families)
    return [draft for family in families for draft in family]


def _start(events: list[Event]) -> float:
    return min((event.occurred_at for event in events if event.occurred_at is not None), default=math.inf)


def _family(session_id: str, events: list[Event], paths: Paths) -> list[Draft]:
    """A session and its sub-agents, whose lines all carry the session's id."""
    events = best_record(events)
    chains = _chains(in_order(events, paths))
    by_agent = grouped(events, lambda event: detail(event, "agent_id") or chains.get(detail(event, "line"), ""))
    ordered = {agent_id: clean(without_repeats(in_order(own, paths))) for agent_id, own in by_agent.items()}
    family = [Draft(session_id, charge_replies(ordered.pop("", [])), agent=_MAIN_AGENT)]
    launches = _launches(family[0])
    # In order of starting, so that a nested agent finds its parent's call.
    for agent_id, own in sorted(ordered.items(), key=lambda item: (_start(item[1]), item[0])):
        if all(event.kind in ("meta", "context") for event in own):  # A record of the harness's own model calls.
            continue
        # Short agent ids recur in other sessions.
        child = Draft(f"agent-{agent_id}@{session_id}", own, parent_id=session_id, agent="sub-agent")
        _adopt(child, agent_id, launches)
        launches += _launches(child)
        family.append(child)
    return family


def _chains(events: list[Event]) -> dict[str, str]:
    """Early versions give sub-agents no id: name each line's agent after the first line of its chain."""
    chains: dict[str, str] = {}
    for event in events:
        if line := detail(event, "line"):
            after = detail(event, "after")
            chains.setdefault(line, chains.get(after) or after or line)
    return chains


def _launches(owner: Draft) -> list[_Launch]:
    started = {event.call_id: detail(event, "started") for event in owner.events if event.kind == "tool_result"}
    launches = []
    for call in owner.events:
        if call.kind == "tool_call" and (started.get(call.call_id) or '"prompt"' in (call.arguments or "")):
            arguments = as_object(call.arguments)
            agent_type = as_name(arguments.get("subagent_type"))
            launches.append(_Launch(owner, call, arguments.get("prompt"), agent_type, started.get(call.call_id)))
    return launches


def _adopt(child: Draft, agent_id: str, launches: list[_Launch]) -> None:
    """Tie a sub-agent to the call whose result names it, or else to the latest free call that gave its prompt."""
    index = next((n for n, event in enumerate(child.events) if event.kind == "user"), None)
    launch = next((launch for launch in launches if agent_id in (launch.started, launch.call.call_id)), None)
    if launch is None and index is not None:
        prompt = child.events[index]
        free = [
            launch
            for launch in launches
            if launch.prompt == prompt.text and not launch.started and launch.call.event_id not in launch.owner.children
        ]
        earlier = [launch for launch in free if (launch.call.occurred_at or 0) <= (prompt.occurred_at or 0)]
        launch = earlier[-1] if earlier else free[0] if free else None
    if launch:
        launch.owner.children[launch.call.event_id] = child.session_id
        child.parent_id, child.agent = launch.owner.session_id, launch.agent_type or child.agent
    if index is not None:  # The prompt sets the sub-agent's goal, but its author is the parent.
        child.events[index] = replace(child.events[index], agent=launch.owner.agent if launch else _MAIN_AGENT)


def _mark_copies(families: list[list[Draft]]) -> None:
    """Shared history belongs to the session that came first, and is a copy in the others."""
    holders = Counter(identity(event) for family in families for draft in family for event in draft.events)

    def seniority(family: list[Draft]) -> tuple[bool, float, float, str]:
        events = family[0].events
        own = [event for event in events if holders[identity(event)] == 1]
        flagged = any(detail(event, "fork") for event in events)
        # Copies keep their times, so the sign left is who went on first. One that never did was left for the fork.
        return flagged, _start(events), _start(own) if own else 0, family[0].session_id

    seen: set[Hashable] = set()
    for family in sorted(families, key=seniority):
        for draft in family:
            draft.copied = {event.event_id for event in draft.events if identity(event) in seen}
        seen.update(identity(event) for draft in family for event in draft.events)
