"""Turn a folder of reports into a signed audit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from agentlens.compliance.integrity import checkpoint, keys
from agentlens.compliance.integrity.chain import write_links
from agentlens.compliance.integrity.checkpoint import Statement
from agentlens.compliance.integrity.drafts import draft_of
from agentlens.compliance.integrity.verification import CHECKPOINT_FILE, LEDGER_FILE, Trust, file_digests, verify_store
from agentlens.store import ledger
from agentlens.store.database import open_for_reading, require_store, restore_views, sole_writer, transaction
from agentlens.types.findings import Sentence


class Seal(NamedTuple):
    """The checkpoint's details, for the report that it will cover."""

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
    """Block scans meanwhile, so that the reports and the checkpoint describe the same store."""
    require_store(db)
    # Not `with sole_writer`, which would blame the store for a folder that cannot be written.
    lock = ExitStack()
    lock.enter_context(sole_writer(db))
    try:
        with draft_of(folder) as draft:
            key = keys.signing_key(db, key_file)
            restore_views(db)
            with open_for_reading(db) as connection:
                changes = verify_store(connection, Trust()).changes
                statement = checkpoint.state(connection, key, "audit", since, until)
                write_links(ledger.links(connection), draft / LEDGER_FILE)
            claim = statement.predicate
            beside = key_file is None or key_file.resolve().parent == db.resolve().parent
            yield Seal(
                draft, claim.signed_at, claim.store_id, claim.entries, statement.head, statement.key_id, beside, changes
            )
            (draft / "public-key.pem").write_bytes(keys.public_pem(key.public_key()))
            _write_manifest(draft, statement, intact=not changes)
            envelope = checkpoint.sign(statement, file_digests(draft), key)
            (draft / CHECKPOINT_FILE).write_text(envelope, encoding="ascii")
            with transaction(db) as connection:
                checkpoint.keep(connection, statement, envelope)
    finally:
        lock.close()


def _write_manifest(folder: Path, statement: Statement, *, intact: bool) -> None:
    claim = statement.predicate
    manifest = {
        "schema_version": 1,
        "tool_version": claim.tool_version,
        "signed_at": claim.signed_at,
        "since": claim.since,
        "until": claim.until,
        "store_id": claim.store_id,
        "ledger": {"entries": claim.entries, "head": statement.head, "store_matches": intact},
        "key_id": statement.key_id,
        "files": [
            {"name": name, "bytes": (folder / name).stat().st_size, "sha256": digest}
            for name, digest in file_digests(folder).items()
        ],
    }
    (folder / "manifest.json").write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
