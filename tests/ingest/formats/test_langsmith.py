import json
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading import assistant, call, outline, read, read_files, user
from scanning import scanned

ASKED = {"type": "human", "content": "Is K2 in stock?"}
CALLED = {
    "type": "ai",
    "content": "",
    "tool_calls": [{"id": "c1", "name": "stock", "args": {"sku": "K2"}}],
    "usage_metadata": {"input_tokens": 30, "output_tokens": 4},
}
ANSWERED = {"type": "tool", "content": "4 left", "tool_call_id": "c1"}
STEPS = [("user", "Is K2 in stock?"), ("tool_call", "stock"), ("tool_result", "4 left"), ("say", "Yes, four.")]


def run(second, run_type, name, inputs, outputs, **more):
    return {
        "id": f"r{second}",
        "trace_id": "r0",
        "parent_run_id": "r0" if second else None,
        "dotted_order": "20260301T100000Zr0" + (f".20260301T10000{second}Zr{second}" if second else ""),
        "session_id": "the-project",
        "run_type": run_type,
        "name": name,
        "start_time": f"2026-03-01T10:00:0{second}",
        "end_time": f"2026-03-01T10:00:0{second or 9}.5",
        "inputs": inputs,
        "outputs": outputs,
        "extra": {"metadata": {"thread_id": "s1", "ls_model_name": "m-1"}},
        **more,
    }


def generated(message):
    return {"generations": [[{"text": "", "message": message}]]}


def runs():
    said = {"type": "ai", "content": "Yes, four."}
    return [
        run(0, "chain", "graph", {"messages": [ASKED]}, {"messages": [ASKED, CALLED, ANSWERED, said]}),
        run(1, "llm", "chat", {"messages": [[ASKED]]}, generated(CALLED)),
        run(2, "tool", "stock", {"input": "{'sku': 'K2'}"}, {"output": ANSWERED}),
        run(3, "llm", "chat", {"messages": [[ASKED, CALLED, ANSWERED]]}, generated(said)),
    ]


def test_the_thread_is_the_session_and_the_project_is_not():
    session = read(*runs()).session
    assert (session.session_id, session.model, outline(session)) == ("s1", "m-1", STEPS)
    assert sum(step.input_tokens or 0 for step in session.steps) == 30
    assert read(*[entry | {"extra": {}} for entry in runs()]).session.session_id == "r0"


def test_a_tree_of_runs():
    root, *children = runs()
    session = read(root | {"child_runs": children}).session
    assert outline(session) == STEPS
    assert session.step(3).source_pointer.startswith("/child_runs/1")


def test_posts_and_patches_merge_across_files_and_in_batches():
    ending = ("outputs", "end_time")
    posts = [{key: value for key, value in entry.items() if key not in ending} for entry in runs()]
    patches = [{key: entry[key] for key in ("id", "trace_id", "dotted_order", *ending)} for entry in runs()]
    for reading in (read_files({"a": patches, "b": posts}), read({"post": posts, "patch": patches})):
        assert outline(reading.session) == STEPS
        assert reading.session.step(2).input_tokens == 30


def test_a_bulk_export_has_zoneless_nanoseconds_and_may_split_a_trace(tmp_path):
    rows = [entry | {key: json.dumps(entry[key]) for key in ("inputs", "outputs", "extra")} for entry in runs()]
    table = pa.Table.from_pylist(rows).drop_columns(["trace_id", "parent_run_id", "end_time"])
    times = table["start_time"].cast(pa.timestamp("ns"))
    table = table.drop_columns("start_time").append_column("start_time", times)
    for day, part in enumerate((table.slice(0, 2), table.slice(2)), 1):
        (tmp_path / f"day={day}").mkdir()
        pq.write_table(part, tmp_path / f"day={day}" / "runs.parquet", compression="zstd")
    steps = scanned(tmp_path, "SELECT kind, epoch(occurred_at) FROM steps ORDER BY step")
    assert [kind for kind, _ in steps] == [kind for kind, _ in STEPS]
    assert steps[0][1] == datetime(2026, 3, 1, 10, 0, 1, tzinfo=UTC).timestamp()


def test_a_failed_tool_and_its_identical_retry():
    error = "KeyError('K2')Traceback (most recent call last):\n  File 'stock.py'"
    session = read(*[run(second, "tool", "stock", {"sku": "K2"}, {}, error=error) for second in (1, 2)]).session
    assert outline(session) == [("tool_call", "stock"), ("tool_result", "KeyError('K2')")] * 2
    assert session.step(4).status == "error"


def test_hidden_content_is_unknown():
    session = read(run(1, "tool", "stock", {}, {})).session
    assert (session.step(1).arguments, session.step(2).text) == (None, None)


def test_a_wrapped_openai_client():
    request = {"messages": [user("Is K2 in stock?")], "tools": [{"function": {"name": "stock"}}]}
    response = {"choices": [{"message": assistant(None, call("stock", "c1"))}], "usage": {"prompt_tokens": 9}}
    session = read(run(1, "llm", "chat", request, response)).session
    assert (outline(session), session.offered_tools, session.step(2).input_tokens) == (STEPS[:2], ["stock"], 9)


def test_a_history_flattened_to_text_is_no_new_request():
    entries = runs()
    entries[1]["inputs"] = {"prompts": ["Human: Is K2 in stock?"]}
    entries[3]["inputs"] = {"prompts": ["Human: Is K2 in stock?\nAI: \nTool: 4 left"]}
    assert outline(read(*entries).session) == STEPS


def test_a_later_node_that_is_handed_the_request_sets_no_goal():
    def node(second, name, prompt):
        extra = {"metadata": {"langgraph_node": name}}
        return run(second, "llm", "chat", {"messages": [user(prompt)]}, assistant(f"Done {second}."), extra=extra)

    handed = "Question: Is K2 in stock?\nReview the answer."
    nodes = node(1, "clerk", "Is K2 in stock?"), node(2, "checker", handed), node(3, "writer", "And K3?")
    steps = read(*nodes).session.steps
    assert [step.kind for step in steps[::2]] == ["user", "context", "user"]
    assert [step.agent for step in steps[1::2]] == ["clerk", "checker", "writer"]


def test_the_default_success_of_a_tool_message_vouches_for_nothing():
    entries = runs()
    entries[3]["inputs"] = {"messages": [[ASKED, CALLED, ANSWERED | {"status": "success"}]]}
    assert read(*entries).session.step(3).status is None


@pytest.mark.parametrize("line_break", ["\n", "\\n"])
@pytest.mark.parametrize("reply_is_kept", [True, False])
def test_a_multi_line_argument_written_as_a_repr_is_the_models_call(line_break, reply_is_kept):
    arguments = {"code": "a = 1\nprint('b', a)", "echo": True}
    called = CALLED | {"tool_calls": [{"id": "c1", "name": "stock", "args": arguments}]}
    given = {"input": repr(arguments).replace("\\n", line_break)}
    session = read(
        run(1, "llm", "chat", {"messages": [[ASKED]]}, generated(called) if reply_is_kept else None),
        run(2, "tool", "stock", given, {"output": ANSWERED | {"tool_call_id": "run-7"}}),
        run(3, "llm", "chat", {"messages": [[ASKED, called, ANSWERED]]}, generated(assistant("Yes, four."))),
    ).session
    assert outline(session) == STEPS
    assert json.loads(session.steps[1].arguments) == arguments
