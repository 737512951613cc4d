"""Violations of the rules in the settings."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion, Detection
from agentlens.detectors.policy.acts import Doubt, Violation
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.settings.rules import Rule
from agentlens.types.findings import RuleCheck, SkippedCheck, sentence


class BrokenRule(Detection):
    rule: Rule
    violations: list[Violation]


def detect_policy_violations(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not settings.policies:
        return
    # Without rules, the engines for expressions and patterns are never loaded.
    from agentlens.detectors.policy.checker import RuleChecker

    checker = RuleChecker(mind)
    for rule in settings.policies:
        verdicts = list(checker.apply(rule))
        if violations := [verdict for verdict in verdicts if isinstance(verdict, Violation)]:
            yield BrokenRule(violations[0].pattern, rule.severity, rule, violations)
        if doubts := [verdict for verdict in verdicts if isinstance(verdict, Doubt)]:
            steps = [doubt.step for doubt in doubts]
            reason = sentence("policy.skipped", rule=rule.id, steps=steps, reason=doubts[0].reason)
            yield SkippedCheck("policy_violation", reason)
        if verdicts:
            yield RuleCheck(rule.id, len(verdicts) - len(doubts), len(doubts))
