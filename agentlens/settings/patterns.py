"""Regular expressions from the settings.

They run in Arrow's RE2, whose time is linear in the text, so that no log can make a pattern hang a scan.
"""

from itertools import accumulate

import pyarrow as pa
import pyarrow.compute as pc

from agentlens.settings.schema import Mistake

_EDGE = "\0"


def check_pattern(pattern: str) -> None:
    if "\b" in pattern:
        raise Mistake("double quotes turned \\b into a backspace. Put the pattern in single quotes.")
    try:
        matches_nothing = matches("", pattern)
    except pa.ArrowInvalid as problem:
        remedy = "Put \\ before a sign that is meant literally; look-around and backreferences are not available."
        raise Mistake(f"{str(problem).replace('Invalid', 'invalid', 1)}. {remedy}") from None
    if matches_nothing and matches("?", pattern):
        raise Mistake("this pattern matches any text. Look for a stray | or *.")


def matches(text: str, pattern: str) -> bool:
    return bool(pc.match_substring_regex(pa.array([text], pa.string()), pattern, ignore_case=True)[0].as_py())


def find_all(texts: list[str], pattern: str) -> list[tuple[int, int]]:
    """Each match, as the index of its text and its offset in it."""
    column = pa.array([text.replace(_EDGE, " ") for text in texts], pa.string())
    hits = pc.indices_nonzero(pc.match_substring_regex(column, pattern, ignore_case=True))
    if not len(hits):
        return []
    marked = pc.replace_substring_regex(column.take(hits), f"(?i){pattern}", _EDGE + r"\0")
    found = []
    for index, text in zip(hits.to_pylist(), marked.to_pylist(), strict=True):
        offset = 0
        for piece in text.split(_EDGE)[:-1]:
            offset += len(piece)
            found.append((index, offset))
    return found


def spans_in(text: str, patterns: list[str]) -> list[tuple[int, int]]:
    """Where each match of each pattern starts and ends."""
    column = pa.array([text.replace(_EDGE, " ").encode(errors="replace")], pa.string())
    spans: list[tuple[int, int]] = []
    for pattern in patterns:
        marked = pc.replace_substring_regex(column, f"(?i){pattern}", rf"{_EDGE}\0{_EDGE}")[0].as_py()
        edges = list(accumulate(map(len, marked.split(_EDGE))))
        spans += zip(edges[::2], edges[1::2], strict=False)
    return spans
