"""What the user has said about how logs are to be read."""

import hashlib

import msgspec
from msgspec import Struct

from agentlens.settings.mappings import FieldMapping
from agentlens.settings.redaction import Redaction


class StoreRedaction(Struct, frozen=True):
    rules: Redaction
    # The store's, so that placeholders are the same as in its reports.
    secret: bytes


class ReadOptions(Struct, frozen=True):
    mappings: tuple[FieldMapping, ...] = ()
    # Of times that name none. Without it a file keeps the zone that it was last read in, which at first is UTC.
    timezone: str | None = None
    # Not part of the mark: reading a file again would not take back what was stored.
    redaction: StoreRedaction | None = None

    @property
    def mappings_digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.mappings)).hexdigest()[:16] if self.mappings else ""

    @property
    def mark(self) -> str:
        """Empty when nothing was said."""
        return f"{self.mappings_digest} {self.timezone or ''}".strip()
