"""Violations of the rules in the settings."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.findings import SkippedCheck, sentence


def detect_policy_violations(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not settings.policies:
        return
    # Without rules, the engines for expressions and patterns are never loaded.
    from agentlens.detectors.policy.judge import Doubt, Judge, Violation
    from agentlens.detectors.policy.story import tell_violations

    judge = Judge(mind)
    for rule in settings.policies:
        verdicts = list(judge.apply(rule))
        if violations := [verdict for verdict in verdicts if isinstance(verdict, Violation)]:
            yield tell_violations(rule, violations, mind)
        if doubts := [verdict for verdict in verdicts if isinstance(verdict, Doubt)]:
            steps = [doubt.step for doubt in doubts]
            reason = sentence("policy.skipped", rule=rule.id, steps=steps, reason=doubts[0].reason)
            yield SkippedCheck("policy_violation", reason)
