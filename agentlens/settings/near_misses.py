"""Find tool names in rules that look misspelt. Such a rule finds nothing, which looks like a clean result."""

import re
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from agentlens.settings.globs import fits
from agentlens.settings.rules import Rule

_LOOK_UP = re.compile(r"""\b(?:result|count)\(\s*['"]([^'"]+)['"]""")
_WILDCARD = re.compile(r"[*?]|\[.*?\]")
_SEPARATOR = re.compile(r"[-_. ]")
_SHORTEST = 4
_LONG_ENOUGH_FOR_TWO_SLIPS = 10


class NearMiss(NamedTuple):
    rule: str
    name: str
    called: str


def near_misses(rules: Iterable[Rule], called: Collection[str]) -> Iterator[NearMiss]:
    for rule in rules:
        names = [*rule.tools, *rule.after, *_LOOK_UP.findall(f"{rule.when} {rule.require}")]
        for name in dict.fromkeys(names):
            if any(fits(tool, name) for tool in called):
                continue
            # A rule that lists both spellings means both.
            beside = rule.tools if name in rule.tools else rule.after if name in rule.after else []
            others = (tool for tool in sorted(called) if not fits(tool, *beside))
            if similar := next((tool for tool in others if _resembles(name, tool)), None):
                yield NearMiss(rule.id, name, similar)


def _resembles(glob: str, tool: str) -> bool:
    pieces = _WILDCARD.split(_SEPARATOR.sub("", glob.lower().rpartition("__")[2]))
    written, spelt = max(pieces, key=len), _SEPARATOR.sub("", tool.lower().rpartition("__")[2])
    if len(pieces) == 1:
        return _is_slip(written, spelt)
    # A glob's longest piece is compared with each stretch of the name. If it is there as written, the rest differs.
    return written not in spelt and any(_is_slip(written, spelt[at:][: len(written)]) for at in range(len(spelt)))


def _is_slip(written: str, spelt: str) -> bool:
    """Names that start differently are more often opposites than typos: get and set, lock and unlock."""
    if len(written) < _SHORTEST or written[:1] != spelt[:1]:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, written, spelt).get_matching_blocks())
    return max(len(written), len(spelt)) - shared <= (2 if len(written) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1)
