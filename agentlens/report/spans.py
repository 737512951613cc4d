"""Spans: the pieces of a sentence, which each output styles and escapes for itself.

While a sentence is being put together, its spans are marked with control characters. Log text passes through
`inert` first, which leaves none of those, so it can neither forge a span nor steer a terminal.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, cast

SpanKind = Literal["plain", "code", "quotation", "citation"]


class TextSpan(NamedTuple):
    kind: SpanKind
    text: str
    # The step that a citation cites.
    step: int | None = None


Spans = list[TextSpan]

_MARKED = re.compile("\x01([a-z]+)([0-9]*)\x02([^\x03]*)\x03")
_COLOUR = re.compile("\x1b\\[[0-9;]*[mK]")
_BREAK = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")
# Controls, the overrides that reorder text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """Put text on one line, drop its colour codes and spell out any other control character."""
    if text.isprintable():
        return text
    return spell_out(_BREAK.sub(" ", _COLOUR.sub("", text)), lambda unsafe: ascii(unsafe)[1:-1])


def inert_lines(text: str) -> list[str]:
    return [line if line.isprintable() else inert(line.expandtabs(4)) for line in text.splitlines()]


def spell_out(text: str, escape: Callable[[str], str]) -> str:
    return _UNSAFE.sub(lambda found: escape(found[0]), text)


def mark(kind: SpanKind, text: str, step: int | None = None) -> str:
    flat = _MARKED.sub(r"\3", text) if "\x01" in text else text
    return f"\x01{kind}{'' if step is None else step}\x02{flat}\x03"


def capitalise(text: str) -> str:
    """Upper-case the first letter, unless it belongs to a name or a quotation."""
    start = text.index("\x02") + 1 if text.startswith("\x01citation") else 0
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def split(marked: str) -> Spans:
    pieces = _MARKED.split(marked)
    spans = [TextSpan("plain", pieces[0])] if pieces[0] else []
    for at in range(1, len(pieces), 4):
        kind, step, text, following = pieces[at : at + 4]
        if text or kind == "quotation":
            spans.append(TextSpan(cast(SpanKind, kind), text, int(step) if step else None))
        if following:
            spans.append(TextSpan("plain", following))
    return spans
