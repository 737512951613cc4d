"""News about problems, as lines for people and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentlens.alerts.trend import ANY, ProblemNews
from agentlens.report.rate_text import rate_label
from agentlens.report.wording import Wording, label
from agentlens.store.store import Store
from agentlens.types.findings import Incident
from agentlens.types.times import moment


def problem_lines(store: Store, news: Sequence[ProblemNews], wording: Wording) -> Iterator[str]:
    """A blank line stands before each problem."""
    for one, (session_id, incident) in _with_examples(store, news):
        severity = wording.label(f"severity.{incident.severity}").upper()
        kind = wording.label("problem.any") if one.subject == ANY else incident.kind
        yield from ("", f"{wording.label(f'problem.{one.change}')}  {severity}  {kind}")
        if since := moment(one.since):
            key = "problem.sighted" if one.change == "new" and one.rate.hits == 1 else "problem.rates"
            before = rate_label(one.before) if one.before.sessions else None
            yield wording.label(key, since=f"{since:%Y-%m-%d %H:%M}", rate=rate_label(one.rate), before=before)
        if one.problems > 1:
            yield wording.label("problem.several", problems=one.problems)
        for dimension, name, own, others in one.links:
            named = {"dimension": label(f"dimension.{dimension}"), "name": store.clean(name)}
            key = "problem.past_link" if one.change == "over" else "problem.link"
            yield wording.label(key, **named, own=rate_label(own), others=rate_label(others))
        yield wording.label("problem.example", id=incident.incident_id, session=session_id, summary=incident.summary)


def problems_as_json(store: Store, news: Sequence[ProblemNews]) -> list[dict[str, Any]]:
    return [
        {
            "change": one.change,
            "kind": ANY if one.subject == ANY else incident.kind,
            "problem_id": None if one.subject in (ANY, incident.kind) else one.subject,
            "problems": one.problems,
            "example": one.example,
            "since": f"{since.isoformat()}Z" if (since := moment(one.since)) else None,
            "rate": one.rate._asdict(),
            "before": one.before._asdict(),
            "goes_with": [
                {"by": dimension, "name": store.clean(name), "rate": own._asdict(), "others": others._asdict()}
                for dimension, name, own, others in one.links
            ],
        }
        for one, (_, incident) in _with_examples(store, news)
    ]


def _with_examples(store: Store, news: Sequence[ProblemNews]) -> Iterator[tuple[ProblemNews, tuple[str, Incident]]]:
    return zip(news, store.incidents([one.example for one in news], brief=True), strict=True)
