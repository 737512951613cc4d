"""Find the sessions that an erasure, a hold or a listing names."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct

from agentlens.errors import UsageError
from agentlens.ingest.formats.people import PERSON
from agentlens.settings.redaction import Redaction
from agentlens.store.backlog import units_of
from agentlens.store.queries import LIST, column, listed
from agentlens.store.store import secret_of

_PHONE = re.compile(r"\+?[\d ().-]{7,}")
# Of scripts that put spaces between words.
_LETTERS = r"0-9\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Mn}"
# JSON inside a text may put an escaped line break right before a word.
_WORD = rf"(?:^|[^{_LETTERS}]|\\[nrt])", rf"(?:$|[^{_LETTERS}])"
_NUMBER = rf"(?:^|[^{_LETTERS}.]|\\[nrt]|(?:^|\D)\.)", rf"(?:$|[^{_LETTERS}.]|\.(?:$|\D))"
_ADDRESS = rf"(?:^|[^{_LETTERS}._+-]|\\[nrt]|(?:^|\W)[._+-]+)", rf"(?:$|[^{_LETTERS}.-]|[.-](?:$|\W))"
_UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\ud7af]")
THREADS_NAMING = """
    SELECT DISTINCT thread FROM stored_events
    WHERE regexp_matches(concat_ws(' ', thread, text, agent, arguments, details), ?)"""
SESSIONS_NAMING = """
    SELECT session_id FROM stored_sessions WHERE regexp_matches(session_id, $1)
    UNION SELECT session_id FROM stored_truth WHERE regexp_matches(concat_ws(' ', session_id, state), $1)
    UNION SELECT session_id FROM stored_reviews WHERE regexp_matches(note, $1)"""
SESSIONS_IN_THREADS = f"""
    SELECT DISTINCT thread, session_id FROM stored_steps JOIN stored_events USING (event_id) WHERE thread IN {LIST}"""
USER_FIELDS = f"""
    SELECT DISTINCT details ->> '{PERSON}' AS own FROM stored_events
    WHERE thread IN {LIST} AND own IS NOT NULL ORDER BY own"""
OLDER = """
    SELECT session_id FROM sessions LEFT JOIN arrivals USING (session_id) WHERE coalesce(ended_at, ingested_at) < $1
    UNION
    SELECT session_id FROM ledger WHERE action = 'truth' AND session_id NOT IN (SELECT session_id FROM sessions)
    GROUP BY session_id HAVING max(recorded_at) < $1"""
# Records that make no session, or whose analysis failed, have no time but that of their arrival.
OLDER_STRAYS = "SELECT thread FROM stored_extents GROUP BY thread HAVING max(ingested_at) < ?"


class Selection(Struct):
    """Whatever any of the three names."""

    sessions: Sequence[str] = ()
    people: Sequence[str] = ()
    before: datetime | None = None
    # Whether an open serious incident goes with a session that is named by id or by person.
    include_serious: bool = False
    # What a store that was redacted before storing holds in place of the people's identifiers.
    placeholders: Sequence[str] = ()

    @classmethod
    def of_people(cls, connection: Connection, people: Sequence[str]) -> "Selection":
        redactor = Redaction().redactor(secret_of(connection))
        return cls(people=people, placeholders=[text for text in map(redactor.text, people) if text not in people])

    def names(self, identifier: str) -> bool:
        """Whether it is one of the people's identifiers, in any spelling."""
        return _spelling(identifier) in map(_spelling, (*self.people, *self.placeholders))

    @property
    def kinds(self) -> list[str]:
        return [
            name for name, given in (("session", self.sessions), ("person", self.people), ("age", self.before)) if given
        ]

    @property
    def pattern(self) -> str | None:
        """Finds any of the people, as a regular expression for DuckDB."""
        return "(?i)" + "|".join(map(_pattern_of, (*self.people, *self.placeholders))) if self.people else None


def is_telling(identifier: str) -> bool:
    return len(identifier.encode()) >= 3 and any(map(str.isalnum, identifier))


def _spelling(identifier: str) -> str:
    return re.sub(r"\D", "", identifier) if _PHONE.fullmatch(identifier) else " ".join(identifier.lower().split())


def _pattern_of(identifier: str) -> str:
    identifier = identifier.strip()
    if not is_telling(identifier):
        raise UsageError(f"{identifier!r} is too short to identify a person. Give an email, id or full name.")
    digits = re.sub(r"\D", "", identifier)
    # A short run of digits is more likely an id, which no spacing may break up.
    if _PHONE.fullmatch(identifier) and len(digits) >= (10 if digits == identifier else 7):
        return "[ ().-]{0,2}".join(digits).join(_NUMBER)
    spellings = dict.fromkeys([identifier, json.dumps(identifier)[1:-1], identifier.replace("@", "%40")])
    words = "|".join(r"(?:\s|\\[nrt])+".join(map(_literal, spelling.split())) for spelling in spellings)
    start, end = _ADDRESS if "@" in identifier else _NUMBER if digits == identifier else _WORD
    return (
        f"{'' if _UNSPACED.match(identifier[0]) else start}(?:{words}){'' if _UNSPACED.match(identifier[-1]) else end}"
    )


def _literal(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def named(connection: Connection, selection: Selection) -> tuple[set[str], set[str]]:
    """The sessions and threads that are named outright, whatever else is tied to them."""
    sessions, threads = set(selection.sessions), set()
    if pattern := selection.pattern:
        sessions |= column(connection, SESSIONS_NAMING, pattern)
        threads = column(connection, THREADS_NAMING, pattern)
        with_steps = connection.execute(SESSIONS_IN_THREADS, [listed(threads)]).fetchall()
        sessions |= {session_id for _, session_id in with_steps}
        sessions |= _around(connection, threads - {thread for thread, _ in with_steps}, sessions)
    return sessions, threads


def _around(connection: Connection, strays: set[str], found: set[str]) -> set[str]:
    """Records that make no step, such as a root span, speak for the sessions around them."""
    units = units_of(connection, sorted(strays)) if strays else []
    sql = f"SELECT session_id FROM stored_sessions WHERE unit IN {LIST}"
    members = (column(connection, sql, set(unit.threads)) for unit in units)
    return {name for own in members if found.isdisjoint(own) for name in own}


def older(connection: Connection, before: datetime | None) -> tuple[set[str], set[str]]:
    return (column(connection, OLDER, before), column(connection, OLDER_STRAYS, before)) if before else (set(), set())


def user_fields(connection: Connection, threads: set[str]) -> list[dict[str, Any]]:
    """The fields in which the records of these threads say whose they are."""
    rows = connection.execute(USER_FIELDS, [listed(threads)]).fetchall()
    return [{key: value for field in msgspec.json.decode(own) for key, value in field.items()} for (own,) in rows]
