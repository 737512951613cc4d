"""ATIF trajectories. What ATIF cannot say goes into `extra.agentlens`, which ingest/formats/atif.py describes."""

from typing import Any

from agentlens.export.families import Family, stated_agent
from agentlens.export.values import call_id, present
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.values import as_object, as_text
from agentlens.types.events import AGENT_KINDS, Session, Step
from agentlens.types.times import zoned_moment

VERSION = "ATIF-v1.7"


def trajectory(family: Family, session: Session | None = None) -> dict[str, Any]:
    """Build the trajectory of the family's first session, with its sub-agents embedded."""
    session = session or family[0]
    ours = {
        "parent_id": session.parent_id,
        "outcome": session.outcome,
        "prompt_version": session.prompt_version,
        "final_state": session.final_state,
        "tools": session.offered_tools or None,
    }
    children = [trajectory(family, child) for child in family if child.parent_id == session.session_id]
    return present(
        {
            "schema_version": VERSION,
            "session_id": session.session_id,
            "trajectory_id": session.session_id,
            "agent": present({"name": session.agent or "unknown", "version": "unknown", "model_name": session.model}),
            "steps": [_turn(number, steps, session) for number, steps in enumerate(_turns(session.steps), 1)],
            "subagent_trajectories": children or None,
            "extra": {"agentlens": present(ours) | {"agent": stated_agent(session)}},
        }
    )


def _turns(steps: list[Step]) -> list[list[Step]]:
    """An ATIF step holds a message, then calls, then results."""
    turns: list[list[Step]] = []
    for step in steps:
        previous = turns[-1][-1].kind if turns else None
        joins_call = step.kind == "tool_call" and previous in AGENT_KINDS
        if joins_call or (step.kind == "tool_result" and previous in ("tool_call", "tool_result")):
            turns[-1].append(step)
        else:
            turns.append([step])
    return turns


def _turn(number: int, steps: list[Step], session: Session) -> dict[str, Any]:
    head = steps[0]
    calls = {step.number: _call(step) for step in steps if step.kind == "tool_call"}
    results = [_result(step, session, step.call_step in calls) for step in steps if step.kind == "tool_result"]
    speaks = head.kind not in ("tool_call", "tool_result")
    metrics = {
        "prompt_tokens": sum(step.input_tokens or 0 for step in steps) or None,
        "completion_tokens": sum(step.output_tokens or 0 for step in steps) or None,
    }
    return present(
        {
            "step_id": number,
            "timestamp": zoned_moment(head.occurred_at),
            "source": "agent" if head.kind in AGENT_KINDS else "user" if head.kind == "user" else "system",
            "message": (head.text or "") if speaks and head.kind != "thought" else "",
            "reasoning_content": head.text if head.kind == "thought" else None,
            "tool_calls": list(calls.values()) or None,
            "observation": {"results": results} if results else None,
            "metrics": (present(metrics) or None) if head.kind in AGENT_KINDS else None,
            "extra": _extra(head) if speaks else None,
        }
    )


def _call(step: Step) -> dict[str, Any]:
    arguments = as_object(step.arguments)
    exact: dict[str, Any] = {} if as_text(arguments) == step.arguments else {"arguments": step.arguments}
    return {
        "tool_call_id": call_id(step),
        "function_name": step.tool or "unknown",
        "arguments": arguments,
        "extra": _extra(step, tool=step.tool, text=step.text, **exact),
    }


def _result(step: Step, session: Session, beside_call: bool) -> dict[str, Any]:
    child = session.step(step.call_step).child_id if step.call_step else None
    return present(
        {
            # ATIF lets a result name only a call of its own step.
            "source_call_id": call_id(step) if beside_call else None,
            "content": step.text,
            "subagent_trajectory_ref": [{"trajectory_id": child}] if child else None,
            "extra": _extra(step, call_id=call_id(step), tool=step.tool),
        }
    )


def _extra(step: Step, **more: Any) -> dict[str, Any]:
    # These are written even when empty, since the turn's own values would stand in for them.
    ours = {
        "timestamp": zoned_moment(step.occurred_at),
        "input_tokens": step.input_tokens,
        "output_tokens": step.output_tokens,
    }
    facts = {
        "kind": step.kind,
        "agent": step.agent,
        "status": step.status,
        "true_state": step.true_state,
        "annotated": step.annotated,
        "copied": step.copied or None,
        "child_id": step.child_id,
    }
    exact = {} if step.text and text_of(step.text) == step.text else {"text": step.text}
    return {"agentlens": present(facts) | ours | exact | more}
