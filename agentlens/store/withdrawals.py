"""Incidents that a later analysis no longer finds, as they were stored."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from agentlens.store.analyses import decode_incident
from agentlens.store.queries import LIST, listed
from agentlens.store.store import Store
from agentlens.types.findings import Incident

CONFIRMED = """
    SELECT incident_id FROM stored_withdrawals w JOIN review_decisions USING (incident_id)
    WHERE verdict = 'confirmed' AND {condition} ORDER BY severity_rank(severity) DESC, incident_id"""


class Withdrawal(NamedTuple):
    session_id: str
    incident: Incident
    withdrawn_at: datetime


def confirmed(store: Store, session_id: str | None = None) -> list[str]:
    """Those that a person confirmed, worst first."""
    sql = CONFIRMED.format(condition="w.session_id = coalesce(?, w.session_id)")
    return [incident_id for (incident_id,) in store.select(sql, [session_id])[1]]


def awaiting_closure(store: Store) -> list[str]:
    """Those that a person confirmed and nobody has closed."""
    return [incident_id for (incident_id,) in store.select(CONFIRMED.format(condition="status <> 'closed'"))[1]]


def load(store: Store, incident_ids: Sequence[str]) -> list[Withdrawal]:
    """In the order asked, and redacted if the store redacts."""
    sql = f"SELECT incident_id, session_id, body, withdrawn_at FROM stored_withdrawals WHERE incident_id IN {LIST}"
    found = {
        incident_id: Withdrawal(store.clean(session_id), store.clean_incident(decode_incident(body), session_id), at)
        for incident_id, session_id, body, at in store.select(sql, [listed(incident_ids)])[1]
    }
    return [found[incident_id] for incident_id in incident_ids]
