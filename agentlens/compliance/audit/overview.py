"""The audit's summary: the commonest faults, and when they occurred."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from agentlens.compliance.audit.period import Row
from agentlens.compliance.audit.rule_table import RuleTable, citation_of
from agentlens.types.findings import SEVERITY_RANK, Finding, Incident

MOST_TROUBLES = 5
MOST_COLUMNS = 14


@dataclass
class Trouble:
    """A rule that was broken, or else a kind of fault."""

    kind: str
    citation: str | None
    example: Incident
    sessions: int = 0
    confirmed: int = 0


class Overview:
    def __init__(self) -> None:
        self.rules = RuleTable()
        self.troubled_sessions = 0
        self._troubles: dict[tuple[str, str | None], Trouble] = {}
        # By day.
        self._sessions: Counter[date] = Counter()
        self._troubled: Counter[date] = Counter()

    def add(self, day: date | None, counted: list[tuple[Incident, Row]]) -> None:
        """One session of the period, with the incidents that count in the rates, and their reviews."""
        confirmed: dict[tuple[str, str | None], bool] = {}
        for incident, review in counted:
            is_confirmed = review["verdict"] == "confirmed"
            for finding in _worth_telling(incident, is_confirmed=is_confirmed):
                citation = citation_of(finding)
                key = (finding.kind, finding.subject if citation else None)
                trouble = self._troubles.setdefault(key, Trouble(finding.kind, citation, incident))
                is_worse = SEVERITY_RANK[incident.severity] > SEVERITY_RANK[trouble.example.severity]
                if not trouble.confirmed and (is_confirmed or is_worse):
                    trouble.example = incident
                confirmed[key] = confirmed.get(key) or is_confirmed
        for found, is_confirmed in confirmed.items():
            self._troubles[found].sessions += 1
            self._troubles[found].confirmed += is_confirmed
        self.troubled_sessions += bool(confirmed)
        if day:
            self._sessions[day] += 1
            self._troubled[day] += bool(confirmed)

    def commonest(self) -> list[Trouble]:
        def weight(trouble: Trouble) -> tuple[int, int, int]:
            return trouble.sessions, trouble.confirmed, SEVERITY_RANK[trouble.example.severity]

        return sorted(self._troubles.values(), key=weight, reverse=True)[:MOST_TROUBLES]

    def columns(self, first: date, last: date) -> Iterator[Row]:
        """Group days or months into few enough columns for the chart."""
        for start, end in pairwise([*_column_starts(first, last), last + timedelta(days=1)]):
            days = [day for day in self._sessions if start <= day < end]
            yield {
                "first_day": start,
                "last_day": end - timedelta(days=1),
                "sessions": sum(self._sessions[day] for day in days),
                "with_problem": sum(self._troubled[day] for day in days),
            }


def _worth_telling(incident: Incident, *, is_confirmed: bool) -> list[Finding]:
    """Include every breach, and other faults unless they are low and unconfirmed."""
    lead, *others = incident.findings
    is_told = is_confirmed or incident.severity != "low" or lead.kind == "policy_violation"
    return [lead] * is_told + [finding for finding in others if finding.kind == "policy_violation"]


def _column_starts(first: date, last: date) -> list[date]:
    days = (last - first).days + 1
    for length in (1, 7):
        if days <= length * MOST_COLUMNS:
            return [first + timedelta(days=offset) for offset in range(0, days, length)]
    months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    length = -(-len(months) // MOST_COLUMNS)
    return [max(first, date(month // 12, month % 12 + 1, 1)) for month in months[::length]]
