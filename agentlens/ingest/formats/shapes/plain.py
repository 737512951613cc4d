"""The forms that every shape's blocks are rewritten into, which are Anthropic's."""

from agentlens.ingest.formats.format import Fields
from agentlens.types.events import Status


def text(words: object) -> Fields:
    return {"type": "text", "text": words}


def thought(words: object) -> Fields:
    return {"type": "thinking", "thinking": words}


def call(tool: object, arguments: object, call_id: object = None) -> Fields:
    return {"type": "tool_use", "name": tool, "input": arguments, "id": call_id}


def result(content: object, call_id: object = None, tool: object = None, status: Status | None = None) -> Fields:
    """`content` is None when the log does not hold it."""
    return {"type": "tool_result", "content": content, "tool_use_id": call_id, "name": tool, "status": status}


def media(media_type: object) -> Fields:
    kind = str(media_type).partition("/")[0]
    return text(f"[{kind}]" if kind in ("image", "audio", "video") else "[file]")
