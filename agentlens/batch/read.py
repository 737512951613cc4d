"""Phase 1, in the writer: hand files to the workers and store what comes back."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from agentlens.batch import ranges
from agentlens.batch.misread import promises_a_session
from agentlens.batch.options import ReadOptions
from agentlens.batch.plan.copies import rewrites, shorter_copies
from agentlens.batch.plan.files import ReadJob, plan
from agentlens.batch.plan.reread import outdated
from agentlens.batch.plan.upgrade import read_differently
from agentlens.batch.read_worker import Piece, ReadResult, ReadTask, formats_seen, read_stretch
from agentlens.batch.summary import ScanSummary
from agentlens.batch.workers import Workers
from agentlens.ingest.formats.reader import NO_KNOWN_FORMAT
from agentlens.ingest.sources.discover import LogFile
from agentlens.ingest.sources.json_records import Bookmark
from agentlens.ingest.sources.limits import TOO_LONG, TOO_PACKED
from agentlens.ingest.unsupported import Refusal
from agentlens.store.intake import Intake
from agentlens.store.inventory import Inventory, SeenFile, StoredSource
from agentlens.types.events import Reject

# Enough of a large file to learn whether the rest can be split.
PROBE_BYTES = 64 << 10


class ReadPhase:
    def __init__(
        self,
        db: Path,
        spool: Path,
        inventory: Inventory,
        options: ReadOptions,
        workers: Workers,
        summary: ScanSummary,
        progress: Callable[[int, int], None],
    ) -> None:
        self._db = db
        self._intake = Intake(db)
        self._spool = spool
        self._inventory = inventory
        self._options = options
        self._workers = workers
        self._summary = summary
        self._progress = progress
        self._next_id = itertools.count(max(inventory.sources, default=0) + 1)
        self._uses: Counter[str] = Counter()
        self._former_sources: dict[str, list[int]] = defaultdict(list)
        for source in inventory.sources.values():
            self._former_sources[source.path].append(source.source_id)
            key, _, number = source.source_key.partition("-")
            self._uses[key] = max(self._uses[key], int(number or 1))
        self._open: dict[str, ReadJob] = {}
        self._splittable: set[ReadJob] = set()
        self._grown: set[ReadJob] = set()
        self._warned: set[ReadJob] = set()
        self._records: Counter[ReadJob] = Counter()
        self._unknown: Counter[ReadJob] = Counter()
        self._first_new_id = max(inventory.sources, default=0) + 1
        self._promising: dict[int, tuple[str, set[str]]] = {}
        self._refusals: set[str] = set()
        self._done = self._total = 0

    def run(self, files: list[LogFile]) -> dict[int, tuple[str, set[str]]]:
        """Gives the path and the formats of each new source that ought to make a session."""
        planned = plan(files, self._inventory)
        copies = shorter_copies(planned.jobs, self._inventory, self._options, self._db, self._spool)
        planned.jobs = [job for job in planned.jobs if job not in copies]
        planned.redundant += copies
        self._start_over(outdated(planned.jobs, self._options, self._db, self._spool))
        self._start_over(
            read_differently(planned.jobs, self._options, self._db, self._spool, self._workers, self._summary)
        )
        for file, problem in planned.unreadable:
            self._unreadable(file, problem.strerror)
        self._total = sum(job.effort for job in planned.jobs)
        self._workers.expect(self._total)
        self._progress(0, self._total)
        # Rotated files go first, so that each source is at its new path before another takes the old one.
        known = [job for job in planned.jobs if job.source]
        for jobs in (known, [job for job in planned.jobs if not job.source]):
            self._open = {job.file.name: job for job in jobs}
            for attempt in itertools.count():
                if not self._open:
                    break
                for task, result in self._workers.map(read_stretch, self._tasks(first=attempt == 0)):
                    if job := self._open.get(task.file.name):
                        self._take(job, task, result)
        for job in planned.redundant:
            self._summary.files_unchanged += 1
            self._note(SeenFile(job.file.name, job.stamp, job.whole_digest))
        self._intake.commit()
        if left_out := self._intake.left_out:
            self._summary.events -= left_out
            self._summary.note(f"Events of erased sessions were read again and not stored: {left_out:,}.")
        self._progress(self._total, self._total)
        return {} if left_out else self._promising

    def _start_over(self, jobs: Iterable[ReadJob]) -> None:
        for job in jobs:
            if old := job.source:
                job.source = StoredSource(
                    next(self._next_id), old.path, old.source_key, timezone=old.timezone, replaces=old.source_id
                )

    def _tasks(self, *, first: bool) -> Iterator[ReadTask]:
        for job in list(self._open.values()):
            source = job.source or StoredSource(0, job.file.name)
            task = ReadTask(
                job.file,
                job.inode,
                msgspec.json.decode(source.bookmark, type=Bookmark),
                source.digest,
                source.source_key,
                source.reader_state,
                job.file.piped or (source.path != job.file.name and not job.is_copy),
                self._spool,
                replace(self._options, timezone=self._timezone(job)),
            )
            if job in self._splittable:
                self._splittable.remove(job)
                yield from ranges.split(task)
            elif first and not job.compressed and job.effort > 2 * ranges.RANGE_BYTES:
                yield replace(task, until=task.start.offset + PROBE_BYTES)
            else:
                yield task

    def _timezone(self, job: ReadJob) -> str:
        """A file that is saved anew keeps its zone too."""
        former = self._former_sources.get(job.file.name)
        source = job.source or (self._inventory.sources[max(former)] if former and not job.file.piped else None)
        return self._options.timezone or (source.timezone if source else "UTC")

    def _note(self, file: SeenFile) -> None:
        self._intake.note(replace(file, read_with=self._options.mark))

    def _take(self, job: ReadJob, task: ReadTask, result: ReadResult) -> None:
        """A job that stays open is taken up again in the next round, from its bookmark."""
        name = job.file.name
        if job.source and job.source.consumed != task.start.offset:
            return  # An earlier stretch went wrong.
        if result.mapping:
            self._summary.mappings.setdefault(result.mapping, name)
        if result.overtaken:
            self._summary.note(f"{name} was replaced while it was read. The next scan will read it.")
        elif result.unreadable:
            self._unreadable(job.file, result.unreadable)
        elif result.refusal:
            self._refuse(job, result.refusal)
        elif result.not_a_log:
            self._not_a_log(job, result.not_a_log)
        elif not (result.pieces or result.tail or job.source or job.file.named):
            self._not_a_log(job, "It is empty.")
        elif not result.pieces:
            self._finish(job, result)
        elif not self._accept(job, task, result):
            return
        del self._open[name]

    def _accept(self, job: ReadJob, task: ReadTask, result: ReadResult) -> bool:
        """Store a stretch if it is sound, and say whether the file is done."""
        if task.until_digest and (result.pieces[-1].end.offset != task.until or not result.splittable):
            return False
        if job.source is None:
            key = self._free_key(result, job.file)
            job.source = StoredSource(next(self._next_id), job.file.name, key, timezone=self._timezone(job))
            self._inventory.sources[job.source.source_id] = job.source
            if key != result.source_key:
                return False
        for piece in result.pieces:
            self._store(job, job.source, piece, result if result.ended and piece is result.pieces[-1] else None)
        if result.warning and job not in self._warned:
            self._warned.add(job)
            self._summary.warnings.append(f"{job.file.name}: {result.warning}")
        if result.ended:
            self._finish(job, result)
        elif result.splittable and not task.until_digest:
            self._splittable.add(job)
        return result.ended

    def _free_key(self, result: ReadResult, file: LogFile) -> str:
        """Files that merely open alike, say with one system prompt, must not share the sessions that have no id."""
        key, path = result.source_key, file.name
        former = [self._inventory.sources[source_id] for source_id in self._former_sources.get(path, ())]
        former = sorted((source for source in former if source.path == path), key=attrgetter("source_id"))
        for earlier in former:
            if earlier.source_key.startswith(key):
                return earlier.source_key  # The same file, saved anew.
        if former and not file.piped and rewrites(result.pieces[0], former[-1], self._db):
            return former[-1].source_key  # Saved anew with another first record.
        self._uses[key] += 1
        return key if self._uses[key] == 1 else f"{key}-{self._uses[key]}"

    def _store(self, job: ReadJob, before: StoredSource, piece: Piece, last: ReadResult | None) -> None:
        name, summary = job.file.name, self._summary
        if piece.records or piece.rejects:
            self._grown.add(job)
        tail = last.tail if last and not last.pending else None
        mere_copy = job.is_copy and job not in self._grown
        if mere_copy:
            # Only the source's own file shows whether its last record may yet be finished.
            tail = Reject(before.tail_line, before.tail_reason or "") if before.tail_line else None
        job.source = self._inventory.sources[before.source_id] = StoredSource(
            before.source_id,
            before.path if mere_copy else name,
            before.source_key,
            " ".join(job.heads[: piece.end.offset.bit_length()]),
            piece.end.offset,
            piece.digest,
            msgspec.json.encode(piece.end).decode(),
            piece.reader_state,
            tail.line if tail else None,
            tail.reason if tail else None,
            self._timezone(job),
            self._options.mappings_digest if job in self._grown or self._options.mappings else before.mappings,
            before.replaces,
            before.reading_version,
        )
        self._records[job] += piece.records
        self._unknown[job] += sum(reject.reason.startswith(NO_KNOWN_FORMAT) for reject in piece.rejects)
        summary.records += piece.records
        summary.events += piece.event_count
        for reject in piece.rejects + ([tail] if tail and tail.line != before.tail_line else []):
            summary.reject(name, reject.line, reject.reason)
        events = piece.events
        if isinstance(events, Path):
            spooled, events = events, events.read_bytes()
            spooled.unlink()
        self._intake.add(job.source, events, piece.seals, piece.links + job.links, piece.rejects)
        job.links = []
        self._done += piece.end.offset - before.consumed
        self._progress(min(self._done, self._total), self._total)

    def _finish(self, job: ReadJob, result: ReadResult) -> None:
        name, summary = job.file.name, self._summary
        if result.pending and result.tail:
            summary.note(f"{name}:{result.tail.line}: the last record is unfinished. It will be read once complete.")
        elif not job.source and job.file.named:
            summary.note(f"{name} holds no records yet.")
        unknown, records = self._unknown[job], self._records[job]
        if unknown > 1 and 2 * unknown > records:
            summary.warnings.append(
                f"{name}: {unknown:,} of {records:,} records are of no known format, so its sessions may lack steps "
                "and their analysis may mislead. See docs/formats.md for what can be read."
            )
        elif job.source and job.source.source_id >= self._first_new_id:
            formats = formats_seen(job.source.reader_state)
            if promises_a_session(formats, records, job.source.consumed):
                self._promising[job.source.source_id] = name, formats
        if job.source and job not in self._grown:
            summary.files_unchanged += 1
        else:
            summary.files_read += 1
        self._note(SeenFile(name, job.stamp, job.source.digest if job.source else None))

    def _refuse(self, job: ReadJob, refusal: Refusal) -> None:
        if refusal.is_log and not job.file.named and refusal.reason not in self._refusals:
            self._refusals.add(refusal.reason)
            self._summary.warnings.append(f"{job.file.name} is skipped, with any others like it. {refusal.reason}")
        self._not_a_log(job, refusal.reason)

    def _not_a_log(self, job: ReadJob, why: str) -> None:
        # A file beyond a limit may well be a log, so it is never passed over in silence.
        told = job.file.named or why.endswith((TOO_LONG, TOO_PACKED))
        problem = f"This file is not an agent log that can be read. {why}" if told else None
        if problem:
            self._summary.reject(job.file.name, 1, problem)
        else:
            self._summary.files_skipped += 1
        self._note(SeenFile(job.file.name, job.stamp, is_log=False, problem=problem))

    def _unreadable(self, file: LogFile, why: str | None) -> None:
        self.put_off(file.name, f"The file cannot be opened: {why}. Check its permissions.")

    def put_off(self, name: str, problem: str) -> None:
        self._summary.reject(name, 1, problem)
        # No stamp matches an empty one, so the next scan tries again.
        self._intake.note(SeenFile(name, "", is_log=False, problem=problem))
