"""One object per span, as console exporters and home-made dumps write it: bare, or under `spans` or `traces`."""

from collections.abc import Iterator

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.dialects.attributes import dotted
from agentlens.ingest.formats.tracing.otel.fields import (
    SPAN_DIGITS,
    TRACE_DIGITS,
    attribute_map,
    error_of,
    hex_id,
    listed,
    without_ids,
)
from agentlens.ingest.formats.tracing.span import Span, SpanEvent
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.times import parse_time

_CONTEXT = ("context", "spanContext", "_spanContext")
_TRACE = ("trace_id", "traceId")
_SPAN = ("span_id", "spanId")
_PARENT = ("parentSpanId", "parent_span_id", "parent_id", "parentId", "parent", "parentSpanContext")
_START = ("startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime", "timestamp")
_END = ("endTimeUnixNano", "end_time_unix_nano", "end_time", "endTime")


def matches(fields: Fields) -> bool:
    if "attributes" in fields:
        if _is_span(fields):
            return True
    elif "spans" not in fields and "traces" not in fields:
        return False
    return any(_is_span(entry) for entry, _ in _held(fields))


def spans(fields: Fields) -> Iterator[Span | MalformedError]:
    for entry, pointer in [(fields, "")] if _is_span(fields) else _held(fields):
        yield read_span(entry, pointer)


def read_span(fields: Fields, pointer: str) -> Span | MalformedError:
    trace_id, span_id = _ids(fields)
    if trace_id is None or span_id is None:
        return without_ids(pointer)
    parent = first(fields, _PARENT)
    started_at, ended_at = _time(first(fields, _START)), _time(first(fields, _END))
    duration = fields.get("duration")
    if ended_at is None and started_at and "timestamp" in fields and isinstance(duration, int | float):
        ended_at = parse_time(started_at + duration)  # JavaScript's console exporter counts in microseconds.
    return Span(
        trace_id=trace_id,
        span_id=span_id,
        parent_id=hex_id(first(parent, _SPAN) if isinstance(parent, dict) else parent, SPAN_DIGITS),
        name=as_name(fields.get("name")) or "",
        started_at=started_at,
        ended_at=ended_at,
        attributes=dotted(attribute_map(fields.get("attributes"))),
        events=[
            SpanEvent(as_name(first(event, ("name", "event_name"))) or "", attribute_map(event.get("attributes")))
            for event, _ in listed(fields, "", "events", "span_events")
        ],
        error=error_of(fields),
        pointer=pointer,
    )


def _is_span(fields: Fields) -> bool:
    """A chat message or a log line may carry a trace's ids too, but has no name, start and attributes."""
    if "attributes" not in fields or "name" not in fields or fields.get("role") is not None:
        return False
    return first(fields, _START) is not None and None not in _ids(fields)


def _held(fields: Fields) -> Iterator[tuple[Fields, str]]:
    yield from listed(fields, "", "spans")
    for trace, pointer in listed(fields, "", "traces"):
        yield from listed(trace, pointer, "spans")


def _ids(fields: Fields) -> tuple[str | None, str | None]:
    context = as_object(first(fields, _CONTEXT))
    trace = first(context, _TRACE) or first(fields, _TRACE)
    span = first(context, _SPAN) or first(fields, (*_SPAN, "id"))
    return hex_id(trace, TRACE_DIGITS), hex_id(span, SPAN_DIGITS)


def _time(value: object) -> int | None:
    match value:
        case [int(seconds), int(nanoseconds)]:
            return parse_time(seconds * 10**9 + nanoseconds)
    return parse_time(value)
