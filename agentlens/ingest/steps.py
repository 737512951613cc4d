"""Number a session's events as steps, pair results with calls, and gather the facts about the whole session."""

from typing import Any

from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.values import digest
from agentlens.ingest.pairing import pair_results
from agentlens.types.events import AGENT_KINDS, Event, Session, Step


def build_session(draft: Draft) -> Session:
    steps = _steps(draft)
    shown = [event for event in draft.events if event.kind != "meta"]
    pair_results(shown, steps)
    times = [step.occurred_at for step in steps if step.occurred_at is not None]
    session = Session(
        draft.session_id,
        steps,
        parent_id=draft.parent_id,
        format=draft.events[0].format if draft.events else "",
        agent=draft.agent or next((s.agent for s in steps if s.agent and s.kind in AGENT_KINDS), None),
        model=next((event.model for event in draft.events if event.model), None),
        started_at=min(times, default=None),
        ended_at=max(times, default=None),
    )
    _apply_details(session, draft.events)
    _link_polls(shown, steps)
    if session.prompt_version is None:
        prompt = next((step.text for step in steps if step.kind == "system" and step.text), None)
        session.prompt_version = digest(prompt)[:6] if prompt else None
    for step in steps if draft.copied else ():
        if step.event_id in draft.copied:
            step.copied, step.input_tokens, step.output_tokens = True, None, None
    return session


def step_key(event: Event, occurrence: int) -> str:
    """Incident ids and reviews rest on this, so it never changes."""
    return f"{event.key}-{occurrence}"


def _steps(draft: Draft) -> list[Step]:
    steps: list[Step] = []
    occurrences: dict[str, int] = {}
    for event in draft.events:
        kind = event.kind
        if kind == "meta":
            continue
        occurrence = occurrences[event.key] = occurrences.get(event.key, 0) + 1
        steps.append(
            Step(
                len(steps) + 1,
                kind,
                event.text,
                event.agent or (draft.agent if kind in AGENT_KINDS else None),
                event.tool,
                event.arguments,
                status=event.status,
                occurred_at=event.occurred_at,
                input_tokens=event.input_tokens,
                output_tokens=event.output_tokens,
                child_id=draft.children.get(event.event_id),
                key=step_key(event, occurrence),
                event_id=event.event_id,
                source_line=event.source_line,
                source_pointer=event.source_pointer,
            )
        )
    return steps


def _apply_details(session: Session, events: list[Event]) -> None:
    """A step takes its own event's details. Those of a `meta` event hold from the next step on."""
    steps, position = session.steps, 0
    replies: dict[str, list[tuple[Event, Step | None]]] = {}
    for event in events:
        is_step = event.kind != "meta"
        if details := event.details:
            _describe_session(session, details)
            if position < len(steps):
                _describe_step(steps[position], details)
            elif "true_state" in details:
                session.final_state = (session.final_state or {}) | details["true_state"]
            if "reply" in details:
                replies.setdefault(details["reply"], []).append((event, steps[position] if is_step else None))
        position += is_step
    for parts in replies.values():
        _count_once(parts)


def _describe_session(session: Session, details: dict[str, Any]) -> None:
    session.outcome = details.get("outcome", session.outcome)
    session.rating = details.get("rating", session.rating)
    session.final_state = details.get("final_state", session.final_state)
    session.prompt_version = session.prompt_version or details.get("prompt_version")
    session.directory = session.directory or details.get("directory")
    if "tools" in details:
        session.offered_tools = list(dict.fromkeys(session.offered_tools + details["tools"]))


def _describe_step(step: Step, details: dict[str, Any]) -> None:
    if "true_state" in details:
        step.true_state = (step.true_state or {}) | details["true_state"]
    step.annotated = details.get("annotated", step.annotated)
    step.standing, step.interrupts, step.cleaned = "standing" in details, "interrupts" in details, "cleaned" in details


def _link_polls(events: list[Event], steps: list[Step]) -> None:
    calls: dict[str | None, int] = {}
    for event, step in zip(events, steps, strict=True):
        if step.kind == "tool_call":
            if event.details and "continues" in event.details:
                step.continues = calls.get(event.details["continues"])
            calls[event.call_id] = step.number


def _count_once(parts: list[tuple[Event, Step | None]]) -> None:
    """A reply that is spread over records repeats its usage on each, growing as it streams."""
    steps = [step for _, step in parts if step]
    for step in steps:
        step.input_tokens = step.output_tokens = None
    if steps:
        steps[0].input_tokens = max((e.input_tokens for e, _ in parts if e.input_tokens is not None), default=None)
        steps[0].output_tokens = max((e.output_tokens for e, _ in parts if e.output_tokens is not None), default=None)
