"""Find the call that each result answers. Call ids may repeat, or be absent."""

from agentlens.types.events import Event, Step

_Call = tuple[Event, Step]


def pair_results(events: list[Event], steps: list[Step]) -> None:
    """Give each result its call's number, tool and agent. `events` are those of `steps`, one for one."""
    by_id: dict[str, list[_Call]] = {}
    # The unanswered calls of the latest run of calls, by step number.
    latest: dict[int, _Call] = {}
    previous_kind = ""
    for event, step in zip(events, steps, strict=True):
        if step.kind == "tool_call":
            if previous_kind != "tool_call":
                latest = {}
            latest[step.number] = (event, step)
            if event.call_id:
                by_id.setdefault(event.call_id, []).append((event, step))
        elif step.kind == "tool_result":
            call = _by_id(by_id.get(event.call_id or "")) or _by_position(latest, event)
            if call:
                latest.pop(call.number, None)
                step.call_step, step.tool, step.agent = call.number, call.tool or step.tool, call.agent
        elif step.kind == "user":
            latest = {}
        previous_kind = step.kind
        if step.call_step and not event.call_id and (call_id := events[step.call_step - 1].call_id):
            by_id[call_id] = [waiting for waiting in by_id[call_id] if waiting[1].number != step.call_step]


def _by_id(waiting: list[_Call] | None) -> Step | None:
    """The nearest unanswered call; but calls that one message made together are answered in their order."""
    if not waiting:
        return None
    index = len(waiting) - 1
    while index and _same_message(waiting[index - 1][0], waiting[index][0]):
        index -= 1
    return waiting.pop(index)[1]


def _same_message(one: Event, other: Event) -> bool:
    def place(event: Event) -> tuple[int, int, str]:
        return event.source_id, event.source_line, event.source_pointer.rpartition("/")[0]

    return place(one) == place(other)


def _by_position(latest: dict[int, _Call], result: Event) -> Step | None:
    # Two ids that differ mean that the result's own call is missing from the log.
    calls = [step for event, step in latest.values() if not (event.call_id and result.call_id)]
    return next((call for call in calls if call.tool == result.tool), calls[0] if calls else None)
