"""A signed ledger checkpoint: an in-toto Statement in a DSSE envelope."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Literal

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct, field

from agentlens.compliance.integrity import keys
from agentlens.store import ledger
from agentlens.types.times import microseconds_of
from agentlens.version import __version__

PAYLOAD_TYPE = "application/vnd.in-toto+json"
# The subject that every checkpoint has. Its digest is the head of the chain.
LEDGER = "agentlens:ledger"
Purpose = Literal["audit", "erasure"]


class Predicate(Struct, rename="camel"):
    store_id: str
    entries: int
    purpose: str
    signed_at: datetime
    public_key: str
    tool_version: str
    since: datetime | None = None
    until: datetime | None = None


class Subject(Struct):
    name: str
    digest: dict[str, str]


class Statement(Struct, rename="camel", kw_only=True):
    type: str = field(default="https://in-toto.io/Statement/v1", name="_type")
    subject: list[Subject]
    predicate_type: str = "urn:agentlens:checkpoint:v1"
    predicate: Predicate

    @property
    def files(self) -> dict[str, str]:
        return {subject.name: subject.digest.get("sha256", "") for subject in self.subject if subject.name != LEDGER}

    @property
    def head(self) -> str:
        return next((subject.digest.get("sha256", "") for subject in self.subject if subject.name == LEDGER), "")

    @property
    def key_id(self) -> str:
        return keys.key_id(keys.from_text(self.predicate.public_key))


class Signature(Struct):
    sig: bytes
    keyid: str = ""


class Envelope(Struct, rename="camel"):
    payload: bytes
    payload_type: str
    signatures: list[Signature]


def state(
    connection: Connection,
    key: Ed25519PrivateKey,
    purpose: Purpose,
    since: datetime | None = None,
    until: datetime | None = None,
) -> Statement:
    """Build a statement of the current ledger. Naive times are UTC."""
    entries, chain = ledger.head(connection)
    period = (moment and moment.replace(tzinfo=moment.tzinfo or UTC) for moment in (since, until))
    public_key = keys.as_text(key.public_key())
    claim = Predicate(
        ledger.store_id(connection), entries, purpose, datetime.now(UTC), public_key, __version__, *period
    )
    return Statement(subject=[Subject(LEDGER, {"sha256": chain.hex()})], predicate=claim)


def sign(statement: Statement, files: Mapping[str, str], key: Ed25519PrivateKey) -> str:
    """`files` gives the SHA-256 of each file that the signature is also to cover."""
    subjects = [*statement.subject, *(Subject(name, {"sha256": digest}) for name, digest in files.items())]
    payload = msgspec.json.encode(msgspec.structs.replace(statement, subject=subjects))
    signature = Signature(key.sign(_signed_bytes(payload)), statement.key_id)
    return msgspec.json.format(msgspec.json.encode(Envelope(payload, PAYLOAD_TYPE, [signature]))).decode() + "\n"


def opened(text: str | bytes) -> Statement | None:
    """Return the statement if its embedded key signed it. The caller decides whether to trust that key."""
    try:
        envelope = msgspec.json.decode(text, type=Envelope)
        statement = msgspec.json.decode(envelope.payload, type=Statement)
        key = keys.from_text(statement.predicate.public_key)
    except (msgspec.DecodeError, ValueError):
        return None
    for signature in envelope.signatures if envelope.payload_type == PAYLOAD_TYPE else ():
        try:
            key.verify(signature.sig, _signed_bytes(envelope.payload))
        except InvalidSignature:
            continue
        return statement
    return None


def row_of(statement: Statement) -> tuple[object, ...]:
    """Return the statement's fields that the store keeps beside the envelope."""
    claim = statement.predicate
    signed_at, since, until = (
        moment and microseconds_of(moment) for moment in (claim.signed_at, claim.since, claim.until)
    )
    return signed_at, claim.entries, claim.purpose, since, until, statement.key_id


def keep(connection: Connection, statement: Statement, envelope: str) -> None:
    ledger.keep_checkpoint(connection, row_of(statement), envelope)


def _signed_bytes(payload: bytes) -> bytes:
    return b"DSSEv1 %d %b %d %b" % (len(PAYLOAD_TYPE), PAYLOAD_TYPE.encode(), len(payload), payload)
