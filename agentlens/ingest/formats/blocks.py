"""The blocks inside a message: text, reasoning, calls and results."""

import re
from collections.abc import Callable
from typing import Any

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.shapes import keyed, parts, responses
from agentlens.ingest.formats.shapes.strings import arguments_of, captured
from agentlens.ingest.formats.spellings import status_of
from agentlens.ingest.formats.values import as_name, as_text, first, type_name
from agentlens.types.events import Event

_TEXT_TYPES = frozenset(
    {"text", "input_text", "output_text", "summary_text", "reasoning_text", "reasoning.text", "refusal"}
)
_MEDIA = {
    **dict.fromkeys(("image", "image_url", "input_image", "computer_screenshot"), "[image]"),
    **dict.fromkeys(("audio", "input_audio"), "[audio]"),
    **dict.fromkeys(("document", "file", "input_file"), "[file]"),
}
_MEDIA_KEYS = ("source", "data", "image", "image_url", "input_audio", "file", "file_id", "file_data", "base64")
_INLINE_IMAGE = re.compile(r"data:image/[\w.+-]+;base64,[A-Za-z0-9+/=\\]{64,}")


def text_of(content: object) -> str | None:
    """Content of any shape as text, with a short marker for each image. None if it was withheld."""
    return captured(written_text(content))


def written_text(content: object) -> str | None:
    """The same, but a redaction marker is left in place."""
    if isinstance(content, dict) and _type(content) and is_block(content):
        content = [content]
    if isinstance(content, list) and _holds_blocks(content):
        text: str | None = "\n".join(filter(None, map(block_text, content)))
    else:
        text = content if isinstance(content, str) else as_text(content)
    return _INLINE_IMAGE.sub("[image]", text) if text and ";base64," in text else text


def _holds_blocks(content: list[Any]) -> bool:
    # Rows of data can look like the blocks that have no type, so one of those proves nothing.
    return any(is_block(entry) and _type(entry) for entry in content) or (bool(content) and all(map(is_block, content)))


def plain_blocks(block: Any) -> list[Any]:
    """A block of any shape in the forms that this module reads. One block can be both a call and its result."""
    rewritten = _rewritten(block) if isinstance(block, dict) else None
    return [block] if rewritten is None else rewritten


def _rewritten(block: Fields) -> list[Fields] | None:
    kind = _type(block)
    if not kind:
        return keyed.rewrite(block)
    if kind == "text" and block.get("text") is not None:
        return None
    return responses.rewrite(block, kind) if kind in responses.ITEM_TYPES else parts.rewrite(block, kind)


def is_block(value: object) -> bool:
    """Whether this is a part of a message, and not data that happens to have a `type`."""
    if not isinstance(value, dict):
        return False
    if _rewritten(value) is not None:
        return True
    kind = _type(value)
    if kind in _TEXT_TYPES:
        return isinstance(first(value, ("text", "refusal")), str)
    if kind in _MEDIA:
        return first(value, _MEDIA_KEYS) is not None
    return kind == "web_search_result" or reader_of(value) is not None


def block_text(block: Any) -> str:
    return "\n".join(map(_plain_text, plain_blocks(block)))


def _plain_text(block: Any) -> str:
    if not isinstance(block, dict):
        return written_text(block) or ""
    kind = _type(block)
    if kind in _MEDIA:
        return _MEDIA[kind]
    if kind in _TEXT_TYPES or (not kind and "text" in block):
        return written_text(first(block, ("text", "refusal"))) or ""
    return as_text({k: v for k, v in block.items() if v is not None and k != "encrypted_content"}) or ""


def reader_of(block: Fields) -> Callable[[Fields, str], Event | None] | None:
    """How to read a plain block that is more than text."""
    kind = _type(block)
    if kind.endswith("tool_use"):
        return read_call
    if kind.endswith("tool_result"):
        return _read_result
    return _read_thought if kind in ("thinking", "redacted_thinking", "reasoning") else None


def read_call(call: object, thread: str) -> Event:
    if not isinstance(call, dict):
        raise MalformedError(f'A tool call is {type_name(call)}. Write it as {{"name": ..., "arguments": ...}}.')
    function = call.get("function") or call.get("custom")
    inner = function if isinstance(function, dict) else call
    tool = as_name(inner.get("name")) or as_name(first(call, ("function", "tool", "tool_name", "toolName")))
    if tool is None:
        raise MalformedError('A tool call does not name its tool. Give it a "name", or a "function" that has one.')
    arguments = arguments_of(first(inner, ("arguments", "input", "args", "parameters", "params")))
    call_id = as_name(first(call, ("call_id", "id", "tool_call_id", "toolCallId")))
    return Event(thread, "tool_call", tool=tool, arguments=arguments, call_id=call_id)


def _read_result(block: Fields, thread: str) -> Event:
    content = block.get("content")
    # A tool that the API's server runs reports failure through the type of its content.
    failed = isinstance(content, dict) and _type(content).endswith("_error")
    return Event(
        thread,
        "tool_result",
        # Anthropic leaves out the content of an empty result.
        text_of(block.get("content", "") if content != [] else ""),
        tool=as_name(block.get("name")),
        call_id=as_name(first(block, ("tool_use_id", "tool_call_id"))),
        status="error" if failed else status_of(block),
    )


def _read_thought(block: Fields, thread: str) -> Event | None:
    """Empty or encrypted reasoning is missing evidence, and makes no step."""
    text = text_of(next(filter(None, map(block.get, ("thinking", "text", "reasoning", "content", "summary"))), None))
    return Event(thread, "thought", text) if text and not text.isspace() else None


def _type(block: Fields) -> str:
    kind = block.get("type")
    return kind if isinstance(kind, str) else ""
