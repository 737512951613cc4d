"""OpenInference, the dialect of Arize and Phoenix."""

from typing import Any

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.tracing.dialects.attributes import (
    count_at,
    entries,
    messages_in,
    name_at,
    speaks,
    tool_names,
)
from agentlens.ingest.formats.tracing.span import Reading, Role, Span
from agentlens.ingest.formats.values import as_list, as_object, decoded, first

_ROLES: dict[str, Role] = {"LLM": "model", "TOOL": "tool", "AGENT": "agent"}
# smolagents retells its calls and their results as prose, under roles of its own.
_SPEAKERS = {"tool-call": "assistant", "tool-response": "user"}


def read(span: Span) -> Reading | None:
    attributes = span.attributes
    kind = (name_at(attributes, "openinference.span.kind") or "").upper()
    if not kind:
        return None
    if kind == "LLM" and _only_prepares(attributes):
        return Reading(role="other")
    metadata = as_object(attributes.get("metadata"))
    schemas = [tool.get("tool.json_schema") for tool in entries(attributes, "llm.tools")]
    reading = Reading(
        role=None if kind == "UNKNOWN" else _ROLES.get(kind, "other"),
        session_id=name_at(attributes, "session.id") or name_at(metadata, "session_id", "thread_id", "conversation_id"),
        agent=name_at(attributes, "agent.name", "gen_ai.agent.name") or (span.name if kind == "AGENT" else None),
        model=name_at(attributes, "llm.model_name"),
        input_tokens=count_at(attributes, "llm.token_count.prompt"),
        output_tokens=count_at(attributes, "llm.token_count.completion"),
        offered_tools=tool_names(schemas or attributes.get("agent.tools")),
    )
    if kind == "TOOL":
        _read_tool(reading, span)
    elif kind in ("LLM", "AGENT") or (kind == "CHAIN" and span.parent_id is None):
        reading.inputs = _messages(attributes, "input", "user")
        reading.outputs = _messages(attributes, "output", "assistant")
    return reading


def _only_prepares(attributes: Fields) -> bool:
    """LlamaIndex labels every method of a model's class as a model call, also those that return a request."""
    if speaks(attributes, "llm.input_messages", "llm.output_messages", "llm.token_count"):
        return False
    return {"messages", "tools"} <= as_object(attributes.get("output.value")).keys()


def _read_tool(reading: Reading, span: Span) -> None:
    attributes = span.attributes
    reading.tool = name_at(attributes, "tool.name")
    if reading.tool is None and span.name.startswith("handoff"):  # The model's own call records it.
        reading.role = "other"
    reading.call_id = name_at(attributes, "tool.id", "tool_call.id")
    reading.arguments = first(attributes, ("input.value", "tool_call.function.arguments"))
    reading.result = attributes.get("output.value")


def _messages(attributes: Fields, side: str, role: str) -> list[Any]:
    if f"gen_ai.{side}.messages" in attributes:  # Phoenix's copy of these loses reasoning and results.
        return []
    if listed := entries(attributes, f"llm.{side}_messages"):
        return [_message(entry, role) for entry in listed]
    value = attributes.get(f"{side}.value")
    found = messages_in(value)
    # A list that is a program's data, or messages printed as Python objects, is no conversation.
    return found if len(found) == 1 or all(isinstance(decoded(entry), dict) for entry in found) else []


def _message(entry: Fields, role: str) -> Fields:
    calls = [
        {
            "id": call.get("tool_call.id"),
            "name": call.get("tool_call.function.name"),
            "arguments": call.get("tool_call.function.arguments"),
        }
        for call in entries(entry, "message.tool_calls")
    ]
    if name := entry.get("message.function_call_name"):
        calls.append({"name": name, "arguments": entry.get("message.function_call_arguments_json")})
    call_id, role = entry.get("message.tool_call_id"), name_at(entry, "message.role") or role
    return {
        "role": "tool" if call_id and not calls else _SPEAKERS.get(role, role),
        "content": _content(entry),
        "name": entry.get("message.name"),
        # The attribute limit can cut a call in two.
        "tool_calls": [call for call in calls if call["name"]],
        "tool_call_id": call_id,
    }


def _content(entry: Fields) -> object:
    blocks = []
    for part in entries(entry, "message.contents"):
        kind, text = part.get("message_content.type"), part.get("message_content.text")
        if kind == "image":
            blocks.append({"type": "text", "text": "[image]"})
        elif text is not None:
            blocks.append({"type": "reasoning" if kind in ("reasoning", "thinking") else "text", "text": text})
    whole = entry.get("message.content")
    if whole is None and (pieces := entries(entry, "message.content")):
        whole = "\n".join(str(piece.get("", "")) for piece in pieces)
    if any(block["type"] == "text" for block in blocks) or not blocks:
        return blocks or whole
    return blocks + (as_list(whole) or [whole] if whole else [])
