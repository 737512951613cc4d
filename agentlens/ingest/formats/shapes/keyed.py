"""Bedrock Converse blocks and Gemini parts, which have no `type`: their one key says what they are."""

from collections.abc import Callable

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.spellings import status_of
from agentlens.ingest.formats.values import as_object, as_text, first

_BESIDE_TEXT = frozenset({"text", "thought", "thought_signature", "thoughtSignature"})


def rewrite(block: Fields) -> list[Fields] | None:
    # Google's SDK writes every key that a part could have, most of them null.
    filled = {key: value for key, value in block.items() if value is not None}
    if isinstance(filled.get("text"), str) and filled.keys() <= _BESIDE_TEXT:
        return [(plain.thought if filled.get("thought") is True else plain.text)(filled["text"])]
    for key, value in filled.items():
        if key in _READERS and isinstance(value, dict):
            return [_READERS[key](value)]
        if key in ("image", "video", "audio", "document") and len(filled) == 1 and "source" in as_object(value):
            return [plain.media(key)]
    if filled.keys() == {"json"}:
        return [plain.text(as_text(filled["json"]))]
    return [] if filled.keys() in ({"cachePoint"}, {"thoughtSignature"}, {"thought_signature"}) else None


def _function_call(call: Fields) -> Fields:
    return plain.call(call.get("name"), first(call, ("args", "arguments")), call.get("id"))


def _function_response(part: Fields) -> Fields:
    response = part.get("response")
    # The API reserves these keys for a function's value and its failure.
    inner = as_object(response)
    if len(inner) == 1 and isinstance(value := first(inner, ("output", "result", "error")), str):
        response = value
    return plain.result(response, part.get("id"), part.get("name"), "error" if inner.get("error") else None)


def _code_result(part: Fields) -> Fields:
    failed = part.get("outcome") in ("OUTCOME_FAILED", "OUTCOME_DEADLINE_EXCEEDED")
    return plain.result(part.get("output") or "", tool="code_execution", status="error" if failed else None)


def _media(part: Fields) -> Fields:
    return plain.media(first(part, ("mime_type", "mimeType")))


_READERS: dict[str, Callable[[Fields], Fields]] = {
    "toolUse": lambda use: plain.call(use.get("name"), use.get("input"), use.get("toolUseId")),
    "toolResult": lambda found: plain.result(found.get("content"), found.get("toolUseId"), status=status_of(found)),
    "reasoningContent": lambda found: plain.thought(as_object(found.get("reasoningText")).get("text")),
    "guardContent": lambda found: plain.text(as_object(found.get("text")).get("text")),
    **dict.fromkeys(("function_call", "functionCall"), _function_call),
    **dict.fromkeys(("function_response", "functionResponse"), _function_response),
    **dict.fromkeys(("executable_code", "executableCode"), lambda code: plain.call("code_execution", code)),
    **dict.fromkeys(("code_execution_result", "codeExecutionResult"), _code_result),
    **dict.fromkeys(("inline_data", "inlineData", "file_data", "fileData"), _media),
}
