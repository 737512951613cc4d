"""Find the values that give themselves away: keys, emails, and card, phone and id numbers."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from agentlens.redaction.escapes import QUOTES
from agentlens.redaction.validators import CHECKS
from agentlens.redaction.vocabulary import Found, rules

# Every shape that is marked `digits` has this in it, and most texts do not.
_LONG_NUMBER = re.compile(r"\d{4}[ .-]?\d{4}|\d[ .-]\d{4}\b|\d{6}", re.ASCII)
_LEAD = 30
# Latin, Greek and Cyrillic. Chinese puts no space between a sentence and an address in it.
_LETTERS = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u04ff\u1e00-\u1eff"


class _Shape(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    hints: list[str]
    digits: bool
    check: Callable[[str], bool]
    unless_numbered: bool


def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = pattern.replace("<<q>>", "[<<quotes>>]").replace("<<quotes>>", QUOTES)
    return re.compile(pattern.replace("<<letters>>", _LETTERS), re.ASCII)


@cache
def _shapes() -> list[_Shape]:
    return [
        _Shape(
            entry["kind"],
            _compiled(entry["match"]),
            entry.get("hints", []),
            entry.get("digits", False),
            CHECKS[entry["check"]] if "check" in entry else bool,
            entry.get("unless_numbered", False),
        )
        for entry in rules()["shapes"]
    ]


def by_shape(text: str) -> Iterator[Found]:
    holds, has_digits = text.lower().__contains__, _LONG_NUMBER.search(text)
    password_ends = set()
    for shape in _shapes():
        if (shape.digits and not has_digits) or (shape.hints and not any(map(holds, shape.hints))):
            continue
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
