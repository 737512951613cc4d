"""Phase 1, in a worker: a stretch of one file becomes pieces for the writer."""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from agentlens.batch.options import ReadOptions
from agentlens.ingest.formats import RecordReader, source_key
from agentlens.ingest.formats.native import says_nothing
from agentlens.ingest.guess_mapping import guess_mapping
from agentlens.ingest.sources.content import Content, Digester
from agentlens.ingest.sources.discover import LogFile
from agentlens.ingest.sources.json_records import CUT_OFF, NOT_JSON, Bookmark, JsonRecords
from agentlens.ingest.sources.limits import TOO_PACKED
from agentlens.ingest.sources.parquet_records import ParquetRecords
from agentlens.ingest.unsupported import Refusal, refusal
from agentlens.store.batches import events_table, pack
from agentlens.store.row_digests import digests_by_thread
from agentlens.types.events import Event, Link, Record, Reject
from agentlens.types.times import assuming_zone

PIECE_BYTES = 8 << 20
# A file that shows no known record in this much is taken for something else.
TRIAL_BYTES = 16 << 20
OPENING_BYTES = 1 << 20
RECORDS_SAMPLED = 500
GENERAL = frozenset({"native", "conversation"})
# Programs and prose quote chat messages, which does not make them logs.
QUOTING_NAME = re.compile(r"\.(py|pyi|[cm]?[jt]sx?|go|rs|java|kt|cs|rb|php|swift|sh|mdx?|rst|html?|ya?ml|toml|j2)$")
ROTATED_NAME = re.compile(r"\.\d+$|[-._]\d{4}-?\d\d-?\d\d[-_\dT]*$")


class ReadTask(Struct):
    file: LogFile
    inode: int
    start: Bookmark
    # Of the content before `start`.
    start_digest: str
    # Empty for a new source, which takes it from its first record.
    source_key: str
    reader_state: str
    # No more bytes will come, as after a rotation.
    closed: bool
    spool: Path
    options: ReadOptions
    # Stop at the first record that starts here or later.
    until: int | None = None
    # The digest of the content before `until`, when the planner has it and the stretch must end exactly there.
    until_digest: str | None = None
    # Read only enough to tell what the file is.
    opening_only: bool = False


class Piece(Struct):
    # A packed Arrow table. All but a task's last wait in files, which bounds memory.
    events: bytes | Path
    event_count: int
    records: int
    links: list[Link]
    rejects: list[Reject]
    end: Bookmark
    digest: str
    reader_state: str
    # For the ledger: a digest of each thread's events.
    seals: dict[str, str]


class ReadResult(Struct):
    pieces: list[Piece] = field(default_factory=list)
    source_key: str = ""
    ended: bool = False
    splittable: bool = False
    # The unreadable end of the file: a reject, or a record that may yet be completed.
    tail: Reject | None = None
    pending: bool = False
    warning: str | None = None
    # Settings to start from, if this looks like a log in a schema of its own.
    mapping: str | None = None
    # Each of these means that nothing was read.
    not_a_log: str | None = None
    # Set with `not_a_log`, where the format is known by name.
    refusal: Refusal | None = None
    unreadable: str | None = None
    overtaken: bool = False


def read_stretch(task: ReadTask) -> ReadResult:
    try:
        file = task.file.path.open("rb")
    except FileNotFoundError:
        return ReadResult(overtaken=True)
    except OSError as problem:
        return ReadResult(unreadable=problem.strerror)
    with file:
        if os.fstat(file.fileno()).st_ino != task.inode:
            return ReadResult(overtaken=True)
        content = Content(file)
        if not task.start.offset and (refused := refusal(content.opening)):
            return ReadResult(not_a_log=refused.reason, refusal=refused)
        if content.binary and not task.start.offset:
            return ReadResult(not_a_log="It holds neither JSON nor Parquet. Leave it out of the scan.")
        if not task.start.offset and content.overpacked:
            return ReadResult(not_a_log=TOO_PACKED)
        with assuming_zone(task.options.timezone or "UTC"):
            return _Stretch(task, content).read()


class _Stretch:
    def __init__(self, task: ReadTask, content: Content) -> None:
        self._task = task
        self._content = content
        self._key = task.source_key
        state = msgspec.json.decode(task.reader_state)
        self._reader = RecordReader(self._key, task.file.name, state, task.options.mappings) if self._key else None
        self._records = (ParquetRecords if content.parquet else JsonRecords)(content, task.start)
        self._digester = Digester(content)
        self._sample: list[Any] = []
        self._substantial = False
        self._redactor = None
        if task.options.redaction:
            from agentlens.batch.redact import IntakeRedactor

            self._redactor = IntakeRedactor(task.options.redaction)

    @property
    def _recognised(self) -> bool:
        return self._reader is not None and self._reader.recognised

    def read(self) -> ReadResult:
        task, records = self._task, self._records
        if task.start.offset and not task.until_digest and self._digest(task.start) != task.start_digest:
            return ReadResult(overtaken=True)
        pieces: list[Piece] = []
        while not pieces or not (records.ended or self._arrived()):
            if pieces and isinstance(packed := pieces[-1].events, bytes):
                pieces[-1].events = _spooled(packed, task.spool)
            pieces.append(self._piece())
            if not pieces[-1].digest:
                return ReadResult(overtaken=True)
            if not self._recognised or task.opening_only or self._only_resembles(pieces[0]):
                break
        result = ReadResult(pieces, self._key, records.ended, tail=records.tail, warning=records.warning)
        closed = task.closed or self._content.compressed or ROTATED_NAME.search(task.file.name)
        result.pending = bool(records.tail and records.tail_may_grow and not closed)
        if self._content.damage and records.ended:
            reason = f"The compressed file is damaged from here on ({self._content.damage}). Restore it from a copy."
            reason = TOO_PACKED if self._content.damage == TOO_PACKED else reason
            result.tail = Reject(records.tail.line if records.tail else records.bookmark.line, reason)
        if refused := self._refusal(pieces[-1]):
            return ReadResult(not_a_log=refused.reason, refusal=refused)
        if self._sample and not self._understood(pieces[0]):
            result.mapping = guess_mapping(self._sample)
        if not self._recognised:
            return replace(_without_log(result), mapping=result.mapping)
        if self._only_resembles(pieces[0]):
            return ReadResult(
                not_a_log="It holds no steps, or only quotes some. Scan it by name to read it.", mapping=result.mapping
            )
        result.splittable = bool(
            self._reader and self._reader.splittable and self._content.seekable and records.by_lines
        )
        return result

    def _refusal(self, last: Piece) -> Refusal | None:
        """A mapping, or a particular format, knows better."""
        return None if formats_seen(last.reader_state) - GENERAL else refusal(b"", self._sample)

    def _understood(self, opening: Piece) -> bool:
        """Whether a mapping would add little. Only the general formats can match an in-house schema by chance."""
        misread = sum(reject.reason != NOT_JSON for reject in opening.rejects)
        particular = formats_seen(opening.reader_state) - GENERAL
        return bool(particular) or (self._substantial and 4 * misread <= opening.records)

    def _only_resembles(self, opening: Piece) -> bool:
        """Whether a file that came with a folder is something else, though a format knew some of it."""
        task = self._task
        if task.file.named or task.start.offset:
            return False
        if QUOTING_NAME.search(task.file.name) and any(reject.reason == NOT_JSON for reject in opening.rejects):
            return True
        return not self._substantial and self._records.ended

    def _arrived(self) -> bool:
        until = self._task.until
        return until is not None and self._records.by_lines and self._records.bookmark.offset >= until

    def _piece(self) -> Piece:
        task, records = self._task, self._records
        size = OPENING_BYTES if task.opening_only else PIECE_BYTES
        if task.until is not None and records.by_lines:
            # One piece, because a stretch that was cut out has a digest only for its end.
            size = task.until - records.bookmark.offset
        items: list[Event | Link | Reject] = []
        count = self._convert(records.read(size), items)
        if not self._recognised:
            count += self._convert(records.read(TRIAL_BYTES), items)
        items += self._reader.finish() if self._reader else []
        if self._redactor:
            items = self._redactor.items(items)
        events = [item for item in items if isinstance(item, Event)]
        others = [item for item in items if not isinstance(item, Event)]
        self._substantial = self._substantial or not all(map(says_nothing, events))
        end = records.bookmark
        table = events_table(events)
        return Piece(
            pack(table),
            len(events),
            count,
            [item for item in others if isinstance(item, Link)],
            sorted((item for item in others if isinstance(item, Reject)), key=lambda reject: reject.line),
            end,
            task.until_digest or self._digest(end),
            msgspec.json.encode(self._reader.state if self._reader else None).decode(),
            digests_by_thread(table),
        )

    def _convert(self, records: Iterable[Record | Reject], items: list[Event | Link | Reject]) -> int:
        count = 0
        for record in records:
            if isinstance(record, Reject):
                items.append(record)
                continue
            count += 1
            if not (self._task.start.offset or self._substantial) and len(self._sample) < RECORDS_SAMPLED:
                self._sample.append(record.value)
            try:
                if self._reader is None:
                    self._key = source_key(record.value)
                    self._reader = RecordReader(self._key, self._task.file.name, None, self._task.options.mappings)
                items += self._reader.read(record)
            except Exception as problem:  # A shape that no format foresaw must cost only its own record.
                reason = f"The record could not be read ({problem!r:.200}). Remove it, and please report this."
                items.append(Reject(record.line, reason))
        return count

    def _digest(self, bookmark: Bookmark) -> str:
        return self._digester.digest_at(bookmark.offset)


def formats_seen(reader_state: str) -> set[str]:
    return set((msgspec.json.decode(reader_state) or {}).get("formats", ()))


def _without_log(result: ReadResult) -> ReadResult:
    """No record was of a known format: the file is something else, or it is empty so far."""
    rejects = result.pieces[0].rejects
    if result.tail and not (result.pending and result.tail.reason == CUT_OFF):
        rejects.append(result.tail)
    if rejects:
        return ReadResult(not_a_log=f"Line {rejects[0].line}: {rejects[0].reason}")
    return ReadResult(ended=True, tail=result.tail, pending=result.pending)


def _spooled(events: bytes, folder: Path) -> Path:
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(events)
    return Path(file.name)
