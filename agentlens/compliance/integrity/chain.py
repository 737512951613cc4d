"""Follow a ledger's chain, from a store or from an audit's copy, and hold it to signed checkpoints."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from agentlens.compliance.integrity.checkpoint import Statement
from agentlens.report.wording import label
from agentlens.store.ledger import ORIGIN, link
from agentlens.types.findings import Sentence

# Position, time, action, commitment, and the chain so far.
Link = tuple[int, int, str, bytes, bytes]
COLUMNS = ("position", "recorded_at", "action", "commitment", "chain")
ROWS_PER_FETCH = 10_000


def streamed(connection: Connection, sql: str) -> Iterator[Any]:
    """The connection serves nothing else until the rows have run out."""
    result = connection.execute(sql)
    while rows := result.fetchmany(ROWS_PER_FETCH):
        yield from rows


def stored_links(connection: Connection) -> Iterator[Link]:
    return streamed(connection, f"SELECT {', '.join(COLUMNS)} FROM stored_ledger ORDER BY position")


def write_links(links: Iterable[Link], path: Path) -> None:
    with path.open("w", encoding="ascii", errors="replace", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(COLUMNS)
        rows.writerows((*plain, commitment.hex(), chain.hex()) for *plain, commitment, chain in links)


def read_links(path: Path) -> Iterator[Link]:
    """Only of a file whose digest has been checked."""
    with path.open(encoding="ascii", newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for position, at, action, commitment, chain in rows:
            yield int(position), int(at), action, bytes.fromhex(commitment), bytes.fromhex(chain)


def check_chain(links: Iterable[Link], store_id: str, checkpoints: Sequence[Statement]) -> Iterator[Sentence]:
    wanted = {statement.predicate.entries for statement in checkpoints}
    heads = {0: ORIGIN}
    last, previous = 0, ORIGIN
    for position, recorded_at, action, commitment, chain in links:
        if position > last + 1:
            yield label("verify.entries_missing", first=last + 1, last=position - 1)
        elif position <= last or link(previous, position, recorded_at, action, commitment) != chain:
            yield label("verify.entry_changed", position=position)
        if position in wanted:
            heads[position] = chain
        last, previous = position, chain
    for statement in checkpoints:
        claim = statement.predicate
        when = signed_on(statement)
        if claim.store_id != store_id:
            yield label("verify.other_store", when=when)
        elif claim.entries > last:
            yield label("verify.tail_cut", when=when, signed=claim.entries, entries=last)
        elif heads.get(claim.entries, b"").hex() != statement.head:
            yield label("verify.rewritten", when=when, signed=claim.entries)


def signed_on(statement: Statement) -> str:
    return f"{statement.predicate.signed_at:%Y-%m-%d %H:%M:%S} UTC"
