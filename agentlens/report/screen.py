"""Lay text out for a terminal, counting cells so that Chinese lines up."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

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
        # Here, so that commands which wrap nothing start sooner.
        from rich.text import Text

        indent = cell_len(lead[0])
        room = max(self.width - indent, _NARROWEST)
        text = Text.assemble(*((words, style or "plain") for words, style in pieces))
        breaks = list(_breaks(text.plain, room))
        lines = text.divide(breaks[: most - 1] if most else breaks)
        if len(lines) <= len(breaks):
            lines[-1].plain = clip(lines[-1].plain, room)
        margin = self.paint(*lead)
        for line in lines:
            line.rstrip()
            painted = (self.paint(line.plain[start:end], str(style)) for start, end, style in line.spans)
            yield (margin + "".join(painted)).rstrip()
            margin = " " * indent


def _breaks(text: str, room: int) -> Iterator[int]:
    """Where each further line starts. Rich itself breaks only at spaces, which Chinese does not have."""
    offset = used = 0
    for word in _WORD.findall(text):
        for part in chop_cells(word, room) if cell_len(word) > room else [word]:
            size = cell_len(part)
            if used + size > room and part[0] != " ":
                yield offset
                used = 0
            offset, used = offset + len(part), used + size
