"""Which sessions are held out for validation."""

import hashlib

from agentlens.store.queries import sql_file
from agentlens.store.store import Store


def held_out(store: Store, share: float) -> set[str]:
    """Split by id, so that adding sessions does not move existing ones."""
    return {
        session_id for session_id, founder in store.select(sql_file("training/founders"))[1] if _draw(founder) < share
    }


def _draw(session_id: str) -> float:
    return int.from_bytes(hashlib.sha256(session_id.encode()).digest()[:4]) / 2**32
