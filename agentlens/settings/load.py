"""Find and read the settings file."""

from pathlib import Path

from agentlens.settings.root import Settings
from agentlens.settings.worlds import declared_by

DEFAULT_FILE = Path("agentlens.yaml")


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, else ./agentlens.yaml if there is one, else give the defaults."""
    if path is None and not DEFAULT_FILE.is_file():
        return Settings()
    from agentlens.settings.document import load_document

    return load_document(path or DEFAULT_FILE, Settings, lambda loaded: declared_by(loaded.world, loaded.tools))
