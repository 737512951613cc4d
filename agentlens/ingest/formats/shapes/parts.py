"""The typed parts of OpenTelemetry's GenAI conventions and of the Vercel AI SDK."""

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.spellings import status_of
from agentlens.ingest.formats.values import as_object, first
from agentlens.types.events import Status

_OUTPUT_STATUSES: dict[str, Status | None] = {
    **dict.fromkeys(("text", "json", "content")),
    **dict.fromkeys(("error-text", "error-json"), "error"),
    "execution-denied": "denied",
}
_MEDIA_TYPE = ("modality", "mime_type", "mimeType", "mediaType", "media_type")


def rewrite(part: Fields, kind: str) -> list[Fields] | None:
    if kind == "text" and part.get("text") is None and isinstance(part.get("content"), str):
        return [plain.text(part["content"])]
    if kind in ("tool_call", "toolCall", "server_tool_call", "invalid_tool_call"):
        return [part | {"type": "tool_use"}]
    if kind in ("tool_call_response", "server_tool_call_response"):
        content = first(part, ("response", "result", "server_tool_call_response"))
        return [plain.result(content, part.get("id"), part.get("name"), status_of(part))]
    if kind in ("blob", "uri", "binary", "media", "image-data", "file-data") and first(part, _MEDIA_TYPE):
        return [plain.media(first(part, _MEDIA_TYPE))]
    if kind == "file" and first(part, _MEDIA_TYPE) and first(part, ("data", "url", "base64", "file_id")):
        return [plain.media(first(part, _MEDIA_TYPE))]
    if kind == "Microsoft.Extensions.AI.TextReasoningContent":
        return [plain.thought(as_object(part.get("content")).get("text"))]
    if kind == "tool-call":
        return [_call(part, part.get("toolName"))]
    if kind in ("tool-result", "tool-error"):
        return [_result(part)]
    if kind == "tool-invocation":
        return _invocation(as_object(part.get("toolInvocation")), kind)
    if "toolCallId" in part and "state" in part:
        return _invocation(part, kind)
    return [] if kind == "step-start" else None


def _call(part: Fields, tool: object) -> Fields:
    return plain.call(tool, first(part, ("input", "args")), part.get("toolCallId"))


def _result(part: Fields) -> Fields:
    output = first(part, ("output", "result", "error", "errorText"))
    status = "error" if part.get("errorText") else status_of(part)
    if isinstance(output, dict) and (kind := str(output.get("type"))) in _OUTPUT_STATUSES:
        status = _OUTPUT_STATUSES[kind] or status
        output = output.get("value", output.get("reason", output))
    return plain.result(output, part.get("toolCallId"), part.get("toolName"), status)


def _invocation(part: Fields, kind: str) -> list[Fields]:
    """A chat interface keeps a call and its result in one part."""
    call = _call(part, part.get("toolName") or kind.removeprefix("tool-"))
    return [call, _result(part)] if part.get("state") in ("result", "output-available", "output-error") else [call]
