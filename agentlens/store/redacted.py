"""The output boundary: a store whose results can be shared."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from agentlens.settings.redaction import Redaction
from agentlens.store.field_search import Search, Value, keep_search, revealed_beside, search_fields
from agentlens.store.store import SESSIONS_PER_READ, Loaded, Store
from agentlens.types.events import Session
from agentlens.types.findings import Analysis, Incident

if TYPE_CHECKING:
    from agentlens.redaction.redactor import Redactor
    from agentlens.redaction.sessions import SessionRedactor

SESSIONS_REMEMBERED = 64
IDS_PER_READ = 100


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
        self._shown_ids: dict[str, str] = {}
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

    def analyses(self, session_ids: Iterable[str], *, brief: bool = False) -> Iterator[Analysis]:
        for analysis, redactor in self._with_redactors(session_ids, partial(super().analyses, brief=brief)):
            yield redactor.analysis(analysis)

    def sessions(self, session_ids: Iterable[str]) -> Iterator[Session]:
        for session, redactor in self._with_redactors(session_ids, super().sessions):
            yield redactor.session(session)

    def incidents(self, incident_ids: Sequence[str], *, brief: bool = False) -> list[tuple[str, Incident]]:
        found = super().incidents(incident_ids, brief=brief)
        places: dict[str, list[int]] = {}
        for place, (session_id, _) in enumerate(found):
            places.setdefault(session_id, []).append(place)
        redacted: dict[int, tuple[str, Incident]] = {}
        for session, redactor in self._with_redactors(places, super().sessions):
            session_id = session.session_id
            redacted |= {at: (self.clean(session_id), redactor.told(found[at][1])) for at in places[session_id]}
        return [redacted[place] for place in sorted(redacted)]

    def clean(self, text: str, session_id: str | None = None) -> str:
        if not text:
            return text
        if text in self._families:
            return self._identifier(text)
        return self._redactor_of(session_id).excerpt(text) if session_id else self._shared.text(text)

    def clean_incident(self, incident: Incident, session_id: str) -> Incident:
        return self._redactor_of(session_id).told(incident)

    def keep_what_was_learnt(self) -> None:
        """For the holder of `sole_writer`: spare later commands the search that this one made, if it made one."""
        if self._search:
            keep_search(self.db, self._search)

    @cached_property
    def _families(self) -> dict[str, list[str]]:
        """For every id, those of its parents and sub-agents, and its own. They talk about the same people."""
        families: dict[str, list[str]] = {}
        for session_id, parent_id in self.select("SELECT session_id, parent_id FROM stored_sessions")[1]:
            own, other = (families.setdefault(name, [name]) for name in (session_id, parent_id or session_id))
            if own is not other:
                other += own
                families |= dict.fromkeys(own, other)
        return families

    @cached_property
    def _shared(self) -> "Redactor":
        with self:
            redactor = self._rules.redactor(self.secret())
            self._teach(redactor)
        return redactor

    def _teach(self, redactor: "Redactor") -> None:
        from agentlens.redaction.known import singles_out

        self._search = search_fields(self, redactor.fields)
        # Sorted, since the first spelling of a value gives the placeholder.
        redactor.remember(sorted(value for value in self._search.values if singles_out(*value)))
        redactor.remember(self.select("SELECT kind, value FROM stored_revealed ORDER BY ALL")[1])
        redactor.keep_tools(
            tool for (tool,) in self.select("SELECT DISTINCT tool FROM stored_steps WHERE tool <> ''")[1]
        )

    def _with_redactors(
        self, session_ids: Iterable[str], load: Callable[[list[str]], Iterable[Loaded]]
    ) -> Iterator[tuple[Loaded, "SessionRedactor"]]:
        ids = iter(session_ids)
        while batch := list(islice(ids, SESSIONS_PER_READ)):
            with self:
                revealed, loaded = self._revealed_beside(batch), list(load(batch))
            for one in loaded:
                session = one if isinstance(one, Session) else one.session
                yield one, self._redactor(session, revealed.get(session.session_id, []))

    def _redactor(self, session: Session, revealed: list[Value]) -> "SessionRedactor":
        from agentlens.redaction.sessions import SessionRedactor, texts_of, tools_of

        texts, tools = texts_of(session.steps, session.final_state), tools_of(session.steps, session.offered_tools)
        return SessionRedactor(self._shared, texts, revealed=revealed, tools=tools, identifier=self._identifier)

    def _revealed_beside(self, session_ids: list[str]) -> dict[str, list[Value]]:
        fields = self._shared.fields
        if not (self._search and self._search.values):
            return {}
        families = {name: self._families.get(name, [name]) for name in session_ids}
        by_head = {family[0]: family for family in families.values()}
        related = [name for family in by_head.values() if len(family) > 1 for name in family]
        found = revealed_beside(self, fields, {*session_ids, *related}, related)
        values = {head: sorted({v for name in family for v in found.get(name, ())}) for head, family in by_head.items()}
        return {name: values[family[0]] for name, family in families.items()}

    def _identifier(self, session_id: str) -> str:
        """The same wherever it is cited, so a lone name in it is hidden if that session reveals it."""
        if session_id not in self._shown_ids:
            self._shown_ids[session_id] = self._shared.identifier(session_id)
            if self._may_hold_a_name(session_id):
                # Where one id does, many may, and sessions are far cheaper to read together.
                batch = {session_id, *islice(self._ids_to_read, IDS_PER_READ)}
                for session, redactor in self._with_redactors(batch, super().sessions):
                    self._shown_ids[session.session_id] = redactor.own_identifier(session.session_id)
        return self._shown_ids[session_id]

    def _may_hold_a_name(self, session_id: str) -> bool:
        return self._any_session.identifier(session_id) != self._shared.identifier(session_id)

    @cached_property
    def _ids_to_read(self) -> Iterator[str]:
        return (name for name in self._families if name not in self._shown_ids and self._may_hold_a_name(name))

    @cached_property
    def _any_session(self) -> "Redactor":
        """Hides every name in the store. Where it finds none, no session need be read."""
        shared = self._shared
        return shared.within((), sorted(v for v in self._search.values if v[0] == "NAME") if self._search else ())

    def _load_redactor(self, session_id: str) -> "SessionRedactor":
        stored = next(self._with_redactors([session_id], super().sessions), None)
        return stored[1] if stored else self._redactor(Session(session_id, []), [])


def store_for_sharing(db: Path, rules: Redaction, *, redact: bool) -> Store:
    return RedactedStore(db, rules) if redact else Store(db)
