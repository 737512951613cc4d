"""Langfuse exports: traces with their observations, or the rows of either table, in camelCase or snake_case."""

import re
from collections.abc import Iterator
from functools import lru_cache

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.dialects.invocation import read_invocation
from agentlens.ingest.formats.tracing.dialects.langfuse import ROLES, cell_value, read_observation
from agentlens.ingest.formats.tracing.payloads import tool_name
from agentlens.ingest.formats.tracing.span import Span
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text
from agentlens.types.times import parse_time

_SCORE_SOURCES = ("API", "ANNOTATION", "EVAL")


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
    return timed and str(fields.get("type")) in ROLES and ("traceId" in fields or "trace_id" in fields)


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
    reading = read_invocation("other", cell_value(trace.get("input")), cell_value(trace.get("output")))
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
    metadata = as_object(cell_value(row.get("metadata")))
    flattened = {key[11:]: value for key, value in metadata.items() if key.startswith("attributes.")}
    attributes = as_object(metadata.get("attributes")) | flattened
    return Span(
        trace_id=trace_id,
        span_id=span_id,
        parent_id=as_name(row.get("parent_observation_id")),
        name=tool_name(as_name(row.get("name")) or "") or "",
        started_at=parse_time(row.get("start_time")),
        ended_at=parse_time(row.get("end_time")),
        attributes=attributes,
        error=(as_text(row.get("status_message")) or "") if row.get("level") == "ERROR" else None,
        reading=read_observation(row, metadata, attributes),
        pointer=pointer,
    )


def _row(fields: Fields) -> Fields:
    """The fields in snake_case, without those that a table leaves empty."""
    return {_snake_case(key): value for key, value in fields.items() if value is not None and value != ""}


@lru_cache(maxsize=512)
def _snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key).lower()


FORMAT = span_format("langfuse", _matches, _spans)
