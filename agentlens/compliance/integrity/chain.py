"""Verify a ledger's hash chain, from a store or an audit, against signed checkpoints."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from agentlens.compliance.integrity.checkpoint import Statement
from agentlens.report.wording import label
from agentlens.store.ledger import LINK_COLUMNS, ORIGIN, ChainLink, link
from agentlens.types.findings import Sentence


def write_links(links: Iterable[ChainLink], path: Path) -> None:
    with path.open("w", encoding="ascii", errors="replace", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(LINK_COLUMNS)
        rows.writerows((*plain, commitment.hex(), chain.hex()) for *plain, commitment, chain in links)


def read_links(path: Path) -> Iterator[ChainLink]:
    """Call only after the file's digest has been checked."""
    with path.open(encoding="ascii", newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for position, at, action, commitment, chain in rows:
            yield int(position), int(at), action, bytes.fromhex(commitment), bytes.fromhex(chain)


def check_chain(links: Iterable[ChainLink], store_id: str, checkpoints: Sequence[Statement]) -> Iterator[Sentence]:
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
