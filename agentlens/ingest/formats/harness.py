"""What the logs of coding agents have in common."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from agentlens.ingest.formats.values import as_count
from agentlens.types.events import AGENT_KINDS, Event

REWOUND = "[The conversation was rewound. The turns that were undone stay above, but the agent no longer sees them.]"


def detail(event: Event, name: str) -> Any:
    return event.details.get(name) if event.details else None


def with_tokens(event: Event, input_tokens: int | None, output_tokens: int | None) -> Event:
    """A copy of the event that also bears these tokens."""
    return replace(
        event,
        input_tokens=as_count((event.input_tokens or 0) + (input_tokens or 0)),
        output_tokens=as_count((event.output_tokens or 0) + (output_tokens or 0)),
    )


def charge_replies(events: list[Event], *, reported_first: bool = False) -> list[Event]:
    """Move the tokens of `meta` events that are marked `usage` to the first step of the reply that used them."""
    events = list(events)
    owed: list[Event] = []
    unpaid = latest = None
    for index, event in enumerate(events):
        if event.kind in AGENT_KINDS:
            latest = index
            unpaid = index if unpaid is None or reported_first else unpaid
        elif detail(event, "usage"):
            owed.append(event)
        elif event.kind == "user":
            unpaid = None
        if owed and unpaid is not None and (unpaid == index or not reported_first):
            for usage in owed:
                events[unpaid] = with_tokens(events[unpaid], usage.input_tokens, usage.output_tokens)
            owed, unpaid = [], None
    if latest is not None:
        for usage in owed:
            events[latest] = with_tokens(events[latest], usage.input_tokens, usage.output_tokens)
    return events


def best_record(events: list[Event]) -> list[Event]:
    """What a harness printed of a session counts only if its own, fuller log of that session is missing."""
    logged = [event for event in events if not detail(event, "printed")]
    return logged if any(event.kind != "meta" for event in logged) else events


def credit_prompt(events: list[Event], parent_agent: str | None, copied: Container[int] = ()) -> list[Event]:
    """What a sub-agent is asked sets its goal, but the author is its parent."""
    return [replace(e, agent=parent_agent) if e.kind == "user" and e.event_id not in copied else e for e in events]
