import json

from reading import assistant, call, outline, read, read_files, user
from scanning import scanned

TRACE = {"object": "trace", "id": "trace_1", "workflow_name": "Shop", "group_id": "s1"}
STEPS = [("user", "Is K2 in stock?"), ("tool_call", "stock"), ("tool_result", "4 left")]


def span(second, kind, error=None, **data):
    return {
        "object": "trace.span",
        "id": f"span_{second}",
        "trace_id": "trace_1",
        "parent_id": "span_0" if second else None,
        "started_at": f"2026-03-01T10:00:0{second}+00:00",
        "ended_at": f"2026-03-01T10:00:0{second or 9}.5+00:00",
        "span_data": {"type": kind, **data},
        "error": error,
    }


def spans():
    reply, usage = assistant(None, call("stock", "c1", '{"sku": "K2"}')), {"input_tokens": 10, "output_tokens": 5}
    return [
        span(1, "generation", input=[user("Is K2 in stock?")], output=[reply], model="m-1", usage=usage),
        span(2, "function", name="stock", input='{"sku": "K2"}', output="4 left"),
        span(3, "custom", name="turn", data={"usage": usage}),
        span(0, "agent", name="clerk", tools=["stock"], handoffs=["Billing Desk"]),
    ]


def test_lines_batches_and_a_trace_in_another_file():
    for reading in (read(TRACE, *spans()), read({"data": [TRACE, *spans()]}), read_files({"a": spans(), "b": [TRACE]})):
        session = reading.session
        assert (session.session_id, session.agent, session.model, outline(session)) == ("s1", "clerk", "m-1", STEPS)
        assert session.offered_tools == ["stock", "transfer_to_billing_desk"]
        assert sum(step.input_tokens or 0 for step in session.steps) == 10


def test_a_response_span_with_no_content_leaves_the_goal_unchecked(tmp_path):
    records = [TRACE, span(1, "response", response_id="resp_1"), spans()[1]]
    assert outline(read(*records).session) == STEPS[1:]
    (tmp_path / "spans.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert ("goal_drift",) in scanned(tmp_path, "SELECT kind FROM skipped_checks")


def test_a_response_that_the_processor_kept():
    item = {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": "stock", "arguments": '{"sku": "K2"}'}
    kept = span(1, "response", input="Is K2 in stock?", response={"output": [item]})
    assert outline(read(kept, spans()[1]).session) == STEPS


def test_withheld_content_is_unknown_and_failure_is_kept():
    error = {"message": "Error running tool", "data": {"error": "timed out"}}
    session = read(span(1, "function", error, name="stock", input=None, output=None)).session
    assert (session.step(1).arguments, session.step(2).status) == (None, "error")
    assert session.step(2).text == "Error running tool: timed out"
