"""Find the values whose field is named apart from them: by an XML tag, a name and value pair, or a table's header."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from agentlens.redaction.escapes import QUOTES

_DOUBLE = QUOTES.replace("'", "")
_ELEMENT = re.compile(
    r"<(?P<tag>(?:[\w-]{1,30}+:)?(?P<key>[\w.-]{2,60}+))(?: [^<>]{0,200}+)?>\s{0,80}+"
    r"(?:<!\[CDATA\[)?(?P<value>[^<\n]{1,4000}?)(?:\]\]>)?\s{0,80}+</(?P=tag)>"
)
_Q = f"[{QUOTES}]"
_NAME = rf"(?:parameter)?(?:name|key){_Q}? ?[:=] ?{_Q}?(?P<key>[\w.-]{{2,60}}+){_Q}?"
_VALUE = (
    rf"(?:parameter)?value{_Q}? ?[:=] ?(?:\{{\s?{_Q}stringValue{_Q}: ?)?(?P<mark>{_Q})?"
    rf"(?P<value>(?(mark)(?:(?!(?P=mark))[^\n]){{1,4000}}+|[^\s,{{}}\[{QUOTES}]{{1,4000}}+))(?(mark)(?P=mark))"
)
_PAIRS = (
    re.compile(rf"\b{_NAME},?\s{{0,80}}+{_Q}?{_VALUE}", re.IGNORECASE),
    # Only an opening brace shows that the name belongs to the value before it.
    re.compile(rf"\{{\s{{0,80}}+{_Q}?{_VALUE},\s{{0,80}}+{_Q}?{_NAME}", re.IGNORECASE),
)
# With no space after the delimiter, which prose and code would have.
_DELIMITER = re.compile(rf"\w[{_DOUBLE}]?([,;\t])[{_DOUBLE}]?\w")
_RULE = re.compile(r" *\|[ :|-]*--[ :|-]*\r?")
_STRING_OPENING = re.compile(rf".*[:\[] ?[{_DOUBLE}]")
_HEADING = re.compile(r"[\w .#/()-]{0,60}")
_LONGEST_HEADER = 2000


class Labelled(NamedTuple):
    key: str
    start: int
    end: int
    # The other columns of its table.
    beside: tuple[str, ...] = ()


def labelled_values(text: str, telling: Callable[[str], bool]) -> Iterator[Labelled]:
    patterns = [*([_ELEMENT] if "</" in text else ()), *(_PAIRS if "value" in text.lower() else ())]
    for pattern in patterns:
        yield from (Labelled(m["key"], *m.span("value")) for m in pattern.finditer(text) if telling(m["key"]))
    if "\n" in text:
        yield from _in_tables(text, telling)


def layouts_patterns(names: str, any_ending: str) -> list[str]:
    """For RE2: a text in which one of `names` may label a value in these ways. `any_ending` needs no word's edge."""
    mark, space, delimiter = rf"[\\{QUOTES}]*", r"(?:\s|\\+[rnt])", r"(?:[,;\t]|\\+t)"
    after = (
        ">",
        rf"{mark},?{space}*{mark}(?:parameter)?value{mark} ?[:=]",
        rf"\\*[{QUOTES}]{space}*\}}",
        rf"{mark}{delimiter}{mark}\w",
        r" *\|",
    )
    last_column = rf"\S{delimiter}{mark}(?:\w[\w .-]*)?{any_ending}{mark} *(?:[\r\n]|\\+[rn])"
    return [f"(?i){names}(?:{'|'.join(after)})", f"(?i){last_column}"]


def _in_tables(text: str, telling: Callable[[str], bool]) -> Iterator[Labelled]:
    lines, end = text.split("\n"), -1
    header: tuple[str, ...] = ()
    delimiter = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        start, end = end + 1, end + 1 + len(line)
        if header and len(cells := _cells(text, start, end, delimiter)) == len(header):
            yield from (Labelled(key, *cell, header) for key, cell in zip(header, cells, strict=True) if telling(key))
            continue
        header = ()
        is_markdown = "|" in following and _RULE.fullmatch(following)
        if following and (found := is_markdown or _DELIMITER.search(line[-_LONGEST_HEADER:])):
            delimiter = "|" if is_markdown else found[1]
            opening = _STRING_OPENING.match(line)
            cells = _cells(text, start + (opening.end() if opening else 0), end, delimiter)
            keys = tuple(text[first:last] for first, last in cells)
            if len(keys) > 1 and all(map(_HEADING.fullmatch, keys)) and any(map(telling, keys)):
                header = keys


def _cells(text: str, start: int, end: int, delimiter: str) -> list[tuple[int, int]]:
    """A row also ends where the JSON string that holds it does."""
    cells = []
    while cell := _cell(delimiter).match(text, start, end):
        first, last = cell.span("quoted" if cell["mark"] else "bare")
        cells.append((first, first + len(text[first:last].rstrip())))
        if not text.startswith(delimiter, cell.end(), end):
            break
        start = cell.end() + 1
    return cells


@cache
def _cell(delimiter: str) -> re.Pattern[str]:
    quoted = rf"(?P<mark>[{_DOUBLE}])(?P<quoted>[^{_DOUBLE}]*+)(?P=mark)"
    return re.compile(rf" *+(?:{quoted}|(?P<bare>[^{delimiter}{_DOUBLE}]*+))")
