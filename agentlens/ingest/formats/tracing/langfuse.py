"""Langfuse exports: traces with their observations, or the rows of either table, in camelCase or snake_case."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.dialects.attributes import tool_names
from agentlens.ingest.formats.tracing.invocation import add_metadata, read_invocation
from agentlens.ingest.formats.tracing.span import Reading, Role, Span
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text, decoded, first
from agentlens.types.times import parse_time

_ROLES: dict[str, Role | None] = {
    "GENERATION": "model",
    "TOOL": "tool",
    "AGENT": "agent",
    # Older integrations wrote tools as plain spans, so the attributes decide.
    "SPAN": None,
    **dict.fromkeys(("CHAIN", "EVENT", "RETRIEVER", "EMBEDDING", "EVALUATOR", "GUARDRAIL"), "other"),
}
_TOOL_PREFIX = re.compile(r"^(?:running tool: |execute_tool )")
_SCORE_SOURCES = ("API", "ANNOTATION", "EVAL")
_CHAT_ROLES = ("system", "developer", "user", "assistant", "tool", "function", "model", "human", "ai")


def _matches(fields: Fields) -> bool:
    if "observations" in fields and "id" in as_object(fields.get("trace")):
        return True
    if "meta" in fields and isinstance(page := fields.get("data"), list) and page:
        return _is_row(as_object(page[0]))
    return _is_row(fields)


def _is_row(fields: Fields) -> bool:
    return "id" in fields and (_is_observation(fields) or _is_trace(fields) or _is_score(fields))


def _is_observation(fields: Fields) -> bool:
    timed = "startTime" in fields or "start_time" in fields
    return timed and str(fields.get("type")) in _ROLES and ("traceId" in fields or "trace_id" in fields)


def _is_trace(fields: Fields) -> bool:
    if "timestamp" not in fields or "role" in fields:
        return False
    own_keys = "bookmarked" in fields or "htmlPath" in fields or "html_path" in fields
    return own_keys or any(_is_observation(as_object(entry)) for entry in as_list(fields.get("observations"))[:1])


def _is_score(fields: Fields) -> bool:
    return fields.get("source") in _SCORE_SOURCES and ("data_type" in fields or "dataType" in fields)


def _spans(fields: Fields, pointer: str = "") -> Iterator[Span | MalformedError]:
    if _is_observation(fields):
        yield _observation(_row(fields), None, pointer)
    elif "id" not in fields and isinstance(fields.get("data"), list):
        for index, entry in enumerate(fields["data"]):
            yield from _spans(as_object(entry), f"{pointer}/data/{index}")
    elif not _is_score(fields):
        yield from _trace(fields, pointer)


def _trace(fields: Fields, pointer: str) -> Iterator[Span | MalformedError]:
    inside = "/trace" if "trace" in fields else ""
    trace = _row(as_object(fields["trace"]) if inside else fields)
    trace_id = as_name(trace.get("id"))
    if not trace_id:
        yield MalformedError('The trace has no "id". Export it again with that column.')
        return
    reading = read_invocation("other", _value(trace.get("input")), _value(trace.get("output")))
    reading.session_id = as_name(trace.get("session_id"))
    started_at = parse_time(trace.get("timestamp"))
    yield Span(trace_id=trace_id, span_id=trace_id, started_at=started_at, reading=reading, pointer=pointer + inside)
    # The interface lists the observations twice, and those inside the trace usually lack their content.
    holder, inside = (fields, "") if fields.get("observations") else (trace, inside)
    for index, entry in enumerate(as_list(holder.get("observations"))):
        if observation := as_object(entry):  # A list of traces gives only ids.
            yield _observation(_row(observation), trace_id, f"{pointer}{inside}/observations/{index}")


def _observation(row: Fields, trace_id: str | None, pointer: str) -> Span | MalformedError:
    trace_id, span_id = trace_id or as_name(row.get("trace_id")), as_name(row.get("id"))
    if not trace_id or not span_id:
        return MalformedError('An observation lacks its "id" or "traceId". Export it again with those columns.')
    metadata = as_object(_value(row.get("metadata")))
    flattened = {key[11:]: value for key, value in metadata.items() if key.startswith("attributes.")}
    attributes = as_object(metadata.get("attributes")) | flattened
    return Span(
        trace_id=trace_id,
        span_id=span_id,
        parent_id=as_name(row.get("parent_observation_id")),
        name=_TOOL_PREFIX.sub("", as_name(row.get("name")) or ""),
        started_at=parse_time(row.get("start_time")),
        ended_at=parse_time(row.get("end_time")),
        attributes=attributes,
        error=(as_text(row.get("status_message")) or "") if row.get("level") == "ERROR" else None,
        reading=_reading(row, metadata, attributes),
        pointer=pointer,
    )


def _reading(row: Fields, metadata: Fields, attributes: Fields) -> Reading:
    given, returned = _value(row.get("input")), _value(row.get("output"))
    role = _ROLES.get(str(row.get("type")))
    if role is None and _is_langchain_tool(metadata, returned):
        role = "tool"
    elif role is None and not attributes:
        role = "other"
    if attributes:  # Google ADK fills the attributes that Langfuse copies with "{}"; others hold the content.
        given, returned = (None if value in ("{}", {}) else value for value in (given, returned))
    if role == "model" and returned == "None":  # OpenLIT prints the missing text of a reply that only calls tools.
        returned = None
    reading = read_invocation(role, given, returned)
    reading.session_id = as_name(row.get("session_id"))
    if role == "model":
        reading.model = as_name(first(row, ("model", "provided_model_name"))) or reading.model
        reading.input_tokens, reading.output_tokens = _tokens(row)
        reading.offered_tools += list(as_object(row.get("tool_definitions")))
        _mend_messages(reading, as_list(row.get("tool_calls")))
        if returned and not reading.outputs and not attributes:  # A structured answer.
            reading.outputs = [{"role": "assistant", "content": as_text(returned)}]
    elif role == "agent" and not attributes:
        reading.agent = as_name(row.get("name"))
    add_metadata(reading, metadata)
    return reading


def _is_langchain_tool(metadata: Fields, returned: Any) -> bool:
    # LangChain passes a colour, meant for the console, to the callbacks of tools alone.
    return "color" in metadata or "tool_call_id" in as_object(returned)


def _mend_messages(reading: Reading, calls: list[Any]) -> None:
    """The LangChain handler lists offered tools as messages, and may give a result its tool's name for a role."""
    history = []
    for message in reading.inputs:
        fields = message if isinstance(message, dict) else {}
        role, content = fields.get("role"), fields.get("content")
        if role == "tool" and "tool_call_id" not in fields and _is_definition(content):
            reading.offered_tools += tool_names([content])
        elif isinstance(role, str) and role.lower() not in _CHAT_ROLES:
            history.append(fields | {"role": "tool", "name": role})
        else:
            history.append(_with_calls(message))
    reading.inputs, reading.outputs = history, [_with_calls(message) for message in reading.outputs]
    if calls and not reading.outputs:
        reading.outputs = [{"role": "assistant", "tool_calls": calls}]


def _is_definition(content: object) -> bool:
    return isinstance(content, dict) and ("function" in content or {"name", "description"} <= content.keys())


def _with_calls(message: Any) -> Any:
    """Calls may lie in the provider's own fields, or be written as the content."""
    if not isinstance(message, dict) or message.get("tool_calls"):
        return message
    if calls := as_object(message.get("additional_kwargs")).get("tool_calls"):
        return message | {"tool_calls": calls}
    content = message.get("content")
    calls = as_list(content) if isinstance(content, str) and content.startswith("[{") else []
    if calls and all("arguments" in as_object(as_object(call).get("function")) for call in calls):
        return {"role": "assistant", "tool_calls": calls}
    return message


def _tokens(row: Fields) -> tuple[int | None, int | None]:
    """Usage is split into kinds that exclude each other, such as `input` and `input_cached_tokens`."""
    usage = as_object(row.get("usage_details")) or as_object(row.get("usage"))

    def total(side: str, *columns: str) -> int | None:
        parts = [count for kind, count in usage.items() if side in kind and "cost" not in kind.lower()]
        return as_count(sum(as_count(count) or 0 for count in parts)) or as_count(first(row, columns)) or None

    return total("input", "input_usage", "prompt_tokens"), total("output", "output_usage", "completion_tokens")


def _value(cell: Any) -> Any:
    """An export may encode a value that was JSON text already. Plain text is kept as written."""
    inner = decoded(cell)
    if isinstance(cell, str) and (inner is None or isinstance(inner, str)):
        return inner
    return cell


def _row(fields: Fields) -> Fields:
    """The fields in snake_case, without those that a table leaves empty."""
    return {_snake_case(key): value for key, value in fields.items() if value is not None and value != ""}


@lru_cache(maxsize=512)
def _snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key).lower()


FORMAT = span_format("langfuse", _matches, _spans)
