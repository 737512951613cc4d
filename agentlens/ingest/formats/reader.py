"""Recognise each record's format by its content, and read it."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec

from agentlens.ingest.formats import mapped, native, spellings
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.people import PERSON, note_people
from agentlens.ingest.formats.plain_lines import read_plain
from agentlens.ingest.formats.registry import FORMATS
from agentlens.ingest.formats.text_protocols import unfold_message
from agentlens.ingest.formats.values import digest, type_name
from agentlens.settings.mappings import FieldMapping
from agentlens.types.events import Event, Record, Reject

NO_KNOWN_FORMAT = "The record is of no known format"
_KEYS_SHOWN = 12
_REMEDY = (
    'Write one chat message a line, such as {"session_id": "s1", "role": "user", "content": "..."}, '
    "or add a mapping to the settings."
)


def source_key(first_record: Any) -> str:
    """What names a source's sessions when they have no id, wherever its file is moved."""
    return hashlib.sha256(msgspec.json.encode(first_record, order="sorted")).hexdigest()[:16]


class RecordReader:
    """Turns the records of one source into events, links and rejects."""

    def __init__(
        self, source_key: str, path: str, state: dict[str, Any] | None = None, mappings: Sequence[FieldMapping] = ()
    ) -> None:
        self._mapped = mapped.format_for(mappings) if mappings else None
        self._source = Source(source_key, path, (state or {}).get("memory", {}))
        self._seen: set[str] = set((state or {}).get("formats", ()))
        self._followed = [known for known in FORMATS.values() if known.follows and known.name in self._seen]
        # Rejects that are withdrawn if the named format turns up later in the source.
        self._doubtful: list[tuple[str, Reject]] = []

    @property
    def recognised(self) -> bool:
        return bool(self._seen)

    @property
    def state(self) -> dict[str, Any]:
        """What a new reader needs to continue this source."""
        return {"formats": sorted(self._seen)} | ({"memory": self._source.memory} if self._source.memory else {})

    @property
    def splittable(self) -> bool:
        """Whether the rest of the source can be read in pieces, with no knowledge of earlier records."""
        seen = [FORMATS[name] for name in self._seen]
        return bool(seen) and not self._source.memory and not any(known.tolerates or known.follows for known in seen)

    def read(self, record: Record) -> list[Item]:
        try:
            fields = record.value
            if type(fields) is dict and not (self._mapped or self._followed) and (events := read_plain(fields)):
                self._seen.add(native.FORMAT.name)
                events = unfold_message(events, self._source)
                for event in events:
                    _stamp(event, native.FORMAT.name, record)
                return [*events]
            return self._read_any(record)
        except MalformedError as problem:
            return [Reject(record.line, str(problem))]
        except RecursionError:
            return [Reject(record.line, "The record is nested too deeply to read. Flatten it, or log it as text.")]
        except UnicodeError:
            return [Reject(record.line, "The record holds text that is not valid Unicode. Write the log as UTF-8.")]

    def _read_any(self, record: Record) -> list[Item]:
        fields = record.value
        if isinstance(fields, list):
            if fields and all(isinstance(item, dict) and spellings.session_of(item) for item in fields):
                # A log shipper's batch, which may mix sessions.
                batch = (Record(item, record.line, f"{record.pointer}/{at}") for at, item in enumerate(fields))
                return [item for member in batch for item in self.read(member)]
            # Any other bare list is a conversation: it is read as one under the empty key.
            fields = {"": fields}
        elif not isinstance(fields, dict):
            return [Reject(record.line, f"The record is {type_name(fields)}, not an object. {_REMEDY}")]
        elif float in map(type, fields.values()):  # A data frame writes NaN for a missing cell.
            fields = {key: value for key, value in fields.items() if value == value}
        known = self._recognise(fields)
        if known is None:
            return self._unknown(fields, record)
        if not (items := known.read(fields, record, self._source)):
            return items
        events = [item for item in items if isinstance(item, Event)]
        note_people(fields, events)
        for event in events:
            _stamp(event, known.name, record)
        return items

    def finish(self) -> list[Item]:
        """Return what could not be decided before the end of this read."""
        doubtful, self._doubtful = self._doubtful, []
        return [reject for name, reject in doubtful if name not in self._seen]

    def _recognise(self, fields: Fields) -> Format | None:
        if self._mapped and self._mapped.matches(fields):
            self._seen.add(self._mapped.name)
            return self._mapped
        for known in self._followed:
            if known.follows and known.follows(fields):
                return known
        # Most lines of most large logs can be of no other format, so the others need not be asked.
        for known in (native.FORMAT,) if native.is_plain(fields) else FORMATS.values():
            if known.matches(fields) and not (known.opens_file and self._seen):
                if known.follows and known.name not in self._seen:
                    self._followed.append(known)
                self._seen.add(known.name)
                return known
        return None

    def _unknown(self, fields: Fields, record: Record) -> list[Item]:
        keys = [str(key)[:40] for key in fields]
        shown = ", ".join(keys[:_KEYS_SHOWN]) + (", ..." if len(keys) > _KEYS_SHOWN else "")
        what = "a list with no chat messages" if isinstance(record.value, list) else f"keys: {shown or 'none'}"
        reject = Reject(record.line, f"{NO_KNOWN_FORMAT} ({what}). {_REMEDY}")
        for known in FORMATS.values():
            if known.tolerates and known.tolerates(fields):
                if known.name not in self._seen:
                    self._doubtful.append((known.name, reject))
                return []
        return [reject]


def _stamp(event: Event, format_name: str, record: Record) -> None:
    event.format = format_name
    event.source_line = record.line
    if record.pointer:
        event.source_pointer = record.pointer + event.source_pointer
    event.key = event_key(event)


def event_key(event: Event) -> str:
    return digest(
        event.kind,
        event.text,
        event.agent,
        event.tool,
        event.arguments,
        event.call_id,
        event.occurred_at,
        event.producer_id,
        _without_person(event.details) if event.kind == "meta" else None,
    )


def _without_person(details: Fields | None) -> Fields | None:
    """A copy of a record is a copy, whether or not an export names its user."""
    return {key: value for key, value in details.items() if key != PERSON} if details and PERSON in details else details
