"""Select the steps of an incident's decision: context, reasoning, action and result."""

from itertools import takewhile
from typing import NamedTuple

from agentlens.observe.calls import read_call
from agentlens.types.events import AGENT_KINDS, Session, Step
from agentlens.types.findings import Incident

MOST_REASONING = 3


class Snapshot(NamedTuple):
    """Step numbers. An empty list is a part that the log does not record."""

    instructions: list[int]
    request: list[int]
    latest_input: list[int]
    reasoning: list[int]
    action: list[int]
    result: list[int]


def snapshot(session: Session, incident: Incident, cause_step: int, grounds: set[int], evidence: set[int]) -> Snapshot:
    """`grounds` are the steps that the explanation of the cause cites, and `evidence` those that show the fault."""
    action = _action(session, incident, session.step(cause_step))
    earlier = session.steps[: (action.number if action else incident.first_step) - 1][::-1]
    # Calls made side by side share the words that came before the first of them.
    turn = list(takewhile(lambda step: action and _same_speaker(step, action), earlier))
    before = earlier[len(turn) :]
    request = {*_first(before[::-1], "user"), *_first(before, "user")}
    latest_input = [step.number for step in before[:1] if step.kind not in ("user", "system")]
    # What the cause rests on belongs in the picture even when it lies further back.
    blamed = [step for step in before if step.number == cause_step or step.number in grounds]
    results = [step for step in before if step.number in evidence and step.kind == "tool_result"]
    reasoning = _reasoning(earlier, action, results) if action else []
    inputs = {*latest_input, *(step.number for step in (*blamed, *results[:MOST_REASONING]))}
    instructions = _first(blamed, "system") or _first(before, "system")
    return Snapshot(
        instructions=instructions,
        request=sorted(request),
        latest_input=sorted(inputs - {*instructions, *request, *reasoning}),
        reasoning=reasoning,
        action=[action.number] if action else [],
        result=_result(session, action) if action else [],
    )


def _reasoning(earlier: list[Step], action: Step, results: list[Step]) -> list[int]:
    """The agent's last words before it acted, and what it made of the results that show the fault.

    An agent often gives its reasons, waits for a yes, and then acts without another word. `earlier` runs backwards.
    """
    words = [step for step in earlier if _same_speaker(step, action) and _is_words(step)]
    if not words:
        return []
    latest = takewhile(lambda step: _same_speaker(step, action), earlier[earlier[0].number - words[0].number :])
    numbers = [step.number for step in latest if _is_words(step)][:MOST_REASONING]
    for result in results[:MOST_REASONING]:
        numbers += [step.number for step in words if step.number > result.number][-1:]
    return sorted(set(numbers))


def _is_words(step: Step) -> bool:
    """Count calls of a thinking tool as the agent's words too."""
    return read_call(step).main.effect == "plan" if step.kind == "tool_call" else bool(step.text)


def _action(session: Session, incident: Incident, cause: Step) -> Step | None:
    """Find the agent's action at the cause or, if the cause is an input, its first faulty action after it."""
    if cause.kind in AGENT_KINDS:
        turn = list(takewhile(lambda step: _same_speaker(step, cause), session.steps[cause.number - 1 :]))
        acts = [step for step in turn if step.kind == "tool_call"] or [step for step in turn if step.kind == "say"]
        return acts[0] if acts else None
    wasted = [session.step(number) for number in incident.findings[0].wasted_steps]
    during = session.steps[incident.first_step - 1 : incident.last_step]
    acts = [step for step in (*wasted, *during) if step.kind in ("tool_call", "say")]
    return next((step for step in acts if step.number > cause.number), acts[-1] if acts else None)


def _result(session: Session, action: Step) -> list[int]:
    later = session.steps[action.number :]
    if action.kind == "tool_call":
        return [step.number for step in later if step.call_step == action.number][:1]
    reply = next((step for step in later if not _same_speaker(step, action)), None)
    return [reply.number] if reply else []


def _same_speaker(step: Step, other: Step) -> bool:
    return step.kind in AGENT_KINDS and step.agent == other.agent


def _first(steps: list[Step], kind: str) -> list[int]:
    return next(([step.number] for step in steps if step.kind == kind), [])
