"""LangSmith runs: one a record, nested in a tree, split into a post and a patch, or the rows of a bulk export."""

from collections.abc import Iterator

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.dialects.attributes import tool_names
from agentlens.ingest.formats.tracing.dialects.invocation import add_metadata
from agentlens.ingest.formats.tracing.dialects.langsmith import ROLES, read_run
from agentlens.ingest.formats.tracing.span import Reading, Span
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text
from agentlens.types.times import parse_time

_PLACES = ("dotted_order", "parent_run_id", "child_runs", "trace_id")
_OPERATIONS = ("post", "patch")


def _matches(fields: Fields) -> bool:
    if "id" not in fields:
        return any(_matches(as_object(run)) for key in _OPERATIONS for run in as_list(fields.get(key))[:1])
    if "run_type" in fields:
        return any(key in fields for key in _PLACES)
    return "dotted_order" in fields or (fields.get("operation") == "patch" and "trace_id" in fields)


def _spans(fields: Fields) -> Iterator[Span | MalformedError]:
    if "id" in fields:
        yield from _tree(fields, None, "")
        return
    for key in _OPERATIONS:  # The body of a batch request.
        for index, run in enumerate(as_list(fields.get(key))):
            yield from _tree(as_object(run), None, f"/{key}/{index}")


def _tree(run: Fields, parent: Span | None, pointer: str) -> Iterator[Span | MalformedError]:
    run_id = as_name(run.get("id"))
    if not run_id:
        yield MalformedError('A run has no "id". Export it again with that field.')
        return
    # Each part of a dotted order is a start time, "Z" and an id, from the root down to this run.
    lineage = [part.partition("Z") for part in (as_name(run.get("dotted_order")) or "").split(".")]
    above = parent.span_id if parent else lineage[-2][2] if len(lineage) > 1 else None
    parent_id = as_name(run.get("parent_run_id")) or above
    root_id = parent.trace_id if parent else as_name(run.get("trace_id")) or lineage[0][2]
    span = Span(
        trace_id=root_id or parent_id or run_id,
        span_id=run_id,
        parent_id=parent_id,
        name=as_name(run.get("name")) or "",
        started_at=parse_time(run.get("start_time")),
        ended_at=parse_time(run.get("end_time")),
        error=_error(run),
        reading=_reading(run),
        pointer=pointer,
    )
    yield span
    for index, child in enumerate(as_list(run.get("child_runs"))):
        yield from _tree(as_object(child), span, f"{pointer}/child_runs/{index}")


def _error(run: Fields) -> str | None:
    if message := as_text(run.get("error")):
        # The traceback follows the exception with nothing between them.
        return message.partition("Traceback (most recent call last)")[0].strip() or message
    return "" if run.get("status") == "error" else None


def _reading(run: Fields) -> Reading:
    run_type, extra = as_name(run.get("run_type")), as_object(run.get("extra"))
    role = ROLES.get(run_type, "other") if run_type else None
    reading = read_run(role, run.get("inputs"), run.get("outputs"))
    reading.call_id = as_name(extra.get("tool_call_id")) or reading.call_id
    reading.offered_tools += tool_names(as_object(extra.get("invocation_params")).get("tools"))
    reading.input_tokens = as_count(run.get("prompt_tokens")) or reading.input_tokens
    reading.output_tokens = as_count(run.get("completion_tokens")) or reading.output_tokens
    # The run's own `session_id` is its project, not its conversation.
    add_metadata(reading, as_object(extra.get("metadata")))
    return reading


FORMAT = span_format("langsmith", _matches, _spans)
