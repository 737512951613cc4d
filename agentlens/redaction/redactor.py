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
from agentlens.redaction.known import Known
from agentlens.redaction.shapes import by_shape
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
        self._known = [Known()]
        self._nearby: Sequence[str] = ()

    def learn(self, texts: Iterable[str]) -> None:
        """Hide from now on, in any text, what the fields of these reveal."""
        self.remember(self.fields.revealed(texts))

    def remember(self, revealed: Iterable[Sequence[str]]) -> None:
        """Takes each value behind its kind."""
        for kind, value in revealed:
            if not self._allows(value):
                self._known[0].add(kind, value, nearby=False)

    def within(self, texts: Iterable[str]) -> "Redactor":
        """A redactor for one session, which also knows all that its texts reveal."""
        inner, own = copy(self), Known()
        inner.__dict__.pop("_fragments", None)
        inner._nearby, inner._known = list(dict.fromkeys(texts)), [*self._known, own]
        for text in inner._nearby:
            for found in self._read(text)[1]:
                if found.value not in self._known[0]:
                    own.add(found.kind, found.value, nearby=True)
        return inner

    def text(self, text: str) -> str:
        return self._replaced(*self._find(text))

    def excerpt(self, text: str) -> str:
        """For what analysis made from the session's texts, where only part of a value may be left."""
        plain, found = self._find(text)
        # First, since a clipped key that still looks like one must get the whole key's placeholder.
        return self._replaced(plain, [*self._fragments.find(plain.text), *found])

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
        return Fragments(dict.fromkeys((f.kind, f.value) for text in self._nearby for f in self._find(text)[1]))

    def _find(self, text: str) -> tuple[Unescaped, list[Found]]:
        plain, found = self._read(text)
        return plain, [*found, *(recurring for known in self._known for recurring in known.find(plain.text))]

    def _read_anew(self, raw: str) -> tuple[Unescaped, list[Found]]:
        plain = Unescaped(raw)
        text = plain.text
        custom = (
            [Found(start, end, "CUSTOM", text[start:end]) for start, end in self._custom(text)] if self._custom else []
        )
        return plain, [f for f in (*by_shape(text), *self.fields.find(text), *custom) if not self._allows(f.value)]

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
