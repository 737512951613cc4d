"""Legal holds, which protect sessions and people from erasure."""

from pathlib import Path
from typing import Literal, NamedTuple

from agentlens.errors import UsageError
from agentlens.store import ledger
from agentlens.store.database import open_for_reading, require_store, sole_writer, transaction
from agentlens.store.erasure.keeping import PERSON, Hold, holds_in_force, person_holds
from agentlens.store.erasure.selection import Selection, named


class Changed(NamedTuple):
    sessions: list[str]
    people: list[str]


def in_force(db: Path) -> list[Hold]:
    with open_for_reading(db) as connection:
        return holds_in_force(connection, person_holds(connection))


def decide(db: Path, selection: Selection, action: Literal["place", "release"], by: str, reason: str | None) -> Changed:
    """A session or a person may be held for several reasons, each lifted on its own."""
    require_store(db)
    with sole_writer(db), transaction(db) as connection:
        sessions, _ = named(connection, selection)
        of_people = person_holds(connection)
        on_sessions = [hold for hold in holds_in_force(connection, of_people) if hold.session_id in sessions]
        on_people = [hold for hold, *_ in of_people if hold.person and selection.names(hold.person)]
        if action == "release":
            reason = _reason_to_lift({hold.reason for hold in (*on_sessions, *on_people)}, reason)
        held_sessions = {hold.session_id for hold in on_sessions if hold.session_id and hold.reason == reason}
        held_people = {hold.person for hold in on_people if hold.person and hold.reason == reason}
        if action == "place":
            changed = Changed(sorted(sessions - held_sessions), sorted(set(selection.people) - held_people))
        else:
            changed = Changed(sorted(held_sessions), sorted(held_people))
        decision = {"decided_by": by, "decided_at": ledger.now(), "reason": reason}
        subjects: list[tuple[str, str]] = [(action, name) for name in changed.sessions]
        subjects += [(f"{action}_person", PERSON + person) for person in changed.people]
        ledger.append_rows(connection, "hold", [decision | {"action": a, "session_id": name} for a, name in subjects])
    return changed


def _reason_to_lift(reasons: set[str | None], given: str | None) -> str | None:
    if given in reasons or not reasons:
        return given
    if given or len(reasons) > 1:
        listed = ", ".join(sorted(repr(reason or "") for reason in reasons))
        raise UsageError(f"The holds on these sessions have the notes {listed}. Name the one to lift with --note.")
    return reasons.pop()
