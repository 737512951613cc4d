"""How much a file may ask of the reader. Each limit is far above what real logs bring."""

from gc import get_referents
from typing import Any

MAX_RECORD_BYTES = 256 << 20
MAX_DEPTH = 256
# A compressed file may unpack to this much whatever its size, and beyond it to this many times its size.
FREE_UNPACKED_BYTES = 1 << 30
MAX_EXPANSION = 500
_HOLDERS = frozenset({dict, list})

TOO_LONG = f"The record is over {MAX_RECORD_BYTES >> 20} MB. Split it, or write one message a line."
TOO_DEEP = f"The record is nested too deeply: over {MAX_DEPTH} levels. Flatten it, or remove it."
TOO_PACKED = (
    f"The file unpacks to over {FREE_UNPACKED_BYTES >> 30} GB and over {MAX_EXPANSION} times its size. "
    "If it really is a log, save it without compression and scan that."
)


def too_packed(packed: int, unpacked: int) -> bool:
    return unpacked > max(FREE_UNPACKED_BYTES, MAX_EXPANSION * packed)


def check_depth(raw: bytes, value: Any) -> None:
    """Raises RecursionError, as the decoders do at a depth that depends on the interpreter."""
    if len(raw) <= 2 * MAX_DEPTH:
        return
    level = [value]
    for _ in range(MAX_DEPTH):
        # The members of all the lists and objects of a level, in one call.
        if not (level := get_referents(*level)):
            return
    if not _HOLDERS.isdisjoint(map(type, level)):
        raise RecursionError
