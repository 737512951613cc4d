"""The output boundary: a store whose results can be shared."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from agentlens.settings.redaction import Redaction
from agentlens.store.field_search import Search, keep_search, search_fields
from agentlens.store.store import Store
from agentlens.types.events import Session
from agentlens.types.findings import Analysis, Incident

if TYPE_CHECKING:
    from agentlens.redaction.redactor import Redactor
    from agentlens.redaction.sessions import SessionRedactor

SESSIONS_REMEMBERED = 64


class RedactedStore(Store):
    """Takes ids as they are stored, and gives them back redacted.

    `clean(raw_id)` equals the `session_id` of that session's results, and no two ids become one. Results come in the
    order asked, so `zip(ids, store.analyses(ids))` pairs them with their raw ids. `select` and `query` are not
    redacted: pass their text through `clean`. Nothing is read or imported until there is something to redact.
    """

    redacts = True

    def __init__(self, db: Path, rules: Redaction) -> None:
        super().__init__(db)
        self._rules = rules
        self._search: Search | None = None
        self._redactor_of = lru_cache(SESSIONS_REMEMBERED)(self._load_redactor)

    @classmethod
    def alike(cls, dbs: Sequence[Path], rules: Redaction) -> list["RedactedStore"]:
        """Stores that give a value one placeholder, and hide what any of them reveals."""
        stores = {db: cls(db, rules) for db in dbs}
        first, *others = stores.values()
        for other in others:
            other._teach(first._shared)
            other._shared = first._shared
        return [stores[db] for db in dbs]

    def analyses(self, session_ids: Iterable[str]) -> Iterator[Analysis]:
        for analysis in super().analyses(session_ids):
            yield self._redactor(analysis.session).analysis(analysis)

    def sessions(self, session_ids: Iterable[str]) -> Iterator[Session]:
        for analysis in super().analyses(session_ids):
            yield self._redactor(analysis.session).session(analysis.session)

    def incidents(self, incident_ids: Sequence[str]) -> list[tuple[str, Incident]]:
        found = super().incidents(incident_ids)
        places: dict[str, list[int]] = {}
        for place, (session_id, _) in enumerate(found):
            places.setdefault(session_id, []).append(place)
        redacted: dict[int, tuple[str, Incident]] = {}
        for analysis in super().analyses(places):
            session_id, redactor = analysis.session.session_id, self._redactor(analysis.session)
            redacted |= {at: (self.clean(session_id), redactor.told(found[at][1])) for at in places[session_id]}
        return [redacted[place] for place in sorted(redacted)]

    def clean(self, text: str, session_id: str | None = None) -> str:
        if not text:
            return text
        if text in self._session_ids:
            return self._shared.identifier(text)
        return self._redactor_of(session_id).excerpt(text) if session_id else self._shared.text(text)

    def keep_what_was_learnt(self) -> None:
        """For the holder of `sole_writer`: spare later commands the search that this one made, if it made one."""
        if self._search:
            keep_search(self.db, self._search)

    @cached_property
    def _session_ids(self) -> set[str]:
        _, rows = self.select("SELECT session_id, parent_id FROM stored_sessions")
        return {session_id for row in rows for session_id in row}

    @cached_property
    def _shared(self) -> "Redactor":
        with self:
            redactor = self._rules.redactor(self.secret())
            self._teach(redactor)
        return redactor

    def _teach(self, redactor: "Redactor") -> None:
        self._search = search_fields(self, redactor.fields)
        # Sorted, since the first spelling of a value gives the placeholder.
        redactor.remember(sorted(self._search.values))
        redactor.remember(self.select("SELECT kind, value FROM stored_revealed ORDER BY ALL")[1])

    def _redactor(self, session: Session) -> "SessionRedactor":
        from agentlens.redaction.sessions import SessionRedactor, texts_of

        return SessionRedactor(self._shared, texts_of(session.steps, session.final_state))

    def _load_redactor(self, session_id: str) -> "SessionRedactor":
        stored = next(super().analyses([session_id]), None)
        return self._redactor(stored.session if stored else Session(session_id, []))


def store_for_sharing(db: Path, rules: Redaction, *, redact: bool) -> Store:
    return RedactedStore(db, rules) if redact else Store(db)
