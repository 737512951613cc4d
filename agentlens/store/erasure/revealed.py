"""Go on hiding the names and secrets that erased fields revealed, where the surviving sessions repeat them."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection as Connection

from agentlens.redaction.escapes import Unescaped
from agentlens.redaction.fields import Fields
from agentlens.redaction.known import Known, singles_out
from agentlens.redaction.vocabulary import FULL_NAME, TOKEN, fold
from agentlens.store.batches import insert, table_of
from agentlens.store.field_search import EVENT_TEXTS, TRUTH_TEXTS, revealed_in
from agentlens.store.queries import streamed

TABLE = "stored_revealed"
SURVIVING = """
    SELECT DISTINCT body FROM (
        SELECT unnest([text, arguments, details, thread, agent, tool]) AS body FROM stored_events
        UNION ALL SELECT unnest([session_id, state, path]) FROM stored_truth
        UNION ALL SELECT session_id FROM stored_sessions
        UNION ALL SELECT path FROM stored_sources
        UNION ALL SELECT note FROM stored_reviews
    ) WHERE regexp_matches(body, ?)"""
# More would outgrow RE2's memory, and match most texts anyway.
_MOST_WORDS = 2000


def keep_revealed(connection: Connection) -> None:
    """For a rebuilt store. Only what its own text holds is written, so nothing of the erased text comes back."""
    lost = _revealed(connection, "former.") - _revealed(connection, "")
    if not lost:
        return
    known = Known()
    for kind, value in sorted(lost):
        known.add(kind, value, nearby=False)
    # A Chinese name is found whole, and earlier releases kept lone names. Other names are parts of a full one.
    names = {fold(value) for kind, value in lost if kind in ("NAME", FULL_NAME)}
    kept = set()
    for raw in _texts_with(connection, {word for _, value in lost for word in TOKEN.findall(value)}):
        plain = Unescaped(raw)
        for found in known.find(plain):
            # A street may survive without its town.
            spelling = plain.text[found.start : found.end] or found.value
            if found.kind != "NAME" or fold(spelling) in names:
                kept.add((found.kind, found.value if fold(found.value) == fold(spelling) else spelling))
    insert(connection, TABLE, table_of(["kind", "value"], sorted(kept)))


def _revealed(connection: Connection, database: str) -> set[tuple[str, str]]:
    texts = f"{EVENT_TEXTS} UNION ALL {TRUTH_TEXTS}".format(database=database)
    values = revealed_in(streamed(connection, texts), Fields())
    earlier = connection.execute(f"SELECT kind, value FROM {database}{TABLE}").fetchall()
    return {*(value for value in values if singles_out(*value)), *earlier}


def _texts_with(connection: Connection, words: set[str]) -> Iterator[str]:
    escapes = [] if all(map(str.isascii, words)) else [r"\\u[0-9a-f]{4}"]
    pattern = "(?i)" + "|".join([*words, *escapes]) if len(words) <= _MOST_WORDS else ""
    return (text for (text,) in streamed(connection, SURVIVING, [pattern]))
