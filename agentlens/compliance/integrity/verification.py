"""Verify a store, its source files or an audit folder."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct, field

from agentlens.compliance.integrity import checkpoint
from agentlens.compliance.integrity.chain import check_chain, read_links, signed_on
from agentlens.compliance.integrity.checkpoint import Statement
from agentlens.compliance.integrity.contents import check_contents
from agentlens.compliance.integrity.expected import Expected
from agentlens.errors import UsageError
from agentlens.report.wording import label
from agentlens.store import ledger
from agentlens.types.findings import Sentence

CHECKPOINT_FILE = "checkpoint.json"
LEDGER_FILE = "ledger.csv"
# What file managers leave in a folder that was only looked at.
LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})
ERASURES = "SELECT position, erased_at::DATE::VARCHAR, erased_by, sessions FROM erasures ORDER BY position"


class Verification(Struct):
    # What was checked, and what that does and does not show.
    notes: list[Sentence] = field(default_factory=list)
    changes: list[Sentence] = field(default_factory=list)


class Trust(Struct):
    """Public keys and checkpoints that the verifier obtained separately."""

    key_ids: list[str] = field(default_factory=list)
    checkpoints: list[Path] = field(default_factory=list)


def verify_store(connection: Connection, trust: Trust, *, sources: bool = False) -> Verification:
    result, expected = Verification(), Expected()
    try:
        kept = list(_kept_checkpoints(connection, result))
        statements = [*kept, *_earlier(trust, result)]
        result.changes += check_chain(ledger.links(connection), ledger.store_id(connection), statements)
        result.changes += expected.read(connection)
        result.changes += check_contents(connection, expected)
        entries, erasures = ledger.head(connection).entries, connection.execute(ERASURES).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.IOException, IndexError) as problem:
        return Verification([], [*result.changes, label("verify.damaged", cause=str(problem).partition("\n")[0])])
    sessions = sum(bool(analysis["digests"]) for analysis in expected.analyses.values())
    result.notes.append(label("verify.store", entries=entries, sessions=sessions, again=expected.reanalyses))
    signed = {statement.predicate.entries for statement in kept if statement.predicate.purpose == "erasure"}
    for position, day, by, erased in erasures:
        result.notes.append(label("verify.erasure", position=position, day=day, by=by, sessions=erased))
        if hidden := expected.erasures.get(position, {}).get("unexplained_changes"):
            result.notes.append(label("verify.erasure_forced", changes=hidden))
        if serious := expected.erasures.get(position, {}).get("open_serious_incidents"):
            result.notes.append(label("verify.erasure_serious", incidents=serious))
        if position not in signed:
            result.changes.append(label("verify.erasure_unsigned", position=position))
    if sources:
        from agentlens.compliance.integrity.source_files import check_source_files

        notes, changes = check_source_files(expected.sources)
        result.notes += notes
        result.changes += changes
    _weigh_signatures(statements, trust, result)
    if unsigned := entries - min(entries, max((statement.predicate.entries for statement in statements), default=0)):
        result.notes.append(label("verify.unsigned", entries=unsigned))
    if statements and not trust.checkpoints:
        result.notes.append(label("verify.no_outside_checkpoint"))
    # An audit keeps a copy of its checkpoint in the store, so the same complaint can come twice.
    result.changes = list({repr(change): change for change in result.changes}.values())
    return result


def verify_audit(folder: Path, trust: Trust) -> Verification:
    result = Verification()
    found = file_digests(folder)
    if not found.keys() & {CHECKPOINT_FILE, LEDGER_FILE}:
        raise UsageError(f"{folder} is not an audit: it has no {CHECKPOINT_FILE}. Name a folder that `audit` wrote.")
    if not found.pop(CHECKPOINT_FILE, None):
        return Verification([], [label("verify.file_removed", name=CHECKPOINT_FILE)])
    statement = checkpoint.opened((folder / CHECKPOINT_FILE).read_bytes())
    if statement is None:
        return Verification([], [label("verify.bad_signature", name=CHECKPOINT_FILE)])
    signed = statement.files
    for name in sorted(signed.keys() | found.keys()):
        if signed.get(name) != found.get(name):
            how = "removed" if name not in found else "added" if name not in signed else "changed"
            result.changes.append(label(f"verify.file_{how}", name=name))
    statements = [statement, *_earlier(trust, result)]
    if later := [one for one in statements if one.predicate.signed_at > statement.predicate.signed_at]:
        raise UsageError(
            f"The checkpoint of {signed_on(later[0])} is newer than this audit. Verify the newer against the older."
        )
    if LEDGER_FILE in signed and signed[LEDGER_FILE] == found.get(LEDGER_FILE):
        result.changes += check_chain(read_links(folder / LEDGER_FILE), statement.predicate.store_id, statements)
    claim = statement.predicate
    result.notes.append(label("verify.audit", files=len(signed), when=signed_on(statement), entries=claim.entries))
    _weigh_signatures(statements, trust, result)
    return result


def file_digests(folder: Path) -> dict[str, str]:
    digests = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name not in LITTER:
            with path.open("rb") as file:
                digests[path.relative_to(folder).as_posix()] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


def _kept_checkpoints(connection: Connection, result: Verification) -> Iterator[Statement]:
    for *row, envelope in ledger.checkpoints(connection):
        if (statement := checkpoint.opened(envelope)) and checkpoint.row_of(statement) == tuple(row):
            yield statement
        else:
            result.changes.append(label("verify.checkpoint_changed", entries=row[1]))


def _earlier(trust: Trust, result: Verification) -> Iterable[Statement]:
    for named in trust.checkpoints:
        path = named / CHECKPOINT_FILE if named.is_dir() else named
        if not path.is_file():
            raise UsageError(f"{named} has no {CHECKPOINT_FILE}. Give --checkpoint an audit's folder, or that file.")
        if statement := checkpoint.opened(_json_text(path.read_bytes())):
            result.notes.append(label("verify.against", when=signed_on(statement), name=str(named)))
            yield statement
        else:
            result.changes.append(label("verify.bad_signature", name=str(path)))


def _json_text(saved: bytes) -> bytes:
    """An envelope is ASCII, so other bytes were added by the program that saved it."""
    return bytes(byte for byte in saved if 0 < byte < 128)


def _weigh_signatures(statements: Sequence[Statement], trust: Trust, result: Verification) -> None:
    if trust.key_ids and not statements:
        result.changes.append(label("verify.nothing_signed"))
    for statement in statements:
        if trust.key_ids and statement.key_id not in trust.key_ids:
            result.changes.append(label("verify.wrong_key", when=signed_on(statement), key=statement.key_id))
    for signer in dict.fromkeys(statement.key_id for statement in statements):
        if signer in trust.key_ids or not trust.key_ids:
            result.notes.append(label("verify.key_given" if trust.key_ids else "verify.key_unchecked", key=signer))
