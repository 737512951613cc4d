"""What frameworks and instrumentors put around a call, and what two of them record twice."""

import json

import pytest
from reading import assistant, call, outline, read, result, user
from spans import TRACE, agent, chat, otlp, pairs, run, span, typed

ASK = user("Find order 7")
ORDER = '{"order":7}'
CALL = assistant(None, call("find", "c1", ORDER))
ONE_CALL = [("user", "Find order 7"), ("tool_call", "find"), ("tool_result", "late"), ("say", "It is late")]
TOOL_MESSAGE = {"type": "tool", "content": "late", "tool_call_id": "c1", "artifact": None}


@pytest.mark.parametrize(
    "wrapped",
    [
        {"output": {"lc": 1, "type": "constructor", "kwargs": TOOL_MESSAGE}, "kwargs": {"color": "green"}},
        {"output": "late", "kwargs": {}},
        {"output": TOOL_MESSAGE},
        {"update": {"messages": [TOOL_MESSAGE]}, "goto": []},
        {"blocks": [{"text": "late"}], "tool_name": "find", "raw_input": {}, "raw_output": "late", "is_error": False},
        {"message": '[{"text": "late"}]', "id": "c1"},
        {"toolUseId": "c1", "status": "success", "content": [{"text": "late"}]},
        {"call_id": "c1", "name": "find", "content": "late", "is_error": False},
    ],
)
def test_a_result_comes_out_of_its_wrapper(wrapped):
    step = read(run(1, "find", ORDER, json.dumps(wrapped))).session.steps[1]
    assert (step.text, step.status) == ("late", None)


@pytest.mark.parametrize(
    "data", ['{"output": "3 rows"}', '{"message": "sent", "id": 4}', '{"call_id": 9, "content": "hi", "caller": "x"}']
)
def test_a_tools_own_data_stays_whole(data):
    assert read(run(1, "find", ORDER, data)).session.steps[1].text == data


def test_a_wrappers_flag_marks_the_result_as_failed():
    wrapped = {"content": "down", "tool_name": "find", "raw_input": {}, "raw_output": None, "is_error": True}
    step = read(run(1, "find", ORDER, json.dumps(wrapped))).session.steps[1]
    assert (step.text, step.status) == ("down", "error")


def test_an_unknown_wrapper_gives_way_to_what_the_model_was_told():
    ran = run(2, "find", ORDER, '{"took_ms": 31, "parcel": {"payload": "late"}}')
    spans = chat(1, [ASK], CALL), ran, chat(3, [ASK, CALL, result("late", "c1")], assistant("It is late"))
    assert outline(read(*spans).session) == ONE_CALL


@pytest.mark.parametrize(
    "wrapped",
    [
        {"input_str": "{'order': 7}", "tags": []},
        {"input_str": "7", "inputs": {"order": 7}},
        {"kwargs": {"order": 7}},
        [{"role": "tool", "content": ORDER}],
        {"input": {"type": "tool_call", "args": {"order": 7}}},
    ],
)
def test_arguments_come_out_of_their_wrapper(wrapped):
    assert read(run(1, "find", json.dumps(wrapped), "late")).session.steps[0].arguments == ORDER


@pytest.mark.parametrize(
    ("called", "ran"),
    [("find", "Tool: find"), ("find", "find.run"), ("find", "mcp__shop__find"), ("mcp__shop__find", "find")],
)
def test_a_call_that_two_layers_name_differently_counts_once(called, ran):
    spans = chat(1, [ASK], assistant(None, call(called, "c1", ORDER))), run(2, ran, ORDER, "late")
    assert outline(read(*spans).session)[1:] == [("tool_call", called), ("tool_result", "late")]


def test_tools_of_two_servers_stay_apart():
    spans = chat(1, [ASK], assistant(None, call("mcp__shop__find", "c1", ORDER))), run(2, "mcp__mail__find", ORDER, "x")
    assert [step.kind for step in read(*spans).session.steps].count("tool_call") == 2


def test_a_request_that_a_graph_returns_with_its_history_counts_once():
    history = [ASK, CALL, result("late", "c1"), assistant("It is late")]
    graph = agent(9, {"gen_ai.output.messages": json.dumps(history)}, at=0, lasts=9)
    session = read(graph, chat(1, [ASK], parent=9), run(2, "find", ORDER, "late", "c1", parent=9)).session
    assert [step.text for step in session.steps if step.kind == "user"] == ["Find order 7"]


def observation(number, kind, given, returned, name="work", **more):
    fields = {"type": kind, "input": json.dumps(given), "output": json.dumps(returned)} | more
    own = {f"langfuse.observation.{key}": value for key, value in fields.items()}
    return span(number, own | {"session.id": "s1"}, name=name)


def test_spans_of_the_langfuse_sdk():
    session = read(
        observation(1, "generation", [ASK], CALL, usage_details='{"input": 30, "output": 4}'),
        observation(2, "tool", {"order": 7}, "late", "find", level="ERROR"),
        observation(3, "generation", [ASK, CALL, result("late", "c1")], assistant("It is late")),
    ).session
    assert (session.session_id, outline(session)) == ("s1", ONE_CALL)
    assert (session.steps[1].input_tokens, session.steps[2].status) == (30, "error")


def test_spans_of_the_langsmith_sdk():
    def exported(number, kind, given, returned):
        content = {"gen_ai.prompt": json.dumps(given), "gen_ai.completion": json.dumps(returned)}
        return span(number, content | {"langsmith.span.kind": kind, "langsmith.metadata.thread_id": "s1"}, name="find")

    session = read(
        exported(1, "llm", {"messages": [[ASK]]}, {"generations": [[{"text": "", "message": CALL}]]}),
        exported(2, "tool", {"order": 7}, {"output": TOOL_MESSAGE}),
        exported(3, "llm", {}, {"generations": [[{"text": "It is late"}]]}),
    ).session
    assert (session.session_id, outline(session)) == ("s1", ONE_CALL)


def test_a_method_that_only_builds_the_request_is_no_model_call():
    built = json.dumps({"messages": ["ChatMessage(role='user')"], "tools": []})
    preparing = span(1, {"openinference.span.kind": "LLM", "llm.model_name": "small", "output.value": built})
    assert outline(read(preparing, chat(2, [ASK], assistant("No"))).session) == [ONE_CALL[0], ("say", "No")]


def test_a_conversation_id_that_is_the_previous_response_joins_traces():
    def response(number, sent, reply, **more):
        made = chat(number, sent, reply, session=f"resp_{number - 1}" if number > 1 else None, **more)
        made["attributes"]["gen_ai.response.id"] = f"resp_{number}"
        return made

    session = read(
        response(1, [ASK], CALL),
        response(2, [result("late", "c1")], assistant("It is late")),
        response(3, [user("Thanks")], assistant("Welcome"), trace="cd" * 16),
    ).session
    assert (session.session_id, outline(session)) == (TRACE, [*ONE_CALL, ("user", "Thanks"), ("say", "Welcome")])


@pytest.mark.parametrize("copies", [1, 2])
def test_log_records_of_one_span_on_separate_lines(copies):
    def logged(number, *bodies):
        for time, (name, body) in enumerate(bodies, 1_780_000_000):
            record = {"traceId": TRACE, "spanId": f"{number:016x}", "observedTimeUnixNano": str(time * 10**9)}
            record |= {"attributes": pairs({"event.name": f"gen_ai.{name}"}), "body": typed(body)}
            yield {"resourceLogs": [{"scopeLogs": [{"logRecords": [record]}]}]}

    asked, called = ("user.message", {"content": "Find order 7"}), {"tool_calls": CALL["tool_calls"]}
    answered, said = ("tool.message", {"content": "late", "id": "c1"}), {"content": "It is late"}
    lines = [
        *logged(1, asked, ("choice", {"message": called})),
        *logged(2, asked, ("assistant.message", called), answered, ("choice", {"message": said})),
        otlp(chat(1), chat(2)),
    ]
    assert outline(read(*lines * copies).session) == ONE_CALL
