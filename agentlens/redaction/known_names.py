"""Find known names in prose and inside ids: `Mia`, `mia3668`, `MiaLi`, `miali`."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, permutations

from agentlens.redaction.escapes import Unescaped
from agentlens.redaction.vocabulary import FULL_NAME, HAN, TOKEN, Found, fold, is_everyday, places_of

Span = tuple[int, int]

# Letters with a number at either end, as in mia3668. A hash mixes them more than that.
_WORD = re.compile(r"\d*([^\W\d]+)\d*")
_HUMP = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SENTENCE_START = re.compile(r"(?:^|[.!?\n])\s*$")
_IN_TOKEN = re.compile(rf"[^\W_{HAN}]")
# Between the parts of one name. The letter is an initial, or the O of O'Neil.
_GAP = re.compile(r"[ _.+-]?|, |[ _.][A-Za-z](?:\. ?|['’ _])")
_JOINERS = ("", " ", "_", ".", "-", "+")
_NUMBERED = re.compile(r"[_.-]?\d")
_LONGEST_NAME = 40
# With more names than this, a text's words are looked up instead of each name being searched for.
_FEW = 64


class _Parts:
    def __init__(self) -> None:
        self._names: set[str] = set()
        self._splits: dict[str, list[Span]] = {}

    def __bool__(self) -> bool:
        return bool(self._names)

    def _learn(self, names: set[str]) -> None:
        if not names <= self._names:
            self._names |= names
            self._splits.clear()

    def _spans(self, plain: Unescaped, sought: Iterable[str]) -> list[Span]:
        """The names in each token that holds one of `sought`, in order."""
        text, spans = plain.text, set()
        for at in {at for word in sought for at in places_of(word, plain.folded)}:
            start = at
            while start and at - start <= _LONGEST_NAME and _IN_TOKEN.match(text, start - 1):
                start -= 1
            token = TOKEN.match(text, start, start + _LONGEST_NAME + 1)
            if token and len(token[0]) <= _LONGEST_NAME:
                spans |= {(start + first, start + last) for first, last in self._split(token[0])}
        return sorted(spans)

    def _split(self, token: str) -> list[Span]:
        if token not in self._splits:
            word = _WORD.fullmatch(token)
            inside = self._names_in(word[1]) if word else []
            self._splits[token] = [(word.start(1) + start, word.start(1) + end) for start, end in inside if word]
        return self._splits[token]

    def _names_in(self, word: str) -> list[Span]:
        names, folded = self._names, fold(word)
        if folded in names:
            return [(0, len(word))]
        for cut in range(2, len(word) - 1) if len(word) > 4 else ():
            one, other = folded[:cut], folded[cut:]
            if one in names and other in names and not (is_everyday(one) and is_everyday(other)):
                return [(0, cut), (cut, len(word))]
        humps = [hump for hump in _HUMP.finditer(word) if hump[0].lower() in names]
        return [hump.span() for hump in humps if not is_everyday(hump[0].lower())]


class Names(_Parts):
    """First and last names, each found on its own."""

    def __init__(self) -> None:
        super().__init__()
        # Those that are only words of an organisation's name, and may be ordinary in lower case.
        self._of_organisations: set[str] = set()

    def add(self, name: str) -> None:
        if len(words := TOKEN.findall(name)) > 1:
            new = {word for word in words if not is_everyday(word)} - self._names
            self._of_organisations |= new
            self._learn(new)
        elif len(name) > 1:
            self._of_organisations.discard(name)
            self._learn({name})

    def find(self, plain: Unescaped) -> Iterator[Found]:
        if len(self._names) > _FEW:
            sought = [word for word in plain.words if word in self._names or self._joins_two(word)]
        else:
            sought = [name for name in self._names if name in plain.folded and (len(name) > 2 or name in plain.words)]
        text, spans = plain.text, self._spans(plain, sought)
        joined = {span for pair in pairwise(spans) if text[pair[0][1] : pair[1][0]] in _JOINERS for span in pair}
        for start, end in spans:
            name = text[start:end]
            if name.islower() and name in self._of_organisations:
                continue
            is_code = len(name) == 3 and name.isupper()  # MIA is an airport.
            if (
                not (is_code or is_everyday(name.lower()))
                or (start, end) in joined
                or (name.istitle() and not _SENTENCE_START.search(text[max(start - 4, 0) : start]))
            ):
                yield Found(start, end, "NAME", name)

    def _joins_two(self, word: str) -> bool:
        return len(word) <= _LONGEST_NAME and bool(self._split(word))


class FullNames(_Parts):
    """Two parts of one person's name, side by side and in either order."""

    def __init__(self) -> None:
        super().__init__()
        # For each part, those that go with it. Two parts written as one word go with themselves.
        self._partners: dict[str, set[str]] = {}

    def add(self, name: str) -> None:
        parts = {part for part in TOKEN.findall(name) if len(part) > 1}
        self._learn(parts)
        for one, other in permutations(parts, 2):
            self._partners.setdefault(one, set()).add(other)
            self._partners.setdefault(one + other, set()).add(one + other)

    def find(self, plain: Unescaped) -> Iterator[Found]:
        """Each part, and after them the whole with an empty span."""
        if not (present := self._partners.keys() & plain.words):
            return
        sought = [word for word in present if not self._partners[word].isdisjoint(present)]
        text = plain.text
        for (start, middle), (again, end) in pairwise(self._spans(plain, sought)):
            one, other = text[start:middle], text[again:end]
            if fold(other) not in self._partners.get(fold(one), ()) or not _GAP.fullmatch(text, middle, again):
                continue
            is_marked = (one.istitle() and other.istitle()) or _NUMBERED.match(text, end)
            if is_marked or not (is_everyday(one.lower()) and is_everyday(other.lower())):
                yield from (Found(start, middle, "NAME", one), Found(again, end, "NAME", other))
                yield Found(0, 0, FULL_NAME, f"{one} {other}")
