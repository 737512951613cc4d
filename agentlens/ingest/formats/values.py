"""Plain text and JSON from whatever a JSON decoder or a Parquet row holds."""

from collections.abc import Iterable
from decimal import Decimal
from hashlib import sha256
from typing import Any
from uuid import UUID

import msgspec

from agentlens.ingest.formats.format import Fields

_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode
_encode_sorted = msgspec.json.Encoder(enc_hook=str, decimal_format="number", order="sorted").encode
_pack = msgspec.msgpack.Encoder(enc_hook=str).encode
_LARGEST_COUNT = 2**31 - 1


def digest(*parts: object) -> str:
    """Sixteen hex digits. Stored references rest on them, so the recipe must not change."""
    try:
        packed = _pack(parts)
    except OverflowError:  # An integer wider than 64 bits.
        packed = _encode(parts)
    return sha256(packed).hexdigest()[:16]


def first(fields: Fields, spellings: Iterable[str]) -> Any:
    """The value under the first spelling that has one. Parquet gives None for an absent column."""
    for spelling in spellings:
        if (value := fields.get(spelling)) is not None:
            return value
    return None


def as_text(value: object) -> str | None:
    """Text as it is, anything else as JSON."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return _encode(_from_map(value)).decode()


def as_name(value: object) -> str | None:
    """An id or a name. Tables turn whole numbers into floats, so 7.0 is 7."""
    if value is None or isinstance(value, str):
        return value or None
    if isinstance(value, bytes):
        return as_text(value) or None
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | UUID):
        return None
    return None if value != value else str(value).removesuffix(".0")


def as_count(value: object) -> int | None:
    """A whole number that is not negative, however it is written."""
    if type(value) is int:
        return value if 0 <= value <= _LARGEST_COUNT else None
    name = as_name(value)
    if name and len(name) < 11 and name.isdecimal() and int(name) <= _LARGEST_COUNT:
        return int(name)
    return None


def decoded(value: Any) -> Any:
    """Unwrap JSON that is held in a string; anything else, broken JSON too, is returned as it is."""
    if isinstance(value, (str, bytes)):
        try:
            return msgspec.json.decode(value)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return value
    return _from_map(value)


def as_object(value: object) -> Fields:
    found = value if value is None or type(value) is dict else decoded(value)
    return found if isinstance(found, dict) else {}


def as_list(value: object) -> list[Any]:
    found = None if value is None else decoded(value)
    return found if isinstance(found, list) else []


def plain(fields: Fields) -> Fields:
    """The same object in JSON's own types, fit to be stored."""
    return as_object(_encode(fields))


def canonical(text: str | None) -> str | None:
    """JSON text in one spelling, whatever its spacing and key order."""
    value = decoded(text)
    return _encode_sorted(value).decode() if isinstance(value, dict | list) else text


def type_name(value: object) -> str:
    names = {type(None): "null", bool: "true or false", str: "text", list: "a list", dict: "an object"}
    return "a number" if type(value) in (int, float, Decimal) else names.get(type(value), "binary data")


def _from_map(value: object) -> object:
    """Arrow gives a Parquet map as a list of pairs."""
    if isinstance(value, list) and value and all(isinstance(pair, tuple) and len(pair) == 2 for pair in value):
        return {str(key): item for key, item in value}
    return value
