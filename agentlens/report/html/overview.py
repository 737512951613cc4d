"""The first page: problems ranked by harm, the trend, and the rows of the list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from agentlens.report import links
from agentlens.report.html import trend
from agentlens.report.opinion_badge import standing
from agentlens.report.problem_lines import spread
from agentlens.report.problems import HARM, Account, Problem, Problems
from agentlens.report.reviewed import Reviews
from agentlens.report.spans import Spans, inert
from agentlens.report.wording import Wording
from agentlens.store.store import Store
from agentlens.types.findings import SEVERITY_RANK, Analysis, Cost, Incident
from agentlens.types.times import moment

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
    problem_id: str = ""
    cost: Cost | None = None
    standing: str = ""


class RankedRow(NamedTuple):
    """An entry of "Fix first"."""

    problem: Problem
    page: str
    session_id: str
    summary: Spans
    cause: Spans
    fix: Spans
    spread: str
    standing: str
    # "new", "rising" or nothing.
    movement: str


class Overview:
    """Keeps only what the page needs of each session, so that a large store is never in memory at once."""

    def __init__(self, store: Store, reviews: Reviews, wording: Wording) -> None:
        self._store, self._wording = store, wording
        self._problems = Problems(store, reviews)
        self._ranked = self._problems.ranked()
        self._dismissed = reviews.dismissed
        self._incidents: list[OverviewRow] = []
        self._failures: list[OverviewRow] = []

    def example_sessions(self) -> list[str]:
        """Those that "Fix first" links to, some of which have no incident."""
        return [problem.session_id for problem in self._ranked[:PROBLEMS_SHOWN]]

    def add(self, analysis: Analysis) -> None:
        session = analysis.session
        self._incidents += (
            self._row(analysis, one) for one in analysis.incidents if one.incident_id not in self._dismissed
        )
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
        kinds = defaultdict[str, Counter[str]](Counter)
        for row in incidents:
            kinds[row.kind][row.tone] += 1
        standings = {row.incident_id: row.standing for row in incidents}
        accounts = self._problems.accounts(self._ranked[:PROBLEMS_SHOWN], self._wording)
        return {
            "problems": [self._ranked_row(account, standings, movements) for account in accounts],
            "problem_count": len(self._ranked),
            "harm": HARM,
            "severities": Counter(row.tone for row in incidents),
            "kinds": sorted(kinds.items(), key=lambda item: -item[1].total()),
            "wasted_calls": sum(row.cost.calls for row in incidents if row.cost),
            "failures": len(self._failures),
            "trend": trend.over_time(((row.time, row.tone) for row in incidents if row.time), logged),
            "undated": sum(row.time is None for row in incidents),
            "rows": [_for_script(row) for row in [*incidents, *self._failures]],
        }

    def _ranked_row(self, account: Account, standings: Mapping[str, str], movements: Mapping[str, str]) -> RankedRow:
        problem, wording = account.problem, self._wording
        ids = [incident.incident_id for incident in problem.incidents]
        session_id = self._store.clean(problem.session_id)
        marks = {standings.get(incident_id, "") for incident_id in ids}
        return RankedRow(
            problem,
            page=f"{links.incident_page(ids[0])}.html" if ids else _step_page(session_id, account.step),
            session_id=session_id,
            summary=wording.spans(account.summary),
            cause=wording.spans(*account.cause),
            fix=wording.spans(*account.fix),
            spread=wording.text(spread(account)),
            # A doubt about one incident is no doubt about the whole problem.
            standing=marks.pop() if len(marks) == 1 else "",
            movement=next((movements[incident_id] for incident_id in ids if incident_id in movements), ""),
        )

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
            problem_id=self._problems.problem_ids.get(incident.incident_id, incident.signature),
            cost=incident.cost,
            standing=standing(incident, self._wording),
        )


def _step_page(session_id: str, step: int) -> str:
    return links.StepLinks((), f"{links.session_page(session_id)}.html").to(step)


def _for_script(row: OverviewRow) -> dict[str, Any]:
    return {
        "page": f"{row.page}.html",
        "id": row.incident_id,
        "tone": row.tone,
        "kind": row.kind,
        "standing": row.standing,
        "problem": row.problem_id,
        "summary": [(span.kind, span.text) for span in row.summary],
        "session": inert(row.session_id),
        "agent": inert(row.agent),
        "time": row.time.isoformat(" ", "minutes") if row.time else "",
        "calls": row.cost.calls if row.cost else 0,
    }
