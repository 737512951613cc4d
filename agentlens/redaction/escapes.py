"""See through the escapes of JSON strings, at any depth, and put replacements back without breaking them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

import msgspec

from agentlens.redaction.vocabulary import fold, words_of

# An escaped quotation mark keeps its depth, so that a string is closed only by the mark that opened it.
_DEEP_QUOTES = '"\ue001\ue002\ue003'
QUOTES = f"'{_DEEP_QUOTES}"
# Stands for each character of an earlier placeholder, in which nothing may be found again.
MASK = "\ue000"
PLACEHOLDER = re.compile(
    r"\[(?:KEY|TOKEN|PASSWORD|EMAIL|PHONE|CARD|IBAN|ACCOUNT|ID|NAME|ADDRESS|POSTCODE|BIRTH|CUSTOM)-(?:[0-9a-f]{6}){1,2}\]"
)

# In C:\Users\nancy there is no line break.
_ESCAPE = re.compile(r'(\\(?:(?<=Users\\)\\*+(?=\w\w)(?!u[0-9a-f]{4})|\\*+(?:u[0-9a-fA-F]{4}|["/nrtbf])?))')
_NUMERAL = frozenset("0123456789.eE+-")
_MEANINGS = {"n": "\n", "r": "\r", "t": "\t", "b": " ", "f": " ", "/": "/", "": "\\"}


class Unescaped:
    """`text` has one character for each escape of `raw`."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        # Plain stretches and escapes by turns.
        self._pieces = _ESCAPE.split(raw) if "\\" in raw else [raw]
        meant = self._pieces.copy()
        meant[1::2] = map(_meaning, meant[1::2])
        text = "".join(meant)
        self.text = PLACEHOLDER.sub(lambda found: MASK * len(found[0]), text) if "[" in text else text

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def words(self) -> set[str]:
        return words_of(self.folded)

    def replaced(self, replacements: Iterable[tuple[int, int, str]]) -> str:
        """The raw text with spans of `text` replaced. They come in order and do not overlap."""
        pieces, done = [], 0
        for start, end, new in self._within_strings(replacements) if _is_json(self.raw) else replacements:
            pieces += [self.raw[done : self._raw_at(start)], new]
            done = self._raw_at(end)
        return "".join([*pieces, self.raw[done:]])

    def _within_strings(self, replacements: Iterable[tuple[int, int, str]]) -> Iterator[tuple[int, int, str]]:
        """A number becomes a string, and no replacement swallows the structure around it."""
        text, marks, counted, done = self.text, 0, 0, 0
        for start, end, new in replacements:
            at = start
            for piece in text[start:end].split('"'):
                first, last, at = at, at + len(piece), at + len(piece) + 1
                marks, counted = marks + text.count('"', counted, first), first
                if not piece or first < done:
                    continue
                if marks % 2:
                    before = text[max(first - 3, 0) : first].rstrip()
                    bare = piece.isdigit() and before[-1:] == ":" and text[last : last + 1] in ",}"
                    depth = _DEEP_QUOTES.find(before[-2]) if bare and len(before) > 1 else 0
                    mark = "\\" * (2**depth - 1) + '"' if depth > 0 else ""
                    yield first, last, mark + new + mark
                elif number := re.search(r"\d+", piece):
                    first, last = first + number.start(), first + number.end()
                    while text[first - 1] in _NUMERAL:
                        first -= 1
                    while text[last] in _NUMERAL:
                        last += 1
                    yield first, last, f'"{new}"'
                done = last

    def _raw_at(self, place: int) -> int:
        places, lost = self._escapes
        return place + lost[bisect_left(places, place)]

    @cached_property
    def _escapes(self) -> tuple[list[int], list[int]]:
        """Where each stands in `text`, and how many characters were lost before it."""
        places = list(accumulate((len(stretch) + 1 for stretch in self._pieces[:-1:2]), initial=-1))[1:]
        return places, list(accumulate((len(escape) - 1 for escape in self._pieces[1::2]), initial=0))


@lru_cache(maxsize=1 << 14)
def _meaning(escape: str) -> str:
    letters = escape.lstrip("\\")
    if letters == '"':
        slashes = len(escape) - 1
        return _DEEP_QUOTES[min(((slashes + 1) & ~slashes).bit_length() - 1, 3)]
    if len(letters) > 1:
        code = int(letters[1:], 16)
        return "\ufffd" if 0xD800 <= code <= 0xE003 else _DEEP_QUOTES[1] if code == ord('"') else chr(code)
    return _MEANINGS[letters]


def _is_json(text: str) -> bool:
    if text.lstrip()[:1] not in ("{", "["):
        return False
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return False
    return True
