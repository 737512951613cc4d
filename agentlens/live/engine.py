"""Route records to their sessions, and judge together whatever arrived together."""

import time
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

from msgspec import Struct

from agentlens.ingest.formats import RecordReader, source_key
from agentlens.ingest.formats.format import Item, Source
from agentlens.ingest.formats.native import unnamed_thread
from agentlens.live.assembly import Addition, Appended, Reassembled
from agentlens.live.verdicts import Verdict, put_in_words
from agentlens.observe.scanning import scan_steps
from agentlens.report.wording import Wording
from agentlens.settings import Settings
from agentlens.types.events import Event, Link, Record, Reject

if TYPE_CHECKING:
    from agentlens.redaction.redactor import Redactor

MOST_SESSIONS = 5000
_UNNAMED = unnamed_thread(Source("", ""))
_source_ids = count(1)


class Feed:
    """Reads the records of one file, pipe or monitor."""

    def __init__(self, name: str, settings: Settings) -> None:
        self._name, self._settings = name, settings
        self._source_id = next(_source_ids)
        self._reader: RecordReader | None = None

    @property
    def recognised(self) -> bool:
        return self._reader is not None and self._reader.recognised

    def read(self, record: Record) -> list[Item]:
        try:
            if self._reader is None:
                # The key that a scan gives the source, so that a session with no id gets the same name.
                self._reader = RecordReader(source_key(record.value), self._name, None, self._settings.mappings)
            items = self._reader.read(record)
        except Exception as problem:  # A shape that no format foresaw must cost only its own record.
            return [Reject(record.line, f"The record could not be read ({problem!r:.200}). Please report this.")]
        for item in items:
            if isinstance(item, Event):
                item.source_id = self._source_id
        return items


class _Unit(Struct, eq=False):
    assembly: Appended | Reassembled
    threads: list[str]


class Engine:
    def __init__(self, settings: Settings, wording: Wording, redactor: "Redactor | None" = None) -> None:
        self._settings, self._wording, self._redactor = settings, wording, redactor
        self._unit_of: dict[str, _Unit] = {}
        # When each unit was last heard from, the longest silent first.
        self._heard: dict[_Unit, float] = {}
        self._event_ids = count(1)

    def judge(self, items: Iterable[Item]) -> Iterator[Verdict]:
        touched: dict[_Unit, None] = {}
        for item in items:
            if isinstance(item, Event):
                item.event_id = next(self._event_ids)
                unit = self._unit(item)
                unit.assembly.waiting.append(item)
                touched[unit] = None
            elif isinstance(item, Link) and (joined := self._join(item)):
                touched[joined] = None
        additions: list[Addition] = []
        for unit in touched:
            self._heard.pop(unit, None)
            if unit.threads:
                self._heard[unit] = time.monotonic()
                additions += unit.assembly.additions()
        if steps := [step for _, addition in additions for step in addition.steps]:
            scanned = iter(scan_steps(steps))
            for live, addition in additions:
                for news in live.advance(addition, list(islice(scanned, len(addition.steps)))):
                    yield put_in_words(news, self._wording, self._redactor)
        while len(self._heard) > MOST_SESSIONS:
            self._drop(next(iter(self._heard)))

    def drop_idle(self, seconds: float) -> None:
        while self._heard and time.monotonic() - self._heard[oldest := next(iter(self._heard))] >= seconds:
            self._drop(oldest)

    def _drop(self, unit: _Unit) -> None:
        del self._heard[unit]
        for thread in unit.threads:
            del self._unit_of[thread]

    def _unit(self, event: Event) -> _Unit:
        if event.format != "native":
            return self._unit_for(event.thread, Reassembled)
        # Two files with no session id may share a thread, yet each is a session.
        source = event.source_id if event.thread.startswith(_UNNAMED) else ""
        return self._unit_for(f"\0{source}\0{event.thread}", Appended)

    def _unit_for(self, thread: str, assembly: type[Appended | Reassembled]) -> _Unit:
        if thread not in self._unit_of:
            self._unit_of[thread] = _Unit(assembly(self._settings), [thread])
        return self._unit_of[thread]

    def _join(self, link: Link) -> _Unit | None:
        if f"\0\0{link.thread}" in self._unit_of:  # A native sub-agent is judged alone.
            return None
        ends = [self._unit_for(thread, Reassembled) for thread in (link.thread, link.other)]
        small, large = sorted(ends, key=lambda unit: len(unit.threads))
        if small is not large and isinstance(large.assembly, Reassembled) and isinstance(small.assembly, Reassembled):
            large.assembly.absorb(small.assembly)
            self._unit_of |= dict.fromkeys(small.threads, large)
            large.threads += small.threads
            small.threads = []
            self._heard.pop(small, None)
        return large
