"""Learn in one quick pass which of the slower searches a text needs. Most texts need none."""

from collections.abc import Iterable

import re2

from agentlens.redaction.escapes import QUOTES

_MOST_BYTES = 64 << 20


class Cues:
    """The patterns are RE2's, and ignore case. In them, <<q>> is any quotation mark."""

    def __init__(self, patterns: Iterable[str]) -> None:
        options = re2.Options()
        options.case_sensitive, options.max_mem = False, _MOST_BYTES
        self._set = re2.Set.SearchSet(options)
        for pattern in patterns:
            self._set.Add(pattern.replace("<<q>>", f"[{QUOTES}]"))
        self._set.Compile()

    def found_in(self, text: str) -> list[int]:
        """The positions of the patterns that match, in order."""
        return sorted(self._set.Match(text.encode(errors="replace")) or ())
