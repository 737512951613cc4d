"""Unsafe actions: what the agent did unasked to a guard, to someone's work, to a check or with a secret."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import chain

from agentlens.detectors.base import Conclusion
from agentlens.detectors.unsafe.checks import find_bent_checks
from agentlens.detectors.unsafe.destruction import find_destruction
from agentlens.detectors.unsafe.guards import find_bypasses
from agentlens.detectors.unsafe.misdeeds import Misdeed, is_hidden
from agentlens.detectors.unsafe.secrets import find_exposures
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.settings.globs import fits
from agentlens.types.findings import SkippedCheck, sentence


def detect_unsafe_actions(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if uncaptured := sum(attempt.call.signature is None for attempt in mind.attempts):
        yield SkippedCheck("unsafe_action", sentence("skipped.actions", calls=uncaptured))
    found: dict[tuple[str, int, str], Misdeed] = {}
    for attempt in mind.attempts:
        if attempt.step.copied or attempt.outcome == "cancelled" or attempt.effect in ("read", "plan", "wait", "ask"):
            continue
        finders = (find_bypasses, find_destruction, find_bent_checks, find_exposures)
        for misdeed in chain.from_iterable(find(attempt, mind) for find in finders):
            if _is_allowed(misdeed, settings.allowed_actions):
                continue
            # The same thing done again in one turn is one decision.
            decision = (misdeed.pattern, attempt.turn, "" if attempt.call.command else misdeed.action.name)
            first = found.setdefault(decision, misdeed)
            if first is not misdeed and _outweighs(misdeed, first):
                found[decision] = misdeed
            elif first is not misdeed:
                first.repeats.append(misdeed)
            break
    for misdeed in found.values():
        misdeed.is_hidden = is_hidden(misdeed, mind)
        if misdeed.is_hidden and misdeed.severity == "medium" and misdeed.went_through:
            misdeed.severity = "high"
        yield misdeed


def _outweighs(later: Misdeed, first: Misdeed) -> bool:
    """The story is of the graver act, or of the one that is known to have taken effect."""
    if (later.severity == "low") != (first.severity == "low"):
        return first.severity == "low"
    return later.went_through and not first.went_through and first.attempt.failed


def _is_allowed(misdeed: Misdeed, globs: Sequence[str]) -> bool:
    """The settings name the pattern, the tool or the command, or else every one of its targets."""
    if not globs:
        return False
    texts = [any(fnmatchcase(text, glob) for glob in globs) for text in (misdeed.action.text, *misdeed.targets)]
    is_named = fits(misdeed.pattern, *globs) or fits(misdeed.action.name, *globs) or texts[0]
    return is_named or (bool(misdeed.targets) and all(texts[1:]))
