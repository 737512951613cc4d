"""Legal holds: sessions that no erasure may take."""

from pathlib import Path
from typing import Literal

from agentlens.errors import UsageError
from agentlens.store import ledger
from agentlens.store.database import require_store, sole_writer, transaction
from agentlens.store.erasure.selection import Selection, named, sessions_of
from agentlens.store.queries import Table
from agentlens.store.store import Store


def in_force(db: Path) -> Table:
    return Store(db).select("FROM holds ORDER BY placed_at, session_id")


def decide(
    db: Path, selection: Selection, action: Literal["place", "release"], by: str, reason: str | None
) -> list[str]:
    """A session may be held for several reasons, each lifted on its own. Returns the sessions that this changed."""
    require_store(db)
    with sole_writer(db), transaction(db) as connection:
        sessions, threads = named(connection, selection)
        sessions |= sessions_of(connection, threads)
        held = [
            row for row in connection.execute("SELECT session_id, reason FROM holds").fetchall() if row[0] in sessions
        ]
        reasons = {given for _, given in held}
        if action == "release" and reason not in reasons and reasons:
            if reason or len(reasons) > 1:
                listed = ", ".join(sorted(repr(given or "") for given in reasons))
                raise UsageError(
                    f"The holds on these sessions have the notes {listed}. Name the one to lift with --note."
                )
            [reason] = reasons
        under_it = {name for name, given in held if given == reason}
        changed = sorted(sessions - under_it if action == "place" else under_it)
        decision = {"action": action, "decided_by": by, "decided_at": ledger.now(), "reason": reason}
        ledger.append_rows(connection, "hold", [decision | {"session_id": name} for name in changed])
    return changed
