"""What a trace processor of the OpenAI Agents SDK writes: traces and spans, one a record or in batches."""

import re
from collections.abc import Iterator

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.dialects.attributes import tool_names
from agentlens.ingest.formats.tracing.dialects.invocation import read_invocation
from agentlens.ingest.formats.tracing.span import Reading, Span
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, first
from agentlens.types.times import parse_time

_OBJECTS = ("trace", "trace.span")


def _matches(fields: Fields) -> bool:
    batch = fields.get("data")
    head = as_object(batch[0]) if isinstance(batch, list) and batch else fields
    return head.get("object") in _OBJECTS


def _spans(fields: Fields) -> Iterator[Span | MalformedError]:
    if fields.get("object") in _OBJECTS:
        yield _span(fields, "")
    else:
        yield from (_span(as_object(item), f"/data/{index}") for index, item in enumerate(fields["data"]))


def _span(item: Fields, pointer: str) -> Span | MalformedError:
    is_trace = item.get("object") == "trace"
    own_id = as_name(item.get("id"))
    trace_id = own_id if is_trace else as_name(item.get("trace_id"))
    if not own_id or not trace_id:
        return MalformedError('The span lacks its "id" or "trace_id". Write what its export() method returns.')
    if is_trace:
        reading = Reading(role="other", session_id=as_name(item.get("group_id")))
        return Span(trace_id=trace_id, span_id=trace_id, reading=reading, pointer=pointer)
    data = as_object(item.get("span_data"))
    return Span(
        trace_id=trace_id,
        span_id=own_id,
        parent_id=as_name(item.get("parent_id")),
        name=as_name(first(data, ("name", "type"))) or "",
        started_at=parse_time(item.get("started_at")),
        ended_at=parse_time(item.get("ended_at")),
        error=_error(as_object(item.get("error"))),
        reading=_reading(data),
        pointer=pointer,
    )


def _error(error: Fields) -> str | None:
    parts = (error.get("message"), as_object(error.get("data")).get("error"))
    return ": ".join(text for part in parts if (text := as_text(part))) if error else None


def _reading(data: Fields) -> Reading:
    match data.get("type"):
        case "function":
            return read_invocation("tool", data.get("input"), data.get("output"))
        case "generation" | "response":
            return _model_call(data)
        case "agent":
            # The model is offered each handoff as a tool, named after the agent that takes over.
            handoffs = [re.sub(r"[^a-z0-9]", "_", str(name).lower()) for name in as_list(data.get("handoffs"))]
            offered = tool_names(data.get("tools")) + [f"transfer_to_{name}" for name in handoffs]
            return Reading(role="agent", agent=as_name(data.get("name")), offered_tools=offered)
    return Reading(role="other")


def _model_call(data: Fields) -> Reading:
    """A response span holds only an id and usage, unless the processor added the request and the response."""
    response = as_object(first(data, ("response", "_response")))
    request = {"input": first(data, ("input", "_input")), "instructions": response.get("instructions")}
    reading = read_invocation("model", request, data.get("output") or response)
    reading.model = as_name(data.get("model") or response.get("model"))
    reading.offered_tools = tool_names(data.get("tools") or response.get("tools"))
    if data.get("usage"):
        reading.input_tokens, reading.output_tokens = spellings.tokens_of(data)
    return reading


FORMAT = span_format("openai-agents", _matches, _spans)
