import json
import math

import pyarrow as pa
import pyarrow.parquet as pq
from reading import outline, read
from scanning import scanned

CALL = {"tool_call.id": "c1", "tool_call.function.name": "stock", "tool_call.function.arguments": '{"sku": "K2"}'}
ASKED = {"message.role": "user", "message.content": "Is K2 in stock?"}


def row(span_id, kind, second, attributes, **more):
    return {
        "name": kind.lower(),
        "span_kind": kind,
        "parent_id": "not-exported",
        "start_time": 1_770_000_000_000 + second * 1000,
        "end_time": 1_770_000_000_500 + second * 1000,
        "status_code": "OK",
        "context.span_id": span_id,
        "context.trace_id": "t1",
        **{f"attributes.{key}": value for key, value in attributes.items()},
        **more,
    }


def rows():
    reply = {"message.role": "assistant", "message.tool_calls": [CALL]}
    model = {"llm.input_messages": [ASKED], "llm.output_messages": [reply], "llm.token_count.prompt": 12.0}
    tool = {"tool.name": "stock", "input.value": '{"sku": "K2"}', "output.value": "none left", "session.id": "s9"}
    return [row("b", "TOOL", 1, tool, status_code="ERROR"), row("a", "LLM", 0, model)]


def test_rows_give_steps_in_time_order():
    session = read(*rows()).session
    assert session.session_id == "s9"
    assert outline(session) == [("user", "Is K2 in stock?"), ("tool_call", "stock"), ("tool_result", "none left")]
    assert (session.step(2).input_tokens, session.step(3).status) == (12, "error")


def test_parquet_reads_like_json_lines(tmp_path):
    columns = dict.fromkeys(key for entry in rows() for key in entry)
    pq.write_table(pa.table({key: [entry.get(key) for entry in rows()] for key in columns}), tmp_path / "spans.parquet")
    steps = scanned(tmp_path, "SELECT kind, source_line FROM steps ORDER BY step")
    assert steps == [("user", 2), ("tool_call", 2), ("tool_result", 1)]


def test_attributes_without_a_column_are_read_from_their_struct():
    reply = json.dumps([{"role": "assistant", "parts": [{"type": "text", "content": "Yes."}]}])
    nested = {"conversation": {"id": "s3"}, "output": {"messages": reply}}
    session = read(row("a", "LLM", 0, {"llm.input_messages": [ASKED], "gen_ai": nested})).session
    assert (session.session_id, outline(session)) == ("s3", [("user", "Is K2 in stock?"), ("say", "Yes.")])


def test_an_id_only_in_the_index_and_missing_tokens():
    entry = rows()[1] | {"attributes.llm.token_count.prompt": math.nan}
    entry["__index_level_0__"] = entry.pop("context.span_id")
    session = read(entry).session
    assert [(step.kind, step.input_tokens) for step in session.steps] == [("user", None), ("tool_call", None)]


def test_a_row_with_no_span_id_is_rejected_alone():
    reading = read(rows()[0] | {"context.span_id": None}, rows()[1])
    assert [(reject.line, "context.span_id" in reject.reason) for reject in reading.rejects] == [(1, True)]
    assert len(reading.sessions) == 1


def test_the_original_messages_come_before_the_copy_that_phoenix_makes_of_them():
    parts = [
        ("user", {"type": "text", "content": "Is K2 in stock?"}),
        ("assistant", {"type": "tool_call", "id": "c1", "name": "stock", "arguments": {}}),
        ("user", {"type": "tool_call_response", "id": "c1", "result": "4 left"}),
    ]
    original = {"input": {"messages": json.dumps([{"role": role, "parts": [part]} for role, part in parts])}}
    copy = [ASKED, {"message.role": "assistant", "message.tool_calls": [CALL]}, {"message.role": "user"}]
    session = read(row("a", "LLM", 0, {"llm.input_messages": copy, "gen_ai": original})).session
    assert outline(session)[:3] == [("user", "Is K2 in stock?"), ("tool_call", "stock"), ("tool_result", "4 left")]
