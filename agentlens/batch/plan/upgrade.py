"""Find the sources of which this release makes something other than the release that read them did."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec
from duckdb import DuckDBPyConnection as Connection
from msgspec.structs import replace

from agentlens.batch.options import ReadOptions
from agentlens.batch.plan.files import ReadJob
from agentlens.batch.read_worker import ReadResult, ReadTask, formats_seen, read_stretch
from agentlens.batch.summary import ScanSummary
from agentlens.batch.workers import Workers
from agentlens.ingest.formats import mapped
from agentlens.ingest.sources.json_records import Bookmark
from agentlens.store.batches import unpack
from agentlens.store.database import reading_as_writer
from agentlens.store.inventory import StoredSource
from agentlens.store.readings import Places, Reading, stored_contents, stored_places
from agentlens.store.tombstones import Tombstones
from agentlens.types.events import Link
from agentlens.version import READING_VERSION

_STORED_REDACTED = (
    "was not read again after the upgrade, because it was stored redacted and this scan does not redact. "
    "To have it read again, touch it and scan with --redact-store."
)
_MAY_HOLD_ERASED = (
    "was not read again after the upgrade, because its sessions would get new ids, which could bring back "
    "erased ones. To have it read again, scan it into another store."
)


def read_differently(
    jobs: Iterable[ReadJob], options: ReadOptions, db: Path, spool: Path, workers: Workers, summary: ScanSummary
) -> list[ReadJob]:
    """Reads each older source on trial, so that one which comes out the same is not stored a second time."""
    older = {
        job.file.name: (job, job.source)
        for job in jobs
        if job.source and job.source.reading_version < READING_VERSION and not job.is_copy
    }
    if not older:
        return []
    tasks = (_trial(job, source, options, spool) for job, source in older.values())
    workers.expect(sum(job.size for job, _ in older.values()))
    changed = []
    with reading_as_writer(db) as connection:
        contents, tombstones = stored_contents(connection), Tombstones(connection)
        for task, result in workers.map(read_stretch, tasks):
            job, source = older[task.file.name]
            before, fresh = contents[source.source_id], _gather(connection, result, tombstones)
            if not _may_replace(source, result):
                continue
            if fresh.contents == before and _same_state(source, result):
                source.reading_version = READING_VERSION
                continue
            stored = stored_places(connection, source.source_id)
            if not options.redaction and before.with_placeholders > fresh.contents.with_placeholders:
                summary.warnings.append(f"{job.file.name} {_STORED_REDACTED}")
            elif tombstones and _has_new_names(source, stored, fresh.places):
                summary.warnings.append(f"{job.file.name} {_MAY_HOLD_ERASED}")
            else:
                job.links = _renamings(stored, fresh.places)
                changed.append(job)
    return changed


def _trial(job: ReadJob, source: StoredSource, options: ReadOptions, spool: Path) -> ReadTask:
    options = replace(options, timezone=source.timezone)
    return ReadTask(
        replace(job.file, named=True), job.inode, Bookmark(), "", source.source_key, "null", False, spool, options
    )


def _gather(connection: Connection, result: ReadResult, tombstones: Tombstones) -> Reading:
    reading = Reading()
    for piece in result.pieces:
        packed = piece.events
        if isinstance(packed, Path):
            spooled, packed = packed, packed.read_bytes()
            spooled.unlink()
        reading.add(connection, tombstones.sift(unpack(packed), piece.links)[0], len(piece.rejects))
    return reading


def _may_replace(source: StoredSource, result: ReadResult) -> bool:
    """Records that only an absent mapping can read must not be traded for rejects."""
    if not result.pieces:
        return False
    return mapped.NAME in formats_seen(result.pieces[-1].reader_state) or mapped.NAME not in formats_seen(
        source.reader_state
    )


def _same_state(source: StoredSource, result: ReadResult) -> bool:
    return bool(msgspec.json.decode(source.reader_state) == msgspec.json.decode(result.pieces[-1].reader_state))


def _has_new_names(source: StoredSource, stored: Places, fresh: Places) -> bool:
    """Among the lines that were read before. An erasure knows a session by the name that it had."""
    known, end = {thread for thread, _ in stored}, msgspec.json.decode(source.bookmark, type=Bookmark).line
    last_line = max([end - 1, *(line for _, line in stored)])
    return any(thread not in known and line <= max(last_line, 1) for thread, line in fresh)


def _renamings(stored: Places, fresh: Places) -> list[Link]:
    """Linked, a thread that has gone hands its incidents and holds on to the threads that now have its lines."""
    kept = {thread for thread, _ in fresh}
    gone_from = defaultdict(list)
    for thread, line in stored:
        if thread not in kept:
            gone_from[line].append(thread)
    return [Link(*pair) for pair in sorted({(new, old) for new, line in fresh for old in gone_from.get(line, ())})]
