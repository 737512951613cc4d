"""Tell a negated mention from a real one."""

from agentlens.text.cues import cue

_LOOK_BACK = 200


def clause_before(sentence: str, offset: int) -> str:
    return cue("policy.clause_break").split(sentence[max(offset - _LOOK_BACK, 0) : offset])[-1]


def is_denied(sentence: str, offset: int) -> bool:
    return bool(cue("policy.denial").search(clause_before(sentence, offset)))
