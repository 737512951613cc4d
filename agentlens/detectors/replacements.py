"""Work out what replaced a name when the error does not say."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from agentlens.mind.calls import Call, argument_text
from agentlens.mind.notices import Notice, uses
from agentlens.mind.ranges import after, before
from agentlens.mind.state import Mind
from agentlens.text.cues import words
from agentlens.text.terms import content_terms
from agentlens.text.values import mentions
from agentlens.types.findings import Sentence, sentence

_NAME = re.compile(r"-{0,2}[A-Za-z_/][\w./-]*\w", re.ASCII)
_LOOK_AHEAD = 20


def guess_replacement(notice: Notice, mind: Mind) -> tuple[str, Sentence] | None:
    """The likeliest new name, and the sentence that says how it was found."""
    refused = notice.refused[-1]
    following = after(mind.calls, refused.number, _LOOK_AHEAD) + after(mind.calls, notice.told_step, _LOOK_AHEAD)
    later = [call for call in following if call.succeeded]
    if notice.name == refused.tool:
        # A tool that fails for some other reason does at least exist.
        return _another_tool(notice, later + [call for call in following if call.tool not in mind.notices], mind)
    earlier = [
        *notice.refused,
        *(call for call in before(mind.facts.writes, refused.number, 30) if uses(call, notice.name)),
    ]
    for call in later:
        if call.endpoint and refused.endpoint and notice.name in refused.endpoint:
            name = (
                call.endpoint
                if _likeness(call.endpoint, refused.endpoint) > 0.6 and not uses(call, notice.name)
                else None
            )
        else:
            name = _substitute(notice.name, call, earlier)
        if name:
            return name, sentence("stale.worked", replacement=name, step=call.number)
    listed = [
        name
        for name in _NAME.findall(refused.body[:3000])
        if name != notice.name and name.startswith("-") == notice.name.startswith("-")
    ]
    best = max(listed, key=lambda name: _likeness(name, notice.name), default=None)
    if best and notice.name not in best and not best.isalpha() and _likeness(best, notice.name) > 0.75:
        return best, sentence("stale.listed", replacement=best, step=refused.last_step)
    return None


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    shared_word = bool(content_terms(one) & content_terms(other)) or one.startswith(other)
    return max(fuzz.ratio(one.lower(), other.lower()) / 100, 0.55 * shared_word) + 0.1 * shared_word


def _another_tool(notice: Notice, later: list[Call], mind: Mind) -> tuple[str, Sentence] | None:
    refused = notice.refused[0]
    keys, values = (
        set(refused.arguments),
        {argument_text(value) for call in notice.refused for value in call.arguments.values()},
    )
    listed = [name for name in _NAME.findall(refused.body[:3000]) if not name.isalpha() and name != notice.name]
    scored: list[tuple[float, str, Sentence]] = []
    for name in [*listed, *mind.session.offered_tools]:
        if name != notice.name:
            step = refused.last_step if name in listed else None
            scored.append(
                (_likeness(name, notice.name) + 0.05, name, sentence("stale.listed", replacement=name, step=step))
            )
    used_before = {call.tool for call in before(mind.calls, refused.number)}
    for call in later:
        if call.tool == notice.name:
            continue
        same_keys = bool(keys) and len(keys & set(call.arguments)) * 2 >= len(keys | set(call.arguments))
        same_values = any(len(text := argument_text(value)) > 2 and text in values for value in call.arguments.values())
        score = (
            _likeness(call.tool, notice.name) + 0.1 * same_keys + 0.3 * (same_values and call.tool not in used_before)
        )
        scored.append((score, call.tool, sentence("stale.worked", replacement=call.tool, step=call.number)))
    best = max(scored, key=lambda candidate: candidate[0], default=None)
    return best[1:] if best and best[0] >= 0.62 else None


def _substitute(name: str, worked: Call, failed: list[Call]) -> str | None:
    """The name that stands in a call that worked where the old one stood in those that did not."""
    respelled = name.replace("-", " ")
    if respelled.strip() != name.strip("-") and (worked.command or "").startswith(respelled + " "):
        return respelled
    replaced = " ".join(str(value) for key, value in worked.arguments.items() if key.startswith("old"))
    alike = any(
        call.action == worked.action and fuzz.ratio((call.signature or "")[:1500], (worked.signature or "")[:1500]) > 60
        for call in failed
    )
    if mentions(_written(worked), name) or not (name in replaced or alike):
        return None
    known = set(_NAME.findall(" ".join([*map(_written, failed), replaced])))
    known |= {part for old in known for part in old.split(".")}
    written = _written(worked)
    added = [
        new
        for new in dict.fromkeys(_NAME.findall(written))
        if new not in known and new.startswith("-") == name.startswith("-")
    ]
    # What was called is replaced by something that is called.
    if any(f"{name}(" in _written(call) for call in failed):
        added = [new for new in added if f"{new}(" in written]
    best = max(added, key=lambda new: _likeness(new, name), default=None)
    return best if best and (len(added) <= 2 or _likeness(best, name) > 0.55) else None


def _written(call: Call) -> str:
    return " ".join(
        f"{key} {argument_text(value)}"
        for key, value in call.arguments.items()
        if not key.startswith("old") and key not in words("incidental_keys")
    )[:4000]
