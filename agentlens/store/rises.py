"""The rises of problems that each channel has been told of."""

from collections.abc import Sequence
from typing import NamedTuple

from agentlens.store.database import transaction
from agentlens.store.store import Store


class ToldRise(NamedTuple):
    """The fields are those of its table."""

    # A problem's id, a kind, or all kinds together.
    subject: str
    started_at: int
    usual_hits: int
    usual_sessions: int
    ended_at: int | None = None
    is_established: bool = True


def rises_told(store: Store, channel: str) -> dict[str, ToldRise]:
    _, rows = store.select("SELECT * EXCLUDE (channel) FROM stored_rises WHERE channel = ?", [channel])
    return {row[0]: ToldRise(*row) for row in rows}


def mark_rises(store: Store, channel: str, rises: Sequence[ToldRise]) -> None:
    if rises:
        with transaction(store.db) as connection:
            rows = [(channel, *rise) for rise in rises]
            connection.executemany("INSERT OR REPLACE INTO stored_rises VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
