"""Factory Droid's sessions: a header, then one Anthropic message a line, among lines of bookkeeping."""

from functools import partial

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning.notices import clean
from agentlens.ingest.formats.entries import label, notice, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.native import under_parent
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.formats.spellings import session_of
from agentlens.ingest.formats.values import as_name, as_object
from agentlens.types.events import Event, Record

NAME = "droid"


def _matches(fields: Fields) -> bool:
    is_header = fields.get("type") == "session_start" and as_name(fields.get("id")) is not None
    return is_header and "title" in fields and ("owner" in fields or "cwd" in fields)


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("type"), str) and "role" not in fields and session_of(fields) is None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if _matches(fields):
        source.memory[NAME] = [as_name(fields.get(key)) for key in ("id", "cwd", "callingSessionId")]
        return []
    thread, directory, parent = source.memory[NAME]
    events = label(_events(fields, thread), fields.get("id"), fields.get("timestamp"), directory=directory)
    return [*events, *under_parent(events[0], parent)] if events else []


def _events(fields: Fields, thread: str) -> list[Event]:
    if fields["type"] == "compaction_state":
        return [Event(thread, "compaction", text_of(fields.get("summaryText")))]
    if fields["type"] != "message":
        return []
    message = as_object(fields.get("message"))
    events = spoken(message.get("role"), message.get("content"), thread, "/message")
    # A message that only one side sees was written by neither.
    if message.get("visibility") in ("llm_only", "user_only"):
        return [own for e in events for own in (notice(e.text, thread) if e.kind in ("user", "say") else [e])]
    return events


FORMAT = Format(NAME, _matches, _read, arranger(NAME, partial(clean, harness=NAME)), follows=_follows)
