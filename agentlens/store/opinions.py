"""Keep what models have said: each reply, so that it is paid for once, and the opinions made from them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from duckdb import DuckDBPyConnection as Connection

from agentlens.store import ledger
from agentlens.store.batches import insert, table_of
from agentlens.store.database import sole_writer, transaction
from agentlens.store.queries import LIST, listed
from agentlens.store.row_digests import SEALED, digests_by
from agentlens.store.store import Store
from agentlens.store.units import Unit
from agentlens.types.opinions import Opinion

OF_UNITS = f"""
    SELECT unit, session_id, o.body FROM stored_opinions o JOIN stored_sessions USING (session_id)
    WHERE unit IN {LIST} ORDER BY tier DESC"""


class CachedReply(NamedTuple):
    session_id: str
    request: str
    answer: str


class Judged(NamedTuple):
    session_id: str
    reason: str
    fingerprint: str
    opinion: Opinion


def save_opinions(db: Path, replies: Sequence[CachedReply], judged: Sequence[Judged]) -> None:
    """Sessions with a new opinion await analysis. Whatever was erased while the model thought is not stored."""
    with sole_writer(db), transaction(db) as connection:
        named = listed({reply.session_id for reply in replies} | {one.session_id for one in judged})
        sql = f"SELECT session_id, unit FROM stored_sessions WHERE session_id IN {LIST}"
        units = dict(connection.execute(sql, [named]).fetchall())
        kept = [reply for reply in replies if reply.session_id in units]
        insert(connection, "stored_replies", table_of(CachedReply._fields, kept))
        for session_id, reason, fingerprint, opinion in (one for one in judged if one.session_id in units):
            connection.execute(
                "DELETE FROM stored_opinions WHERE session_id = ? AND tier = ?", [session_id, opinion.tier]
            )
            counts = (opinion.kept, opinion.dropped, len(opinion.gaps))
            row = (session_id, opinion.tier, opinion.model, opinion.prompt_version, reason, fingerprint, ledger.now())
            rows = table_of(SEALED["stored_opinions"], [(*row, *counts, msgspec.json.encode(opinion))])
            insert(connection, "stored_opinions", rows)
            detail = {"tier": opinion.tier, "digest": digests_by("stored_opinions", rows, "session_id")[session_id]}
            ledger.extend(connection, [ledger.Entry("opinion", session_id, detail)])
            connection.execute("INSERT INTO stored_backlog (thread) VALUES (?)", [units[session_id]])


def opinions_of(connection: Connection, batches: Sequence[Sequence[Unit]]) -> list[dict[str, list[Opinion]]]:
    """For each batch, by session. The model's comes before the expert's."""
    batch_of = {thread: number for number, batch in enumerate(batches) for unit in batch for thread in unit.threads}
    found: list[dict[str, list[Opinion]]] = [{} for _ in batches]
    for unit, session_id, body in connection.execute(OF_UNITS, [listed(batch_of)]).fetchall():
        found[batch_of[unit]].setdefault(session_id, []).append(msgspec.json.decode(body, type=Opinion))
    return found


def forget_opinions(copy: Path) -> None:
    """Earlier opinions may be another model's, or guided by the very reviews that are now the labels.

    Cached replies stay: they answer only a request that is the same in every word.
    """
    with sole_writer(copy), transaction(copy) as connection:
        connection.execute(
            "INSERT INTO stored_backlog (thread) "
            "SELECT DISTINCT unit FROM stored_sessions SEMI JOIN stored_opinions USING (session_id)"
        )
        connection.execute("DELETE FROM stored_opinions")


def cached_replies(store: Store, session_id: str) -> dict[str, str]:
    """The newest answer to each request."""
    sql = "SELECT request, answer FROM stored_replies WHERE session_id = ? ORDER BY rowid"
    return dict(store.select(sql, [session_id])[1])
