"""The cue patterns in cues.yaml, and the test for a negated mention."""

import re
from functools import cache
from importlib.resources import files

import yaml

_LOOK_BACK = 200


@cache
def policy_cue(name: str) -> re.Pattern[str]:
    patterns = yaml.safe_load(files(__package__).joinpath("cues.yaml").read_bytes())[name]["match"]
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.ASCII | re.IGNORECASE | re.MULTILINE)


def clause_before(sentence: str, offset: int) -> str:
    return policy_cue("clause_break").split(sentence[max(offset - _LOOK_BACK, 0) : offset])[-1]


def is_denied(sentence: str, offset: int) -> bool:
    return bool(policy_cue("denial").search(clause_before(sentence, offset)))
