"""Keep rows of true state, and hand them to the analysis."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from agentlens.ingest.truth.joining import TruthRow
from agentlens.store.batches import as_json, insert, table_of
from agentlens.store.database import reading_as_writer, transaction
from agentlens.store.ledger import Entry, extend
from agentlens.store.row_digests import digests_by
from agentlens.store.tombstones import Tombstones
from agentlens.types.events import Reject

LAYOUT = ["session_id", "occurred_at:int64", "state", "source_line:int64", "position:int64"]
# Sessions whose rows would only move to other lines are left alone.
TOUCHED = """
    INSERT INTO stored_backlog (thread)
    SELECT DISTINCT unit FROM stored_sessions WHERE session_id IN (
        SELECT session_id FROM (
            SELECT session_id, list((occurred_at, state) ORDER BY position) AS rows FROM fresh GROUP BY session_id
            EXCEPT
            SELECT session_id, list((occurred_at, state) ORDER BY position) FROM stored_truth GROUP BY session_id
        )
    )"""


def save_truth(db: Path, path: str, digest: str, rows: Sequence[TruthRow], rejects: Iterable[Reject]) -> None:
    """A file saved anew replaces its earlier rows for the sessions that it names, and keeps those for the others."""
    with transaction(db) as connection:
        tombstones = Tombstones(connection)
        rows = [row for row in rows if not tombstones.covers(row.session_id, row.occurred_at)]
        last = connection.execute("SELECT coalesce(max(position), 0) FROM stored_truth").fetchall()[0][0]
        laid_out = ((r.session_id, r.occurred_at, as_json(r.state), r.line, n) for n, r in enumerate(rows, last + 1))
        fresh = table_of(LAYOUT, laid_out)
        connection.register("fresh", fresh)
        seals = digests_by("stored_truth", fresh, "session_id")
        extend(connection, (Entry("truth", owner, {"path": path, "digest": seal}) for owner, seal in seals.items()))
        connection.execute(TOUCHED)
        connection.execute(
            "DELETE FROM stored_truth WHERE path = ? AND session_id IN (SELECT session_id FROM fresh)", [path]
        )
        connection.execute("INSERT INTO stored_truth BY NAME SELECT *, ? AS path FROM fresh", [path])
        for table in ("stored_truth_files", "stored_truth_rejects"):
            connection.execute(f"DELETE FROM {table} WHERE path = ?", [path])
        connection.execute("INSERT INTO stored_truth_files VALUES (?, ?)", [path, digest])
        problems = table_of(["path", "source_line:int64", "reason"], ((path, r.line, r.reason) for r in rejects))
        insert(connection, "stored_truth_rejects", problems)


def share_truth(db: Path, spool: Path) -> Path | None:
    """Put all truth where workers can map it: which sessions a unit makes is known only once it is assembled."""
    with reading_as_writer(db) as connection:
        table = connection.sql(
            "SELECT session_id, occurred_at, state, source_line FROM stored_truth ORDER BY position"
        ).to_arrow_table()
    if not table.num_rows:
        return None
    shared = spool / "truth.arrow"
    with pa.OSFile(bytes(shared), "wb") as file, pa.ipc.new_file(file, table.schema) as writer:
        writer.write_table(table)
    return shared


def truth_of(shared: Path, session_ids: Sequence[str]) -> dict[str, list[TruthRow]]:
    """Each session's rows, in the order in which they were read."""
    found: dict[str, list[TruthRow]] = {}
    with pa.memory_map(bytes(shared)) as file:
        table = pa.ipc.open_file(file).read_all()
        own = table.filter(pc.is_in(table["session_id"], pa.array(session_ids, pa.string())))
        for session_id, occurred_at, state, line in zip(*own.to_pydict().values(), strict=True):
            found.setdefault(session_id, []).append(TruthRow(session_id, occurred_at, msgspec.json.decode(state), line))
    return found
