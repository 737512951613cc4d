"""Keep incident ids meaningful across analyses: an id that goes becomes an alias, or is withdrawn."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.batches import insert, table_of
from agentlens.store.queries import LIST, listed

COLUMNS = ("unit", "session_id", "incident_id", "step_keys")


def carry_over(connection: Connection, unit_of: Mapping[str, str], incidents: Any) -> None:
    """Call before the stored incidents of the threads in `unit_of` give way to the Arrow table `incidents`."""
    fresh = defaultdict(list)
    for unit, *incident in zip(*(incidents[column].to_pylist() for column in COLUMNS), strict=True):
        fresh[unit].append(incident)
    fresh_ids = set(incidents["incident_id"].to_pylist())
    stored = f"SELECT {', '.join(COLUMNS)} FROM stored_incidents WHERE unit IN {LIST}"
    moved, withdrawn = [], []
    for unit, session_id, old_id, step_keys in connection.execute(stored, [listed(unit_of)]).fetchall():
        if old_id in fresh_ids:
            continue
        if heir := _heir(session_id, set(step_keys.split()), fresh[unit_of[unit]]):
            moved.append((old_id, heir))
        else:
            withdrawn.append(old_id)

    revived = [listed(fresh_ids)]
    connection.execute(f"DELETE FROM stored_withdrawals WHERE incident_id IN {LIST}", revived)
    connection.execute(
        "INSERT INTO stored_withdrawals BY NAME SELECT incident_id, session_id, kind, severity, summary, body "
        f"FROM stored_incidents WHERE incident_id IN {LIST}",
        [listed(withdrawn)],
    )
    if moved:
        moves = table_of(["old_id", "incident_id"], moved)
        connection.register("moves", moves)
        connection.execute(
            "UPDATE stored_aliases a SET incident_id = m.incident_id FROM moves m WHERE a.incident_id = m.old_id"
        )
        insert(connection, "stored_aliases", moves)
    connection.execute(f"DELETE FROM stored_aliases WHERE old_id IN {LIST}", revived)


def _heir(session_id: str, keys: set[str], candidates: list[list[str]]) -> str | None:
    """The incident that shares most steps with the old one, from the same session if that still has any."""
    shares = [
        (shared, session == session_id, incident_id)
        for session, incident_id, step_keys in candidates
        if (shared := len(keys.intersection(step_keys.split())))
    ]
    return max(shares, key=lambda share: (share[1], share[0]))[2] if shares else None
