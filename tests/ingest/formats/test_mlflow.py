import json

import pytest
from reading import assistant, call, outline, read, user

START = 1_770_000_000_000_000_000


def encoded(attributes, layers=1):
    for _ in range(layers):
        attributes = {key: json.dumps(value) for key, value in attributes.items()}
    return attributes


def attributes(kind, given, returned=None, **more):
    own = {"spanType": kind, "spanInputs": given, "spanOutputs": returned, "traceRequestId": "tr-1", **more}
    return {f"mlflow.{key}": value for key, value in own.items() if value is not None}


def schema3(*spans, layers=1):
    entries = [
        {
            "trace_id": "AAAAAAAAAAAAAAAAAAAAAQ==",
            "span_id": f"AAAAAAAAAA{index}=",
            "name": name,
            "start_time_unix_nano": START + index * 10**9,
            "end_time_unix_nano": START + index * 10**9 + 10**8,
            "status": {"code": "STATUS_CODE_OK"},
            "attributes": encoded(own, layers),
        }
        for index, (name, own) in enumerate(spans)
    ]
    return {"info": {"trace_id": "tr-1", "trace_metadata": {"mlflow.trace.session": "s1"}}, "data": {"spans": entries}}


def schema2(*names):
    entries = [
        {
            "name": name,
            "context": {"span_id": f"0x{index:016x}"},
            "start_time": START + index * 10**9,
            "end_time": START + index * 10**9 + 10**8,
            "status_code": "ERROR",
            "status_message": "KeyError: K2",
            "attributes": encoded(attributes("TOOL", {"sku": "K2"})),
        }
        for index, name in enumerate(names, 1)
    ]
    return {"info": {"request_id": "tr-1"}, "data": {"spans": entries}}


def turn():
    reply = {"choices": [{"message": assistant(None, call("stock", "c1", '{"sku": "K2"}'))}]}
    more = {"chat.tokenUsage": {"input_tokens": 20, "output_tokens": 3}, "llm.model": "m-1"}
    model = attributes("CHAT_MODEL", {"messages": [user("Is K2 in stock?")]}, reply, **more)
    return ("chat", model), ("stock", attributes("TOOL", {"sku": "K2"}, "4 left"))


@pytest.mark.parametrize("layers", [0, 1, 2])
def test_attributes_are_read_however_often_they_were_encoded(layers):
    session = read(schema3(*turn(), layers=layers)).session
    assert outline(session) == [("user", "Is K2 in stock?"), ("tool_call", "stock"), ("tool_result", "4 left")]
    assert (session.session_id, session.model, session.step(2).input_tokens) == ("s1", "m-1", 20)


def test_a_repeated_step_that_reuses_its_call_id_is_kept():
    kinds = [step.kind for step in read(schema3(*turn(), *turn())).session.steps]
    assert (kinds.count("tool_call"), kinds.count("tool_result")) == (2, 2)


def test_numbered_spans_get_their_name_back():
    session = read(schema2("stock_1", "stock_2", "fetch_10")).session
    assert [step.tool for step in session.steps if step.kind == "tool_call"] == ["stock", "stock", "fetch_10"]
    assert (session.step(2).status, session.step(2).text) == ("error", "KeyError: K2")


def test_the_file_store_keeps_spans_without_their_info():
    session = read(schema2("stock")["data"]).session
    assert (session.session_id, session.format, len(session.steps)) == ("tr-1", "mlflow", 2)
