"""Print rows in the format that was asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentlens.cli import console
from agentlens.report import tables

if TYPE_CHECKING:
    from agentlens.store.listing import Filters, Listing
    from agentlens.store.store import Store


def show_filtered(
    store: "Store",
    listing: "Listing",
    filters: "Filters",
    limit: int | None,
    output_format: str,
    in_table: Sequence[str],
    captions: Sequence[str] = (),
) -> None:
    """Each filter is named after its option."""
    with store:
        columns, rows = listing.rows(store, filters, limit)
        empty = "" if rows else _why_empty(store, listing, filters)
    show_rows(columns, rows, output_format, in_table=in_table, captions=captions, empty=empty)


def _why_empty(store: "Store", listing: "Listing", filters: "Filters") -> str:
    if not listing.has_rows(store, {}):
        return f"The store holds no {listing.noun}."
    given = {f"--{name}": {name: value} for name, value in filters.items() if value is not None}
    alone = [option for option, only in given.items() if not listing.has_rows(store, only)]
    culprits = " or ".join(alone) or f"{' and '.join(given)} together"
    return f"The store holds {listing.noun}, but none that pass {culprits}."


def show_rows(
    columns: Sequence[str],
    rows: tables.Rows,
    output_format: str,
    *,
    in_table: Sequence[str] = (),
    captions: Sequence[str] = (),
    empty: str = "No rows.",
) -> None:
    """Programs get every column. A table shows those of `in_table` that hold something, or all if none is named.

    `captions` names the last of them, which only help to recognise a row and may be clipped.
    """
    if output_format == "table" and in_table:
        kept = [index for index in map(columns.index, in_table) if any(row[index] is not None for row in rows)]
        columns, rows = [columns[index] for index in kept], [[row[index] for index in kept] for row in rows]
    captioned = sum(name in captions for name in columns)
    console.show(tables.render(columns, rows, output_format, console.screen(), captions=captioned))
    if output_format == "table" and not rows:
        console.warn(empty)
