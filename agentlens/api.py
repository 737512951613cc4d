"""The Python API. Everything here is public as `agentlens.NAME`, and stays as it is."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from agentlens.batch import scan as batch
from agentlens.errors import UsageError
from agentlens.settings import load_settings
from agentlens.store import store
from agentlens.store.database import require_store
from agentlens.types.times import zone_named

if TYPE_CHECKING:
    import polars as pl

StrPath = str | os.PathLike[str]


class Store:
    """A store that a scan has made. The file is held only during a query, so there is nothing to close."""

    def __init__(self, db: StrPath | None = None) -> None:
        self._store = store.Store(_store_path(db))
        # A wrong path fails here rather than at the first query.
        require_store(self._store.db)

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    @property
    def path(self) -> Path:
        return self._store.db

    def query(self, sql: str, params: Sequence[object] = ()) -> "pl.DataFrame":
        """Run one SELECT over the views, with a parameter for each `?`, or a named analysis."""
        return self._store.frame(sql, params)


@dataclass(frozen=True, kw_only=True)
class ScanResult:
    """What one scan added. Its store also holds what earlier scans found."""

    store: Store
    sessions: int
    incident_ids: tuple[str, ...]
    rejected: int
    warnings: tuple[str, ...]


def scan(
    paths: StrPath | Iterable[StrPath],
    *,
    db: StrPath | None = None,
    settings: StrPath | None = None,
    truth: StrPath | Iterable[StrPath] = (),
    timezone: str | None = None,
    jobs: int = 1,
) -> ScanResult:
    """Read what is new in these files, folders, globs or bucket URLs into the store, and find its incidents.

    More `jobs` than one start processes that import the main module, which then needs `if __name__ == "__main__"`.
    """
    logs, exports, path = _listed(paths), _listed(truth), _store_path(db)
    if not logs and not exports:
        raise UsageError("There is nothing to scan. Give at least one file, folder or glob.")
    if jobs < 1:
        raise UsageError(f"jobs is {jobs}. Give 1 or more.")
    try:
        zone = None if timezone is None else str(zone_named(timezone))
    except ValueError:
        raise UsageError(f"{timezone!r} is not a time zone. Write one such as Europe/Berlin or +08:00.") from None
    loaded = load_settings(None if settings is None else Path(settings))
    summary = batch.scan(logs, path, loaded, truth=exports, timezone=zone, jobs=jobs)
    return ScanResult(
        store=Store(path),
        sessions=summary.sessions,
        incident_ids=tuple(summary.incident_ids),
        rejected=summary.rejected,
        warnings=tuple(summary.warnings),
    )


def _store_path(db: StrPath | None) -> Path:
    return Path(db or os.environ.get("AGENTLENS_DB") or "agentlens.duckdb").expanduser().absolute()


def _listed(paths: StrPath | Iterable[StrPath]) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
