"""What the parts of the redactor share."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from agentlens.text.cues import words

HAN = "\u3400-\u9fff"
# A Chinese character, or a run of other letters and digits.
TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
SECRET_KINDS = ("KEY", "TOKEN", "PASSWORD", "CUSTOM")
_NUMBER_KINDS = ("PHONE", "CARD", "ID", "IBAN")
_COMMON_WORDS = ("function_words", "workaday_words")
_JOINERS = str.maketrans("\n\t_-+", "     ")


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
    lists = (*map(listed, ("everyday_names", "organisations", "accounts")), *map(words, _COMMON_WORDS))
    return len(name) < 3 or any(name in everyday for everyday in lists)


def fold(text: str) -> str:
    """The same length in lower case, with what joins words as spaces."""
    return text.replace("İ", "I").lower().translate(_JOINERS)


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
