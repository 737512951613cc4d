"""Find the sessions that an erasure or a hold names."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct

from agentlens.errors import UsageError
from agentlens.store.queries import LIST, column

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
    # Each identifier, and any other spelling that the store may hold for it.
    people: Sequence[str] = ()
    before: datetime | None = None

    @property
    def kinds(self) -> list[str]:
        return [
            name for name, given in (("session", self.sessions), ("person", self.people), ("age", self.before)) if given
        ]

    @property
    def pattern(self) -> str | None:
        """Finds any of the people, as a regular expression for DuckDB."""
        return "(?i)" + "|".join(map(_pattern_of, self.people)) if self.people else None


def _pattern_of(identifier: str) -> str:
    identifier = identifier.strip()
    if len(identifier.encode()) < 3 or not any(map(str.isalnum, identifier)):
        raise UsageError(
            f"{identifier!r} is too short to tell one person from another. Give an email, id or full name."
        )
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
    return sessions, threads


def older(connection: Connection, before: datetime | None) -> tuple[set[str], set[str]]:
    return (column(connection, OLDER, before), column(connection, OLDER_STRAYS, before)) if before else (set(), set())


def sessions_of(connection: Connection, threads: Iterable[str]) -> set[str]:
    sql = f"SELECT DISTINCT session_id FROM stored_steps JOIN stored_events USING (event_id) WHERE thread IN {LIST}"
    return column(connection, sql, set(threads))
