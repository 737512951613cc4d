"""A native record with `step_kind` is exactly one step, taken as it stands. `export` writes these."""

from typing import get_args

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, first, plain
from agentlens.types.events import Event, StepKind


def read_step(fields: Fields, thread: str) -> Event:
    kind = fields["step_kind"]
    if kind not in get_args(StepKind):
        raise MalformedError(f'"step_kind" must be one of {", ".join(get_args(StepKind))}. Fix or remove it.')
    calls = as_list(fields.get("tool_calls"))
    if len(calls) > 1:
        raise MalformedError('A record with "step_kind" is one step. Write each call as a record of its own.')
    call = as_object(calls[0]) if calls else {}
    function = as_object(call.get("function"))
    details = {
        "true_state": spellings.true_state_of(fields),
        "final_state": plain(as_object(fields.get("final_state"))),
        "annotated": spellings.annotations_of(fields.get("annotated_mind_state")),
        "copied": fields.get("copied") is True,
        "child": as_name(fields.get("child_session_id")),
        "session_agent": as_name(fields.get("session_agent")),
    }
    input_tokens, output_tokens = spellings.tokens_of(fields)
    return Event(
        thread,
        kind,
        as_text(first(fields, ("content", "reasoning_content"))),
        as_name(fields.get("agent")),
        as_name(function.get("name") or fields.get("tool_name")),
        as_text(function.get("arguments")),
        as_name(call.get("id") or fields.get("tool_call_id")),
        spellings.status_of(fields),
        spellings.time_of(fields),
        as_name(fields.get("model")),
        input_tokens,
        output_tokens,
        details=spellings.session_details(fields) | {key: value for key, value in details.items() if value} or None,
    )
