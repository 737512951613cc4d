"""LangChain's three encodings of a message: a constructor call, a type beside its data, and flat."""

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.values import as_list, as_object, first

_ROLES = {
    "human": "user",
    "ai": "assistant",
    "system": "system",
    "tool": "tool",
    "function": "tool",
    "chat": "user",
}


def locate(message: Fields) -> tuple[Fields, str, str] | None:
    """The message's fields, their pointer and its role, if it is LangChain's."""
    kind, fields, pointer = message.get("type"), message, ""
    if kind == "constructor" and isinstance(message.get("kwargs"), dict):
        path = as_list(message.get("id"))
        kind, fields, pointer = path[-1] if path else None, message["kwargs"], "/kwargs"
    elif isinstance(message.get("data"), dict) and "content" not in message:
        fields, pointer = message["data"], "/data"
    if not isinstance(kind, str) or not ("content" in fields or "tool_calls" in fields):
        return None
    role = _ROLES.get(kind.removesuffix("Chunk").removesuffix("Message").lower())
    return (fields, pointer, role) if role else None


def rewrite(fields: Fields, role: str) -> Fields:
    """The same message as OpenAI's chat API writes it."""
    extra, metadata = as_object(fields.get("additional_kwargs")), as_object(fields.get("response_metadata"))
    calls = as_list(fields.get("tool_calls")) + [
        # A call that did not parse may have lost even its name.
        call | {"name": call.get("name") or "unknown"}
        for call in map(as_object, as_list(fields.get("invalid_tool_calls")))
    ]
    chat = {
        "role": fields.get("role") or role,
        # The provider's own spelling of the same calls is needed only where the parsed one is missing.
        "tool_calls": calls or extra.get("tool_calls"),
        "function_call": extra.get("function_call"),
        "reasoning_content": extra.get("reasoning_content") or as_object(extra.get("reasoning")).get("summary"),
        "content": fields.get("content") or extra.get("refusal"),
        "model": first(metadata, ("model_name", "model", "model_id")),
        "usage": fields.get("usage_metadata") or first(metadata, ("token_usage", "usage")),
    }
    return fields | {key: value for key, value in chat.items() if value}
