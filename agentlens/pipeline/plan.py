"""Decide, by content, which files are new, which continue a source, and which hold nothing new."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, field

from agentlens.ingest.sources.content import Content, Digester, whole
from agentlens.ingest.sources.discover import LogFile, stamp
from agentlens.store.inventory import Inventory, Source

# Only for guessing how much work a compressed file is.
USUAL_COMPRESSION = 6


class Job(Struct, eq=False):
    """A file to read."""

    file: LogFile
    stamp: str
    inode: int
    size: int
    heads: list[str]
    compressed: bool
    source: Source | None = None
    # The source's own file is still as it was, so this one is a copy unless it holds more.
    is_copy: bool = False
    # Of all its content, where that had to be worked out.
    whole_digest: str | None = None

    @property
    def effort(self) -> int:
        """Roughly the bytes left to read."""
        content = self.size * (USUAL_COMPRESSION if self.compressed else 1)
        return max(1, content - (self.source.consumed if self.source else 0))


class Plan(Struct):
    jobs: list[Job] = field(default_factory=list)
    # Files whose whole content is the beginning of another's.
    redundant: list[Job] = field(default_factory=list)
    unreadable: list[tuple[LogFile, OSError]] = field(default_factory=list)


def changed_files(files: Iterable[LogFile], inventory: Inventory) -> list[LogFile]:
    """Looks at no file's content."""
    by_digest = {source.digest: source for source in inventory.sources.values()}

    def changed(file: LogFile) -> bool:
        seen = inventory.files.get(file.name)
        if file.piped or not seen or seen.stamp != stamp(file.path):
            return True
        if not seen.is_log:
            return file.named
        # A copy takes over when the original has gone.
        source = by_digest.get(seen.digest or "")
        return source is not None and source.path != file.name and not _intact(source, inventory)

    return [file for file in files if changed(file)]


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

    # Of two equal files, the one that comes first here is kept.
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
            job.is_copy = job.source.path != job.file.name and (job.file.piped or _intact(job.source, inventory))
        result.jobs.append(job)
    result.jobs.sort(key=lambda job: job.file.name)
    return result


def _intact(source: Source, inventory: Inventory) -> bool:
    seen = inventory.files.get(source.path)
    return seen is not None and seen.stamp == stamp(Path(source.path))


def _inspect(file: LogFile, by_head: dict[str, list[Source]]) -> Job:
    # Taken before reading, so that whatever is written meanwhile shows as a change next time.
    before = stamp(file.path) or ""
    with file.path.open("rb") as opened:
        content = Content(opened)
        status = os.fstat(opened.fileno())
        job = Job(file, before, status.st_ino, status.st_size, content.heads(), content.compressed)
        candidates = [source for head in job.heads for source in by_head.get(head, ())]
        digester = Digester(content)
        for source in sorted(candidates, key=lambda source: source.consumed):
            if digester.digest_at(source.consumed) == source.digest:
                job.source = source
    return job


def _redundant(jobs: list[Job], inventory: Inventory) -> set[Job]:
    """Compares in full only those files that begin alike."""
    by_last_head = defaultdict(list)
    for job in jobs:
        if job.heads:
            by_last_head[job.heads[-1]].append(job)
    rank = {job: number for number, job in enumerate(jobs)}
    names = {job.file.name for job in jobs}
    holders: list[tuple[Path, Job | None]] = [(job.file.path, job) for job in jobs]
    # An old, shorter copy of a file that was read before adds nothing either.
    new_heads = {job.heads[-1] for job in jobs if job.heads and job.source is None}
    holders += [
        (Path(source.path), None)
        for source in inventory.sources.values()
        if source.path not in names and new_heads.intersection(source.heads.split()) and _intact(source, inventory)
    ]
    measured: dict[Job, tuple[int, str]] = {}
    redundant = set()
    for path, holder in holders:
        try:
            with path.open("rb") as opened:
                content = Content(opened)
                suspects = [
                    job
                    for head in (holder.heads if holder else content.heads())
                    for job in by_last_head.get(head, ())
                    if job is not holder and job not in redundant and (holder or job.source is None)
                ]
                measured |= {job: whole(job.file.path) for job in suspects if job not in measured}
                digester = Digester(content)
                held = [
                    job
                    for job in sorted(suspects, key=measured.__getitem__)
                    if digester.digest_at(measured[job][0]) == measured[job][1]
                ]
                digester.digest_at(digester.offset + 1)
                for job in held:
                    if measured[job][0] < digester.offset or holder is None or rank[holder] < rank[job]:
                        job.whole_digest = measured[job][1]
                        redundant.add(job)
        except OSError:
            continue  # Reading the file reports it.
    return redundant
