"""Traces as Jaeger's API returns them and its UI downloads them."""

from collections.abc import Iterator

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.otel.fields import (
    SPAN_DIGITS,
    TRACE_DIGITS,
    attribute_map,
    hex_id,
    listed,
    without_ids,
)
from agentlens.ingest.formats.tracing.span import Span, SpanEvent
from agentlens.ingest.formats.values import as_name, first
from agentlens.types.times import parse_time


def matches(fields: Fields) -> bool:
    if "traceID" not in fields and not isinstance(fields.get("data"), list):
        return False
    return any("operationName" in span and "spanID" in span for span, _ in _held(fields))


def spans(fields: Fields) -> Iterator[Span | MalformedError]:
    return (_span(span, pointer) for span, pointer in _held(fields))


def _held(fields: Fields) -> Iterator[tuple[Fields, str]]:
    if "operationName" in fields:
        yield fields, ""
    for trace, pointer in ((fields, ""), *listed(fields, "", "data")):
        yield from listed(trace, pointer, "spans")


def _span(fields: Fields, pointer: str) -> Span | MalformedError:
    trace_id, span_id = hex_id(fields.get("traceID"), TRACE_DIGITS), hex_id(fields.get("spanID"), SPAN_DIGITS)
    if trace_id is None or span_id is None:
        return without_ids(pointer)
    tags = attribute_map(fields.get("tags"))
    parents = (link.get("spanID") for link, _ in listed(fields, "", "references") if link.get("refType") == "CHILD_OF")
    logs = [attribute_map(log.get("fields")) for log, _ in listed(fields, "", "logs")]
    started_at, duration = parse_time(fields.get("startTime")), fields.get("duration")
    failed = tags.get("error") in (True, "true") or tags.get("otel.status_code") == "ERROR"
    return Span(
        trace_id=trace_id,
        span_id=span_id,
        parent_id=hex_id(next(parents, fields.get("parentSpanID")), SPAN_DIGITS),
        name=as_name(fields.get("operationName")) or "",
        started_at=started_at,
        ended_at=parse_time(started_at + duration) if started_at and isinstance(duration, int | float) else None,
        attributes=tags,
        events=[SpanEvent(as_name(first(log, ("event", "message"))) or "", log) for log in logs],
        error=as_name(tags.get("otel.status_description")) or "" if failed else None,
        pointer=pointer,
    )
