"""What `query`, `sessions` and `incidents` share."""

from collections.abc import Sequence
from typing import Any

from agentlens.cli import console
from agentlens.report import tables

# Whether the agent named by the one parameter took part in the session `s`.
AGENT_TOOK_PART = """EXISTS (
    SELECT 1 FROM (SELECT session_id, agent FROM sessions UNION ALL SELECT session_id, agent FROM steps) AS part
    WHERE part.session_id = s.session_id AND part.agent = ?
)"""


def where(conditions: dict[str, Any]) -> tuple[str, list[Any]]:
    """Join the conditions whose one parameter was given."""
    given = {condition: value for condition, value in conditions.items() if value is not None}
    return " AND ".join(given) or "true", list(given.values())


def show_rows(columns: Sequence[str], rows: tables.Rows, output_format: str, *, in_table: Sequence[str] = ()) -> None:
    """Programs get every column. A table shows those of `in_table` that hold something, or all if none is named."""
    if output_format == "table" and in_table:
        kept = [index for index in map(columns.index, in_table) if any(row[index] is not None for row in rows)]
        columns, rows = [columns[index] for index in kept], [[row[index] for index in kept] for row in rows]
    console.show(tables.render(columns, rows, output_format, console.screen()))
    if output_format == "table" and not rows:
        console.warn("No rows.")
