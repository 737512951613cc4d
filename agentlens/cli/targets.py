"""Open what the user named: an id in the store, or a log that has not been scanned."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agentlens.cli import console
from agentlens.errors import UsageError
from agentlens.ingest.sources.bucket_urls import BUCKET_PREFIXES
from agentlens.report.wording import Wording
from agentlens.store.listing import has_session, newest_session, sessions_worst_first
from agentlens.store.store import Store


def require_one(target: str | None, last: bool) -> None:
    if (target is not None) == last:
        raise UsageError("Give either a session, an incident or a log, or --last for the newest session.")


@contextmanager
def opened(
    target: str | None, db: Path, wording: Wording, settings_file: Path | None = None
) -> Iterator[tuple[Store, str]]:
    """A store and the full id of a session or incident in it. With no target, that of the newest session.

    A log is scanned into a store that lasts only for the block, and the id is that of its worst session.
    """
    with opened_all(target, db, wording, settings_file) as (store, ids):
        if len(ids) > 1:
            console.warn(wording.label("opening.worst", path=target, sessions=len(ids), id=ids[0]))
        yield store, ids[0]


@contextmanager
def opened_all(
    target: str | None, db: Path, wording: Wording, settings_file: Path | None = None
) -> Iterator[tuple[Store, list[str]]]:
    """The same, but a log gives all of its sessions, worst first."""
    store = Store(db)
    if target is None:
        yield store, [_newest(store)]
        return
    if not _is_log(target, store):
        yield store, [_resolved(target, store)]
        return
    with tempfile.TemporaryDirectory(prefix="agentlens-") as folder:
        store = Store(Path(folder) / "log.duckdb")
        yield store, _scanned(target, store, wording, settings_file)


def _newest(store: Store) -> str:
    if (newest := newest_session(store)) is None:
        raise UsageError(f"{store.db} has no session with a timestamp, so --last cannot choose. Give a session id.")
    return newest


def _is_log(target: str, store: Store) -> bool:
    # Unlike pathlib, these answer "no" to an id that is too long to be a file's name.
    if os.path.isdir(target) and os.path.isfile(store.db):  # noqa: PTH112, PTH113
        # Some agents keep a folder that is named after the session.
        return not has_session(store, target)
    return target == "-" or _is_in_bucket(target, store) or os.path.exists(target)  # noqa: PTH110


def _is_in_bucket(target: str, store: Store) -> bool:
    """A session's id may be a URL."""
    return target.startswith(BUCKET_PREFIXES) and not (store.db.is_file() and has_session(store, target))


def _resolved(target: str, store: Store) -> str:
    try:
        return store.resolve(target)[1]
    except UsageError as problem:
        if os.sep in target or Path(target).suffix:
            raise UsageError(f"{target}: no such file or folder, and it is not a usable id.\n{problem}") from None
        raise


def _scanned(target: str, store: Store, wording: Wording, settings_file: Path | None) -> list[str]:
    from agentlens.batch.scan import scan
    from agentlens.cli.scan_output import problems
    from agentlens.settings import load_settings

    with console.progress_bar(wording) as progress:
        summary = scan([target], store.db, load_settings(settings_file), progress=progress)
    console.warn(*problems(summary, wording))
    if summary.rejected:
        console.warn(wording.label("opening.rejected", records=summary.rejected))
    ids = sessions_worst_first(store)
    if not ids:
        raise UsageError(f"{target}: no session was found. `agentlens formats PATH` says why a file is not read.")
    return ids
