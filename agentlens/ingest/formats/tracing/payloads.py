"""A tool's own name, arguments and result, out of what frameworks and instrumentors wrapped around them."""

import re
from typing import Any

from agentlens.ingest.formats.blocks import is_block, text_of
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes.strings import unwrapped
from agentlens.ingest.formats.tracing.dialects.attributes import is_withheld
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, canonical, decoded, first
from agentlens.types.events import Event

_LABEL = re.compile(r"^(?:(?:running tool|tool call|tool): |execute_tool )(?=\S)", re.IGNORECASE)
_MCP_RESULT = frozenset({"content", "isError", "is_error", "structuredContent", "_meta", "meta"})
_PYTHON_CALL = frozenset({"args", "kwargs", "sanitize_inputs_outputs"})
_CALL_ID = ("tool_call_id", "toolUseId", "tool_use_id", "call_id")
# What a message that answers a call holds besides the call's id. An object with other keys is the tool's own data.
_ANSWER = frozenset({"content", "output", "status", "name", "type", "role", "is_error", *_CALL_ID})


def tool_name(name: str) -> str | None:
    return _LABEL.sub("", name) or None


def arguments_text(value: object) -> str | None:
    while (inner := _inner_arguments(unwrapped(value))) is not None:
        value = inner
    return None if is_withheld(value) else as_text(unwrapped(value))


def _inner_arguments(value: Any) -> Any:
    """What one layer of wrapping holds, or None if this is no wrapper."""
    if isinstance(value, list):  # Strands: the message that the tool received.
        message = as_object(value[0]) if len(value) == 1 else {}
        return message.get("content") if message.get("role") == "tool" else None
    if not isinstance(value, dict):
        return None
    if "input_str" in value and not value.keys().isdisjoint(("inputs", "tags", "metadata", "kwargs")):
        return first(value, ("inputs", "input_str"))  # All that LangChain's callback was given.
    if value.get("type") == "tool_call":
        return value.get("args")
    if value.keys() == {"input"} and isinstance(value["input"], dict | str):
        return inner if isinstance(inner := unwrapped(value["input"]), dict) else None
    if "kwargs" in value and value.keys() <= _PYTHON_CALL:
        return ({"args": value["args"]} if value.get("args") else {}) | as_object(value["kwargs"])
    return None


def result_event(value: object, error: str | None) -> Event:
    """Where a failed tool returned nothing, the error stands in for its result."""
    result = Event("", "tool_result", status=None if error is None else "error")
    found = decoded(value)
    while isinstance(found, dict):
        if found.get("isError") is True or found.get("is_error") is True:
            result.status = "error"
        if not (wrapper := _wrapper(found)):
            break
        result.call_id = as_name(first(wrapper, _CALL_ID)) or result.call_id
        result.status = "error" if wrapper.get("status") == "error" else result.status
        value = found = wrapper.get("content")
    if is_withheld(value) or (error and value == ""):
        result.text, result.details = error or None, {"stand_in": True}
    elif isinstance(found, dict) and is_block(found):
        result.text = text_of([found])
    else:
        is_wrapped = isinstance(found, str) or (isinstance(found, list) and any(map(is_block, found)))
        result.text = text_of(found if is_wrapped else value)
    return result


def _wrapper(value: Fields) -> Fields:
    """One layer of wrapping, as a message with `content`. Empty if this is the result itself."""
    if message := _tool_message(value):
        return message
    if value.keys() <= _MCP_RESULT and any(map(is_block, as_list(value.get("content")))):
        return {"content": as_list(value["content"])}
    if value.keys() == {"output", "kwargs"} or (value.keys() == {"output"} and _tool_message(value["output"])):
        return {"content": value["output"]}  # All that LangChain's callback was given.
    if update := as_list(as_object(value.get("update")).get("messages")):  # A LangGraph command.
        return {"content": update[-1]}
    if {"tool_name", "raw_input", "raw_output"} <= value.keys():  # LlamaIndex.
        return {"content": value.get("blocks") or value.get("content") or value["raw_output"]}
    if value.keys() == {"message", "id"} and (blocks := as_list(value["message"])) and all(map(is_block, blocks)):
        return {"content": blocks, "call_id": value["id"]}  # Strands.
    return {}


def _tool_message(value: object) -> Fields:
    """Many frameworks' tools return a whole message. LangChain has three encodings of it."""
    if not isinstance(value, dict):
        return {}
    if value.keys() <= _ANSWER and first(value, _CALL_ID) and ("content" in value or "output" in value):
        return value | {"content": first(value, ("content", "output"))}
    forms = (value, value.get("kwargs"), value.get("data"))
    return next((form for form in forms if isinstance(form, dict) and {"tool_call_id", "content"} <= form.keys()), {})


def wraps(recorded: str | None, told: str | None) -> bool:
    """Whether a span's result is an object around what the model was told: a wrapper of a shape not known here."""
    if not recorded or not told or len(recorded) <= len(told) or not recorded.startswith("{"):
        return False
    wanted, values = canonical(told), list(as_object(recorded).values())
    for value in values:
        if canonical(as_text(value)) == wanted:
            return True
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
    return False
