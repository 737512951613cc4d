import pytest
from reading import outline, read

MESSAGES = [
    {"type": "human", "content": "Go."},
    {
        "type": "ai",
        "name": "support",
        "content": "",
        "tool_calls": [{"id": "c", "name": "find", "args": {}}],
        "response_metadata": {"model_name": "m"},
        "usage_metadata": {"input_tokens": 5, "output_tokens": 1},
    },
    {"type": "tool", "name": "find", "tool_call_id": "c", "content": "no", "status": "error"},
]


@pytest.mark.parametrize(
    ("record", "pointer"),
    [
        ([{"type": message["type"], "data": message} for message in MESSAGES], "/1/data/tool_calls/0"),
        ({"messages": MESSAGES}, "/messages/1/tool_calls/0"),
        (
            {"checkpoint": {"channel_values": {"messages": MESSAGES}}},
            "/checkpoint/channel_values/messages/1/tool_calls/0",
        ),
    ],
)
def test_containers(record, pointer):
    session = read(record).session
    assert outline(session) == [("user", "Go."), ("tool_call", "find"), ("tool_result", "no")]
    assert (session.format, session.model, session.agent) == ("langchain", "m", "support")
    assert (session.step(2).source_pointer, session.step(2).input_tokens, session.step(3).status) == (
        pointer,
        5,
        "error",
    )


def test_snapshots_of_a_thread_make_one_session():
    config = {"configurable": {"thread_id": "t"}}
    session = read(*({"values": {"messages": MESSAGES[:end]}, "config": config} for end in (3, 2, 1))).session
    assert (session.session_id, len(session.steps)) == ("t", 3)


def test_one_message_a_record():
    wrapped = [{"type": message["type"], "data": message} for message in MESSAGES]
    assert outline(read(*wrapped).session) == outline(read(*MESSAGES).session) == outline(read(MESSAGES).session)
