"""Platforms record a span as a function's input and output, each in its framework's own shape."""

import re
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import is_block
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.messages import is_message
from agentlens.ingest.formats.shapes import langchain
from agentlens.ingest.formats.shapes.strings import unwrapped
from agentlens.ingest.formats.tracing.dialects.attributes import tool_names
from agentlens.ingest.formats.tracing.span import Reading, Role
from agentlens.ingest.formats.values import as_list, as_name, as_object, first

_HISTORY = ("messages", "contents", "input", "new_message", "prompt", "prompts", "query", "question", "task", "args")
_INSTRUCTIONS = ("system", "instructions", "system_instruction", "systemInstruction")
_ANSWER = ("output", "answer", "response", "result", "completion", "text")
_SPEAKER = re.compile(r"^(System|Human|AI|Tool|Function|system|developer|user|assistant|tool): ", re.MULTILINE)
_PROMPTERS = {"system": "system", "developer": "system", "human": "user", "user": "user"}
_CONVERSATION = ("thread_id", "session_id", "conversation_id")
# The names that tutorials and prebuilt graphs give to the one node that calls the model.
_PLAIN_NODES = frozenset({"agent", "model", "call_model", "model_request", "llm", "llm_call", "chatbot", "tools"})


def read_invocation(role: Role | None, given: Any, returned: Any) -> Reading:
    """With no role, the output is read both as a model's and as a tool's."""
    reading = Reading(role=role)
    if role != "tool":
        reading.inputs, reading.outputs = _request(given), _reply(returned)
    if role in ("tool", None):
        reading.arguments, reading.result = given, returned
    if role == "model":
        reading.offered_tools = tool_names(as_object(given).get("tools"))
        reading.model = as_name(as_object(given).get("model"))
    if role in ("model", None):
        reading.input_tokens, reading.output_tokens = _tokens(as_object(returned), reading.outputs)
    return reading


def add_metadata(reading: Reading, metadata: Fields) -> None:
    """What LangChain's callbacks tell every platform about a run."""
    reading.session_id = reading.session_id or as_name(first(metadata, _CONVERSATION))
    if reading.role == "model":
        node = as_name(metadata.get("langgraph_node"))
        reading.agent = as_name(metadata.get("lc_agent_name")) or (None if node in _PLAIN_NODES else node)
        reading.model = reading.model or as_name(metadata.get("ls_model_name"))


def _tokens(response: Fields, reply: list[Any]) -> tuple[int | None, int | None]:
    """LangChain keeps the usage in the message, and providers beside it."""
    located = langchain.locate(as_object(reply[0])) if reply else None
    in_message = langchain.rewrite(located[0], located[2]).get("usage") if located else None
    beside = first(response, ("usage", "usage_metadata")) or as_object(response.get("llm_output")).get("token_usage")
    return spellings.tokens_of({"usage": in_message or beside})


def _request(given: Any) -> list[Any]:
    value = unwrapped(given)
    if isinstance(value, str):
        return _prompt(value)
    if isinstance(value, list):
        return _history(value)
    if not isinstance(value, dict):
        return []
    if is_message(value) or "parts" in value:
        return [value]
    messages = next((found for key in _HISTORY if (found := _request(value.get(key)))), [])
    system = first(value, _INSTRUCTIONS) or first(as_object(value.get("config")), _INSTRUCTIONS)
    if isinstance(system, dict):
        system = system.get("parts")
    return [{"role": "system", "content": system}, *messages] if system and messages else messages


def _history(entries: list[Any]) -> list[Any]:
    if len(entries) == 1 and isinstance(entries[0], str):
        return _request(entries[0])
    if len(entries) == 2 and isinstance(entries[0], str) and _SPEAKER.match(f"{entries[0]}: "):
        return [{"role": entries[0], "content": entries[1]}]
    # LangChain sends a batch of conversations, and takes (role, text) pairs for messages.
    return [message for entry in entries if isinstance(entry, dict | list) for message in _request(entry)]


def _prompt(text: str) -> list[Any]:
    """A history that was flattened to "Human: ..." lines has lost its calls, so only what was asked is kept."""
    if not _SPEAKER.match(text):
        return [text] if text.strip() else []
    _, *pieces = _SPEAKER.split(text)
    turns = zip(pieces[::2], pieces[1::2], strict=True)
    return [{"role": role, "content": words.strip()} for who, words in turns if (role := _PROMPTERS.get(who.lower()))]


def _reply(returned: Any) -> list[Any]:
    value = unwrapped(returned)
    if isinstance(value, str):
        return [value] if value.strip() else []
    if isinstance(value, list):
        if all(isinstance(entry, dict) and is_message(entry) for entry in value):
            return value
        if all("toolName" in as_object(entry) for entry in value):  # The Vercel AI SDK's list of calls.
            return [{"role": "assistant", "content": [as_object(call) | {"type": "tool-call"} for call in value]}]
        if all(map(is_block, value)):
            return [{"role": "assistant", "content": value}]
        return _reply(value[0]) if isinstance(value[0], dict | list) else []
    if not isinstance(value, dict):
        return []
    if is_message(value) or "parts" in value:
        return [value]
    if alternatives := as_list(first(value, ("choices", "generations", "candidates"))):
        return _reply(alternatives[0])
    if state := as_list(value.get("messages")):  # A graph returns its whole history.
        return _reply(state[-1:]) if isinstance(state[-1], dict) else []
    for key in ("message", "content"):
        if isinstance(value.get(key), dict):
            return _reply(value[key])
    if value.get("content") or value.get("tool_calls"):
        return [value | {"role": "assistant"}]
    return next((found for key in _ANSWER if (found := _reply(value.get(key)))), [])
