"""The native log, one step a record, as JSON lines or Parquet."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import msgspec

from agentlens.export.families import Family, stated_agent
from agentlens.export.values import call_id, present
from agentlens.types.events import Session, Step
from agentlens.types.times import zoned_moment

ROWS_PER_GROUP = 5000
_ROLES = {"thought": "assistant", "say": "assistant", "tool_call": "assistant", "tool_result": "tool", "user": "user"}
_TEXT_COLUMNS = (
    *("session_id", "role", "step_kind", "content", "reasoning_content", "agent", "tool_name", "tool_call_id"),
    *("status", "model", "prompt_version", "outcome", "session_agent", "parent_session_id", "child_session_id"),
)
_JSON_COLUMNS = ("tool_calls", "tools", "true_state", "final_state", "annotated_mind_state")


def write_jsonl(families: Iterable[Family], file: BinaryIO) -> None:
    for family in families:
        file.write(msgspec.json.Encoder().encode_lines(_records(family)))


def write_parquet(families: Iterable[Family], file: BinaryIO) -> None:
    from itertools import islice

    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema(
        dict.fromkeys(_TEXT_COLUMNS + _JSON_COLUMNS, pa.large_string())
        | {"timestamp": pa.timestamp("us", "UTC"), "copied": pa.bool_(), "rating": pa.float64()}
        | dict.fromkeys(("input_tokens", "output_tokens"), pa.int64())
    )
    rows = (
        record | {key: msgspec.json.encode(record[key]).decode() for key in _JSON_COLUMNS if key in record}
        for family in families
        for record in _records(family)
    )
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, ROWS_PER_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _records(family: Family) -> Iterator[dict[str, Any]]:
    for session in family:
        for step in session.steps:
            yield present({"session_id": session.session_id} | _message(step) | _session_facts(session, step))


def _message(step: Step) -> dict[str, Any]:
    is_call = step.kind == "tool_call"
    function = {"name": step.tool, "arguments": step.arguments}
    return {
        "timestamp": zoned_moment(step.occurred_at),
        "role": _ROLES.get(step.kind, "system"),
        "step_kind": step.kind,
        "agent": step.agent,
        "reasoning_content" if step.kind == "thought" else "content": step.text,
        "tool_calls": [{"id": call_id(step), "type": "function", "function": function}] if is_call else None,
        "tool_name": None if is_call else step.tool,
        "tool_call_id": None if is_call else call_id(step),
        "status": step.status,
        "input_tokens": step.input_tokens,
        "output_tokens": step.output_tokens,
        "true_state": step.true_state,
        "annotated_mind_state": step.annotated,
        "copied": step.copied or None,
        "child_session_id": step.child_id,
    }


def _session_facts(session: Session, step: Step) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if step is session.steps[0]:
        facts |= {
            "parent_session_id": session.parent_id,
            "session_agent": stated_agent(session),
            "model": session.model,
            "prompt_version": session.prompt_version,
            "tools": session.offered_tools or None,
        }
    if step is session.steps[-1]:
        facts |= {"outcome": session.outcome, "rating": session.rating, "final_state": session.final_state}
    return facts
