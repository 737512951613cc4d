"""Say how files would be read, from their openings and with no store."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field

from agentlens.batch.download import downloaded
from agentlens.batch.options import ReadOptions
from agentlens.batch.read_worker import ReadTask, read_stretch
from agentlens.ingest.sources.discover import LogFile, discover
from agentlens.ingest.sources.json_records import Bookmark
from agentlens.store.batches import unpack


class Survey(Struct):
    path: str
    formats: list[str] = field(default_factory=list)
    records: int = 0
    rejected: int = 0
    # Whether the counts cover all of the file.
    whole: bool = True
    # Why the file would not be read, or else its first reject.
    problem: str | None = None
    # Settings to start from, as YAML.
    mapping: str | None = None


def survey(paths: Sequence[str], options: ReadOptions) -> Iterator[Survey]:
    with tempfile.TemporaryDirectory(prefix="agentlens-") as spool:
        for file in discover(paths, (), Path(spool)):
            with downloaded([file], Path(spool)) as copies:
                yield from (Survey(url, problem=reason) for url, reason in copies.failed.items())
                yield from (survey_file(copy, options, Path(spool)) for copy in copies.files)


def survey_file(file: LogFile, options: ReadOptions, spool: Path) -> Survey:
    try:
        inode = file.path.stat().st_ino
    except OSError as problem:
        return Survey(file.name, problem=problem.strerror)
    result = read_stretch(
        ReadTask(file, inode, Bookmark(), "", "", "null", file.piped, spool, options, opening_only=True)
    )
    if not result.pieces:
        why = result.not_a_log or result.unreadable or "It holds no records yet."
        return Survey(file.name, problem=why, mapping=result.mapping)
    (piece,) = result.pieces
    assert isinstance(piece.events, bytes)
    rejects = piece.rejects + ([result.tail] if result.tail and not result.pending else [])
    return Survey(
        file.name,
        sorted(unpack(piece.events)["format"].unique().to_pylist()),
        piece.records,
        len(rejects),
        result.ended,
        f"Line {rejects[0].line}: {rejects[0].reason}" if rejects else None,
        result.mapping,
    )
