"""A tool's own arguments and result, out of what an instrumentor wrapped around them."""

from agentlens.ingest.formats.blocks import is_block, text_of
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes.strings import unwrapped
from agentlens.ingest.formats.tracing.dialects.attributes import is_withheld
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, decoded
from agentlens.types.events import Event

_MCP_RESULT = frozenset({"content", "isError", "structuredContent", "_meta", "meta"})
_PYTHON_CALL = frozenset({"args", "kwargs", "sanitize_inputs_outputs"})


def arguments_text(value: object) -> str | None:
    if is_withheld(value):
        return None
    found = unwrapped(value)
    if not isinstance(found, dict):
        return as_text(value)
    if "kwargs" in found and "args" in found and found.keys() <= _PYTHON_CALL:
        found = ({"args": found["args"]} if found["args"] else {}) | as_object(found["kwargs"])
    return as_text(found)


def result_event(value: object, error: str | None) -> Event:
    """Where a failed tool returned nothing, the error stands in for its result."""
    result = Event("", "tool_result", status=None if error is None else "error")
    found = decoded(value)
    if message := _tool_message(found):
        value = found = message.get("content")
        result.call_id = as_name(message.get("tool_call_id"))
        result.status = "error" if message.get("status") == "error" else result.status
    if isinstance(found, dict) and (found.get("isError") is True or found.get("is_error") is True):
        result.status = "error"
    if isinstance(found, dict) and found.keys() <= _MCP_RESULT and any(map(is_block, as_list(found.get("content")))):
        value = found = found["content"]
    if is_withheld(value) or (error and value == ""):
        result.text, result.details = error or None, {"stand_in": True}
    elif isinstance(found, dict) and is_block(found):
        result.text = text_of([found])
    else:
        is_wrapped = isinstance(found, str) or (isinstance(found, list) and any(map(is_block, found)))
        result.text = text_of(found if is_wrapped else value)
    return result


def _tool_message(value: object) -> Fields:
    """LangChain's tools return a whole message, in any of its encodings."""
    if not isinstance(value, dict):
        return {}
    forms = (value, value.get("kwargs"), value.get("data"))
    return next((form for form in forms if isinstance(form, dict) and {"tool_call_id", "content"} <= form.keys()), {})
