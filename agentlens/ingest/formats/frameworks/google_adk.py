"""Google ADK's saved sessions: events that each have an author and Gemini parts, in snake case or camel case."""

from functools import partial

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.entries import charge_gemini, label, list_in, notice, read_each
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import read_message
from agentlens.ingest.formats.sessions import arrange_threads
from agentlens.ingest.formats.values import as_name, as_object, digest, first
from agentlens.types.events import AGENT_KINDS, Event, Record

NAME = "google-adk"
_LIST_KEYS = ("events", "")


def _is_event(fields: Fields) -> bool:
    return "author" in fields and ("invocation_id" in fields or "invocationId" in fields) and "role" not in fields


def _matches(fields: Fields) -> bool:
    is_session = isinstance(fields.get("events"), list) and ("app_name" in fields or "appName" in fields)
    return (is_session and "state" in fields) or _is_event(fields) or list_in(fields, _LIST_KEYS, _is_event) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if _is_event(fields):
        return [*_event(fields, spellings.session_of(fields) or f"{NAME}-{source.key}")]
    events, pointer = (fields[""], "") if "" in fields else (fields.get("events"), "/events")
    thread = as_name(fields.get("id")) or spellings.session_of(fields) or f"{NAME}-{digest(source.key, events)}"
    return read_each(events, pointer, record.line, partial(_event, thread=thread))


def _event(event: Fields, thread: str) -> list[Event]:
    if event.get("partial"):  # A later event has the whole text.
        return []
    author, parts = as_name(event.get("author")), as_object(event.get("content")).get("parts")
    # Results have the role `user`, so the author decides who speaks.
    role = "user" if author == "user" else "model"
    events = read_message({"role": role, "parts": parts}, thread, "/content") if parts else []
    events = [own for own in events if own.text or own.kind in ("tool_call", "tool_result")]
    for own in events:
        own.agent = author if own.kind in AGENT_KINDS else None
    model, usage = first(event, ("modelVersion", "model_version")), first(event, ("usageMetadata", "usage_metadata"))
    charge_gemini(events, model, usage)
    events += notice(first(event, ("errorMessage", "error_message")), thread)
    if compaction := as_object(as_object(event.get("actions")).get("compaction")):
        summary = as_object(first(compaction, ("compactedContent", "compacted_content")))
        events.append(Event(thread, "compaction", text_of(summary.get("parts"))))
    return label(events, event.get("id"), event.get("timestamp"))


FORMAT = Format(NAME, _matches, _read, arrange_threads)
