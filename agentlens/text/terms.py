"""Reduce text to the terms that say what it is about."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from agentlens.text.cues import words

_CACHE_LIMIT = 300_000
# Beyond this, a text repeats enough words to be worth dropping the repeats first.
_LONG = 600
_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or byte == ord("_") else 32 for byte in range(256))
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-zà-ÿ]+|[0-9]+|[\u3400-\u9fff]+|[\u0370-\u052f]+")
_SUFFIX = re.compile(r"(?<=\w{3})(?:ations?|ating|ated|ates?|ings?|ions?|ie[sd]|ed|es|ers?|ly|y|e|(?<!s)s)$")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    root = _SUFFIX.sub("", word)
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root


def name_words(name: str) -> list[str]:
    """`getOrder_details` as get, order, details."""
    return [piece.lower() for piece in _PIECE.findall(name)]


def is_chinese(text: str) -> bool:
    return "\u3400" <= text[:1] <= "\u9fff"


class _Vocabulary(dict[bytes, tuple[str, ...]]):
    """Each raw word's terms. Logs reuse their words, so nearly every word is split only once."""

    def __init__(self, *ignored_lists: str) -> None:
        self.ignored_lists = ignored_lists
        self.ignored: frozenset[str] = frozenset()

    def __missing__(self, raw: bytes) -> tuple[str, ...]:
        if not self.ignored:
            self.ignored = frozenset(stem(word) for name in self.ignored_lists for word in words(name))
        if len(self) > _CACHE_LIMIT:
            self.clear()
        found = self[raw] = tuple(term for term in _split(raw.decode(errors="ignore")) if term not in self.ignored)
        return found


def _split(word: str) -> list[str]:
    pieces = name_words(word)
    found = []
    for piece in pieces:
        if is_chinese(piece):
            # Chinese has no spaces; overlapping pairs stand in for words.
            for run in re.split(f"[{''.join(words('particles'))}]", piece):
                found += [run[start : start + 2] for start in range(len(run) - 1)]
        elif len(piece) > 2:
            found.append(stem(piece))
    if len(pieces) > 1 and word.isascii():
        # A compound name says more than its parts.
        found.append("".join(pieces))
    return found


_CONTENT = _Vocabulary("function_words")
_TOPICS = _Vocabulary("function_words", "workaday_words")


def _words(text: str) -> list[bytes]:
    return text.encode(errors="ignore").translate(_SEPARATORS).split()


def raw_words(text: str) -> set[bytes]:
    return set(_words(text))


def terms_of(raw: Iterable[bytes], vocabulary: _Vocabulary = _TOPICS) -> Iterator[str]:
    return chain.from_iterable(map(vocabulary.__getitem__, raw))


def content_terms(text: str) -> set[str]:
    """Every stem but those of function words."""
    return set(terms_of(_words(text), _CONTENT))


def topic_terms(text: str) -> set[str]:
    """The stems that tell one task from another."""
    return set(terms_of(raw_words(text) if len(text) > _LONG else _words(text)))


def may_hold(text: str, terms: set[str]) -> bool:
    """A quick test that is true whenever some of `terms` are among the text's."""
    joined = text.lower().replace("_", "")
    return any(term in joined for term in terms)


@lru_cache(maxsize=512)
def stock_terms(text: str) -> frozenset[str]:
    """The topic terms of a text that recurs: a system prompt, or a tool's name."""
    return frozenset(topic_terms(text))


def overlap(some: set[str], others: set[str]) -> float:
    """The share of the two sets' terms that both hold."""
    shared = len(some & others)
    return shared / (len(some) + len(others) - shared) if shared else 0.0
