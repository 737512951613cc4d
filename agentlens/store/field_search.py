"""The names and secrets that stored fields reveal. What a search found is kept, so the next reads only newer events."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from agentlens.ingest.formats.people import PERSON
from agentlens.store.database import transaction
from agentlens.store.queries import LIST, listed
from agentlens.store.store import Store
from agentlens.version import __version__

if TYPE_CHECKING:
    from agentlens.redaction.fields import Fields

# A cache of the logs' text, which an erasure must leave behind.
TABLES = ("stored_field_values", "stored_field_search")
EVENT_TEXTS = "SELECT unnest([text, arguments, details]) AS body FROM {database}stored_events"
TRUTH_TEXTS = "SELECT state AS body FROM {database}stored_truth"
# Records that make no step, such as a root span, speak for the threads that they are linked to.
_USER_FIELDS = f"""
    WITH own AS (
        SELECT DISTINCT session_id, thread FROM stored_steps JOIN stored_events USING (event_id)
        WHERE session_id IN {LIST}
    ), names AS (
        FROM own UNION SELECT session_id, session_id FROM own
    ), links AS (
        SELECT thread, other FROM stored_links UNION ALL SELECT other, thread FROM stored_links
    ), strays AS (
        SELECT session_id, other AS thread FROM names JOIN links USING (thread)
        WHERE other NOT IN (SELECT thread FROM stored_events SEMI JOIN stored_steps USING (event_id))
    )
    SELECT DISTINCT details ->> '{PERSON}' AS fields, session_id
    FROM stored_events JOIN (FROM names UNION FROM strays) USING (thread) WHERE contains(details, '"{PERSON}"')"""
_STEP_TEXTS = f"""
    SELECT unnest([text, arguments]), session_id FROM stored_events JOIN stored_steps USING (event_id)
    WHERE session_id IN {LIST}"""
_CHARACTERS_PER_BATCH = 16 << 20
_STANDING = """
    SELECT
        (SELECT max(rules) FROM stored_field_search), (SELECT max(last_event) FROM stored_field_search),
        (SELECT count(*) FROM stored_ledger WHERE action = 'erasure')"""

Value = tuple[str, str]
Revealed = dict[str, set[Value]]


class Standing(NamedTuple):
    """How far the kept values go. An erasure makes void whatever was found before it."""

    rules: str | None
    last_event: int | None
    erasures: int


class Search(NamedTuple):
    values: set[Value]
    unkept: set[Value]
    before: Standing
    after: Standing


def revealed_in(rows: Iterable[tuple[str | None]], fields: "Fields") -> set[Value]:
    """The rows may be a whole store's texts, so they are never held together."""
    values: set[Value] = set()
    for texts in _distinct_batches(rows):
        values.update(fields.revealed({fields.excerpts(text) for text in texts}))
    return values


def _distinct_batches(rows: Iterable[tuple[str | None]]) -> Iterator[set[str]]:
    """Prompts and results recur, so more than half of a log's text may be repeats."""
    batch: set[str] = set()
    size = 0
    for (text,) in rows:
        if text and text not in batch:
            batch.add(text)
            size += len(text)
            if size >= _CHARACTERS_PER_BATCH:
                yield batch
                batch, size = set(), 0
    yield batch


def revealed_beside(store: Store, fields: "Fields", session_ids: set[str], whole: list[str]) -> Revealed:
    """By session, what its steps do not show: its records' user fields. For those in `whole`, its texts as well."""
    found: Revealed = defaultdict(set)
    for sql, ids in ((_USER_FIELDS, session_ids), (_STEP_TEXTS, whole)):
        for text, session_id in store.stream(sql, [listed(ids)]) if ids else ():
            found[session_id] |= revealed_in([(text,)], fields)
    return found


def search_fields(store: Store, fields: "Fields") -> Search:
    def found_in(texts: str) -> set[Value]:
        return revealed_in(store.stream(f"FROM ({texts.format(database='')}) WHERE body <> ''"), fields)

    rules = _rules_of(fields)
    with store:
        before = Standing(*store.select(_STANDING)[1][0])
        _, [(last_event,)] = store.select("SELECT coalesce(max(last_event), -1) FROM stored_extents")
        kept: set[Value] = set()
        searched = -1
        if before.rules == rules and before.last_event is not None:
            kept, searched = set(store.select("SELECT kind, value FROM stored_field_values")[1]), before.last_event
        unkept = found_in(f"{EVENT_TEXTS} WHERE event_id > {searched}") - kept if last_event > searched else set()
        # Rows of true state are replaced when their file changes, so no mark can stand for them.
        values = kept | unkept | found_in(TRUTH_TEXTS)
    return Search(values, unkept, before, Standing(rules, last_event, before.erasures))


def keep_search(db: Path, search: Search) -> None:
    """For the holder of `sole_writer`. The search may be older than the lock."""
    if search.after == search.before:
        return
    from agentlens.store.batches import insert, table_of

    with transaction(db) as connection:
        if connection.execute(_STANDING).fetchall() != [search.before]:
            return
        if search.after.rules != search.before.rules:
            connection.execute("DELETE FROM stored_field_values")
        insert(connection, "stored_field_values", table_of(["kind", "value"], sorted(search.unkept)))
        connection.execute("DELETE FROM stored_field_search")
        connection.execute("INSERT INTO stored_field_search VALUES (?, ?)", search.after[:2])


def _rules_of(fields: "Fields") -> str:
    """Another version, or other fields in the settings, may find more in the same events."""
    from agentlens.redaction.vocabulary import rules

    return hashlib.sha256(msgspec.json.encode([__version__, fields.excerpts_pattern(), rules()])).hexdigest()
