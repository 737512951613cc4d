"""Remember values that were found once, and find them wherever else they stand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from agentlens.redaction.escapes import Unescaped
from agentlens.redaction.known_names import FullNames, Names
from agentlens.redaction.validators import digits_of, not_a_word
from agentlens.redaction.vocabulary import FULL_NAME, HAN, SECRET_KINDS, WORD, Found, fold, is_edge, places_of

_SHORTEST = 6
_CHINESE = re.compile(f"[{HAN}]")
# Many people share one of these, and other dates and numbers look the same.
_SHARED_KINDS = ("NAME", "BIRTH", "POSTCODE")


def singles_out(kind: str, value: str) -> bool:
    """Whether it stands for the same person or secret in any session. `Mia` and `Denver` do not."""
    if kind == "ADDRESS":
        return bool(re.search(r"\d", value) or (_CHINESE.match(value) and len(value) > _SHORTEST))
    return kind not in _SHARED_KINDS


class Known:
    """Look-ups go by word, so the time does not grow with the number of values."""

    def __init__(self) -> None:
        self._names = Names()
        self._full_names = FullNames()
        self._phrases: dict[str, tuple[str, str]] = {}
        # For the longest word of some phrases: how far into them it stands, and their length.
        self._anchors: dict[str, set[tuple[int, int]]] = {}

    def add(self, kind: str, value: str, *, nearby: bool) -> None:
        """What may mean something else, such as a password that is a plain word, is looked for only `nearby`."""
        if kind in ("NAME", FULL_NAME) and _CHINESE.match(value):
            self._add_phrase(value, "NAME", value, shortest=2)
        elif kind in ("NAME", FULL_NAME):
            (self._names if kind == "NAME" else self._full_names).add(fold(value))
        elif kind == "ADDRESS":
            self._add_address(value, nearby=nearby)
        elif kind in SECRET_KINDS:
            if nearby or kind == "CUSTOM" or (not_a_word(value) and not value.isdigit()):
                self._add_phrase(value, kind, value, shortest=4 if nearby else _SHORTEST)
        elif kind == "BIRTH":
            for spelling in _date_spellings(value):
                self._add_phrase(spelling, kind, value)
        elif kind == "POSTCODE":
            self._add_phrase(value, kind, value, shortest=5)
        elif kind != "EMAIL":
            for spelling in (value, digits_of(value)):
                self._add_phrase(spelling, kind, value)

    def find(self, plain: Unescaped) -> list[Found]:
        found = list(self._find_phrases(plain)) if self._anchors else []
        for names in (self._names, self._full_names):
            if names:
                found += names.find(plain)
        return found

    def _add_address(self, value: str, *, nearby: bool) -> None:
        street = value.partition(",")[0]
        self._add_phrase(value, "ADDRESS", value)
        if any(map(str.isdigit, street)):
            self._add_phrase(street, "ADDRESS", street)
        if nearby and (unnumbered := re.fullmatch(r"\d+\w? (\w+ \w.*)", street)):
            self._add_phrase(unnumbered[1], "ADDRESS", street)

    def _add_phrase(self, spelling: str, kind: str, value: str, shortest: int = _SHORTEST) -> None:
        folded = fold(spelling.strip())
        if len(folded) >= shortest and (words := WORD.findall(folded)):
            anchor = max(words, key=len)
            self._phrases.setdefault(folded, (kind, value))
            self._anchors.setdefault(anchor, set()).add((folded.index(anchor), len(folded)))

    def _find_phrases(self, plain: Unescaped) -> Iterator[Found]:
        for anchor in sorted(self._anchors.keys() & plain.words):
            folded = plain.folded
            for at in places_of(anchor, folded):
                for lead, length in self._anchors[anchor]:
                    start, end = at - lead, at - lead + length
                    known = start >= 0 and end <= len(folded) and self._phrases.get(folded[start:end])
                    if known and is_edge(folded, start) and is_edge(folded, end):
                        yield Found(start, end, *known)


def _date_spellings(value: str) -> Iterator[str]:
    """A record gives 1990-04-05, and the agent reads it back as April 5, 1990."""
    yield value
    with suppress(ValueError):
        born = date.fromisoformat(value[:10])
        year, month, day = born.year, born.month, born.day
        yield from (born.isoformat(), f"{born:%Y/%m/%d}", f"{year}年{month}月{day}日")
        yield from (f"{born:%m/%d/%Y}", f"{born:%d/%m/%Y}", f"{born:%d.%m.%Y}", f"{month}/{day}/{year}")
        ending = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
        for name in (f"{born:%B}", f"{born:%b}"):
            for number in (day, f"{day:02}", f"{day}{ending}"):
                yield from (f"{name} {number}, {year}", f"{number} {name} {year}")
