"""Cut a step's text to fit on paper, keeping the words that the account quotes from it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from agentlens.report.spans import inert_lines

# A quotation is found by its opening words, since the account may have shortened it.
OPENING_WORDS = 6
SHORTEST_QUOTATION = 8
AROUND_QUOTATION = 160
MOST_QUOTATIONS = 3


class PrintedText(NamedTuple):
    lines: list[str]
    # How many characters after it are not printed.
    left_out: int


def passages(text: str, *, characters: int, lines: int, quotations: Iterable[str]) -> list[PrintedText]:
    """The start of the text, then the line around each quotation that lies beyond."""
    text = text.strip()
    kept = [(0, len("".join(text[:characters].splitlines(keepends=True)[:lines])))]
    places = sorted(place for quotation in quotations if (place := _place(quotation, text)))
    for start, end in [place for place in places if place[1] > kept[0][1]][:MOST_QUOTATIONS]:
        if start <= kept[-1][1]:
            kept[-1] = (kept[-1][0], max(end, kept[-1][1]))
        else:
            kept.append((start, end))
    resumes = [*(start for start, _ in kept[1:]), len(text)]
    return [
        PrintedText(inert_lines(text[start:end].rstrip()), resume - end)
        for (start, end), resume in zip(kept, resumes, strict=True)
        if end > start
    ]


def _place(quotation: str, text: str) -> tuple[int, int] | None:
    words = quotation.strip("…").split()[:OPENING_WORDS]
    found = len(quotation) >= SHORTEST_QUOTATION and re.search(r"\s+".join(map(re.escape, words)), text)
    if not found:
        return None
    start = max(text.rfind("\n", 0, found.start()) + 1, found.start() - AROUND_QUOTATION)
    end = found.start() + len(quotation)
    line_end = text.find("\n", end)
    return start, min(len(text) if line_end < 0 else line_end, end + AROUND_QUOTATION)
