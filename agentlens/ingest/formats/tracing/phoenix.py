"""Phoenix's table of spans: a row a span, with a column for each attribute that it knows."""

from collections.abc import Iterator

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.dialects.attributes import dotted
from agentlens.ingest.formats.tracing.span import Span, SpanEvent
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, first
from agentlens.types.times import parse_time

_KIND = "openinference.span.kind"
# A data frame keeps the span's id as its index, with or without a column for it.
_SPAN_ID = ("context.span_id", "__index_level_0__", "span_id", "index")


def _matches(fields: Fields) -> bool:
    # The client's own list of spans nests the context that the table flattens.
    return "context.trace_id" in fields or ("span_kind" in fields and "trace_id" in as_object(fields.get("context")))


def _spans(fields: Fields) -> Iterator[Span]:
    context = as_object(fields.get("context"))
    trace_id = as_name(fields.get("context.trace_id") or context.get("trace_id"))
    span_id = as_name(context.get("span_id") or first(fields, _SPAN_ID))
    if not trace_id or not span_id:
        raise MalformedError("The span lacks an id. Export it with the columns context.trace_id and context.span_id.")
    failed = str(fields.get("status_code")).endswith("ERROR")
    yield Span(
        trace_id=trace_id,
        span_id=span_id,
        parent_id=as_name(fields.get("parent_id")),
        name=as_name(fields.get("name")) or "",
        started_at=parse_time(fields.get("start_time")),
        ended_at=parse_time(fields.get("end_time")),
        attributes=_attributes(fields),
        events=[
            SpanEvent(as_name(event.get("name")) or "", dotted(as_object(event.get("attributes"))))
            for event in map(as_object, as_list(fields.get("events")))
        ],
        error=(as_text(fields.get("status_message")) or "") if failed else None,
    )


def _attributes(fields: Fields) -> Fields:
    columns = {key.removeprefix("attributes."): value for key, value in fields.items() if key.startswith("attributes.")}
    # Keys that have no column of their own are nested by their prefix.
    attributes = dotted(as_object(fields.get("attributes")) | columns)
    if fields.get("span_kind") not in (None, "UNKNOWN"):
        attributes.setdefault(_KIND, fields["span_kind"])
    return attributes


FORMAT = span_format("phoenix", _matches, _spans)
