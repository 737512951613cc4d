"""What commands ask of a store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import UsageError
from agentlens.store import database, queries
from agentlens.store.analyses import load_analyses, load_incidents, load_sessions
from agentlens.store.queries import LIST, Table, listed
from agentlens.types.events import Session
from agentlens.types.findings import Analysis, Incident, Severity

if TYPE_CHECKING:
    import polars as pl

Loaded = TypeVar("Loaded", Analysis, Session)

SESSIONS_PER_READ = 200
CANDIDATES_SHOWN = 5
NAMES = """
    SELECT name, what, id FROM (
        SELECT session_id AS name, 'session' AS what, session_id AS id FROM stored_sessions
        UNION ALL SELECT incident_id, 'incident', incident_id FROM stored_incidents
        UNION ALL SELECT old_id, 'incident', incident_id FROM stored_aliases
        UNION ALL SELECT incident_id, 'incident', incident_id FROM stored_withdrawals
    )
    WHERE starts_with(name, $1) OR (what = 'incident' AND starts_with(name, 'inc-' || $1))
    ORDER BY name <> $1, NOT starts_with(name, $1), what DESC, name LIMIT 100"""
# As `agentlens incidents` lists them.
WORST_FIRST = """ORDER BY
    severity_rank(severity) DESC, (SELECT risk FROM stored_sessions s WHERE s.session_id = i.session_id) DESC,
    session_id, first_step, incident_id"""
SET_ASIDE = "SELECT incident_id FROM review_decisions WHERE status IN ('dismissed', 'closed')"
UNANNOUNCED = f"""
    WITH told AS (
        SELECT coalesce(a.incident_id, t.incident_id) AS incident_id, max(severity_rank(t.severity)) AS rank
        FROM stored_announcements t LEFT JOIN stored_aliases a ON a.old_id = t.incident_id
        WHERE channel = ? GROUP BY 1
    ), due AS (
        -- What an upgrade added to an old incident is no reason to announce it.
        SELECT i.*, severity_rank(if(cause = 'upgrade', known_severity, severity)) AS due_rank
        FROM stored_incidents i LEFT JOIN stored_hindsight USING (incident_id)
    )
    SELECT incident_id FROM due i LEFT JOIN told USING (incident_id)
    WHERE due_rank >= severity_rank(?) AND due_rank > coalesce(rank, 0) AND incident_id NOT IN ({SET_ASIDE})
    {WORST_FIRST}"""


class WithdrawnError(UsageError):
    def __init__(self, incident_id: str, session_id: str) -> None:
        super().__init__(
            f"Incident {incident_id} was withdrawn: a later analysis of session {session_id} no longer finds it. "
            "Explain that session, or see `agentlens incidents --withdrawn`."
        )
        self.incident_id = incident_id


def secret_of(connection: Connection) -> bytes:
    return bytes(connection.execute("SELECT secret FROM stored_identity").fetchall()[0][0])


class Store:
    """Holds the file only during a call or a `with` block. Keep blocks short: a scan waits for them."""

    redacts = False

    def __init__(self, db: Path) -> None:
        self.db = Path(db)
        self._connection: Connection | None = None
        self._holding = ExitStack()
        self._depth = 0

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._release()

    def select(self, sql: str, params: Sequence[Any] = ()) -> Table:
        """Run SQL that the program itself wrote."""
        with self._reading() as connection:
            return queries.select(connection, sql, params)

    def stream(self, sql: str, params: Sequence[Any] = ()) -> Iterator[Any]:
        """Like `select`, for more rows than should be held at once. Ask nothing else until they have run out."""
        with self._reading() as connection:
            yield from queries.streamed(connection, sql, params)

    def query(self, sql_or_name: str) -> Table:
        """Run a user's SELECT, or a named analysis."""
        with self._reading() as connection, queries.user_sql(connection, sql_or_name) as sql:
            return queries.interruptibly(connection, lambda: queries.select(connection, sql))

    def frame(self, sql_or_name: str, params: Sequence[Any]) -> "pl.DataFrame":
        """Like `query`, with parameters, and keeping each column's type."""
        with self._reading() as connection, queries.user_sql(connection, sql_or_name) as sql:
            return queries.interruptibly(connection, lambda: queries.frame(connection, sql, params))

    def resolve(self, prefix: str) -> tuple[Literal["session", "incident"], str]:
        """Find the one session or incident whose id is, or starts with, `prefix`."""
        with self:
            _, rows = self.select(NAMES, [prefix])
            if not rows:
                raise UsageError(
                    f"{self.db} has no session or incident whose id starts with {prefix!r}. "
                    "`agentlens sessions` and `agentlens incidents` list them."
                )
            rows = rows[:1] if rows[0][0] == prefix else [r for r in rows if r[0].startswith(prefix)] or rows
            ids = list(dict.fromkeys(full_id for _, _, full_id in rows))
            if len(ids) > 1:
                shown = ", ".join(ids[:CANDIDATES_SHOWN]) + (" and more" if len(ids) > CANDIDATES_SHOWN else "")
                raise UsageError(f"{prefix!r} could be {shown}. Give more of the id.")
            _, what, full_id = rows[0]
            _, withdrawn = self.select("SELECT session_id FROM stored_withdrawals WHERE incident_id = ?", [full_id])
        if what == "incident" and withdrawn:
            raise WithdrawnError(full_id, withdrawn[0][0])
        return what, full_id

    def analysis(self, session_id: str) -> Analysis:
        for found in self.analyses([session_id]):
            return found
        raise UsageError(f"{self.db} has no session {session_id!r}. `agentlens sessions` lists them.")

    def analyses(self, session_ids: Iterable[str], *, brief: bool = False) -> Iterator[Analysis]:
        """In the order asked, leaving out ids that the store does not have. The file is free between batches.

        If `brief`, with steps, incidents and checks, but no timeline, turns, failures or account of the session.
        """
        return self._in_batches(session_ids, partial(load_analyses, brief=brief))

    def sessions(self, session_ids: Iterable[str]) -> Iterator[Session]:
        """Like `analyses`, for those who need only the steps."""
        return self._in_batches(session_ids, load_sessions)

    def _in_batches(
        self, session_ids: Iterable[str], load: Callable[[Connection, list[str]], dict[str, Loaded]]
    ) -> Iterator[Loaded]:
        ids = list(session_ids)
        for start in range(0, len(ids), SESSIONS_PER_READ):
            batch = ids[start : start + SESSIONS_PER_READ]
            with self._reading() as connection:
                found = load(connection, batch)
            yield from (found[session_id] for session_id in batch if session_id in found)

    def incidents(self, incident_ids: Sequence[str], *, brief: bool = False) -> list[tuple[str, Incident]]:
        """Each incident with its session's id, in the order asked. If `brief`, without its findings and its story."""
        if not incident_ids:
            return []
        with self._reading() as connection:
            found = load_incidents(connection, incident_ids, brief=brief)
        return [found[incident_id] for incident_id in incident_ids]

    def clean(self, text: str, session_id: str | None = None) -> str:
        """Text from `select` or `query`, fit for where this store's results go. Name the session that it came from."""
        return text

    def clean_incident(self, incident: Incident, session_id: str) -> Incident:
        """Like `clean`, for an incident that did not come from `incidents` or `analyses`."""
        return incident

    def secret(self) -> bytes:
        """Random, and made with the store."""
        with self._reading() as connection:
            return secret_of(connection)

    def incident_count(self) -> int:
        return int(self.select("SELECT count(*) FROM stored_incidents")[1][0][0])

    def severities(self, incident_ids: Iterable[str]) -> dict[str, str]:
        """By incident id, worst first, leaving out ids that the store does not have."""
        sql = f"SELECT incident_id, severity FROM stored_incidents i WHERE incident_id IN {LIST} {WORST_FIRST}"
        return dict(self.select(sql, [listed(incident_ids)])[1])

    def set_aside(self) -> set[str]:
        """The incidents that reviewers dismissed or closed, and that have not become more since."""
        return {incident_id for (incident_id,) in self.select(SET_ASIDE)[1]}

    def others_with(self, signature: str, session_id: str) -> int:
        """How many other sessions have the same problem."""
        sql = "SELECT count(DISTINCT session_id) FROM stored_incidents WHERE signature = ? AND session_id <> ?"
        return int(self.select(sql, [signature, session_id])[1][0][0])

    def unannounced(self, channel: str, minimum: Severity) -> list[str]:
        """Incidents of at least `minimum` that `channel` has not heard of at their severity, worst first."""
        return [incident_id for (incident_id,) in self.select(UNANNOUNCED, [channel, minimum])[1]]

    def mark_announced(self, channel: str, incident_ids: Iterable[str]) -> None:
        ids = list(incident_ids)
        if not ids:
            return
        self._release()
        database.require_store(self.db)
        with database.transaction(self.db) as connection:
            connection.execute(
                "INSERT INTO stored_announcements (channel, incident_id, severity) "
                f"SELECT ?, incident_id, severity FROM stored_incidents WHERE incident_id IN {LIST}",
                [channel, listed(ids)],
            )

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self:
            self._connection = self._connection or self._holding.enter_context(database.open_for_reading(self.db))
            yield self._connection

    def _release(self) -> None:
        self._connection = None
        self._holding.close()
