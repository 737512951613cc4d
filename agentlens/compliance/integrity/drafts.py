"""Write an audit in a hidden folder first, so that a partial one is never visible."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from agentlens.errors import UsageError

_PREFIX = ".agentlens-audit-"


@contextmanager
def draft_of(folder: Path) -> Iterator[Path]:
    """What is written in the draft becomes `folder` if the block ends without an error."""
    real = folder.resolve()
    # A folder that is already there may be a mount point, or someone's working directory.
    home = real if real.exists() else real.parent
    home.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(home)
    if home == real and any(real.iterdir()):
        raise UsageError(f"{folder} is not empty, and an audit never overwrites files. Name a new folder.")
    aside = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=home))
    try:
        with _lock_on(aside):
            draft = aside / "audit"
            draft.mkdir()
            yield draft
            if home == real:
                for written in list(draft.iterdir()):
                    written.rename(real / written.name)
            else:
                draft.rename(real)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _lock_on(aside: Path) -> FileLock:
    return FileLock(aside / "lock", timeout=0)


def _remove_abandoned(home: Path) -> None:
    """A killed audit leaves its draft behind, unlocked. One that is locked, or is another user's, stays."""
    for aside in home.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            with _lock_on(aside):
                pass
            shutil.rmtree(aside)
