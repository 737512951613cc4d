"""Tell by its events how a file stands to a source whose bytes are no longer there to compare."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from agentlens.batch.options import ReadOptions
from agentlens.batch.plan.files import ReadJob, at_hand
from agentlens.batch.read_worker import Piece, ReadTask, read_stretch
from agentlens.ingest.sources.json_records import Bookmark
from agentlens.store.batches import unpack
from agentlens.store.database import open_for_reading
from agentlens.store.inventory import EventMark, Inventory, StoredSource, event_marks, sources_with_event

# Few enough for the first piece of any file to reach them.
OPENING_EVENTS = 20


def shorter_copies(
    jobs: Iterable[ReadJob], inventory: Inventory, options: ReadOptions, db: Path, spool: Path
) -> set[ReadJob]:
    """The new files that only repeat the beginning of a source whose own file has gone or changed."""
    by_head = defaultdict(list)
    new = [job for job in jobs if job.heads and job.source is None]
    wanted = {job.heads[-1] for job in new}
    for source in inventory.sources.values():
        if (heads := wanted.intersection(source.heads.split())) and not at_hand(source, inventory):
            for head in heads:
                by_head[head].append(source.source_id)
    copies = set()
    for job in new:
        if job.heads[-1] in by_head and (marks := _read_marks(job, "", options, spool)):
            with open_for_reading(db) as connection:
                holders = sources_with_event(connection, by_head[job.heads[-1]], marks[-1])
            if any(_begins(job, inventory.sources[source_id], options, db, spool) for source_id in holders):
                copies.add(job)
    return copies


def rewrites(piece: Piece, source: StoredSource, db: Path) -> bool:
    """Whether a file that opens with `piece` holds most of the events that `source` opened with."""
    with open_for_reading(db) as connection:
        opening = {mark.key for mark in event_marks(connection, source.source_id, OPENING_EVENTS)}
    return 2 * len(opening.intersection(_events(piece)["key"].to_pylist())) > len(opening)


def _begins(job: ReadJob, source: StoredSource, options: ReadOptions, db: Path, spool: Path) -> bool:
    # Under the source's key, so that sessions with no id get the same threads.
    marks = _read_marks(job, source.source_key, options, spool)
    with open_for_reading(db) as connection:
        stored = event_marks(connection, source.source_id, 2 * len(marks))
    # A file that keeps most of what it held was edited, and replaces its earlier version.
    edited = source.path == job.file.name and not job.file.piped and len(stored) < 2 * len(marks)
    return bool(marks) and not edited and stored[: len(marks)] == marks


def _read_marks(job: ReadJob, source_key: str, options: ReadOptions, spool: Path) -> list[EventMark]:
    result = read_stretch(ReadTask(job.file, job.inode, Bookmark(), "", source_key, "null", False, spool, options))
    marks: list[EventMark] = []
    for events in map(_events, result.pieces):
        marks += map(EventMark, *(events[column].to_pylist() for column in EventMark._fields))
    return marks


def _events(piece: Piece) -> Any:
    return unpack(piece.events.read_bytes() if isinstance(piece.events, Path) else piece.events)
