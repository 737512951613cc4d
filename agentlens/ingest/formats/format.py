"""What a format module provides."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, field

from agentlens.ingest.ordering import Paths
from agentlens.types.events import Event, Link, Record, Reject

Fields = dict[str, Any]
Item = Event | Link | Reject


class MalformedError(Exception):
    """A record of a known format that cannot be read. The message gives cause and remedy."""


class Source(Struct):
    """The file that a record comes from."""

    # A digest of its first record, which survives renames and growth. Different files can share it.
    key: str
    path: str
    # What formats note from earlier records, as JSON values under their own names. It survives a continued file.
    memory: Fields = field(default_factory=dict)


class Draft(Struct):
    """The events of one session, in order and free of repeats."""

    session_id: str
    events: list[Event]
    parent_id: str | None = None
    agent: str | None = None
    # Ids of the events that a fork copied from another session.
    copied: set[int] = field(default_factory=set)
    # The sub-agent that a call started, by the call's event id.
    children: dict[int, str] = field(default_factory=dict)


class Format(Struct, frozen=True):
    name: str
    matches: Callable[[Fields], bool]
    # The reader adds each event's format, key and line, and puts the record's pointer before the event's.
    read: Callable[[Fields, Record, Source], list[Item]]
    # Sorts all of a unit's events of this format into sessions.
    arrange: Callable[[list[Event], Paths], list[Draft]]
    # Records that prove nothing alone, but are bookkeeping in a file that holds this format.
    tolerates: Callable[[Fields], bool] | None = None
    # Records that are of this format only in a file that has already shown it, such as those after a header.
    follows: Callable[[Fields], bool] | None = None
    # True if only a file's first record can show the format, since a later one may look the same by chance.
    opens_file: bool = False
    # False if the producer never writes what a tool returned, so that a call without a result means nothing.
    records_results: bool = True
