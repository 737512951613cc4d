"""The store as commands see it when what they write will be shared."""

from pathlib import Path

from agentlens.settings import Settings
from agentlens.store.redacted import RedactedStore
from agentlens.store.store import Store


def store_for_sharing(db: Path, settings: Settings, *, redact: bool) -> Store:
    """`RedactedStore` says how ids go in and come out."""
    return RedactedStore(db, settings.redaction) if redact else Store(db)
