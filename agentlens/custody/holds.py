"""Legal holds: sessions that no erasure may take."""

from pathlib import Path
from typing import Literal

from agentlens.custody.selection import Selection, column, named, sessions_of
from agentlens.store import ledger
from agentlens.store.database import require_store, sole_writer, transaction


def decide(
    db: Path, selection: Selection, action: Literal["place", "release"], by: str, reason: str | None
) -> list[str]:
    """Returns the sessions whose state this changed."""
    require_store(db)
    with sole_writer(db), transaction(db) as connection:
        sessions, threads = named(connection, selection)
        sessions |= sessions_of(connection, threads)
        held = column(connection, "SELECT session_id FROM holds")
        changed = sorted(sessions - held if action == "place" else sessions & held)
        decision = {"action": action, "decided_by": by, "decided_at": ledger.now(), "reason": reason}
        ledger.append_rows(connection, "hold", [decision | {"session_id": name} for name in changed])
    return changed
