"""Find the values that give themselves away: keys, emails, and card, phone and id numbers."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from agentlens.redaction.cues import Cues
from agentlens.redaction.escapes import QUOTES
from agentlens.redaction.validators import CHECKS
from agentlens.redaction.vocabulary import Found, rules

_LEAD = 30
# Latin, Greek and Cyrillic. Chinese puts no space between a sentence and an address in it.
_LETTERS = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u04ff\u1e00-\u1eff"


class _Shape(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    check: Callable[[str], bool]
    unless_numbered: bool


def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = pattern.replace("<<date>>", rules()["date"]).replace("<<postcode>>", rules()["postcode"])
    pattern = pattern.replace("<<q>>", "[<<quotes>>]").replace("<<quotes>>", QUOTES)
    return re.compile(pattern.replace("<<letters>>", _LETTERS), re.ASCII)


@cache
def _shapes() -> list[_Shape]:
    return [
        _Shape(
            entry["kind"],
            _compiled(entry["match"]),
            CHECKS[entry["check"]] if "check" in entry else bool,
            entry.get("unless_numbered", False),
        )
        for entry in rules()["shapes"]
    ]


@cache
def _cues() -> Cues:
    return Cues(entry["cue"] for entry in rules()["shapes"])


def by_shape(text: str) -> Iterator[Found]:
    password_ends = set()
    for shape in map(_shapes().__getitem__, _cues().found_in(text)):
        for match in shape.pattern.finditer(text):
            start, end = match.span(shape.pattern.groupindex.get("value", 0))
            if shape.unless_numbered and re.search(rules()["numbered"], text[max(start - _LEAD, 0) : start]):
                continue
            # In postgres://app:password@host, the password and the host make no email.
            if shape.kind == "EMAIL" and text.find("@", start, end) in password_ends:
                continue
            if shape.check(text[start:end]):
                if shape.kind == "PASSWORD":
                    password_ends.add(end)
                yield Found(start, end, shape.kind, text[start:end])
