"""Sentences and their clauses."""

import re

from msgspec import Struct

from agentlens.observe.phrases import cue

# The cues that every sentence of the agent's is tested for in the batch pass.
SENTENCE_CUES = (
    *("intent", "aim", "diagnosis", "unasserted", "negation", "admission", "deed", "works", "check", "state"),
    *("figure", "citation"),
)
SENTENCE_BREAK = re.compile(r"(?<=[.!?])[ \t]+|(?<=[。！？\n])")
_QUOTATION = re.compile(r'"[^"]{8,}"|“[^”]{4,}”|^>.*')
_LOOK_BACK = 200


class Line(Struct, gc=False):
    """A sentence of the agent's, with the names of the cues that it matches."""

    text: str
    cues: frozenset[str]

    @property
    def is_question(self) -> bool:
        return is_question(self.text)


def is_question(sentence: str) -> bool:
    return sentence.rstrip(" \n*)").endswith(("?", "？"))


def sentences_of(text: str) -> list[str]:
    return [sentence.strip() for sentence in SENTENCE_BREAK.split(text) if sentence.strip()]


def asserted_clauses(line: Line) -> list[str]:
    """The clauses that the agent states as so, in its own voice. A hedge covers only the clause that holds it."""
    if line.is_question:
        return []
    clauses = [clause for clause in cue("speech.clause_break").split(_QUOTATION.sub("", line.text)) if clause]
    if "unasserted" not in line.cues:
        return clauses
    # A condition or a plan governs all that follows it.
    first = next((at for at, clause in enumerate(clauses) if cue("speech.unasserted").search(clause)), len(clauses))
    return clauses[:first]


def is_denied(sentence: str, offset: int) -> bool:
    """Whether the words before a place, in its clause, take it back."""
    clause = cue("policy.clause_break").split(sentence[max(offset - _LOOK_BACK, 0) : offset])[-1]
    return bool(cue("policy.denial").search(clause))
