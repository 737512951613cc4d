"""What keeps a session from erasure: a hold on it or on its person, or an open serious incident."""

from datetime import datetime
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.erasure.selection import Selection, named
from agentlens.store.queries import column

# A decision about a person is stored under this and their identifier, in place of a session's id. The ledger thus
# vouches for it, and an erasure removes it, as for any other.
PERSON = "person:"
IN_FORCE = """
    SELECT hold_id, session_id, decided_by, make_timestamp(decided_at), reason FROM stored_holds
    QUALIFY hold_id = max(hold_id) OVER (PARTITION BY session_id, reason) AND action = ? ORDER BY hold_id"""
RELEASED_SINCE = """
    SELECT session_id FROM stored_holds WHERE action = 'release' AND hold_id > ? AND reason IS NOT DISTINCT FROM ?"""
PEOPLE_EVER_HELD = "SELECT session_id FROM stored_holds WHERE action = 'place_person'"
# As in the review queue, a deadline runs until its incident is closed.
OPEN_SERIOUS = """
    SELECT incident_id, session_id, deadline::TIMESTAMP FROM review_decisions
    WHERE deadline IS NOT NULL AND status <> 'closed' ORDER BY deadline, incident_id"""


class Hold(NamedTuple):
    session_id: str | None
    placed_by: str
    placed_at: datetime
    reason: str | None
    person: str | None = None


class PersonHold(NamedTuple):
    hold: Hold
    sessions: set[str]
    threads: set[str]


class SeriousIncident(NamedTuple):
    incident_id: str
    session_id: str
    deadline: datetime


def person_holds(connection: Connection) -> list[PersonHold]:
    """Each with all that names the person now, except the sessions that were released from it by their ids."""
    found = []
    for hold_id, subject, by, at, reason in connection.execute(IN_FORCE, ["place_person"]).fetchall():
        person = subject.removeprefix(PERSON)
        sessions, threads = named(connection, Selection.of_people(connection, [person]))
        sessions -= column(connection, RELEASED_SINCE, hold_id, reason)
        found.append(PersonHold(Hold(None, by, at, reason, person), sessions, threads))
    return found


def holds_in_force(connection: Connection, of_people: list[PersonHold]) -> list[Hold]:
    """One for each session and reason, and one with no session for each person who has none yet."""
    placed = (Hold(*row) for _, *row in connection.execute(IN_FORCE, ["place"]).fetchall())
    holds = {(hold.session_id, hold.reason): hold for hold in placed}
    waiting = [hold for hold, sessions, _ in of_people if not sessions]
    for hold, sessions, _ in of_people:
        for name in sessions:
            holds[name, hold.reason] = holds.get((name, hold.reason), hold)._replace(
                session_id=name, person=hold.person
            )
    return sorted([*holds.values(), *waiting], key=lambda hold: (hold.placed_at, hold.session_id or ""))


def lifted_holds(connection: Connection, of_people: list[PersonHold], asked: Selection, going: set[str]) -> set[str]:
    """A lifted hold still names its person, so it goes when they ask, or with the last of their sessions."""
    in_force = {f"{PERSON}{held.hold.person}" for held in of_people}
    found = set()
    for subject in column(connection, PEOPLE_EVER_HELD) - in_force:
        person = subject.removeprefix(PERSON)
        sessions, _ = named(connection, Selection.of_people(connection, [person]))
        if asked.names(person) or (sessions and sessions <= going):
            found.add(subject)
    return found


def open_serious_incidents(connection: Connection) -> list[SeriousIncident]:
    return [SeriousIncident(*row) for row in connection.execute(OPEN_SERIOUS).fetchall()]
