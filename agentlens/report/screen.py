"""Lay text out for a terminal, counting cells so that Chinese lines up."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len, chop_cells, set_cell_size

# Inert text and the name of its style, if it has one.
Piece = tuple[str, str]

_STYLES = {
    "strong": "1",
    "faint": "2",
    "code": "36",
    "citation": "34",
    "high": "1;31",
    "medium": "1;33",
    "low": "1;34",
    "failed": "1;33",
    "healthy": "1;32",
    "contradicted": "31",
    "supported": "32",
    "error": "31",
}
_IDEOGRAPH = "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"
# A line may break at a space or beside an ideograph, but not after opening or before closing punctuation.
_WORD = re.compile(f' +|[（「『“]*(?:[{_IDEOGRAPH}][”"`.,]*|[^ {_IDEOGRAPH}]+)[，。、；：！？）」』”]*')
_NARROWEST = 20


def clip(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


def pad(text: str, width: int, *, right: bool = False) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


@dataclass(frozen=True)
class Screen:
    width: int
    colour: bool = False

    def paint(self, text: str, style: str) -> str:
        code = _STYLES.get(style)
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and code and text else text

    def wrap(self, pieces: Iterable[Piece], lead: Piece = ("", ""), *, most: int | None = None) -> Iterator[str]:
        """Fill at most `most` lines with the pieces, which hang from the end of `lead`."""
        indent = cell_len(lead[0])
        margin = self.paint(*lead)
        for line in _fill(pieces, max(self.width - indent, _NARROWEST), most):
            yield (margin + "".join(self.paint(*piece) for piece in line)).rstrip()
            margin = " " * indent


def _words(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Runs that stay on one line. One may change style on the way, as a citation does before a comma."""
    word: list[Piece] = []
    for text, style in pieces:
        for index, token in enumerate(_WORD.findall(text)):
            if word and (index or token[0] == " " or word[-1][0][0] == " "):
                yield word
                word = []
            word.append((token, style))
    if word:
        yield word


def _width(pieces: Iterable[Piece]) -> int:
    return sum(cell_len(text) for text, _ in pieces)


def _chopped(word: list[Piece], room: int) -> list[list[Piece]]:
    if _width(word) <= room:
        return [word]
    return [[(part, style)] for text, style in word for part in chop_cells(text, room)]


def _joined(line: list[Piece]) -> list[Piece]:
    return [("".join(text for text, _ in run), style) for style, run in groupby(line, key=lambda piece: piece[1])]


def _cut_short(line: list[Piece], room: int) -> Iterator[Piece]:
    """As much of an overfull line as leaves room for an ellipsis."""
    for text, style in line:
        if cell_len(text) >= room:
            yield clip(f"{text}…", room), style
            return
        yield text, style
        room -= cell_len(text)


def _fill(pieces: Iterable[Piece], room: int, most: int | None) -> Iterator[list[Piece]]:
    line: list[Piece] = []
    used, number = 0, 1
    for word in (part for whole in _words(pieces) for part in _chopped(whole, room)):
        size, blank = _width(word), word[0][0][0] == " "
        if used + size > room:
            if blank:
                used += size
                continue
            if number == most:
                yield list(_cut_short(_joined([*line, *word, ("…", "")]), room))
                return
            yield _joined(line)
            line, used, number = [], 0, number + 1
        line += word
        used += size
    yield _joined(line)
