"""Digests of rows, the same whether the rows are on their way into the store or are read back from it."""

from collections import defaultdict
from hashlib import sha256
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

# The columns that the ledger vouches for. Stored digests rest on these lists, so a later column goes in `_LATER`.
SEALED = {
    table: columns.split()
    for table, columns in {
        "stored_events": (
            "event_id:int64 kind text agent tool arguments call_id status occurred_at:int64 model input_tokens:int64 "
            "output_tokens:int64 producer_id details format key source_line:int64 source_pointer"
        ),
        "stored_truth": "position:int64 occurred_at:int64 state source_line:int64",
        "stored_sessions": (
            "parent_id format agent model prompt_version started_at:int64 ended_at:int64 outcome risk:double "
            "steps:int64 tool_calls:int64 failed_calls:int64 input_tokens:int64 output_tokens:int64 summary body "
            "analysed_with"
        ),
        "stored_steps": (
            "step:int32 event_id:int64 kind agent tool call_step:int32 status occurred_at:int64 input_tokens:int64 "
            "output_tokens:int64 copied:bool child_id key true_state annotated"
        ),
        "stored_mind": (
            "position:int32 step:int32 facet statement sentence basis confidence:double status evidence_step:int32"
        ),
        "stored_gauges": "step:int32 alignment:double surprise:double predicted",
        "stored_incidents": (
            "position:int32 incident_id kind severity first_step:int32 last_step:int32 summary cause_step:int32 "
            "component category confidence:double signature occurred_at:int64 agent wasted_calls:int64 "
            "wasted_tokens:int64 wasted_seconds:double step_keys body basis opinion first_opinion"
        ),
        "stored_findings": (
            "incident_id kind pattern severity confidence:double first_step:int32 last_step:int32 subject "
            "replacement summary model prompt_version"
        ),
        "stored_suspects": "rank:int32 step:int32 reason",
        "stored_skipped_checks": "kind reason",
        "stored_opinions": (
            "session_id tier model prompt_version reason fingerprint judged_at:int64 kept:int64 dropped:int64 "
            "gaps:int64 body"
        ),
        "stored_reviews": "review_id:int64 incident_id session_id action reviewer reviewed_at:int64 note details",
        "stored_holds": "hold_id:int64 session_id action decided_by decided_at:int64 reason",
    }.items()
}
# Text columns that count only in rows that have a value in them, which leaves the digests of older rows as they were.
_LATER = {"stored_steps": ["clean_text", "clean_arguments"]}


def columns(table: str) -> list[str]:
    return [column.partition(":")[0] for column in SEALED[table]]


class Digests:
    """A digest of the rows that share each key, in the order in which they are fed."""

    def __init__(self, table: str) -> None:
        self._columns = columns(table)
        self._later = _LATER.get(table, [])
        self._hashes: defaultdict[Any, Any] = defaultdict(sha256)

    def feed(self, rows: Any, keys: Any) -> None:
        if not rows.num_rows:
            return
        lines = _lines(rows.select(self._columns))
        for name in self._later:
            lines = _extended(lines, name, rows[name])
        _, offsets, data = lines.buffers()
        ends, text = memoryview(offsets).cast("q"), memoryview(data)
        runs = pc.run_end_encode(_whole(keys))
        start = 0
        for end, key in zip(runs.run_ends.to_pylist(), runs.values.to_pylist(), strict=True):
            self._hashes[key].update(text[ends[start] : ends[end]])
            start = end

    def result(self) -> dict[Any, str]:
        return {key: digest.hexdigest() for key, digest in self._hashes.items()}


def digests_by(table: str, rows: Any, key: str) -> dict[Any, str]:
    digests = Digests(table)
    digests.feed(rows, rows[key])
    return digests.result()


def digests_by_thread(events: Any) -> dict[str, str]:
    return digests_by("stored_events", events, "thread")


def _whole(column: Any) -> Any:
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def _extended(lines: Any, name: str, column: Any) -> Any:
    if column.null_count == len(column):
        return lines
    longer = _lines(pa.table({"line": lines, "name": pa.repeat(name, len(column)), "value": column}))
    return _whole(pc.if_else(pc.is_null(column), lines, longer))


def _lines(rows: Any) -> Any:
    """Each row as one string. Text is led by its length, so that nothing can move from one column to the next."""
    parts = []
    for column in rows.columns:
        if pa.types.is_floating(column.type):
            # How a fraction is spelt may change between versions of Arrow, but its bits do not.
            column = _whole(column).view(pa.int64())
        elif pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            parts.append(pc.binary_length(column))
        parts.append(column)
    texts = [part.cast(pa.large_string()) for part in parts]
    nothing, comma = pa.scalar("", pa.large_string()), pa.scalar(",", pa.large_string())
    return _whole(pc.binary_join_element_wise(*texts, nothing, comma, null_handling="replace"))
