"""What `query`, `sessions` and `incidents` share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from agentlens.cli import console
from agentlens.report import tables

if TYPE_CHECKING:
    from agentlens.store.store import Store

# Whether the agent named by the one parameter took part in the session `s`.
AGENT_TOOK_PART = """EXISTS (
    SELECT 1 FROM (SELECT session_id, agent FROM sessions UNION ALL SELECT session_id, agent FROM steps) AS part
    WHERE part.session_id = s.session_id AND part.agent = ?
)"""


def where(conditions: dict[str, Any]) -> tuple[str, list[Any]]:
    """Join the conditions whose one parameter was given."""
    given = {condition: value for condition, value in conditions.items() if value is not None}
    return " AND ".join(given) or "true", list(given.values())


def show_filtered(
    store: "Store",
    noun: str,
    sql: str,
    filters: dict[str, tuple[str, Any]],
    limit: int | None,
    output_format: str,
    in_table: Sequence[str],
) -> None:
    """`filters` gives each option's condition and value. An empty table says which of them emptied it."""

    def select(options: Iterable[str], most: int | None) -> tuple[list[str], list[tuple[Any, ...]]]:
        conditions, params = where(dict(filters[option] for option in options))
        return store.select(sql.format(conditions=conditions), [*params, most])

    def why_empty() -> str:
        if not select([], 1)[1]:
            return f"The store holds no {noun}."
        given = [option for option, (_, value) in filters.items() if value is not None]
        alone = [option for option in given if not select([option], 1)[1]]
        if alone:
            return f"The store holds {noun}, but none that pass {' or '.join(alone)}."
        return f"The store holds {noun}, but none that pass {' and '.join(given)} together."

    with store:
        columns, rows = select(filters, limit)
        empty = "" if rows else why_empty()
    show_rows(columns, rows, output_format, in_table=in_table, empty=empty)


def show_rows(
    columns: Sequence[str],
    rows: tables.Rows,
    output_format: str,
    *,
    in_table: Sequence[str] = (),
    empty: str = "No rows.",
) -> None:
    """Programs get every column. A table shows those of `in_table` that hold something, or all if none is named."""
    if output_format == "table" and in_table:
        kept = [index for index in map(columns.index, in_table) if any(row[index] is not None for row in rows)]
        columns, rows = [columns[index] for index in kept], [[row[index] for index in kept] for row in rows]
    console.show(tables.render(columns, rows, output_format, console.screen()))
    if output_format == "table" and not rows:
        console.warn(empty)
