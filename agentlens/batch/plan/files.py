"""Decide, by content, which files are new, which continue a source, and which hold nothing new."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from msgspec import Struct, field

from agentlens.ingest.sources.bucket_urls import is_url
from agentlens.ingest.sources.content import Content, Digester, whole
from agentlens.ingest.sources.discover import LogFile, stamp
from agentlens.store.inventory import Inventory, StoredSource
from agentlens.types.events import Link
from agentlens.version import READING_VERSION

# Only for guessing how much work a compressed file is.
USUAL_COMPRESSION = 6


class ReadJob(Struct, eq=False):
    """A file to read."""

    file: LogFile
    stamp: str
    inode: int
    size: int
    heads: list[str]
    compressed: bool
    source: StoredSource | None = None
    # The source's own file is still as it was, so this one is a copy unless it holds more.
    is_copy: bool = False
    # Of all its content, where that had to be worked out.
    whole_digest: str | None = None
    # From the threads of this reading to those of the reading that it replaces.
    links: list[Link] = field(default_factory=list)

    @property
    def effort(self) -> int:
        """Roughly the bytes left to read."""
        content = self.size * (USUAL_COMPRESSION if self.compressed else 1)
        return max(1, content - (self.source.consumed if self.source else 0))


class Plan(Struct):
    jobs: list[ReadJob] = field(default_factory=list)
    # Files whose whole content is the beginning of another's.
    redundant: list[ReadJob] = field(default_factory=list)
    unreadable: list[tuple[LogFile, OSError]] = field(default_factory=list)


def changed_files(files: Iterable[LogFile], inventory: Inventory, read_with: str) -> list[LogFile]:
    """Looks at no file's content."""
    by_digest = {source.digest: source for source in inventory.sources.values()}

    def changed(file: LogFile) -> bool:
        seen = inventory.files.get(file.name)
        if file.piped or not seen or seen.stamp != file.stamp() or read_with not in ("", seen.read_with):
            return True
        if seen.reading_version < READING_VERSION:
            return True
        if not seen.is_log:
            return file.named
        # A copy takes over when the original has gone.
        source = by_digest.get(seen.digest or "")
        return source is not None and source.path != file.name and not intact(source, inventory)

    return [file for file in files if changed(file)]


def folders_opened_at_last(files: list[LogFile], inventory: Inventory) -> list[str]:
    """Those that were rejected as unreadable, and in which this scan has found files or there are none to find."""
    rejected = [name for name, seen in inventory.files.items() if not seen.stamp and not is_url(name)]
    parents = {folder for file in files for folder in file.path.parents} if rejected else set()
    return [name for name in rejected if Path(name) in parents or _is_empty_folder(Path(name))]


def _is_empty_folder(path: Path) -> bool:
    try:
        return not any(path.iterdir())
    except OSError:
        return False


def read_by_older_release(files: Iterable[LogFile], inventory: Inventory) -> list[LogFile]:
    """Those that are not among `files`. Only untouched ones, since nobody asked for what they may have gained."""
    given = {file.name for file in files}
    paths = {
        source.path
        for source in inventory.sources.values()
        if (seen := inventory.files.get(source.path)) and seen.reading_version < READING_VERSION
        if source.path not in given and at_hand(source, inventory)
    }
    return [LogFile(Path(path), path, named=False) for path in sorted(paths)]


def plan(files: Iterable[LogFile], inventory: Inventory) -> Plan:
    by_head = defaultdict(list)
    for source in inventory.sources.values():
        by_head[source.heads.rpartition(" ")[2]].append(source)
    result = Plan()
    jobs = []
    for file in files:
        try:
            jobs.append(_inspect(file, by_head))
        except FileNotFoundError:
            continue  # Rotated away since it was listed.
        except OSError as problem:
            result.unreadable.append((file, problem))

    # Of equal files, a source's own is preferred, then one that can still grow.
    jobs.sort(key=lambda job: (not job.source or job.source.path != job.file.name, job.compressed, job.file.name))
    redundant = _redundant(jobs, inventory)
    claimed = set()
    for job in jobs:
        if job in redundant:
            result.redundant.append(job)
            continue
        if job.source and job.source.source_id in claimed:
            job.source = None  # Two files went separate ways from one beginning.
        if job.source:
            claimed.add(job.source.source_id)
            job.is_copy = job.source.path != job.file.name and (job.file.piped or intact(job.source, inventory))
        result.jobs.append(job)
    result.jobs.sort(key=lambda job: job.file.name)
    return result


def intact(source: StoredSource, inventory: Inventory) -> bool:
    seen = inventory.files.get(source.path)
    if is_url(source.path):
        return seen is not None and source.path not in inventory.outdated_objects
    return seen is not None and seen.stamp == stamp(Path(source.path))


def at_hand(source: StoredSource, inventory: Inventory) -> bool:
    """Whether its bytes can be looked at again without a download."""
    return not is_url(source.path) and intact(source, inventory)


def _inspect(file: LogFile, by_head: dict[str, list[StoredSource]]) -> ReadJob:
    # Taken before reading, so that whatever is written meanwhile shows as a change next time.
    before = file.stamp() or ""
    with file.path.open("rb") as opened:
        content = Content(opened)
        status = os.fstat(opened.fileno())
        job = ReadJob(file, before, status.st_ino, status.st_size, content.heads(), content.compressed)
        candidates = [source for head in job.heads for source in by_head.get(head, ())]
        digester = Digester(content)
        for source in sorted(candidates, key=lambda source: source.consumed):
            if digester.digest_at(source.consumed) == source.digest:
                job.source = source
    return job


def _redundant(jobs: list[ReadJob], inventory: Inventory) -> set[ReadJob]:
    """Compares in full only those files that begin alike. Of equal files, the first in `jobs` is not redundant."""
    names = {job.file.name for job in jobs}
    new_heads = {job.heads[-1] for job in jobs if job.heads and job.source is None}
    # An old, shorter copy of a file that was read before adds nothing either.
    holders: list[tuple[Path, list[str], ReadJob | None]] = [
        (Path(source.path), source.heads.split(), None)
        for source in inventory.sources.values()
        if source.path not in names and new_heads.intersection(source.heads.split()) and at_hand(source, inventory)
    ]
    holders += [(job.file.path, job.heads, job) for job in jobs]
    sharers = Counter(head for _, heads, _ in holders for head in heads)
    lengths = defaultdict(set)
    by_digest = defaultdict(list)
    for job in jobs:
        if job.heads and sharers[job.heads[-1]] > 1:
            with suppress(OSError):  # Reading the file reports it.
                length, job.whole_digest = whole(job.file.path)
                lengths[job.heads[-1]].add(length)
                by_digest[job.whole_digest].append(job)
    redundant: set[ReadJob] = set()
    for path, heads, holder in holders:
        wanted = sorted({length for head in heads for length in lengths.get(head, ())})
        if holder in redundant or not wanted:
            continue
        with suppress(OSError), path.open("rb") as opened:
            for digest in takewhile(bool, map(Digester(Content(opened)).digest_at, wanted)):
                redundant.update(
                    job for job in by_digest.get(digest, ()) if job is not holder and (holder or not job.source)
                )
    return redundant
