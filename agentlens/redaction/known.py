"""Remember values that were found once, and find them wherever else they stand."""

import re
from collections.abc import Iterator

from agentlens.redaction.validators import digits_of, not_a_word
from agentlens.redaction.vocabulary import SECRET_KINDS, TOKEN, Found, fold, is_everyday
from agentlens.text.terms import is_chinese

# Letters with a number at either end, as in mia3668. A hash mixes them more than that.
_WORD = re.compile(r"\d*([^\W\d]+)\d*")
_HUMP = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SENTENCE_START = re.compile(r"(?:^|[.!?\n])\s*$")
_LONGEST_NAME = 40
_SHORTEST = 6


class Known:
    """Look-ups go by word, so the time does not grow with the number of values."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        # Those of the names that are only words of an organisation's name, and may be ordinary in lower case.
        self._of_organisations: set[str] = set()
        self._phrases: dict[str, tuple[str, str]] = {}
        # For the first word of some phrases: how far into them it stands, and their length.
        self._openings: dict[str, set[tuple[int, int]]] = {}
        self._splits: dict[str, list[tuple[int, int]]] = {}

    def __contains__(self, value: str) -> bool:
        folded = fold(value)
        return (folded in self._names and folded not in self._of_organisations) or folded in self._phrases

    def add(self, kind: str, value: str, *, nearby: bool) -> None:
        """A password that is a plain word is looked for only `nearby`, in its own session."""
        if kind == "NAME" and not is_chinese(value):
            self._add_name(fold(value))
        elif kind == "NAME":
            self._add_phrase(value, kind, value, shortest=2)
        elif kind == "ADDRESS":
            street = value.partition(",")[0]
            self._add_phrase(value, kind, value)
            if any(map(str.isdigit, street)):
                self._add_phrase(street, kind, street)
            if unnumbered := re.fullmatch(r"\d+\w? (\w+ \w.*)", street):
                self._add_phrase(unnumbered[1], kind, street)
        elif kind in SECRET_KINDS:
            if nearby or kind == "CUSTOM" or (not_a_word(value) and not value.isdigit()):
                self._add_phrase(value, kind, value, shortest=4 if nearby else _SHORTEST)
        elif kind != "EMAIL":
            for spelling in (value, digits_of(value)):
                self._add_phrase(spelling, kind, value)

    def find(self, text: str) -> Iterator[Found]:
        if self._phrases:
            yield from self._find_phrases(text)
        if self._names and any(map(self._split, set(TOKEN.findall(text)))):
            yield from self._find_names(text)

    def _add_name(self, name: str) -> None:
        if len(words := TOKEN.findall(name)) > 1:
            new = {word for word in words if not is_everyday(word)} - self._names
            self._of_organisations |= new
        else:
            new = {name} - self._names if len(name) > 1 else set()
            self._of_organisations.discard(name)
        if new:
            self._names |= new
            self._splits.clear()

    def _add_phrase(self, spelling: str, kind: str, value: str, shortest: int = _SHORTEST) -> None:
        folded = fold(spelling.strip())
        if len(folded) >= shortest and (first := TOKEN.search(folded)):
            self._phrases.setdefault(folded, (kind, value))
            self._openings.setdefault(first[0], set()).add((first.start(), len(folded)))

    def _find_phrases(self, text: str) -> Iterator[Found]:
        folded = fold(text)
        if self._openings.keys().isdisjoint(TOKEN.findall(folded)):
            return
        for word in TOKEN.finditer(folded):
            for lead, length in self._openings.get(word[0], ()):
                start = word.start() - lead
                if start >= 0 and (known := self._phrases.get(folded[start : start + length])):
                    edge = folded[start + length - 1 : start + length + 1]
                    if not (len(edge) == 2 and edge.isascii() and edge.isalnum()):
                        yield Found(start, start + length, *known)

    def _find_names(self, text: str) -> Iterator[Found]:
        spans = [(w.start() + start, w.start() + end) for w in TOKEN.finditer(text) for start, end in self._split(w[0])]
        for at, (start, end) in enumerate(spans):
            name = text[start:end]
            if name.islower() and name in self._of_organisations:
                continue
            gaps = [text[one[1] : other[0]] for one, other in _neighbours(spans, at) if other[0] - one[1] <= 1]
            is_code = len(name) == 3 and name.isupper()  # MIA is an airport.
            if (
                not (is_code or is_everyday(name.lower()))
                or any(gap in " _.-+" for gap in gaps)
                or (name.istitle() and not _SENTENCE_START.search(text[max(start - 4, 0) : start]))
            ):
                yield Found(start, end, "NAME", name)

    def _split(self, token: str) -> list[tuple[int, int]]:
        """Where the names are in `Mia`, `mia3668`, `MiaLi` or `miali`."""
        if len(token) > _LONGEST_NAME:
            return []
        if token not in self._splits:
            word = _WORD.fullmatch(token)
            inside = self._names_in(word[1]) if word else []
            self._splits[token] = [(word.start(1) + start, word.start(1) + end) for start, end in inside if word]
        return self._splits[token]

    def _names_in(self, word: str) -> list[tuple[int, int]]:
        names, folded = self._names, fold(word)
        if folded in names:
            return [(0, len(word))]
        for cut in range(2, len(word) - 1) if len(word) > 4 else ():
            one, other = folded[:cut], folded[cut:]
            if one in names and other in names and not (is_everyday(one) and is_everyday(other)):
                return [(0, cut), (cut, len(word))]
        humps = [hump for hump in _HUMP.finditer(word) if hump[0].lower() in names]
        return [hump.span() for hump in humps if not is_everyday(hump[0].lower())]


def _neighbours(spans: list[tuple[int, int]], at: int) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    return ((spans[first], spans[first + 1]) for first in (at - 1, at) if 0 <= first < len(spans) - 1)
