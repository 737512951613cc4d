"""Code shared by the commands that record a decision."""

import getpass
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from agentlens.errors import UsageError
from agentlens.report.lookup import session_and_incident
from agentlens.store.database import open_for_reading
from agentlens.store.erasure.selection import Selection, named
from agentlens.store.store import Store
from agentlens.text.encoding import well_formed


def decider(name: str | None) -> str:
    try:
        return storable(name) or getpass.getuser()
    except (KeyError, OSError):
        raise UsageError("This account has no login name. Give your name with --reviewer.") from None


def storable(text: str | None) -> str | None:
    """Clean up the lone surrogates that a non-UTF-8 argument contains."""
    return well_formed(text or "").strip() or None


def selection_of(
    db: Path,
    sessions: Sequence[str],
    people: Sequence[str],
    before: datetime | None = None,
    *,
    include_serious: bool = False,
) -> Selection:
    with Store(db) as store:
        ids = [session_and_incident(store, prefix)[0] for prefix in sessions]
    with open_for_reading(db) as connection:
        selection = Selection.of_people(connection, [storable(person) or "" for person in people])
    return replace(selection, sessions=ids, before=before, include_serious=include_serious)


def sessions_of_people(db: Path, people: Sequence[str]) -> set[str]:
    selection = selection_of(db, (), people)
    with open_for_reading(db) as connection:
        return named(connection, selection)[0]
