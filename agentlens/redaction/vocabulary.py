"""What the parts of the redactor share."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import filterfalse
from typing import Any, NamedTuple

import yaml

from agentlens.text.cues import words

HAN = "\u3400-\u9fff"
# A Chinese character, or a run of other letters and digits.
TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
# The same, with letters and digits apart.
WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d+")
# Never hidden as one: its parts are, each as a NAME.
FULL_NAME = "FULL_NAME"
SECRET_KINDS = ("KEY", "TOKEN", "PASSWORD", "CUSTOM")
_NUMBER_KINDS = ("PHONE", "CARD", "ID", "IBAN", "ACCOUNT")
_COMMON_WORDS = ("function_words", "workaday_words")
_JOINERS = bytes.maketrans(b"\n\t_-+", b"     ")
_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    # The whole value, of which the span may be only a part.
    value: str


@cache
def rules() -> dict[str, Any]:
    text = files("agentlens.redaction").joinpath("rules.yaml").read_text(encoding="utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return loaded


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(rules()[name].split())


def is_everyday(name: str) -> bool:
    return len(name) < 3 or name in _everyday()


@cache
def _everyday() -> frozenset[str]:
    return frozenset().union(*map(listed, ("everyday_names", "organisations", "accounts")), *map(words, _COMMON_WORDS))


def fold(text: str) -> str:
    """The same length in lower case, with what joins words as spaces."""
    return _translated(text.replace("İ", "I").lower(), _JOINERS)


def words_of(text: str) -> set[str]:
    """Every `WORD`, and some longer runs. Only what is not plain letters takes the slow way through the pattern."""
    runs = set(_translated(text, _SEPARATORS).split())
    mixed = [*filterfalse(str.isdigit, filterfalse(str.isalpha, runs))]
    if not text.isascii():
        mixed += filterfalse(str.isascii, runs)
    runs.update(WORD.findall(" ".join(mixed)))
    return runs


def _translated(text: str, table: bytes) -> str:
    """`str.translate` is many times slower once a text has any character beyond ASCII."""
    return text.encode(errors="surrogatepass").translate(table).decode(errors="surrogatepass")


def places_of(word: str, text: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


def is_edge(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return not (len(pair) == 2 and pair.isascii() and pair.isalnum())


def identity(kind: str, value: str) -> str:
    """Equal for the spellings of one value, so that they share a placeholder."""
    if kind in _NUMBER_KINDS:
        plain = "".join(filter(str.isalnum, value)).lower()
        # A phone is written with and without its country or trunk prefix.
        return plain[-10:] if kind == "PHONE" else plain
    if kind == "EMAIL":
        return value.lower().replace("%40", "@")
    return value if kind in SECRET_KINDS else fold(value)


def plain_name(key: str) -> str:
    return "".join(filter(str.isalnum, key)).lower()
