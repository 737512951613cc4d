import pytest
from reading import outline, read, user

USE = {"toolUse": {"toolUseId": "c", "name": "find", "input": {"id": 1}}}
ANTHROPIC_STREAM = [
    {"type": "message_start", "message": {"usage": {"input_tokens": 3}}},
    {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
    *({"type": "content_block_delta", "index": 0, "delta": {"text": text}} for text in ("On ", "it.")),
    {"type": "content_block_start", "index": 1, "content_block": {"type": "tool_use", "id": "c", "name": "find"}},
    *({"type": "content_block_delta", "index": 1, "delta": {"partial_json": text}} for text in ('{"id"', ":1}")),
]
CONVERSE_STREAM = [
    {"contentBlockDelta": {"contentBlockIndex": 0, "delta": {"text": "On it."}}},
    {"contentBlockStart": {"contentBlockIndex": 1, "start": {"toolUse": {"toolUseId": "c", "name": "find"}}}},
    {"contentBlockDelta": {"contentBlockIndex": 1, "delta": {"toolUse": {"input": '{"id":1}'}}}},
]


def converse(*blocks):
    return {"output": {"message": {"role": "assistant", "content": list(blocks)}}}


def invocation(request_id, request, response, **more):
    return {
        "schemaType": "ModelInvocationLog",
        "requestId": request_id,
        "modelId": "m",
        "input": {"inputBodyJson": request, "inputTokenCount": 3},
        "output": {"outputBodyJson": response, "outputTokenCount": 2},
        **more,
    }


@pytest.mark.parametrize("reply", [converse({"text": "On it."}, USE), ANTHROPIC_STREAM, CONVERSE_STREAM])
def test_requests_chain_whether_streamed_or_not(reply):
    first = {"messages": [user([{"text": "Go."}])], "toolConfig": {"tools": [{"toolSpec": {"name": "find"}}]}}
    answer = user([{"toolResult": {"toolUseId": "c", "content": [{"json": {"n": 0}}]}}])
    second = {"messages": [user("Go."), {"role": "assistant", "content": [{"text": "On it."}, USE]}, answer]}
    session = read(invocation("1", first, reply), invocation("2", second, converse({"text": "None."}))).session
    assert [text for _, text in outline(session)] == ["Go.", "On it.", "find", '{"n":0}', "None."]
    assert (session.offered_tools, session.step(2).input_tokens, session.step(2).output_tokens) == (["find"], 3, 2)


def test_missing_bodies_are_unknown_and_keep_their_tokens():
    session = read(invocation("1", None, None)).session
    assert (outline(session), session.step(2).input_tokens) == ([("user", None), ("say", None)], 3)


def test_a_refusal_is_not_the_agents_word():
    session = read(invocation("1", {"messages": [user("Go.")]}, None, errorCode="ThrottlingException")).session
    assert outline(session) == [("user", "Go."), ("context", "ThrottlingException")]
