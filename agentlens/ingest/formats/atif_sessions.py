"""Sort ATIF trajectories into sessions. One id may be shared by copies, continuations, children and unrelated runs."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from agentlens.ingest.formats.format import Draft
from agentlens.ingest.ordering import Paths, content, in_order
from agentlens.types.events import Event


class _Run(Struct):
    about: dict[str, Any]
    events: list[Event]
    # Its id, and the files that hold it.
    names: set[str]


def arrange(events: list[Event], paths: Paths) -> list[Draft]:
    runs = _joined(_without_copies(_trajectories(in_order(events, paths))))
    drafts: list[Draft] = []
    uses: dict[str, int] = {}
    for run in runs:
        name = run.events[0].thread
        uses[name] = uses.get(name, 0) + 1
        copied = {event.event_id for event in run.events if _is_copied(event)}
        session_id = name if uses[name] == 1 else f"{name}~{uses[name]}"
        drafts.append(Draft(session_id, run.events, None, run.about["agent"], copied))
    _adopt(runs, drafts)
    return drafts


def _trajectories(events: list[Event]) -> list[_Run]:
    runs: list[_Run] = []
    for event in events:
        if about := (event.details or {}).get("trajectory"):
            runs.append(_Run(about, [], {event.thread, about["file"]} - {None}))
        runs[-1].events.append(event)
    return runs


def _without_copies(runs: list[_Run]) -> list[_Run]:
    """A trajectory is saved anew as it grows: the longest copy stands for all."""
    kept: list[_Run] = []
    for run in runs:
        earlier = next((other for other in kept if _same_start(other.events, run.events)), None)
        if earlier is None:
            kept.append(run)
            continue
        earlier.names |= run.names
        if len(run.events) >= len(earlier.events):
            earlier.about, earlier.events = run.about, run.events
    return kept


def _same_start(one: list[Event], other: list[Event]) -> bool:
    return all(
        (a.thread, content(a), a.occurred_at) == (b.thread, content(b), b.occurred_at)
        for a, b in zip(one, other, strict=False)
    )


def _joined(runs: list[_Run]) -> list[_Run]:
    for run in sorted(runs, key=lambda run: run.about["part"]):
        while run.events and run.about["next"] and (sequel := _sequel(run, runs)):
            known = set(map(content, run.events))
            for event in sequel.events:
                if not _is_copied(event):
                    run.events.append(event)
                elif event.text and content(event) not in known:  # The hand-over, which is new to this session.
                    run.events.append(replace(event, kind="context"))
            run.about = run.about | {"next": sequel.about["next"], "part": sequel.about["part"]}
            sequel.events = []
    return [run for run in runs if run.events]


def _sequel(run: _Run, runs: list[_Run]) -> _Run | None:
    others = [other for other in runs if other.events and other is not run]
    named = [other for other in others if run.about["next"] in other.names]
    # Files get renamed, which leaves the id and the number of the part.
    numbered = [o for o in others if o.events[0].thread in run.names and o.about["part"] == run.about["part"] + 1]
    return next(iter(named or numbered), None)


def _adopt(runs: list[_Run], drafts: list[Draft]) -> None:
    named: dict[str, list[Draft]] = {}
    for run, draft in zip(runs, drafts, strict=True):
        for name in run.names:
            named.setdefault(name, []).append(draft)
    parents: dict[str, str] = {}

    def adopt(parent: Draft, child: Draft) -> None:
        ancestor: str | None = parent.session_id
        while ancestor and ancestor != child.session_id:
            ancestor = parents.get(ancestor)
        if ancestor is None:  # References in a circle would leave no root.
            child.parent_id = parents.setdefault(child.session_id, parent.session_id)

    for run, draft in zip(runs, drafts, strict=True):
        for parent in named.get(run.about["parent"], [])[:1]:
            adopt(parent, draft)
        calls: dict[str | None, Event] = {}
        for event in draft.events:
            if event.kind == "tool_call":
                calls[event.call_id] = event
            for name in (event.details or {}).get("started", ()):
                # An id that several trajectories share points at none of them.
                if len(found := named.get(name, [])) == 1 and found[0] is not draft:
                    adopt(draft, found[0])
                    if event.call_id in calls and event.kind in ("tool_call", "tool_result"):
                        draft.children[calls[event.call_id].event_id] = found[0].session_id


def _is_copied(event: Event) -> bool:
    return bool((event.details or {}).get("copied"))
