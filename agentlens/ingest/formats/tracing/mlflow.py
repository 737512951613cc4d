"""MLflow traces, schemas 2 and 3: a record holds a trace's spans, whose attribute values are all JSON text."""

import re
from collections.abc import Iterator
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.dialects.attributes import tool_names
from agentlens.ingest.formats.tracing.dialects.invocation import add_metadata, read_invocation
from agentlens.ingest.formats.tracing.span import Reading, Role, Span, SpanEvent
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, decoded, first
from agentlens.types.times import parse_time

_ROLES: dict[str, Role | None] = {
    "CHAT_MODEL": "model",
    "LLM": "model",
    "TOOL": "tool",
    "AGENT": "agent",
    # A span that came in over OTLP may have only its dialect's attributes.
    "UNKNOWN": None,
}
_TRACE_ID = "mlflow.traceRequestId"
_NUMBER = re.compile(r"_\d+$")


def _matches(fields: Fields) -> bool:
    if "info" in fields and "spans" in as_object(fields.get("data")):
        return first(as_object(fields["info"]), ("trace_id", "request_id")) is not None
    # The file store keeps the spans apart from their trace's info, and so does a table of searched traces.
    return any(_TRACE_ID in as_object(as_object(span).get("attributes")) for span in as_list(fields.get("spans"))[:1])


def _spans(fields: Fields) -> Iterator[Span | MalformedError]:
    info = as_object(fields.get("info")) or fields
    data, pointer = (fields, "") if "spans" in fields else (as_object(fields["data"]), "/data")
    metadata = as_object(first(info, ("trace_metadata", "request_metadata")))
    entries = [as_object(entry) for entry in as_list(data["spans"])]
    names = {as_name(entry.get("name")) for entry in entries}
    for index, entry in enumerate(entries):
        attributes = {key: _decoded(value) for key, value in as_object(entry.get("attributes")).items()}
        trace_id = as_name(first(info, ("trace_id", "request_id")) or attributes.get(_TRACE_ID))
        span_id = as_name(entry.get("span_id") or as_object(entry.get("context")).get("span_id"))
        if not trace_id or not span_id:
            yield MalformedError(f"The span at {pointer}/spans/{index} lacks an id. Export the trace again.")
            continue
        name = _name(as_name(entry.get("name")) or "", attributes.get("mlflow.spanFunctionName"), names)
        yield Span(
            trace_id=trace_id,
            span_id=span_id,
            parent_id=as_name(first(entry, ("parent_span_id", "parent_id"))),
            name=name,
            started_at=parse_time(first(entry, ("start_time_unix_nano", "start_time"))),
            ended_at=parse_time(first(entry, ("end_time_unix_nano", "end_time"))),
            attributes=attributes,
            events=[
                SpanEvent(as_name(event.get("name")) or "", as_object(event.get("attributes")))
                for event in map(as_object, as_list(entry.get("events")))
            ],
            error=_error(entry),
            reading=_reading(name, attributes, as_name(metadata.get("mlflow.trace.session"))),
            pointer=f"{pointer}/spans/{index}",
        )


def _decoded(value: Any) -> Any:
    """Ingestion over OTLP encodes once more. Text that only looks like a number stays text."""
    value = decoded(value)
    return decoded(value) if isinstance(value, str) and value.startswith('"') else value


def _name(name: str, function: object, names: set[str | None]) -> str:
    """MLflow numbers spans that share a name, from `_1` on, which would hide a loop."""
    stem = _NUMBER.sub("", name)
    numbered = function == stem or (function != name and {f"{stem}_1", f"{stem}_2"} <= names)
    return stem if numbered else name


def _error(entry: Fields) -> str | None:
    status = as_object(entry.get("status"))
    code = first(status, ("code", "status_code")) or entry.get("status_code")
    message = first(status, ("message", "description")) or entry.get("status_message")
    return (as_text(message) or "") if code in ("ERROR", "STATUS_CODE_ERROR", 2) else None


def _reading(name: str, attributes: Fields, session_id: str | None) -> Reading:
    role = _ROLES.get(as_name(attributes.get("mlflow.spanType")) or "UNKNOWN", "other")
    reading = read_invocation(role, attributes.get("mlflow.spanInputs"), attributes.get("mlflow.spanOutputs"))
    reading.session_id = session_id
    reading.call_id = as_name(attributes.get("tool_call_id")) or reading.call_id
    if role == "agent":
        reading.agent = as_name(attributes.get("gen_ai.agent.name")) or name or None
    elif role == "model":
        reading.model = as_name(attributes.get("mlflow.llm.model")) or reading.model
        reading.offered_tools = tool_names(attributes.get("mlflow.chat.tools")) or reading.offered_tools
        if usage := as_object(attributes.get("mlflow.chat.tokenUsage")):
            reading.input_tokens, reading.output_tokens = spellings.tokens_of(usage)
        # Schema 2 also lists the whole exchange as chat messages, whatever the provider's shape.
        chat = as_list(attributes.get("mlflow.chat.messages"))
        if chat and as_object(chat[-1]).get("role") == "assistant":
            reading.inputs, reading.outputs = reading.inputs or chat[:-1], reading.outputs or chat[-1:]
    add_metadata(reading, as_object(attributes.get("metadata")))
    return reading


FORMAT = span_format("mlflow", _matches, _spans)
