import base64
import json
import random
from datetime import UTC, datetime

import pytest
from reading import assistant, call, outline, read, result, user
from spans import TRACE, chat, otlp, pairs, run, span, typed

ASK = user("Find order 7")
ORDER = '{"order":7}'
REPLY = assistant(None, call("find", "c1", ORDER))
SPANS = [
    chat(1, [ASK], REPLY, 10),
    run(2, "find", ORDER, "late", "c1", status={"code": 2}),
    chat(3, [ASK, REPLY, result("late", "c1")], assistant("It is late"), 20),
]
STEPS = [("user", "Find order 7"), ("tool_call", "find"), ("tool_result", "late"), ("say", "It is late")]


def in_base64(name):
    return base64.b64encode(bytes.fromhex(name)).decode()


def console(one):
    start, end = (datetime.fromtimestamp(one[key] / 1e9, UTC).isoformat() for key in ("start_time", "end_time"))
    return {
        "name": one["name"],
        "context": {"trace_id": "0x" + one["trace_id"], "span_id": "0x" + one["span_id"]},
        "start_time": start,
        "end_time": end,
        "status": {"status_code": "ERROR" if "status" in one else "UNSET"},
        "attributes": one["attributes"],
    }


def jaeger(one):
    tags = one["attributes"] | {"error": "status" in one}
    return {
        "traceID": one["trace_id"],
        "spanID": one["span_id"],
        "operationName": one["name"],
        "startTime": one["start_time"] // 1000,
        "duration": 500_000,
        "tags": [{"key": key, "value": value} for key, value in tags.items()],
    }


CONTAINERS = {
    "otlp": [otlp(one) for one in SPANS],
    "base64 ids": [otlp(*SPANS, spell=in_base64)],
    "wrapped": [{"timestamp": "2026-05-28T00:00:00Z", "data": otlp(*SPANS)}],
    "tempo": [{"batches": [{"instrumentationLibrarySpans": otlp(*SPANS)["resourceSpans"][0]["scopeSpans"]}]}],
    "console": [console(one) for one in SPANS],
    "flat": SPANS,
    "integer ids": [{"spans": [one | {key: int(one[key], 16) for key in ("trace_id", "span_id")} for one in SPANS]}],
    "traces": [{"traces": [{"spans": SPANS}]}],
    "jaeger": [{"data": [{"traceID": TRACE, "spans": [jaeger(one) for one in SPANS]}]}],
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_container_gives_the_same_session(name):
    session = read(*CONTAINERS[name]).session
    assert (session.session_id, session.format, session.model) == (TRACE, "opentelemetry", "small")
    assert outline(session) == STEPS
    assert (session.step(3).status, session.step(4).input_tokens) == ("error", 20)


def test_a_trace_in_all_containers_at_once_counts_once():
    assert outline(read(*(record for records in CONTAINERS.values() for record in records)).session) == STEPS


def test_a_span_without_ids_costs_only_itself():
    request = otlp(*SPANS)
    request["resourceSpans"][0]["scopeSpans"][0]["spans"].insert(0, {"name": "lost"})
    reading = read(request, {"resourceMetrics": []})
    assert outline(reading.sessions[0]) == STEPS
    assert ["/resourceSpans/0/scopeSpans/0/spans/0" in reject.reason for reject in reading.rejects] == [True]


def test_a_message_that_carries_trace_ids_is_no_span():
    assert read(SPANS[0] | {"session_id": "s1", **ASK}).session.format == "native"


def test_log_records_join_their_span():
    bodies = {"gen_ai.user.message": {"content": "Hello"}, "gen_ai.choice": {"message": {"content": "Good day"}}}
    ids = {"traceId": TRACE, "spanId": f"{1:016x}"}
    records = [ids | {"attributes": pairs({"event.name": name}), "body": typed(body)} for name, body in bodies.items()]
    session = read({"resourceLogs": [{"scopeLogs": [{"logRecords": records}]}]}, otlp(chat(1))).session
    assert outline(session) == [("user", "Hello"), ("say", "Good day")]


def events(**named):
    return [{"name": "gen_ai." + name.replace("_", "."), "attributes": body} for name, body in named.items()]


USE = [{"toolUse": {"toolUseId": "c1", "name": "find", "input": {"order": 7}}}]
DIALECTS = {
    "openinference": (
        {
            "openinference.span.kind": "LLM",
            "session.id": "s1",
            "llm.token_count.prompt": 10,
            "llm.input_messages.0.message.role": "user",
            "llm.input_messages.0.message.contents.10.message_content.text": "Find order 7",
            "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "find",
        },
        {"openinference.span.kind": "TOOL", "tool.name": "find", "input.value": ORDER, "output.value": "late"},
    ),
    "openllmetry": (
        {
            "llm.request.type": "chat",
            "traceloop.association.properties.thread_id": "s1",
            "gen_ai.usage.prompt_tokens": 10,
            "gen_ai.prompt.0.content": "Find order 7",
            "gen_ai.completion.0.tool_calls.0.name": "find",
        },
        {
            "traceloop.span.kind": "tool",
            "traceloop.entity.name": "find",
            "traceloop.entity.input": json.dumps({"input_str": "{'order': 7}", "tags": []}),
            "traceloop.entity.output": json.dumps({"output": "late", "kwargs": {}}),
        },
    ),
    "vercel": (
        {
            "ai.operationId": "ai.streamText.doStream",
            "ai.telemetry.metadata.sessionId": "s1",
            "ai.usage.promptTokens": 10,
            "ai.prompt.messages": json.dumps([ASK]),
            "ai.response.toolCalls": json.dumps([{"toolCallId": "c1", "toolName": "find", "args": ORDER}]),
        },
        {"ai.operationId": "ai.toolCall", "ai.toolCall.name": "find", "ai.toolCall.result": '"late"'},
    ),
    "adk": (
        {
            "gcp.vertex.agent.session_id": "s1",
            "gen_ai.usage.input_tokens": 10,
            "gcp.vertex.agent.llm_request": json.dumps(
                {"contents": [{"role": "user", "parts": [{"text": "Find order 7"}]}]}
            ),
            "gcp.vertex.agent.llm_response": json.dumps(
                {"content": {"parts": [{"function_call": {"name": "find", "args": {"order": 7}}}]}}
            ),
        },
        {"gen_ai.tool.name": "find", "gcp.vertex.agent.llm_request": "{}", "gcp.vertex.agent.tool_response": "late"},
    ),
    "pydantic events": (
        {
            "gen_ai.request.model": "small",
            "session.id": "s1",
            "gen_ai.usage.input_tokens": 10,
            "events": json.dumps(
                [{"event.name": "gen_ai.user.message", **ASK}, {"event.name": "gen_ai.choice", "message": REPLY}]
            ),
        },
        {"gen_ai.tool.name": "find", "tool_arguments": ORDER, "tool_response": "late"},
    ),
    "any-agent": (
        {
            "gen_ai.operation.name": "call_llm",
            "gen_ai.conversation.id": "s1",
            "gen_ai.usage.input_tokens": 10,
            "gen_ai.input.messages": json.dumps([ASK]),
            "gen_ai.output": json.dumps([{"tool.name": "find", "tool.args": ORDER}]),
        },
        {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "find", "gen_ai.output": "late"},
    ),
}


@pytest.mark.parametrize("name", DIALECTS)
def test_every_dialect_gives_the_same_session(name):
    model, tool = DIALECTS[name]
    session = read(otlp(span(1, model), span(2, tool))).session
    assert (session.session_id, outline(session)) == ("s1", STEPS[:3])
    assert (json.loads(session.step(2).arguments), session.step(2).input_tokens) == ({"order": 7}, 10)


def test_span_events_hold_messages_and_on_a_tool_span_its_arguments():
    model = chat(
        1, events=events(user_message={"content": '[{"text": "Find order 7"}]'}, choice={"message": json.dumps(USE)})
    )
    tool = run(2, "find", events=events(tool_message={"content": ORDER}, choice={"message": '[{"text": "late"}]'}))
    assert outline(read(model, tool).session) == STEPS[:3]


@pytest.mark.parametrize("role", ["user", "tool-response"])
def test_an_observation_in_the_users_turn_is_a_result(role):
    told = {"llm.input_messages.0.message.role": "assistant", "llm.input_messages.0.message.content": "Calling find"}
    told |= {"llm.input_messages.1.message.role": role, "llm.input_messages.1.message.content": "Observation:\nlate"}
    session = read(SPANS[0], span(2, {"openinference.span.kind": "LLM", **told})).session
    assert outline(session)[:3] == [*STEPS[:2], ("tool_result", "Observation:\nlate")]


def mangled(value, chance):
    if chance.random() < 0.04:
        return chance.choice([None, "", "x", -1, 1e300, True, [], [[1]], {}, {"a": None}, [{}], 10**30])
    if isinstance(value, dict):
        return {key: mangled(item, chance) for key, item in value.items()}
    return [mangled(item, chance) for item in value] if isinstance(value, list) else value


def test_wrong_types_never_crash_the_reader():
    chance = random.Random(7)
    logs = [*CONTAINERS.values(), *([span(1, model), span(2, tool)] for model, tool in DIALECTS.values())]
    readings = [read(*(mangled(record, chance) for record in log)) for log in logs for _ in range(40)]
    assert sum(bool(reading.sessions) for reading in readings) > len(readings) / 2
