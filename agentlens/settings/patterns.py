"""Regular expressions from the settings.

They run in RE2, whose time is linear in the text, so that no log can make a pattern hang a scan.
"""

from functools import lru_cache
from typing import Any

import re2

from agentlens.settings.schema import Mistake
from agentlens.text.encoding import well_formed


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    return re2.compile(pattern, options)


def check_pattern(pattern: str) -> None:
    if "\b" in pattern:
        raise Mistake("double quotes turned \\b into a backspace. Put the pattern in single quotes.")
    try:
        matches_nothing = matches("", pattern)
    except re2.error as problem:
        remedy = "Put \\ before a literal special character; look-around and backreferences are not available."
        raise Mistake(f"invalid regular expression: {problem.args[0].decode(errors='replace')}. {remedy}") from None
    if matches_nothing and matches("?", pattern):
        raise Mistake("this pattern matches any text. Look for a stray | or *.")


def matches(text: str, pattern: str) -> bool:
    return _compiled(pattern).search(well_formed(text)) is not None


def find_all(texts: list[str], pattern: str) -> list[tuple[int, int]]:
    """Each match, as the index of its text and its offset in it."""
    return [(index, start) for index, text in enumerate(texts) for start, _ in spans_in(text, [pattern])]


def spans_in(text: str, patterns: list[str]) -> list[tuple[int, int]]:
    """Where each match of each pattern starts and ends."""
    text = well_formed(text)
    # The library can give an empty match twice.
    return [span for pattern in patterns for span in dict.fromkeys(m.span() for m in _compiled(pattern).finditer(text))]
