"""What producers put in a string instead of the value: JSON, a Python repr, or a mark that it was withheld."""

import ast
import warnings
from typing import Any

from agentlens.ingest.formats.values import as_text, decoded

_WITHHELD = frozenset({"__REDACTED__", "redacted-by-litellm", "default-message-value", "[REDACTED]", "<redacted>"})
_LONGEST_MARKER = 64
# Python's parser needs about a hundred times the size of its input.
_LONGEST_REPR = 1_000_000
_JSON_LEVELS = 3


def captured(text: str | None) -> str | None:
    """None for a redaction marker: all markers are equal, so as text they would look like a loop."""
    return None if text and len(text) < _LONGEST_MARKER and text.strip().strip('"') in _WITHHELD else text


def unwrapped(value: Any) -> Any:
    """The object or list that a string holds, as nested JSON or a Python repr. Anything else is returned as it is."""
    found = decoded(value)
    for _ in range(_JSON_LEVELS - 1):
        if isinstance(found, str):
            found = decoded(found)
    if isinstance(found, str):
        found = _from_repr(found)
    return found if isinstance(found, dict | list) else value


def arguments_of(value: object) -> str | None:
    """A call's arguments as JSON text, or as written if they do not parse."""
    if isinstance(value, str) and value.startswith(('"', "{'")):
        value = unwrapped(value)
    return captured(as_text(value))


def _from_repr(text: str) -> object:
    if not text.startswith(("{", "[")) or len(text) > _LONGEST_REPR:
        return text
    # Some exports turn the escaped line breaks inside a repr's strings back into real ones.
    for spelling in dict.fromkeys((text, text.replace("\r", "\\r").replace("\n", "\\n"))):
        try:
            with warnings.catch_warnings(action="ignore"):  # An unknown escape warns.
                return decoded(as_text(ast.literal_eval(spelling)))
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError, OverflowError):
            continue
    return text
