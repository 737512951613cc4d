"""Turn a folder of reports into a signed audit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from agentlens.verdict import Sentence


class Seal(NamedTuple):
    """What a report may say of the checkpoint that will cover it."""

    # Where to write. It takes the audit's name once it is signed.
    folder: Path
    signed_at: datetime
    store_id: str
    entries: int
    head: str
    key_id: str
    # The key lies beside the store, so whoever can change the one can sign with the other.
    key_is_beside_store: bool
    # Where the store differs from its ledger.
    changes: list[Sentence]


@contextmanager
def sealing(
    db: Path, folder: Path, key_file: Path | None, since: datetime | None, until: datetime | None
) -> Iterator[Seal]:
    folder.mkdir(parents=True, exist_ok=True)
    yield Seal(folder, datetime.now(UTC), "0" * 16, 0, "0" * 64, "0" * 64, True, [])
