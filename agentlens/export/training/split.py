"""Which sessions are held out for validation."""

import hashlib

from agentlens.store.store import Store

# A unit holds a session with its sub-agents and forks. Its name can change as it grows; who came first cannot.
_FOUNDERS = """
    SELECT session_id, first_value(session_id) OVER (PARTITION BY unit ORDER BY arrival NULLS LAST, session_id)
    FROM stored_sessions
    LEFT JOIN (SELECT session_id, min(event_id) AS arrival FROM stored_steps GROUP BY 1) USING (session_id)"""


def held_out(store: Store, share: float) -> set[str]:
    """Drawn by id and not by count, so that new sessions move no old one."""
    return {session_id for session_id, founder in store.select(_FOUNDERS)[1] if _draw(founder) < share}


def _draw(session_id: str) -> float:
    return int.from_bytes(hashlib.sha256(session_id.encode()).digest()[:4]) / 2**32
