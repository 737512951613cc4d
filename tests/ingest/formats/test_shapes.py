import json

import pytest

from agentlens.ingest.formats.messages import read_messages

ARGS = {"city": "Oslo"}
PIXELS = "iVBORw0KGgo" * 20
AI = {"content": "", "tool_calls": [{"id": "c", "name": "weather", "args": ARGS}]}
TOOL = {"content": "rain", "tool_call_id": "c"}


def said(role, *blocks, key="content"):
    return {"role": role, key: list(blocks)}


def events(*messages):
    return read_messages(list(messages), "t", "", 1)


SHAPES = {
    "responses": [
        {"type": "function_call", "id": "fc_1", "call_id": "c", "name": "weather", "arguments": '{"city":"Oslo"}'},
        {"type": "function_call_output", "call_id": "c", "output": [{"type": "input_text", "text": "rain"}]},
    ],
    "custom tool": [
        {"type": "custom_tool_call", "call_id": "c", "name": "weather", "input": '{"city":"Oslo"}'},
        {"type": "custom_tool_call_output", "call_id": "c", "output": "rain"},
    ],
    "converse": [
        said("assistant", {"toolUse": {"toolUseId": "c", "name": "weather", "input": ARGS}}),
        said("user", {"toolResult": {"toolUseId": "c", "content": [{"text": "rain"}]}}, {"cachePoint": {}}),
    ],
    "gemini": [
        said("model", {"text": None, "function_call": {"id": "c", "name": "weather", "args": ARGS}}, key="parts"),
        said("user", {"functionResponse": {"id": "c", "response": {"output": "rain"}}}, key="parts"),
    ],
    "genai": [
        said("assistant", {"type": "tool_call", "id": "c", "name": "weather", "arguments": ARGS}, key="parts"),
        said("tool", {"type": "tool_call_response", "id": "c", "response": "rain"}, key="parts"),
    ],
    "vercel": [
        said("assistant", {"type": "tool-call", "toolCallId": "c", "toolName": "weather", "input": ARGS}),
        said("tool", {"type": "tool-result", "toolCallId": "c", "output": {"type": "text", "value": "rain"}}),
    ],
    "vercel interface": [
        said(
            "assistant",
            {"type": "step-start"},
            {"type": "tool-weather", "toolCallId": "c", "state": "output-available", "input": ARGS, "output": "rain"},
            key="parts",
        )
    ],
    "langchain flat": [{"type": "ai", **AI}, {"type": "tool", **TOOL}],
    "langchain data": [{"type": "ai", "data": AI}, {"type": "tool", "data": TOOL}],
    "langchain constructor": [
        {"lc": 1, "type": "constructor", "id": ["langchain", "AIMessageChunk"], "kwargs": AI},
        {"lc": 1, "type": "constructor", "id": ["langchain", "ToolMessage"], "kwargs": TOOL},
    ],
}


@pytest.mark.parametrize("stored", [lambda m: m, json.dumps, repr, lambda m: json.dumps(json.dumps(m))])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_call_and_result(shape, stored):
    assert [(e.kind, e.call_id, e.arguments or e.text) for e in events(*map(stored, SHAPES[shape]))] == [
        ("tool_call", "c", '{"city":"Oslo"}'),
        ("tool_result", "c", "rain"),
    ]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "reasoning", "content": [], "summary": [{"type": "summary_text", "text": "Hm."}]},
        said("assistant", {"reasoningContent": {"reasoningText": {"text": "Hm."}}}),
        said("model", {"text": "Hm.", "thought": True}, key="parts"),
        said("assistant", {"type": "reasoning", "content": "Hm."}, key="parts"),
        {"type": "ai", "content": "", "additional_kwargs": {"reasoning_content": "Hm."}},
    ],
)
def test_reasoning(message):
    assert [(e.kind, e.text) for e in events(message)] == [("thought", "Hm.")]


def test_encrypted_reasoning_makes_no_step():
    assert events({"type": "reasoning", "summary": [], "encrypted_content": "x"}) == []


@pytest.mark.parametrize(
    "message",
    [
        said("user", {"toolResult": {"status": "error", "content": [{"text": "no"}]}}),
        said("user", {"function_response": {"response": {"error": "no"}}}, key="parts"),
        said("tool", {"type": "tool-result", "output": {"type": "error-text", "value": "no"}}),
        {"type": "tool", "content": "no", "status": "error"},
        {"type": "mcp_call", "name": "find", "error": "no"},
        {"type": "shell_call_output", "status": "completed", "output": [{"outcome": {"exit_code": 2}}]},
    ],
)
def test_failure_flags(message):
    assert events(message)[-1].status == "error"


def test_built_in_tools_are_named_after_their_item():
    found = events(
        {"type": "local_shell_call", "call_id": "c", "action": {"command": ["ls"]}},
        {"type": "web_search_call", "id": "w", "status": "completed", "action": {"query": "x"}},
    )
    assert [(e.kind, e.tool, e.arguments, e.text, e.source_pointer) for e in found] == [
        ("tool_call", "local_shell", '{"command":["ls"]}', None, "/0"),
        ("tool_call", "web_search", '{"query":"x"}', None, "/1"),
        ("tool_result", None, None, None, "/1"),
    ]


@pytest.mark.parametrize("marker", ["__REDACTED__", "redacted-by-litellm"])
def test_redacted_content_is_unknown(marker):
    found = events(
        {"role": "user", "content": marker},
        {"role": "assistant", "tool_calls": [{"name": "find", "arguments": marker}]},
        {"role": "tool", "content": marker},
        said("user", {"type": "tool_result", "content": marker}),
    )
    assert [(e.text, e.arguments) for e in found] == [(None, None)] * 4


@pytest.mark.parametrize(
    "block",
    [
        {"image": {"format": "png", "source": {"bytes": PIXELS}}},
        {"inlineData": {"mimeType": "image/png", "data": PIXELS}},
        {"type": "blob", "modality": "image", "content": PIXELS},
        {"type": "image", "image": PIXELS},
        {"type": "media", "mediaType": "image/png", "data": PIXELS},
    ],
)
def test_images_become_markers(block):
    assert [e.text for e in events(said("user", block), said("tool", block))] == ["[image]"] * 2


def test_a_call_that_is_written_three_ways_counts_once():
    message = {
        "type": "ai",
        **AI,
        "content": [{"type": "tool_use", "id": "c", "name": "weather", "input": {}}],
        "additional_kwargs": {"tool_calls": [{"id": "c", "function": {"name": "weather", "arguments": "{}"}}]},
        "invalid_tool_calls": [{"id": "d", "name": "weather", "args": '{"city": '}],
    }
    assert [e.arguments for e in events(message)] == ['{"city":"Oslo"}', '{"city": ']


def test_blocks_and_arguments_held_in_a_python_repr():
    block = {"toolUse": {"name": "weather", "input": repr(ARGS)}}
    assert [e.arguments for e in events({"role": "assistant", "content": repr([block])})] == ['{"city":"Oslo"}']


def test_a_result_that_is_data_with_a_text_column_stays_whole():
    rows = '[{"text": "a"}, {"text": "b", "score": 1}]'
    assert [e.text for e in events({"role": "tool", "content": rows})] == [rows]
    assert json.loads(events({"role": "tool", "content": json.loads(rows)})[0].text) == json.loads(rows)
