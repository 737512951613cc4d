"""Analyse in a temporary store, for a command that must leave the user's as it is."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from agentlens.batch.scan import is_current, scan
from agentlens.batch.summary import ScanSummary
from agentlens.settings import Settings
from agentlens.store.database import copy_store
from agentlens.store.kept_replies import keeping_replies
from agentlens.store.opinions import forget_opinions


@contextmanager
def store_to_score(
    db: Path,
    paths: Sequence[str],
    truth: Sequence[str],
    settings: Settings,
    progress: Callable[[str, int, int], None] | None,
    *,
    will_write: bool,
) -> Iterator[tuple[Path, ScanSummary]]:
    """The logs at `paths`, or else the sessions of `db`, as these settings analyse them."""
    if not (paths or truth or will_write) and is_current(db, settings):
        yield db, ScanSummary()
        return
    with tempfile.TemporaryDirectory(prefix="agentlens-") as folder:
        scratch = Path(folder) / "eval.duckdb"
        if not paths:
            copy_store(db, scratch)
            forget_opinions(scratch)
        summary = scan(paths, scratch, settings, truth=truth, progress=progress)
        with keeping_replies(db, scratch, is_copy=not paths) if will_write else nullcontext():
            yield scratch, summary
