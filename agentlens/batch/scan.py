"""A batch scan: read what is new, then analyse what that touched."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from agentlens.batch.download import downloaded, in_rounds, outdated_objects, write_ahead_warnings
from agentlens.batch.options import ReadOptions, StoreRedaction
from agentlens.batch.plan.files import changed_files, folders_opened_at_last, read_by_older_release
from agentlens.batch.summary import ScanSummary
from agentlens.batch.workers import Workers
from agentlens.errors import AgentlensError, UsageError
from agentlens.ingest.sources.discover import LogFile, discover
from agentlens.settings import Settings
from agentlens.store.backlog import waiting_units
from agentlens.store.database import open_for_reading, own_files, reading_as_writer, sole_writer, transaction
from agentlens.store.inventory import forget_files, load_inventory
from agentlens.store.store import Store, secret_of
from agentlens.version import ANALYSIS_VERSION

__all__ = ["ScanSummary", "is_current", "scan"]

Progress = Callable[[str, int, int], None]


def scan(
    paths: Sequence[str],
    db: Path,
    settings: Settings,
    *,
    truth: Sequence[str] = (),
    timezone: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> ScanSummary:
    """`progress` is told the phase ("read" or "analyse"), how much of it is done, and how much there is."""
    if "-" in paths and "-" in truth:
        raise UsageError("Standard input cannot hold both the logs and the truth. Give one of them as a file.")
    if jobs and scheduler is not None:
        raise UsageError("--jobs and --scheduler cannot be combined. Give one of them.")
    # Pipes are drained before the lock is taken: a slow one must not keep other scans waiting.
    with tempfile.TemporaryDirectory(prefix="agentlens-") as pipes:
        try:
            exports = discover(truth, own_files(db), Path(tempfile.mkdtemp(dir=pipes)))
            on_disk = {export.path for export in exports if not export.remote}
            in_buckets = {export.name for export in exports if export.remote}
            files = [one for one in discover(paths, own_files(db) | on_disk, Path(pipes)) if one.name not in in_buckets]
        except OSError as problem:
            raise AgentlensError(f"The input could not be read: {problem}. Nothing was stored.") from problem
        with sole_writer(db) as spool, _workers(jobs, scheduler, spool) as workers:
            if scheduler:
                # A cluster shares the store's folder, but not this machine's temporary one.
                files = [replace(f, path=Path(shutil.move(f.path, spool))) if f.piped else f for f in files]
            options = ReadOptions(tuple(settings.mappings), timezone)
            summary = _scan(paths, files, exports, db, spool, settings, options, workers, progress or (lambda *_: None))
            if summary.sessions and settings.policies:
                summary.warnings += _misspelt_rules(db, settings)
            return summary


def is_current(db: Path, settings: Settings) -> bool:
    """Whether a scan with these settings would analyse nothing again."""
    with open_for_reading(db) as connection:
        return not waiting_units(connection, _analysed_with(settings))


def _misspelt_rules(db: Path, settings: Settings) -> list[str]:
    from agentlens.store.tool_names import misspelt_tools

    return [
        f"The rule `{miss.rule}` names `{miss.name}`, which no stored session calls, though `{miss.called}` "
        "was called. If that is the tool meant, correct the rule: until then it does not check what it should."
        for miss in misspelt_tools(Store(db), settings.policies)
    ]


def _workers(jobs: int | None, scheduler: str | None, spool: Path) -> Workers:
    if scheduler is None:
        return Workers(jobs)
    from agentlens.batch.cluster import Cluster

    return Cluster(scheduler, spool)


def _analysed_with(settings: Settings) -> str:
    return f"{ANALYSIS_VERSION}:{settings.digest()}"


def _scan(
    given: Sequence[str],
    files: list[LogFile],
    exports: list[LogFile],
    db: Path,
    spool: Path,
    settings: Settings,
    options: ReadOptions,
    workers: Workers,
    progress: Progress,
) -> ScanSummary:
    """Each phase is imported only if it has work, so that a scan with nothing new ends at once."""
    analysed_with = _analysed_with(settings)
    with reading_as_writer(db) as connection:
        inventory = load_inventory(connection)
        inventory.outdated_objects = outdated_objects(given, files, inventory)
        # A truth file that lies among the logs is not one of them, even when this scan does not name it.
        files = [file for file in files if file.named or file.name not in inventory.truth_digests]
        changed = changed_files(files, inventory, options.mark) + read_by_older_release(files, inventory)
        units = [] if changed or exports else waiting_units(connection, analysed_with)
        if settings.redaction.before_storing:
            options = replace(options, redaction=StoreRedaction(settings.redaction, secret_of(connection)))
    same = [inventory.files[file.name].is_log for file in set(files).difference(changed)]
    summary = ScanSummary(files_unchanged=same.count(True), files_skipped=same.count(False))

    if exports:
        from agentlens.batch.truth import count_unused, take_truth

        with downloaded(exports, spool) as copies:
            take_truth(copies.complete(), inventory.truth_digests, options, db, summary)
    promising: dict[int, tuple[str, set[str]]] = {}
    for number, part in enumerate(in_rounds(changed)):
        from agentlens.batch.read import ReadPhase

        if number:
            with reading_as_writer(db) as connection:
                inventory = load_inventory(connection)
            inventory.outdated_objects = outdated_objects(given, files, inventory)
        with downloaded(part, spool) as copies:
            phase = ReadPhase(db, spool, inventory, options, workers, summary, partial(progress, "read"))
            for url, reason in copies.failed.items():
                phase.put_off(url, reason)
            promising |= phase.run(copies.files)
    if opened := folders_opened_at_last(files, inventory):
        with transaction(db) as connection:
            forget_files(connection, opened)
    if changed or exports:
        with reading_as_writer(db) as connection:
            units = waiting_units(connection, analysed_with)
    if units:
        from agentlens.batch.analyse import analyse_units

        paths = {source_id: source.path for source_id, source in inventory.sources.items()}
        analyse_units(db, spool, units, paths, settings, analysed_with, workers, summary, partial(progress, "analyse"))
    if changed:
        from agentlens.batch.misread import warn_of_no_sessions

        warn_of_no_sessions(db, promising, summary)
    if exports:
        count_unused(exports, db, summary)
    summary.warnings += write_ahead_warnings(changed, files)
    if summary.files_skipped == len(files) and given:
        summary.note("No agent log was found. `agentlens formats PATH` says why each file is not read.")
    return summary
