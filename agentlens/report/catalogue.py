"""Read a language's sentences and labels, falling back to English key by key."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

FALLBACK = "en"
TEMPLATES = Path(str(files("agentlens.report_templates")))

# This loader keeps every value a string, so that a label such as "no" is never read as False.
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), _Loader) or {}


def sources(group: str, language: str, overrides: Path | None = None) -> list[Path]:
    """The files of "sentences" or "labels". A key in a later one wins."""
    roots = [TEMPLATES, overrides] if overrides else [TEMPLATES]
    names = dict.fromkeys([FALLBACK, language])
    return [path for name in names for root in roots for path in sorted(root.glob(f"{group}/{name}/[!.]*.yaml"))]


def _merged(paths: list[Path]) -> dict[str, str]:
    return {key: source for path in paths for key, source in read(path).items()}


@cache
def sentences(language: str, overrides: Path | None = None) -> dict[str, str]:
    return _merged(sources("sentences", language, overrides))


@cache
def labels(language: str, overrides: Path | None = None) -> dict[str, str]:
    return _merged(sources("labels", language, overrides))
