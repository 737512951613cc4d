"""Append a reviewer's decision to the store and its ledger, atomically for all incidents named."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection as Connection

from agentlens.compliance.review.actions import NOT_SERIOUS, Decision
from agentlens.compliance.review.snapshot import Reviewed, look_at, resolve_incident
from agentlens.errors import UsageError
from agentlens.store import ledger
from agentlens.store.database import require_store, sole_writer, transaction
from agentlens.store.queries import sql_file
from agentlens.store.store import Store
from agentlens.types.times import microseconds_of, moment

_AWARENESS = "SELECT serious, epoch_us(aware_at) FROM review_decisions WHERE incident_id = ? AND serious IS NOT NULL"

Details = dict[str, Any]


def record(db: Path, prefixes: Sequence[str], decision: Decision) -> list[str]:
    """Return the full incident ids."""
    store = Store(db)
    require_store(db)
    with sole_writer(db):
        # Under the lock, or a scan could move an id between finding it and using it.
        with store:
            incident_ids = list(dict.fromkeys(resolve_incident(store, prefix) for prefix in prefixes))
        if decision.cause_step and len(incident_ids) > 1:
            raise UsageError("--cause-step applies to a single incident. Give one incident at a time.")
        with transaction(db) as connection:
            now, incidents = ledger.now(), look_at(connection, incident_ids)
            rows = [row for name in incident_ids for row in _rows(connection, name, incidents[name], decision, now)]
            ledger.append_rows(connection, "review", rows)
    return incident_ids


def _rows(
    connection: Connection, incident_id: str, incident: Reviewed, decision: Decision, now: int
) -> Iterator[dict[str, Any]]:
    actions: dict[str, Details] = {}
    if decision.judgement:
        actions[decision.judgement] = {}
    if cause := _cause(connection, incident.session_id, decision):
        actions["reassign"] = cause
    if decision.serious or decision.aware_at:
        actions["aware"] = _awareness(connection, incident_id, incident, decision, now)
    if decision.close:
        actions["close"] = {}
    actions = actions or {"note": {}}
    for position, (action, details) in enumerate(actions.items(), start=1):
        yield {
            "incident_id": incident_id,
            "session_id": incident.session_id,
            "action": action,
            "reviewer": decision.reviewer,
            "reviewed_at": now,
            "note": decision.note if position == len(actions) else None,
            "details": msgspec.json.encode({**details, "seen": incident.seen}).decode(),
        }


def _cause(connection: Connection, session_id: str, decision: Decision) -> Details:
    cause: Details = {"component": decision.component, "category": decision.category}
    if step := decision.cause_step:
        steps = connection.execute(sql_file("review/step_keys"), [session_id])
        keys = [key for (key,) in steps.fetchall()]
        if step > len(keys):
            raise UsageError(
                f"--cause-step {step}: session {session_id} has {len(keys)} steps. `agentlens replay` numbers them."
            )
        cause |= {"cause_key": keys[step - 1], "cause_step": step}
    return {name: value for name, value in cause.items() if value}


def _awareness(connection: Connection, incident_id: str, incident: Reviewed, decision: Decision, now: int) -> Details:
    """A change of class keeps the time of awareness, so that the deadline does not restart."""
    if decision.serious == NOT_SERIOUS:
        return {}
    serious, aware_at = next(iter(connection.execute(_AWARENESS, [incident_id]).fetchall()), (None, now))
    if not (serious := decision.serious or serious):
        raise UsageError(f"Incident {incident_id} is not recorded as serious. Give its class with --serious.")
    if decision.aware_at:
        given = f"--aware-at {decision.aware_at:%Y-%m-%d %H:%M} UTC"
        aware_at = microseconds_of(decision.aware_at)
        if aware_at > now:
            raise UsageError(f"{given} is in the future. Check the date, and add your zone, as in 10:00+08:00.")
        # A date alone means its midnight, so only an earlier day is a mistake.
        if (occurred := moment(incident.occurred_at)) and decision.aware_at.date() < occurred.date():
            raise UsageError(f"{given} is before incident {incident_id}, which began {occurred:%F}. Check the date.")
    return {"serious": serious, "aware_at": aware_at}
