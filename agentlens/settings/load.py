"""Find and read the settings file."""

from pathlib import Path

import msgspec

from agentlens.errors import UsageError
from agentlens.settings.model import Settings

DEFAULT_FILE = Path("agentlens.yaml")


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, else ./agentlens.yaml if there is one, else give the defaults."""
    if path is None and not DEFAULT_FILE.is_file():
        return Settings()
    path = path or DEFAULT_FILE
    import yaml

    try:
        return msgspec.convert(yaml.safe_load(path.read_bytes()) or {}, Settings)
    except (OSError, yaml.YAMLError, msgspec.ValidationError) as problem:
        raise UsageError(f"{path}: {problem}. See docs/settings.md for the keys.") from None
