"""What `gemini --output-format stream-json` prints: a header, then calls, results and fragments of text."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.entries import label, notice, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.gemini_cli_sessions import arrange
from agentlens.ingest.formats.values import as_name, as_object
from agentlens.types.events import Event, Record

NAME = "gemini-cli-stream"


def _matches(fields: Fields) -> bool:
    return fields.get("type") == "init" and "model" in fields and as_name(fields.get("session_id")) is not None


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("type"), str) and "session_id" not in fields


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if _matches(fields):
        source.memory[NAME] = as_name(fields["session_id"])
    return [*label(_events(fields, source.memory[NAME]), None, fields.get("timestamp"), printed=True)]


def _events(fields: Fields, thread: str) -> list[Event]:
    content, error = fields.get("content"), as_object(fields.get("error")).get("message")
    match fields["type"]:
        case "init":
            return [Event(thread, "meta", model=as_name(fields.get("model")))]
        case "message" if fields.get("delta"):
            return [Event(thread, "say", text_of(content), details={"fragment": True})]
        case "message":
            return spoken(fields.get("role"), content, thread)
        case "tool_use":
            return [read_call(fields | {"id": fields.get("tool_id")}, thread)]
        case "tool_result":
            # `success` is true of any command that ran, and no exit code is printed.
            failed = fields.get("status") == "error"
            text, call_id = text_of(error or fields.get("output")), fields.get("tool_id")
            return [Event(thread, "tool_result", text, call_id=as_name(call_id), status="error" if failed else None)]
        case "result":
            used = spellings.tokens_of(as_object(fields.get("stats")))
            usage = Event(thread, "meta", input_tokens=used[0], output_tokens=used[1], details={"usage": True})
            return [usage, *notice(error, thread)]
    return notice(fields.get("message"), thread) if fields["type"] == "error" else []


FORMAT = Format(NAME, _matches, _read, arrange, follows=_follows)
