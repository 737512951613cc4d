"""Find what is left of a hidden value after analysis has clipped it, split it or stemmed it."""

import re
from collections.abc import Iterable, Iterator

from agentlens.redaction.vocabulary import FULL_NAME, SECRET_KINDS, Found, fold, is_edge
from agentlens.text.terms import is_chinese, stem

# A stretch this long of a key is no coincidence.
_STRETCH = 10
_LONGEST_EDGE = 80
# A text this long may have been cut without a mark.
_MAYBE_CUT = 40
_PIECE = re.compile(r"[^\W_]+")


class Fragments:
    def __init__(self, hidden: Iterable[tuple[str, str]]) -> None:
        self._heads: dict[str, tuple[str, str]] = {}
        self._tails: dict[str, tuple[str, str]] = {}
        self._stretches: dict[str, tuple[str, str]] = {}
        self._pieces: dict[str, tuple[str, str]] = {}
        for known in hidden:
            if known[0] == FULL_NAME:
                continue
            kind, folded = known[0], " ".join(fold(known[1]).split())
            for length in range(1 if is_chinese(folded) else 3, min(len(folded), _LONGEST_EDGE + 1)):
                self._heads.setdefault(folded[:length], known)
                self._tails.setdefault(folded[-length:], known)
            if kind in SECRET_KINDS:
                stretches = (folded[at : at + _STRETCH] for at in range(len(folded) - _STRETCH + 1))
                self._stretches |= {stretch: known for stretch in stretches if _looks_made(stretch, len(folded))}
            pieces = _PIECE.findall(folded.partition("@")[0])
            for piece in [*pieces, *map(stem, pieces), "".join(pieces), folded.partition("@")[0]]:
                if len(piece) > 3:
                    self._pieces.setdefault(piece, known)

    def find(self, text: str) -> Iterator[Found]:
        if not self._heads:
            return
        folded = fold(text)
        if known := self._pieces.get(folded):
            yield Found(0, len(text), *known)
        cuts = [mark.start() for mark in re.finditer("…", text)]
        for end in cuts:
            yield from self._head_before(folded, end, 1)
            yield from self._tail_after(folded, end + 1)
        if len(text) >= _MAYBE_CUT:
            yield from self._head_before(folded, len(text), _STRETCH // 2 + 1)
        if self._stretches:
            for at in range(len(folded) - _STRETCH + 1):
                if known := self._stretches.get(folded[at : at + _STRETCH]):
                    yield Found(at, at + _STRETCH, *known)

    def _head_before(self, folded: str, end: int, shortest: int) -> Iterator[Found]:
        for start in range(max(end - _LONGEST_EDGE, 0), end - shortest + 1):
            if (known := self._heads.get(folded[start:end])) and is_edge(folded, start):
                yield Found(start, end, *known)
                return

    def _tail_after(self, folded: str, start: int) -> Iterator[Found]:
        for end in range(min(start + _LONGEST_EDGE, len(folded)), start, -1):
            if (known := self._tails.get(folded[start:end])) and is_edge(folded, end):
                yield Found(start, end, *known)
                return


def _looks_made(stretch: str, whole: int) -> bool:
    """The words in a passphrase, or in a key's header, also occur innocently."""
    return any(map(str.isdigit, stretch)) or (whole >= 2 * _STRETCH and " " not in stretch)
