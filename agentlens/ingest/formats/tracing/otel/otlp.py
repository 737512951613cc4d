"""OTLP requests as JSON, bare or wrapped, and the variant that Grafana Tempo returns."""

from collections.abc import Iterator

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.otel.fields import (
    SPAN_DIGITS,
    TRACE_DIGITS,
    attribute_map,
    hex_id,
    listed,
    untyped,
)
from agentlens.ingest.formats.tracing.otel.flat import read_span
from agentlens.ingest.formats.tracing.span import Span, SpanEvent
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.times import parse_time

_RESOURCES = ("resourceSpans", "resource_spans")
_SCOPES = ("scopeSpans", "scope_spans", "instrumentationLibrarySpans", "instrumentation_library_spans")
_LOGS = ("resourceLogs", "resource_logs")
_LOG_TIMES = ("observedTimeUnixNano", "observed_time_unix_nano", "timeUnixNano", "time_unix_nano")
# A collector can write metrics to the same file. They hold nothing of a session.
_SIGNALS = frozenset({*_RESOURCES, *_LOGS, "resourceMetrics", "resource_metrics"})
_WRAPPERS = ("data", "trace", "result", "body", "payload")


def matches(fields: Fields) -> bool:
    return _request(fields) is not None


def spans(fields: Fields) -> Iterator[Span | MalformedError]:
    request, pointer = _request(fields) or ({}, "")
    for resource, resource_pointer in listed(request, pointer, *_RESOURCES, "batches"):
        for scope, scope_pointer in listed(resource, resource_pointer, *_SCOPES):
            for span, span_pointer in listed(scope, scope_pointer, "spans"):
                yield read_span(span, span_pointer)
    yield from _logged(request, pointer)


def _request(fields: Fields) -> tuple[Fields, str] | None:
    if _is_request(fields):
        return fields, ""
    for key in _WRAPPERS:
        if isinstance(inner := fields.get(key), dict) and _is_request(inner):
            return inner, f"/{key}"
    return None


def _is_request(fields: Fields) -> bool:
    if not _SIGNALS.isdisjoint(fields):
        return any(fields.get(signal) is not None for signal in _SIGNALS)
    return "batches" in fields and any(first(batch, _SCOPES) for batch, _ in listed(fields, "", "batches"))


def _logged(request: Fields, pointer: str) -> Iterator[Span]:
    """Some instrumentors send a span's messages as log records. These make a further part of that span."""
    parts: dict[tuple[str, str], Span] = {}
    for resource, resource_pointer in listed(request, pointer, *_LOGS):
        for scope, scope_pointer in listed(resource, resource_pointer, "scopeLogs", "scope_logs"):
            for record, place in listed(scope, scope_pointer, "logRecords", "log_records"):
                attributes = attribute_map(record.get("attributes"))
                name = as_name(first(record, ("eventName", "event_name")) or attributes.get("event.name")) or ""
                trace_id = hex_id(first(record, ("traceId", "trace_id")), TRACE_DIGITS)
                span_id = hex_id(first(record, ("spanId", "span_id")), SPAN_DIGITS)
                if trace_id and span_id and name.startswith("gen_ai."):
                    written = next(filter(None, (parse_time(record.get(key)) for key in _LOG_TIMES)), 0)
                    part = Span(trace_id=trace_id, span_id=span_id, logged_at=written, pointer=place)
                    event = SpanEvent(name, attributes | as_object(untyped(record.get("body"))))
                    parts.setdefault((trace_id, span_id), part).events.append(event)
    yield from parts.values()
