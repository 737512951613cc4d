"""The store as commands see it when what they write will be shared."""

from pathlib import Path

from agentlens.settings import Settings
from agentlens.store import Store


def store_for_sharing(db: Path, settings: Settings, *, redact: bool) -> Store:
    return Store(db)
