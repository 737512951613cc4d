"""Find what to hide in a text, and put placeholders in its place."""

import hmac
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from agentlens.redaction.escapes import MASK, Unescaped
from agentlens.redaction.fields import Fields
from agentlens.redaction.fragments import Fragments
from agentlens.redaction.known import Known, singles_out
from agentlens.redaction.shapes import by_shape
from agentlens.redaction.structure import Structure
from agentlens.redaction.vocabulary import Found, fold, identity

Spans = Callable[[str], Iterable[tuple[int, int]]]

# Prompts recur in every session, and each text is read once to learn and once to replace.
_TEXTS_REMEMBERED = 2048
_UNMASKED = re.compile(f"[^{MASK}]+")


class Redactor:
    """`secret` keys the placeholders. `custom` gives the spans that the user's own patterns match."""

    def __init__(
        self, secret: bytes, *, custom: Spans | None = None, fields: Sequence[str] = (), allow: Sequence[str] = ()
    ) -> None:
        self.fields = Fields(fields)
        self._secret = secret
        self._custom = custom
        self._allowed = {fold(value) for value in allow}
        self._allowed_domains = tuple(value for value in self._allowed if value.startswith("@"))
        self._read = lru_cache(_TEXTS_REMEMBERED)(self._read_anew)
        self._shared, self._own = Known(), Known()
        self._structure = Structure()
        self._hidden: dict[tuple[str, str], None] = {}

    def learn(self, texts: Iterable[str]) -> None:
        """Hide from now on, in any text, what the fields of these reveal and what singles someone out."""
        self.remember(value for value in self.fields.revealed(texts) if singles_out(*value))

    def remember(self, revealed: Iterable[Sequence[str]]) -> None:
        """Hide these in any text. Takes each value behind its kind."""
        for kind, value in revealed:
            if not self._allows(value):
                self._shared.add(kind, value, nearby=False)
        self._read.cache_clear()

    def keep_tools(self, tools: Iterable[str]) -> None:
        self._structure = self._structure.extended(tools, ())

    def within(
        self, texts: Iterable[str], revealed: Iterable[tuple[str, str]] = (), tools: Iterable[str] = ()
    ) -> "Redactor":
        """A redactor for one session. It also hides all that its texts reveal, and what is `revealed` beside them."""
        inner, nearby = copy(self), list(dict.fromkeys(texts))
        inner.__dict__.pop("_fragments", None)
        inner._own, inner._structure = Known(), self._structure.extended(tools, nearby)
        inner._hidden = dict.fromkeys(value for value in revealed if not self._allows(value[1]))
        for text in nearby:
            plain, found, recurring = self._read(text)
            if found or recurring:
                kept = (*found, *inner._structure.sparing(plain.text, recurring))
                inner._hidden |= dict.fromkeys((one.kind, one.value) for one in kept)
        for kind, value in inner._hidden:
            inner._own.add(kind, value, nearby=True)
        return inner

    def text(self, text: str) -> str:
        return self._replaced(*self._find(text))

    def excerpt(self, text: str) -> str:
        """For what analysis made from the session's texts, where only part of a value may be left."""
        plain, found = self._find(text)
        # First, since a clipped key that still looks like one must get the whole key's placeholder.
        fragments = self._structure.sparing(plain.text, self._fragments.find(plain.text))
        return self._replaced(plain, [*fragments, *found])

    def identifier(self, name: str) -> str:
        """For ids, whose placeholders are longer so that no two of them become one."""
        return self._replaced(*self._find(name), distinct=True)

    def value(self, value: Any) -> Any:
        """Any JSON value. It is redacted as text, in which keys tell what their values are."""
        if not value:
            return value
        text = as_text(value)
        redacted = self.text(text)
        return value if redacted == text else msgspec.json.decode(redacted)

    @cached_property
    def _fragments(self) -> Fragments:
        return Fragments(self._hidden)

    def _find(self, text: str) -> tuple[Unescaped, list[Found]]:
        plain, found, recurring = self._read(text)
        return plain, [*found, *self._structure.sparing(plain.text, [*recurring, *self._own.find(plain)])]

    def _read_anew(self, raw: str) -> tuple[Unescaped, list[Found], list[Found]]:
        """What the text gives away itself, and what it repeats of the values that are hidden everywhere."""
        plain = Unescaped(raw)
        text = plain.text
        found, recurring = [*by_shape(text), *self.fields.find(text)], self._shared.find(plain)
        if self._custom:
            found += (Found(start, end, "CUSTOM", text[start:end]) for start, end in self._custom(text))
        if self._allowed:
            found, recurring = ([one for one in own if not self._allows(one.value)] for own in (found, recurring))
        return plain, found, recurring

    def _allows(self, value: str) -> bool:
        return bool(self._allowed) and (fold(value) in self._allowed or fold(value).endswith(self._allowed_domains))

    def _replaced(self, plain: Unescaped, found: list[Found], *, distinct: bool = False) -> str:
        replacements = [
            (*piece.span(), self._placeholder(one, piece[0] if distinct else None))
            for one in _merged(found)
            for piece in _UNMASKED.finditer(plain.text, one.start, one.end)
            if piece.span() == one[:2] or any(map(str.isalnum, piece[0]))
        ]
        return plain.replaced(replacements) if replacements else plain.raw

    def _placeholder(self, found: Found, spelling: str | None) -> str:
        mark = self._digest(identity(found.kind, found.value))
        return f"[{found.kind}-{mark}{self._digest(f'={spelling}') if spelling else ''}]"

    def _digest(self, text: str) -> str:
        return hmac.digest(self._secret, b"placeholder\0" + text.encode(errors="replace"), "sha256").hex()[:6]


def as_text(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _merged(found: list[Found]) -> Iterator[Found]:
    """Spans that overlap become one, named after the longest value among them."""
    held: Found | None = None
    for one in sorted((one for one in found if one.end > one.start), key=lambda one: one.start):
        if held and one.start < held.end:
            named = one if len(one.value) > len(held.value) else held
            held = Found(held.start, max(held.end, one.end), named.kind, named.value)
            continue
        if held:
            yield held
        held = one
    if held:
        yield held
