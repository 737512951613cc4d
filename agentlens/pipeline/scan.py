"""A batch scan: read what is new, then analyse what that touched."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from agentlens.errors import AgentlensError
from agentlens.incidents import ANALYSIS_VERSION
from agentlens.ingest.sources.discover import LogFile, discover
from agentlens.pipeline.plan import changed_files
from agentlens.pipeline.summary import ScanSummary
from agentlens.pipeline.workers import Workers
from agentlens.settings import Settings
from agentlens.store.backlog import waiting_units
from agentlens.store.database import open_for_reading, own_files, sole_writer
from agentlens.store.inventory import load_inventory

__all__ = ["ScanSummary", "scan"]

Progress = Callable[[str, int, int], None]


def scan(
    paths: Sequence[str],
    db: Path,
    settings: Settings,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> ScanSummary:
    """`progress` is told the phase ("read" or "analyse"), how much of it is done, and how much there is."""
    # Pipes are drained before the lock is taken: a slow one must not keep other scans waiting.
    with tempfile.TemporaryDirectory(prefix="agentlens-") as pipes:
        try:
            files = discover(paths, own_files(db), Path(pipes))
        except OSError as problem:
            raise AgentlensError(f"The input could not be taken in: {problem}. Nothing was stored.") from problem
        with sole_writer(db) as spool, Workers(jobs) as workers:
            return _scan(files, db, spool, settings, workers, progress or (lambda *_: None))


def _scan(
    files: list[LogFile], db: Path, spool: Path, settings: Settings, workers: Workers, progress: Progress
) -> ScanSummary:
    """Each phase is imported only if it has work, so that a scan with nothing new ends at once."""
    analysed_with = f"{ANALYSIS_VERSION}:{settings.digest()}"
    with open_for_reading(db) as connection:
        inventory = load_inventory(connection)
        changed = changed_files(files, inventory)
        units = [] if changed else waiting_units(connection, analysed_with)
    same = [inventory.files[file.name].is_log for file in set(files).difference(changed)]
    summary = ScanSummary(files_unchanged=same.count(True), files_skipped=same.count(False))

    if changed:
        from agentlens.pipeline.reading import Reading

        Reading(db, spool, inventory, workers, summary, partial(progress, "read")).run(changed)
        with open_for_reading(db) as connection:
            units = waiting_units(connection, analysed_with)
    if units:
        from agentlens.pipeline.analysing import analyse_units

        paths = {source_id: source.path for source_id, source in inventory.sources.items()}
        analyse_units(db, units, paths, settings, analysed_with, workers, summary, partial(progress, "analyse"))
    if summary.files_skipped == len(files):
        summary.warnings.append("No agent log was found. Scan one of the files by name to see why it is not read.")
    return summary
