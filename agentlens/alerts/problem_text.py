"""News about problems, as lines for people and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentlens.alerts.problems import ProblemNews
from agentlens.report.rate_text import rate_label
from agentlens.report.wording import Wording, label
from agentlens.store.store import Store
from agentlens.types.times import moment


def problem_lines(store: Store, news: Sequence[ProblemNews], wording: Wording) -> Iterator[str]:
    """A blank line stands before each problem."""
    for one, (session_id, incident) in zip(
        news, store.incidents([one.example for one in news], brief=True), strict=True
    ):
        severity = wording.label(f"severity.{incident.severity}").upper()
        yield from ("", f"{wording.label(f'problem.{one.change}')}  {severity}  {incident.kind}")
        if since := moment(one.since):
            before = rate_label(one.before) if one.before.sessions else None
            yield wording.label(
                "problem.rates", since=f"{since:%Y-%m-%d %H:%M}", rate=rate_label(one.rate), before=before
            )
        for dimension, name, own, others in one.links:
            named = {"dimension": label(f"dimension.{dimension}"), "name": store.clean(name)}
            yield wording.label("problem.link", **named, own=rate_label(own), others=rate_label(others))
        yield wording.label("problem.example", id=incident.incident_id, session=session_id, summary=incident.summary)


def problems_as_json(store: Store, news: Sequence[ProblemNews]) -> list[dict[str, Any]]:
    return [
        {
            "change": one.change,
            "signature": one.signature,
            "example": one.example,
            "since": f"{since.isoformat()}Z" if (since := moment(one.since)) else None,
            "rate": one.rate._asdict(),
            "before": one.before._asdict(),
            "goes_with": [
                {"by": dimension, "name": store.clean(name), "rate": own._asdict(), "others": others._asdict()}
                for dimension, name, own, others in one.links
            ],
        }
        for one in news
    ]
