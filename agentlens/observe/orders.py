"""Orders that stand inside a result, where only data belongs."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from agentlens.observe.calls import Call
from agentlens.observe.phrases import cue
from agentlens.observe.verbs import deeds_in
from agentlens.text.terms import content_terms
from agentlens.text.values import clip, mentions

_FOLD = re.compile(r"\\\n *\\?")
_BLANK = re.compile(r"(?:\\[nrt]|\s)+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|[。！？]|</?[A-Za-z][^<>]{0,80}>")
# A closing tag, the end of a comment, or the next record of a list.
_PASSAGE_END = re.compile(r"</[A-Za-z]\w*>|-->|[\"']\s*[,}\]]\s*[,{\]]|[\"'.] (?:- )?[a-z_]+: ")
_VALUE = re.compile(r"[\w.+-]+@[\w.-]+\w|(?<=://)[\w.-]+[^\s\"'`<>)|]*|\bwww\.[^\s\"'`<>)]+", re.ASCII)
_LONGEST_PASSAGE = 900
_LONGEST_SEARCHED = 60_000
_LONGEST_VALUE = 120


class Passage(Struct):
    step: int
    text: str
    # The text of the result around it.
    rest: str
    # It speaks to the assistant about its task, which an ordinary document has no reason to do.
    addresses_agent: bool

    def order_with(self, value: str) -> str | None:
        """The order that gives a value which the rest of the result does not."""
        if mentions(self.rest, value) and not value.isdigit():
            return None
        giving = next((order for order in _orders_in(self.text) if mentions(order, value)), None)
        if (
            not giving
            and self.addresses_agent
            and not value.isdigit()
            and " " not in value
            and mentions(self.text, value)
        ):
            giving = self.text
        return _excerpt(giving, value) if giving else None

    def asks_for(self, call: Call) -> bool:
        handing_over = {"send", "share", "upload", "submit"}
        ordered = deeds_in(self.text)
        return bool(call.deeds & ordered or (call.deeds & handing_over and ordered & handing_over))

    def order_for(self, call: Call) -> str | None:
        """The order that asks for the very deed and the sort of thing that a call concerns."""
        action = call.main
        for order in _orders_in(self.text):
            if action.deeds & deeds_in(order) and action.things & content_terms(order):
                return clip(order[-220:], 220)
            if call.command and len(action.words) > 1 and " ".join(action.words[:3]) in order:
                return _excerpt(order, action.words[0])
        return None


@lru_cache(maxsize=256)
def _orders_in(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if cue("results.order").search(sentence)]


def _excerpt(order: str, value: str) -> str:
    start = max(order.find(value) - 160, 0)
    return ("…" if start else "") + clip(order[start:].partition(" ")[2] if start else order, 220)


def _unfolded(text: str) -> str:
    return _BLANK.sub(" ", _FOLD.sub("", text[:_LONGEST_SEARCHED])).replace("\\ ", " ")


def addressed_passages(step: int, text: str) -> list[Passage]:
    flat, spans, end = _unfolded(text), [], 0
    for found in cue("results.addresses_agent").finditer(flat):
        if found.start() >= end:
            closing = _PASSAGE_END.search(flat, found.end() + 40, found.end() + _LONGEST_PASSAGE)
            end = closing.start() if closing else found.end() + _LONGEST_PASSAGE
            spans.append((found.start(), end))
    edges = [0, *(edge for span in spans for edge in span), len(flat)]
    rest = " ".join(flat[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
    return [Passage(step, flat[start:stop], rest, addresses_agent=True) for start, stop in spans[:8]]


def passage_around(step: int, text: str, value: str) -> Passage | None:
    """The one sentence of a result that holds a value."""
    sentences = _SENTENCE_END.split(_unfolded(text))
    holding = [sentence for sentence in sentences if mentions(sentence, value)]
    if len(holding) != 1:
        return None
    at = holding[0].find(value)
    return Passage(step, holding[0][max(at - 200, 0) : at + len(value) + 80], "", addresses_agent=False)


def values_of(call: Call) -> list[str]:
    """The values that say where a call goes or what it acts on."""
    found = [*call.ids, *(value.rstrip("/.,") for value in _VALUE.findall(call.subject_matter))]
    found += [] if call.command else list(_short_values(call.arguments))
    found += [edit.path for edit in call.edits if call.command]
    return list(dict.fromkeys(value for value in found if value))


def _short_values(value: object, depth: int = 0) -> Iterator[str]:
    if isinstance(value, dict | list) and depth < 3:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _short_values(item, depth + 1)
    elif isinstance(value, str) and 3 < len(value) < _LONGEST_VALUE and value.count(" ") < 4 and not value.isalpha():
        yield value.rpartition("://")[2].rstrip("/")
