"""Whether an incident of a later analysis is the same problem as one of an earlier analysis."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from agentlens.types.findings import Finding, Incident

# These kinds name a rule as their subject, and two rules are two problems.
_OF_A_RULE = ("policy_violation", "missed_expectation")


class Placed(NamedTuple):
    """An incident, with a mark for each of its steps by which another analysis can know that step."""

    incident: Incident
    marks: Mapping[int, Hashable]

    @classmethod
    def by_keys(cls, incident: Incident, step_keys: str) -> "Placed":
        return cls(incident, dict(enumerate(step_keys.split(), incident.first_step)))

    @classmethod
    def by_offsets(cls, incident: Incident) -> "Placed":
        """For incidents that are known to start at the same step."""
        return cls(incident, {step: step - incident.first_step for step in _span(incident)})

    def of(self, steps: Iterable[int]) -> set[Hashable]:
        return {self.marks[step] for step in steps if step in self.marks}


def same_problem(old: Placed, new: Placed) -> bool:
    """The new one holds the old one's leading finding, or accounts for most of the calls that it wasted."""
    lead = old.incident.findings[0]
    if any(_same_finding(lead, old, finding, new) for finding in new.incident.findings):
        return True
    if lead.kind in _OF_A_RULE or new.incident.kind in _OF_A_RULE:
        return False
    wasted = old.of(lead.wasted_steps)
    absorbed = new.of(step for finding in new.incident.findings for step in finding.wasted_steps)
    return 2 * len(wasted & absorbed) > len(wasted)


def _same_finding(before: Finding, old: Placed, after: Finding, new: Placed) -> bool:
    if before.kind != after.kind or (before.kind in _OF_A_RULE and before.subject != after.subject):
        return False
    if old.of(before.wasted_steps) & new.of(after.wasted_steps):
        return True
    if old.of([before.first_step, before.last_step]) & new.of([after.first_step, after.last_step]):
        return True
    # Lying somewhere inside a long finding says nothing.
    earlier, later = old.of(_span(before)), new.of(_span(after))
    return 2 * len(earlier & later) > max(len(earlier), len(later))


def _span(found: Finding | Incident) -> range:
    return range(found.first_step, found.last_step + 1)
