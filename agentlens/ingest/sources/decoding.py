"""Decode one JSON value, forgiving what ordinary programs get wrong."""

import json
import math
import re
from typing import Any

import msgspec

# Whole pairs and escaped backslashes are matched too, only so that they are stepped over.
LONE_SURROGATE = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)
STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*[}\]])')
DOUBLE_BYTE_TEXT = re.compile(rb"(?:[\0-\x7f]|[\x81-\xfe][\x80-\xfe])*+")
DOUBLE_BYTE_RUN = re.compile(rb"[\xa1-\xfe]{6}")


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


def as_text(raw: bytes) -> tuple[str, str | None]:
    """The text, and its encoding if that had to be guessed."""
    text = raw.decode("utf-8", "replace")
    broken = text.count("\ufffd") - raw.count("\ufffd".encode())
    if not broken:
        return text, None
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    if sound >= broken:
        return text, "UTF-8 with the broken bytes replaced"
    if DOUBLE_BYTE_TEXT.fullmatch(raw) or DOUBLE_BYTE_RUN.search(raw):
        return raw.decode("gb18030", "replace"), "GB18030"
    return raw.decode("cp1252", "replace"), "Windows-1252"


def well_formed(text: str) -> str:
    """With a ? for each half of a character, which neither Arrow nor DuckDB can hold."""
    return text.encode(errors="replace").decode()
