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


@cache
def _merged(*patterns: str) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for pattern in patterns:
        for path in sorted(TEMPLATES.glob(pattern)):
            merged |= yaml.load(path.read_bytes(), _Loader) or {}
    return merged


def sentences(language: str) -> dict[str, str]:
    return _merged(*dict.fromkeys(f"sentences/{name}/*.yaml" for name in (FALLBACK, language)))


def labels(language: str) -> dict[str, str]:
    return _merged(*dict.fromkeys(f"labels/{name}/*.yaml" for name in (FALLBACK, language)))
