"""Keep incident ids meaningful across analyses: an id that goes becomes an alias, or is withdrawn."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.analyses import decode_incident
from agentlens.store.batches import insert, table_of
from agentlens.store.inventory import REPLACED
from agentlens.store.queries import LIST, listed
from agentlens.store.sameness import Placed, same_problem
from agentlens.store.units import Unit
from agentlens.types.findings import Incident

CANDIDATES = "SELECT unit, session_id, body, step_keys FROM {incidents} WHERE {condition} ORDER BY incident_id"
# Where the steps of incidents stand in their logs. A source that is read again keeps its key.
PLACES = f"""
    SELECT i.incident_id, s.step, source_key, source_line, source_pointer
    FROM {{incidents}} i JOIN {{steps}} s ON s.session_id = i.session_id AND s.step BETWEEN i.first_step AND i.last_step
    JOIN stored_events USING (event_id) JOIN stored_sources USING (source_id)
    WHERE i.incident_id IN {LIST} AND {{condition}}"""
REVIEWED = f"""
    SELECT unit, r.incident_id, i.body
    FROM (SELECT DISTINCT incident_id FROM stored_reviews) r
    LEFT JOIN stored_aliases a ON a.old_id = r.incident_id
    JOIN (
        SELECT incident_id, session_id, body FROM stored_incidents
        UNION ALL SELECT incident_id, session_id, body FROM stored_withdrawals
    ) i ON i.incident_id = coalesce(a.incident_id, r.incident_id)
    JOIN stored_sessions s USING (session_id)
    WHERE unit IN {LIST}"""

# By unit: each incident with its session's id.
Candidates = dict[str, list[tuple[str, Placed]]]
# By incident and step: the source, the line and the place within the line.
Places = dict[str, dict[int, tuple[str, int, str]]]


def reviewed_incidents(connection: Connection, batches: Sequence[Sequence[Unit]]) -> list[dict[str, Incident]]:
    """For each batch: the incident that each reviewed id stands for, withdrawn or not."""
    batch_of = {thread: number for number, batch in enumerate(batches) for unit in batch for thread in unit.threads}
    found: list[dict[str, Incident]] = [{} for _ in batches]
    for unit, incident_id, body in connection.execute(REVIEWED, [listed(batch_of)]).fetchall():
        found[batch_of[unit]][incident_id] = decode_incident(body)
    return found


def spare_reviewed_ids(incidents: Iterable[Incident], reviewed: Mapping[str, Incident]) -> None:
    """An id comes from the first step, so another problem that starts there would inherit the reviews. Rename it."""
    for incident in incidents:
        while (owner := reviewed.get(incident.incident_id)) and not same_problem(
            Placed.by_offsets(owner), Placed.by_offsets(incident)
        ):
            incident.incident_id = "inc-" + hashlib.sha256(incident.incident_id.encode()).hexdigest()[:12]


def carry_over(connection: Connection, unit_of: Mapping[str, str]) -> dict[str, str]:
    """Call before the stored rows of the threads in `unit_of` give way to `fresh_incidents` and `fresh_steps`.

    Gives the heir of each id that became an alias.
    """
    fresh_ids = "(SELECT incident_id FROM fresh_incidents)"
    gone = _candidates(connection, "stored_incidents", f"unit IN {LIST} AND incident_id NOT IN {fresh_ids}", unit_of)
    moved = _heirs(connection, gone, unit_of) if gone else {}
    withdrawn = {old.incident.incident_id for own in gone.values() for _, old in own} - moved.keys()

    connection.execute(f"DELETE FROM stored_withdrawals WHERE incident_id IN {fresh_ids}")
    connection.execute(
        "INSERT INTO stored_withdrawals BY NAME SELECT incident_id, session_id, kind, severity, summary, body "
        f"FROM stored_incidents WHERE incident_id IN {LIST}",
        [listed(withdrawn)],
    )
    if moved:
        moves = table_of(["old_id", "incident_id"], moved.items())
        connection.register("moves", moves)
        connection.execute(
            "UPDATE stored_aliases a SET incident_id = m.incident_id FROM moves m WHERE a.incident_id = m.old_id"
        )
        insert(connection, "stored_aliases", moves)
    connection.execute(f"DELETE FROM stored_aliases WHERE old_id IN {fresh_ids}")
    return moved


def _candidates(connection: Connection, table: str, condition: str, units: Iterable[str]) -> Candidates:
    found = defaultdict(list)
    sql = CANDIDATES.format(incidents=table, condition=condition)
    for unit, session_id, body, step_keys in connection.execute(sql, [listed(units)]).fetchall():
        found[unit].append((session_id, Placed.by_keys(decode_incident(body), step_keys)))
    return found


def _heirs(connection: Connection, gone: Candidates, unit_of: Mapping[str, str]) -> dict[str, str]:
    fresh = _candidates(connection, "fresh_incidents", f"unit IN {LIST}", {unit_of[unit] for unit in gone})
    old_places = _places(connection, "stored", gone, f"source_id IN {REPLACED}")
    new_places = _places(connection, "fresh", fresh, "true") if old_places else {}
    heirs = {}
    for unit, own in gone.items():
        candidates = fresh[unit_of[unit]]
        for session_id, old in own:
            heir = _heir(session_id, old, candidates)
            # Reading a file again can change every key, but not the lines.
            if not heir and (places := old_places.get(old.incident.incident_id)):
                # Lines alone tell steps apart, unless one line holds a whole conversation.
                depth = 2 if len({place[:2] for place in places.values()}) > 1 else 3
                by_place = [(session, _by_place(new, new_places, depth)) for session, new in candidates]
                heir = _heir(session_id, _by_place(old, old_places, depth), by_place)
            if heir:
                heirs[old.incident.incident_id] = heir
    return heirs


def _heir(session_id: str, old: Placed, candidates: list[tuple[str, Placed]]) -> str | None:
    """Of those that are the same problem, the one that shares most steps, from the same session if that has any."""
    marks = set(old.marks.values())
    shares = [
        (session == session_id, shared, new.incident.incident_id)
        for session, new in candidates
        if (shared := len(marks.intersection(new.marks.values()))) and same_problem(old, new)
    ]
    return max(shares)[2] if shares else None


def _places(connection: Connection, which: str, incidents: Candidates, condition: str) -> Places:
    sql = PLACES.format(incidents=f"{which}_incidents", steps=f"{which}_steps", condition=condition)
    ids = listed(placed.incident.incident_id for own in incidents.values() for _, placed in own)
    places: Places = defaultdict(dict)
    for incident_id, step, source_key, line, pointer in connection.execute(sql, [ids]).fetchall():
        places[incident_id][step] = (source_key, line, pointer)
    return places


def _by_place(placed: Placed, places: Places, depth: int) -> Placed:
    marks: dict[int, Hashable] = {step: place[:depth] for step, place in places[placed.incident.incident_id].items()}
    return placed._replace(marks=marks)
