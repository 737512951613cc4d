"""Pick files, ids, amounts and short excerpts out of text."""

import re
from functools import lru_cache
from typing import Any

import msgspec

from agentlens.text.cues import words

_FILE = re.compile(r"(?<![\w./@:-])[\w./~-]*\w\.([A-Za-z][A-Za-z0-9]{0,6})(?![\w(]|\.\w)", re.ASCII)
_IDENTIFIER = re.compile(r"(?<![\w.-])(?=[\w-]*\d)(?:#[\w-]{3,}|[A-Za-z][\w-]{3,}|\d{5,}(?![.,]\d))", re.ASCII)
_NUMBER = re.compile(r"(?<![\w.,:/#-])(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\w:/]|[-.,]\d)", re.ASCII)
_CLOCK_TIME = re.compile(r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::00)?", re.ASCII)
_TIMESTAMP_JOINT = re.compile(r"(?<=-\d\d)T\d\d:")
_LARGEST_JSON = 200_000
_SCALES = {"million": 10**6, "billion": 10**9}


def clip(text: str, limit: int = 120) -> str:
    """One line of at most `limit` characters, cut between words where there are any."""
    if len(text) <= limit and text.isprintable() and "  " not in text:
        return text.strip()
    line = " ".join(text[: limit * 2].split())
    if len(line) <= limit and len(text) > limit * 2:
        line = " ".join(text[: limit * 8].split())
    if len(line) <= limit and len(text) <= limit * 8:
        return line
    cut = line[: limit - 1]
    space = cut.rfind(" ")
    return (cut[:space] if space > limit * 0.7 else cut).rstrip(" ,;:") + "…"


def around(text: str, name: str, limit: int = 110) -> str:
    """The part of a text's line in which `name` stands."""
    at = max(text.find(name), 0)
    start = text.rfind("\n", 0, at) + 1
    end = text.find("\n", at)
    line = text[start : end if end >= 0 else None]
    if len(line) <= limit or at - start + len(name) < limit - 10:
        return clip(line, limit)
    opening = line[max(at - start - limit // 3, 0) :]
    return "…" + clip(opening.split(" ", 1)[-1] if name in opening.split(" ", 1)[-1] else opening, limit)


def ends(text: str, head: int, tail: int) -> str:
    """The start and the end of a long text, where a result says how it went."""
    return text if len(text) <= head + tail else f"{text[:head]}…\n…{text[-tail:]}"


def files_in(text: str) -> list[str]:
    if "." not in text:
        return []
    extensions = words("file_extensions")
    return [found[0] for found in _FILE.finditer(text) if found[1].lower() in extensions]


@lru_cache(maxsize=8192)
def base_name(path: str) -> str:
    return path.rstrip("/").replace("\\", "/").rpartition("/")[2]


@lru_cache(maxsize=8192)
def same_file(one: str, other: str) -> bool:
    """True when one path could be a shorter spelling of the other."""
    shorter, longer = sorted(("/" + one.lstrip("./"), "/" + other.lstrip("./")), key=len)
    return longer.endswith(shorter)


def same_shape(one: str, other: str) -> bool:
    """True for ids of one series, such as W1041 and W1014."""
    return re.sub(r"\d", "0", one.lstrip("#")) == re.sub(r"\d", "0", other.lstrip("#"))


def identifiers_in(text: str) -> list[str]:
    """Words that name a record, such as A-1042 or #W408."""
    return _IDENTIFIER.findall(text)


def numbers_in(text: str) -> list[re.Match[str]]:
    return list(_NUMBER.finditer(text))


def number_value(written: str) -> float:
    return float(written.replace(",", ""))


def spellings_of(value: str) -> list[str]:
    """The ways to write a value: 2500000 is also 2,500,000 and 2.5 million, and 10:00 may be 22:00."""
    if time := _CLOCK_TIME.fullmatch(value):
        hour = int(time["hour"]) % 12
        times = (f"{one:{width}}:{time['minute']}" for one in (hour, hour + 12) for width in ("d", "02d"))
        return list(dict.fromkeys([value, *times]))
    digits = value.replace(",", "")
    if not (digits.isascii() and digits.isdigit() and 3 < len(digits) < 16):
        return [value]
    number = int(digits)
    scaled = [f"{number / size:.15g} {name}" for name, size in _SCALES.items() if number >= size]
    return list(dict.fromkeys([value, digits, f"{number:,}", *scaled]))


def mentions(text: str, name: str) -> bool:
    """True when `name` stands in `text` as a whole word."""
    at = text.find(name) if name else -1
    while at >= 0:
        end = at + len(name)
        if not (_continues(text, at - 1, name[0]) or _continues(text, end, name[-1])):
            return True
        at = text.find(name, end)
    return False


def _continues(text: str, at: int, edge: str) -> bool:
    """Whether the character at `at` makes one word with its neighbour, `edge`."""
    neighbour = text[at : at + 1] if at >= 0 else ""
    if neighbour == "T" and _TIMESTAMP_JOINT.match(text, at):
        return False
    return all(character.isascii() and (character.isalnum() or character == "_") for character in (neighbour, edge))


def json_in(text: str) -> Any:
    """The object or array that a text is, else None."""
    if len(text) > _LARGEST_JSON or text[:20].lstrip()[:1] not in ("{", "["):
        return None
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
