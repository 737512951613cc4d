"""The first page: problems ranked by harm, the trend, and the rows of the list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from agentlens.report.html import links, trend
from agentlens.report.opinion_badge import standing
from agentlens.report.spans import Spans, inert
from agentlens.report.wording import Wording
from agentlens.types.findings import SEVERITY_RANK, Analysis, Cost, Incident
from agentlens.types.times import moment

# Steep, so that a crowd of trifles does not bury one disaster.
HARM = {"high": 25, "medium": 5, "low": 1}
PROBLEMS_SHOWN = 20


class OverviewRow(NamedTuple):
    """An incident or, with the tone "failed", a failed session that has none."""

    page: str
    tone: str
    summary: Spans
    session_id: str
    agent: str
    time: datetime | None
    incident_id: str = ""
    kind: str = ""
    signature: str = ""
    fix: Spans | None = None
    cost: Cost | None = None
    standing: str = ""


class Problem(NamedTuple):
    """The incidents that share a signature."""

    example: OverviewRow
    incidents: int
    sessions: int
    harm: int
    calls: int
    tokens: int
    last_seen: datetime | None
    # "new", "rising" or nothing.
    movement: str


class Overview:
    """Keeps only what the page needs of each session, so that a large store is never in memory at once."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._incidents: list[OverviewRow] = []
        self._failures: list[OverviewRow] = []

    def add(self, analysis: Analysis) -> None:
        session = analysis.session
        self._incidents += (self._row(analysis, incident) for incident in analysis.incidents)
        if session.outcome == "failed" and not analysis.incidents:
            page, summary = links.session_page(session.session_id), self._wording.spans(analysis.summary)
            self._failures.append(
                OverviewRow(
                    page, "failed", summary, session.session_id, session.agent or "", moment(session.started_at)
                )
            )

    def values(self, movements: Mapping[str, str], logged: Iterable[datetime]) -> dict[str, Any]:
        """`movements` says of some incidents that their problem is new or rising."""
        incidents = sorted(self._incidents, key=lambda row: -SEVERITY_RANK[row.tone])
        alike, kinds = defaultdict(list), defaultdict[str, Counter[str]](Counter)
        for row in incidents:
            alike[row.signature].append(row)
            kinds[row.kind][row.tone] += 1
        problems = sorted((_problem(rows, movements) for rows in alike.values()), key=lambda p: (-p.harm, -p.calls))
        return {
            "problems": problems[:PROBLEMS_SHOWN],
            "problem_count": len(problems),
            "harm": HARM,
            "severities": Counter(row.tone for row in incidents),
            "kinds": sorted(kinds.items(), key=lambda item: -item[1].total()),
            "wasted_calls": sum(problem.calls for problem in problems),
            "failures": len(self._failures),
            "trend": trend.over_time(((row.time, row.tone) for row in incidents if row.time), logged),
            "undated": sum(row.time is None for row in incidents),
            "rows": [_for_script(row) for row in [*incidents, *self._failures]],
        }

    def _row(self, analysis: Analysis, incident: Incident) -> OverviewRow:
        session = analysis.session
        first = session.step(incident.first_step)
        return OverviewRow(
            page=links.incident_page(incident.incident_id),
            tone=incident.severity,
            summary=self._wording.spans(incident.summary),
            session_id=session.session_id,
            agent=first.agent or session.agent or "",
            time=moment(first.occurred_at or session.started_at),
            incident_id=incident.incident_id,
            kind=incident.kind,
            signature=incident.signature,
            fix=self._wording.spans(*incident.story.get("fix", [])),
            cost=incident.cost,
            standing=standing(incident, self._wording),
        )


def _problem(rows: list[OverviewRow], movements: Mapping[str, str]) -> Problem:
    costs = [row.cost for row in rows if row.cost]
    return Problem(
        # A doubt about one incident is no doubt about the whole problem.
        example=rows[0] if len({row.standing for row in rows}) == 1 else rows[0]._replace(standing=""),
        incidents=len(rows),
        sessions=len({row.session_id for row in rows}),
        harm=sum(HARM[row.tone] for row in rows),
        calls=sum(cost.calls for cost in costs),
        tokens=sum(cost.tokens or 0 for cost in costs),
        last_seen=max((row.time for row in rows if row.time), default=None),
        movement=next((movements[row.incident_id] for row in rows if row.incident_id in movements), ""),
    )


def _for_script(row: OverviewRow) -> dict[str, Any]:
    return {
        "page": f"{row.page}.html",
        "id": row.incident_id,
        "tone": row.tone,
        "kind": row.kind,
        "standing": row.standing,
        "problem": row.signature,
        "summary": [(span.kind, span.text) for span in row.summary],
        "session": inert(row.session_id),
        "agent": inert(row.agent),
        "time": row.time.isoformat(" ", "minutes") if row.time else "",
        "calls": row.cost.calls if row.cost else 0,
    }
