"""What the commands that record a person's decision share."""

import getpass
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from agentlens.errors import UsageError
from agentlens.report.lookup import session_and_incident
from agentlens.settings.redaction import Redaction
from agentlens.store.erasure.selection import Selection
from agentlens.store.store import Store
from agentlens.text.encoding import well_formed


def decider(name: str | None) -> str:
    try:
        return storable(name) or getpass.getuser()
    except (KeyError, OSError):
        raise UsageError("This account has no login name. Say who you are with --reviewer.") from None


def storable(text: str | None) -> str | None:
    """An argument that was not typed in UTF-8 arrives with half characters."""
    return well_formed(text or "").strip() or None


def selection_of(db: Path, sessions: Sequence[str], people: Sequence[str], before: datetime | None = None) -> Selection:
    identifiers = [storable(person) or "" for person in people]
    with Store(db) as store:
        ids = [session_and_incident(store, prefix)[0] for prefix in sessions]
        # A store that was redacted before storing holds only the placeholder.
        redactor = Redaction().redactor(store.secret())
    hidden = [text for text in map(redactor.text, identifiers) if text not in identifiers]
    return Selection(ids, [*identifiers, *hidden], before)
