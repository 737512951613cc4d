"""Cursor's agent transcripts: one message a line, with calls but no results."""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import PurePath

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.cleaning.notices import clean
from agentlens.ingest.formats.entries import interruption, label, notice, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.native import under_parent
from agentlens.ingest.formats.sessions import arranger
from agentlens.types.events import Event, Record

NAME = "cursor"
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# It stands where the reasoning was.
_WITHHELD = re.compile(r"(?m)^\[REDACTED\]$")
_TIME = re.compile(r"<timestamp>\w+, ([^<(]+) \(UTC(?:([+-]\d\d?)(?::(\d\d))?)?\)</timestamp>")


def _matches(fields: Fields) -> bool:
    message = fields.get("message")
    if fields.get("role") not in ("user", "assistant") or not isinstance(message, dict) or "role" in message:
        return False
    return isinstance(message.get("content"), list) and spellings.session_of(fields) is None


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("type"), str) and "role" not in fields and "message" not in fields


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    # Only the path names the session. It is remembered, since a file can be renamed while it grows.
    path = PurePath(source.path)
    named = _UUID.match(path.name)
    thread = source.memory.setdefault(NAME, named[0] if named else f"{NAME}-{source.key}")
    if not _matches(fields):
        return [*(interruption(thread) if fields.get("status") == "aborted" else notice(fields.get("error"), thread))]
    events = spoken(fields["role"], fields["message"]["content"], thread, "/message")
    for event in events:
        if event.kind == "say":
            event.text = _WITHHELD.sub("", event.text or "").strip()
    events = [event for event in events if event.kind != "say" or event.text]
    label(events, None, _sent_at(events) if fields["role"] == "user" else None)
    parent = path.parent.parent.name if path.parent.name == "subagents" else None
    return [*events, *under_parent(events[0], parent)] if events else []


def _sent_at(events: list[Event]) -> datetime | None:
    if found := next(filter(None, (_TIME.search(event.text or "") for event in events)), None):
        with suppress(ValueError):
            zone = f"{(found[2] or '+0').zfill(3)}{found[3] or '00'}"
            return datetime.strptime(f"{found[1]} {zone}", "%b %d, %Y, %I:%M %p %z")
    return None


FORMAT = Format(
    NAME, _matches, _read, arranger(NAME, partial(clean, harness=NAME)), follows=_follows, records_results=False
)
