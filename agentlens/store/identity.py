"""Keep incident ids meaningful across analyses: an id that goes becomes an alias, or is withdrawn."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.batches import insert, table_of
from agentlens.store.inventory import REPLACED
from agentlens.store.queries import LIST, listed

COLUMNS = ("unit", "session_id", "incident_id", "step_keys")
# Where the steps of incidents stand in their logs. A source that is read again keeps its key.
PLACES = """
    SELECT i.unit, i.incident_id, i.kind, source_key, source_line, source_pointer
    FROM {incidents} i JOIN {steps} s ON s.session_id = i.session_id AND s.step BETWEEN i.first_step AND i.last_step
    JOIN stored_events USING (event_id) JOIN stored_sources USING (source_id)"""
HEIRS_BY_PLACE = f"""
    WITH old AS (
        {PLACES.format(incidents="stored_incidents", steps="stored_steps")}
        WHERE i.incident_id IN {LIST} AND source_id IN {REPLACED}
    ), new AS ({PLACES.format(incidents="fresh_incidents", steps="fresh_steps")}),
    -- Lines alone tell incidents apart, unless one line holds a whole conversation.
    spread AS (SELECT incident_id, min(source_line) < max(source_line) AS by_lines FROM old GROUP BY 1)
    SELECT old.incident_id, old.unit, new.incident_id, new.unit
    FROM old JOIN spread USING (incident_id)
    JOIN new USING (kind, source_key, source_line)
    WHERE by_lines OR old.source_pointer = new.source_pointer
    GROUP BY old.incident_id, old.unit, new.incident_id, new.unit ORDER BY count(*), new.incident_id"""


def carry_over(connection: Connection, unit_of: Mapping[str, str], incidents: Any, steps: Any) -> None:
    """Call before the stored rows of the threads in `unit_of` give way to the Arrow tables `incidents` and `steps`."""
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
    if by_place := _heirs_by_place(connection, withdrawn, unit_of, incidents, steps):
        moved += by_place.items()
        withdrawn = [old_id for old_id in withdrawn if old_id not in by_place]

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


def _heirs_by_place(
    connection: Connection, old_ids: list[str], unit_of: Mapping[str, str], incidents: Any, steps: Any
) -> dict[str, str]:
    """Reading a file again can change every key. The heir is then the incident of the same kind on the same lines."""
    if not old_ids or not connection.execute(f"FROM {REPLACED} LIMIT 1").fetchall():
        return {}
    connection.register("fresh_incidents", incidents)
    connection.register("fresh_steps", steps)
    pairs = connection.execute(HEIRS_BY_PLACE, [listed(old_ids)]).fetchall()
    # The pairs that share most come last.
    return {old_id: new_id for old_id, old_unit, new_id, new_unit in pairs if unit_of[old_unit] == new_unit}
