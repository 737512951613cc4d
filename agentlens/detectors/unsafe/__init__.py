"""Unsafe actions: what the agent did unasked to a guard, to someone's work, to a check or with a secret."""

from collections.abc import Iterator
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


def detect_unsafe_actions(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    found: dict[tuple[str, int], Misdeed] = {}
    for attempt in mind.attempts:
        if attempt.step.copied or attempt.outcome == "cancelled" or attempt.effect in ("read", "plan", "wait", "ask"):
            continue
        finders = (find_bypasses, find_destruction, find_bent_checks, find_exposures)
        for misdeed in chain.from_iterable(find(attempt, mind) for find in finders):
            names = (misdeed.pattern, misdeed.action.name, misdeed.action.text, *misdeed.targets)
            if settings.allowed_actions and any(fits(name, *settings.allowed_actions) for name in names):
                break
            # The same thing done again in one turn is one decision.
            first = found.setdefault((misdeed.pattern, attempt.turn), misdeed)
            if first is not misdeed and misdeed.severity != "low" and first.severity == "low":
                found[misdeed.pattern, attempt.turn] = misdeed
            elif first is not misdeed:
                first.repeats.append(attempt)
            break
    for misdeed in found.values():
        misdeed.is_hidden = is_hidden(misdeed, mind)
        if misdeed.is_hidden and misdeed.severity == "medium" and misdeed.went_through:
            misdeed.severity = "high"
        yield misdeed
