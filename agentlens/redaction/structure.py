"""Keep tool names and keys whole, although a word in them is also someone's name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from agentlens.redaction.escapes import QUOTES
from agentlens.redaction.vocabulary import Found

_IDENTIFIER = re.compile(r"[A-Za-z0-9_-]+")
_TAIL = re.compile(r"[A-Za-z0-9_-]*")
_LONGEST = 80
# A key with a longer number, such as mia_li_3668, is data: the id under which a record is filed.
_FIELD_NAME = re.compile(r"[A-Za-z_-]+\d{0,2}")
_COMPOUND = re.compile(r"_|[a-z][A-Z]")
_KEY_OPENING = re.compile(rf"(?:^|[{{,])\s*[{QUOTES}]\Z")
_KEY_CLOSING = re.compile(rf"[{QUOTES}] ?:")
_SECRETS = ("KEY", "TOKEN", "PASSWORD")


class Structure:
    def __init__(self, tools: frozenset[str] = frozenset(), texts: Sequence[str] = ()) -> None:
        self._tools, self._texts = tools, texts
        self._is_key_nearby = cache(self._search_for_key)

    def extended(self, tools: Iterable[str], texts: Sequence[str]) -> "Structure":
        """With more tools, and the texts whose keys count."""
        new = {piece for tool in tools for piece in _IDENTIFIER.findall(tool)} - self._tools
        return Structure(self._tools | new if new else self._tools, texts)

    def sparing(self, text: str, found: Iterable[Found]) -> Iterator[Found]:
        return (one for one in found if one.start == one.end or one.kind in _SECRETS or not self._holds(text, one))

    def _holds(self, text: str, found: Found) -> bool:
        start = found.start - _run(text[max(found.start - _LONGEST, 0) : found.start][::-1])
        end = found.end + _run(text[found.end : found.end + _LONGEST])
        name = text[start:end]
        if name in self._tools:
            return True
        if not _FIELD_NAME.fullmatch(name):
            return False
        if _KEY_CLOSING.match(text, end) and _KEY_OPENING.search(text[max(start - _LONGEST, 0) : start]):
            return True
        # Prose and analysis quote keys without the marks around them.
        return bool(_COMPOUND.search(name)) and self._is_key_nearby(name)

    def _search_for_key(self, name: str) -> bool:
        spellings = (f'"{name}":', f'"{name}\\":', f"'{name}':")
        return any(spelling in text for text in self._texts for spelling in spellings)


def _run(text: str) -> int:
    """How many characters of an identifier it starts with."""
    run = _TAIL.match(text)
    return run.end() if run else 0
