"""Decode one JSON value, forgiving what ordinary programs get wrong."""

import json
import math
import re
from typing import Any

import msgspec

from agentlens.text.encoding import as_text

# Whole pairs and escaped backslashes are matched too, only so that they are stepped over.
LONE_SURROGATE = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)
STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*[}\]])')


def _finite(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


decode_strictly = msgspec.json.Decoder().decode
_lenient = json.JSONDecoder(strict=False, parse_constant=_finite, parse_float=_finite)


def decode(raw: bytes) -> tuple[Any, str | None]:
    """The value, and what had to be assumed about the encoding. Raises ValueError or RecursionError."""
    try:
        return decode_strictly(raw), None
    except (msgspec.DecodeError, UnicodeDecodeError):
        text, assumed = as_text(raw)
    text = LONE_SURROGATE.sub(lambda match: "\ufffd" if match[1] else match[0], text)
    try:
        return _lenient.decode(text), assumed
    except ValueError:
        return _lenient.decode(STRING_OR_LAST_COMMA.sub(r"\1", text)), assumed
