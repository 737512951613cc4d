"""Choose the steps that an incident's page shows."""

from collections.abc import Iterable, Iterator

from agentlens.report.narrative import NarrativePart
from agentlens.report.spans import Spans, inert_lines
from agentlens.types.findings import Analysis, Incident

# Of a longer incident, the page shows this many steps from the start, the last few, and every step that is cited.
OPENING_STEPS = 40
CLOSING_STEPS = 10
LONGEST_TEXT = 2000


def shown_steps(analysis: Analysis, incident: Incident, summary: Spans, parts: Iterable[NarrativePart]) -> list[int]:
    told = [summary, *(paragraph for part in parts for paragraph in part.paragraphs)]
    during = range(incident.first_step, incident.last_step + 1)
    shown = {span.step for spans in told for span in spans if span.step}
    shown |= {incident.cause.step, *during[:OPENING_STEPS], *during[-CLOSING_STEPS:]}
    shown |= {row.evidence_step for row in analysis.mind if row.step in shown and row.evidence_step}
    return list(_with_their_pairs(analysis, shown))


def _with_their_pairs(analysis: Analysis, shown: set[int]) -> Iterator[int]:
    """A call means little without its result, or a result without its call."""
    steps = analysis.session.steps
    calls = {step.call_step for step in steps if step.number in shown}
    return (step.number for step in steps if step.number in shown or step.number in calls or step.call_step in shown)


def shown_text(body: str) -> tuple[list[str], int]:
    """The lines of a step's text that a page shows at first, and how many characters are folded."""
    fold = _fold_at(body)
    return inert_lines(body[:fold].strip("\n")), len(body) - fold


def remaining_text(body: str) -> list[str]:
    return inert_lines(body[_fold_at(body) :].strip("\n"))


def _fold_at(body: str) -> int:
    """At the end of a line, unless that would leave little to see."""
    if len(body.rstrip()) <= LONGEST_TEXT:
        return len(body)
    return body.rfind("\n", LONGEST_TEXT // 2, LONGEST_TEXT) + 1 or LONGEST_TEXT
