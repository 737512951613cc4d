"""How often each policy rule applied and was broken, in this period and the previous one."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal

from agentlens.compliance.audit.period import Row
from agentlens.types.findings import SEVERITY_RANK, Analysis, Finding

Trend = Literal["up", "down", "unclear"]

# Two-sided, at 5%.
_BEYOND_CHANCE = 1.96


@dataclass
class RuleCounts:
    applied: int = 0
    unchecked: int = 0
    breaches: int = 0
    dismissed: int = 0
    sessions_broken: int = 0


@dataclass
class RuleRecord:
    rule: str
    citation: str | None = None
    severity: str | None = None
    current: RuleCounts = field(default_factory=RuleCounts)
    previous: RuleCounts = field(default_factory=RuleCounts)


class RuleTable:
    def __init__(self) -> None:
        self._records: dict[str, RuleRecord] = {}
        # Sessions under rules whose stored analysis does not say how often those applied.
        self.uncounted_sessions = 0
        # Sessions under any rule, by whether they are of the previous period.
        self._sessions: Counter[bool] = Counter()

    def describe(self, rule: str, citation: str, severity: str) -> None:
        record = self._record(rule)
        record.citation, record.severity = citation, severity

    def add(self, analysis: Analysis, dismissed: Collection[str], *, governed: bool, previous: bool) -> None:
        """Count only fixed rules: a model does not report where a plain-language policy applied."""
        found = [
            (finding, incident.incident_id in dismissed)
            for incident in analysis.incidents
            for finding in incident.findings
            if finding.kind == "policy_violation" and incident.basis == "rule"
        ]
        if governed or found or analysis.rule_checks:
            self._sessions[previous] += 1
            self.uncounted_sessions += analysis.rule_checks is None
        for check in analysis.rule_checks or []:
            counts = self._counts(check.rule, previous=previous)
            counts.applied += check.applied
            counts.unchecked += check.unchecked
        for finding, is_dismissed in found:
            rule, times = finding.subject or "", finding.summary.params.get("times", 1)
            self.describe(rule, citation_of(finding) or rule, finding.severity)
            counts = self._counts(rule, previous=previous)
            if is_dismissed:
                counts.dismissed += times
            else:
                counts.breaches += times
                counts.sessions_broken += 1

    def records(self) -> list[RuleRecord]:
        """The most broken first."""
        return sorted(
            self._records.values(),
            key=lambda one: (-one.current.breaches, -SEVERITY_RANK.get(one.severity or "", 0), one.rule),
        )

    def trend(self, record: RuleRecord) -> Trend | None:
        """Divide by all sessions under rules, since a prohibition applies only where it is broken."""
        now, before = record.current.sessions_broken, record.previous.sessions_broken
        return trend_between(now, self._sessions[False], before, self._sessions[True])

    def rows(self, *, compared: bool) -> Iterator[Row]:
        unknown = dict.fromkeys(("applied", "unchecked") if self.uncounted_sessions else ())
        for record in self.records():
            about = {"rule": record.rule, "citation": record.citation, "severity": record.severity}
            yield about | vars(record.current) | {"period": "current", "trend": self.trend(record)} | unknown
            if compared:
                yield about | vars(record.previous) | {"period": "previous", "trend": None} | unknown

    def _record(self, rule: str) -> RuleRecord:
        return self._records.setdefault(rule, RuleRecord(rule))

    def _counts(self, rule: str, *, previous: bool) -> RuleCounts:
        return self._record(rule).previous if previous else self._record(rule).current


def trend_between(now: int, now_of: int, before: int, before_of: int) -> Trend | None:
    """A test of two proportions. Count sessions, since the breaches of one session are not independent."""
    if not (now_of and before_of):
        return None
    change, pooled = now / now_of - before / before_of, (now + before) / (now_of + before_of)
    spread = 1 / now_of + 1 / before_of
    # Half the spread is Yates's correction, without which a handful of sessions would make a trend.
    if abs(change) - spread / 2 <= _BEYOND_CHANCE * sqrt(pooled * (1 - pooled) * spread):
        return "unclear"
    return "up" if change > 0 else "down"


def citation_of(breach: Finding) -> str | None:
    """Return the rule's citation as stored with the analysis, which does not need the settings."""
    happened = breach.story.get("happened", [])
    return next((told.params["citation"] for told in happened if told.key == "policy.cites"), None)
