import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading import assistant, call, outline, read, read_files, result, user
from scanning import scanned

ASKED = user("Is K2 in stock?")
CALLED = assistant(None, call("stock", "c1", '{"sku": "K2"}'))
STEPS = [("user", "Is K2 in stock?"), ("tool_call", "stock"), ("tool_result", "4 left"), ("say", "Yes, four.")]
TRACE = {"id": "t1", "timestamp": "2026-03-01T10:00:00Z", "sessionId": "s1", "bookmarked": False}
SNAKE = {"traceId": "trace_id", "startTime": "start_time", "endTime": "end_time", "sessionId": "session_id"}


def observation(second, kind, name, given=None, returned=None, **more):
    times = {"startTime": f"2026-03-01 10:00:0{second}.000000", "endTime": f"2026-03-01 10:00:0{second}.500000"}
    content = {"input": given, "output": returned}
    return {"id": f"o{second}", "traceId": "t1", "type": kind, "name": name, **times, **content, **more}


def observations():
    return [
        observation(3, "GENERATION", "chat", [ASKED, CALLED, result("4 left", "c1")], assistant("Yes, four.")),
        observation(2, "TOOL", "running tool: stock", {"sku": "K2"}, "4 left"),
        observation(1, "GENERATION", "chat", [ASKED], CALLED),
    ]


def as_cells(entry):
    return entry | {key: json.dumps(entry[key]) for key in ("input", "output")}


def snake(entry):
    return {SNAKE.get(key, key): value for key, value in entry.items()}


BARE = [entry | {"input": None, "output": None} for entry in observations()]
EXPORTS = {
    "interface": [{"trace": TRACE | {"observations": BARE}, "observations": list(map(as_cells, observations()))}],
    "api": [TRACE | {"observations": observations()}],
    "api pages": [
        {"data": [TRACE | {"observations": ["o1", "o2", "o3"]}], "meta": {"page": 1}},
        {"data": observations(), "meta": {"page": 1}},
    ],
    "sdk": [snake(TRACE) | {"observations": list(map(snake, observations()))}],
    "events table": [as_cells(entry) | {"sessionId": "s1", "parentObservationId": ""} for entry in observations()],
    "exported twice": [TRACE | {"observations": observations()}, *observations()],
}


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_same_steps(export):
    session = read(*EXPORTS[export]).session
    assert (session.session_id, session.format, outline(session)) == ("s1", "langfuse", STEPS)


def test_blob_storage_joins_its_tables_and_passes_over_scores():
    score = {"id": "x", "trace_id": "t1", "timestamp": TRACE["timestamp"], "source": "API", "data_type": "NUMERIC"}
    rows = [snake(as_cells(entry)) for entry in observations()]
    session = read_files({"observations/1": rows, "scores/1": [score], "traces/1": [snake(TRACE)]}).session
    assert (session.session_id, outline(session)) == ("s1", STEPS)


def test_an_empty_window_and_a_trace_row_that_never_arrives(tmp_path):
    table = pa.Table.from_pylist([snake(as_cells(entry)) for entry in observations()])
    pq.write_table(table, tmp_path / "full.parquet")
    pq.write_table(table.slice(0, 0), tmp_path / "empty.parquet")
    assert scanned(tmp_path, "SELECT session_id, count(*) FROM steps GROUP BY ALL") == [("t1", 4)]


def test_an_events_row_with_counts_as_text_and_flat_metadata():
    usage = {"input": "380", "input_cached_tokens": "1408", "output": "7", "total": "1795"}
    more = {"providedModelName": "m-1", "usageDetails": usage, "metadata": {"attributes.gen_ai.agent.name": "clerk"}}
    session = read(observation(1, "GENERATION", "chat", [ASKED], "Yes.", model="", **more)).session
    reply = session.step(2)
    assert (session.model, reply.agent, reply.input_tokens, reply.output_tokens) == ("m-1", "clerk", 1788, 7)


def test_calls_come_from_their_column_when_the_output_is_null():
    calls = [json.dumps({"id": "c1", "name": "stock", "arguments": '{"sku": "K2"}'})]
    session = read(snake(observation(1, "GENERATION", "chat", [ASKED], tool_calls=calls))).session
    assert outline(session) == STEPS[:2]


@pytest.mark.parametrize(
    "metadata", [{"color": "green"}, {"attributes": {"openinference.span.kind": "TOOL", "tool.name": "stock"}}]
)
def test_a_plain_span_that_is_a_tool(metadata):
    failure = {"level": "ERROR", "statusMessage": "no such item"}
    session = read(observation(1, "SPAN", "stock", "{'sku': 'K2'}", metadata=metadata, **failure)).session
    assert outline(session) == [("tool_call", "stock"), ("tool_result", "no such item")]
    assert (json.loads(session.step(1).arguments), session.step(2).status) == ({"sku": "K2"}, "error")


def test_tools_listed_as_messages_are_offered_and_are_no_results():
    offered = {"role": "tool", "content": {"type": "function", "function": {"name": "stock"}}}
    reply = assistant("", additional_kwargs={"tool_calls": CALLED["tool_calls"]})
    session = read(observation(1, "GENERATION", "chat", [ASKED, offered], reply)).session
    assert (outline(session), session.offered_tools) == (STEPS[:2], ["stock"])


def test_calls_written_as_the_content():
    reply = assistant(json.dumps(CALLED["tool_calls"]))
    assert outline(read(observation(1, "GENERATION", "chat", [ASKED], [reply])).session) == STEPS[:2]


def test_a_structured_answer_needs_no_result(tmp_path):
    last, *earlier = observations()
    last["output"] = assistant(None, call("final_result", "c2", '{"in_stock": true}'))
    (tmp_path / "trace.json").write_text(json.dumps(TRACE | {"observations": [last, *earlier]}))
    sql = "SELECT list(tool ORDER BY step), (SELECT count(*) FROM findings) FROM steps WHERE kind = 'tool_call'"
    assert scanned(tmp_path, sql) == [(["stock", "final_result"], 0)]


def test_an_inner_generation_that_prints_none_takes_the_outer_reply():
    outer = observation(1, "GENERATION", "invoke", [ASKED], CALLED, usageDetails={"input": 9})
    inner = outer | {"id": "o9", "parentObservationId": "o1", "input": "user: Is K2 in stock?", "output": "None"}
    session = read(outer, inner).session
    assert (outline(session), session.step(2).input_tokens) == (STEPS[:2], 9)


def test_an_empty_placeholder_gives_way_to_the_attributes():
    attributes = {
        "openinference.span.kind": "TOOL",
        "output.value": '{"id": "c1", "name": "stock", "response": {"left": 4}}',
        "gcp.vertex.agent.tool_call_args": '{"sku": "K2"}',
        "gcp.vertex.agent.tool_response": '{"left": 4}',
    }
    tool = observation(1, "TOOL", "execute_tool stock", "{}", "{}", metadata={"attributes": attributes})
    assert outline(read(tool).session) == [("tool_call", "stock"), ("tool_result", '{"left": 4}')]


def test_encrypted_reasoning_from_dotnet_is_not_speech():
    sealed = {"type": "Microsoft.Extensions.AI.TextReasoningContent", "content": {"text": "", "protectedData": "AA"}}
    reply = [{"role": "assistant", "parts": [{"type": "text", "content": "Yes."}, sealed]}]
    assert outline(read(observation(1, "GENERATION", "chat", [ASKED], reply)).session) == [STEPS[0], ("say", "Yes.")]
