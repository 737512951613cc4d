"""Find a rule's wording in the agent's instructions."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from agentlens.observe.phrases import cue
from agentlens.observe.sentences import sentences_of
from agentlens.text.terms import topic_terms
from agentlens.text.values import clip
from agentlens.types.events import Step

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
# Fewer words than this are a reference, such as "Handbook 4.2", and no wording.
_FEWEST_WORDS = 4
_STEM = 5
_SHARE_IN_ORDER = 0.7


def clause_like(citation: str, steps: list[Step]) -> tuple[int, str] | None:
    """The sentences of these steps that say what the citation says.

    Shared words are not enough, since a neighbouring clause often allows the very thing that this one forbids.
    """
    terms = topic_terms(citation)
    if len(_WORD.findall(citation)) < _FEWEST_WORDS:
        return None
    candidates = [
        (_likeness(citation, passage), -len(passage), step.number, passage)
        for step in steps
        for line in (step.text or "").splitlines()
        if len(terms & topic_terms(line)) * 2 > len(terms)
        for passage in _passages(line.lstrip("-*# "), len(sentences_of(citation)))
    ]
    likeness, _, number, passage = max(candidates, default=(0, 0, 0, ""))
    return (number, clip(passage, 300)) if likeness >= _SHARE_IN_ORDER else None


def _passages(line: str, longest: int) -> Iterator[str]:
    """Each run of at most `longest` sentences."""
    spans, end = [], 0
    for sentence in sentences_of(line):
        start = line.index(sentence, end)
        end = start + len(sentence)
        spans.append((start, end))
    return (line[start:stop] for at, (start, _) in enumerate(spans) for _, stop in spans[at : at + longest])


def _likeness(citation: str, passage: str) -> float:
    """The share of the citation's words that the passage has in order, or 0 if it says something else."""
    negation = cue("speech.negation")
    if bool(negation.search(citation)) != bool(negation.search(passage)):
        return 0
    cited, found = _WORD.findall(citation.lower()), _WORD.findall(passage.lower())
    matcher = SequenceMatcher(None, cited, found, autojunk=False)
    for change, start, end, found_start, found_end in matcher.get_opcodes():
        ours, theirs = _substance(cited[start:end]), _substance(found[found_start:found_end])
        if change == "replace" and ours and theirs and ours != theirs:
            return 0
    return sum(block.size for block in matcher.get_matching_blocks()) / len(cited)


def _substance(words: list[str]) -> set[str]:
    """Numbers, Chinese characters and the stems of longer words. A negation may be worded in any way."""
    kept = [word for word in words if not cue("speech.negation").search(word)]
    return {word for word in kept if word.isdigit() or not word.isascii()} | {
        word[:_STEM] for word in kept if len(word) > 3 and word.isalpha()
    }
