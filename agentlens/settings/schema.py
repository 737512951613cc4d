"""Building blocks for the models of YAML files, and their JSON Schema."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

Text = Annotated[str, Meta(min_length=1)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Section(Struct, forbid_unknown_fields=True, frozen=True):
    """A misspelt key is an error, so that no setting is silently ignored."""


class Mistake(ValueError):
    """Cause and remedy; the loader adds the place. A section's `__post_init__` may name the key at fault."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Validate:
    """In `Annotated`: a function that is given the value as it loads, and may raise Mistake."""

    run: Callable[[Any], object]


@dataclass(frozen=True)
class ValidateLater:
    """In `Annotated`: like Validate, but run once the file has loaded, and also given what the document declares."""

    run: Callable[[Any, Any], object]


@dataclass(frozen=True)
class Unique:
    """In `Annotated`, on a list of sections: no two may agree in all these keys."""

    keys: tuple[str, ...]


def suggest(word: str, known: Iterable[str]) -> str:
    """The remedy for a word that is not among those known."""
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(word.lower(), choices, 1)
    return f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(choices)}."


def json_schema(model: type[Section]) -> dict[str, Any]:
    """The schema of a file that `load_document` reads as `model`."""
    definitions = msgspec.json.schema(model)["$defs"]
    root = definitions.pop(model.__name__)
    root["properties"]["include"] = {
        "description": "Other files, relative to this one. Lists are joined, and this file's own values win.",
        "type": "array",
        "items": {"type": "string"},
    }
    for definition in (root, *definitions.values()):
        for shape in definition["properties"].values():
            if shape.get("items", {}).get("type") == "string":
                shape["type"] = ["array", "string"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
