"""Write the report: an index and a page per incident, as HTML and as Markdown, and an HTML page per session."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from agentlens.report import links, lookup, narrative
from agentlens.report.html.overview import Overview
from agentlens.report.html.session import SessionPages
from agentlens.report.pages import Pages, digest_of
from agentlens.report.reviewed import Reviews
from agentlens.report.spans import Spans
from agentlens.report.wording import Wording, label
from agentlens.store import queries
from agentlens.store.engines import keeping_engines
from agentlens.store.queries import LIST
from agentlens.store.store import Store
from agentlens.types.findings import SEVERITY_RANK

_SCOPE = "SELECT count(*), min(started_at), max(ended_at), (SELECT count(*) FROM rejects) FROM sessions"
_SKIPPED = "SELECT kind, count(DISTINCT session_id) FROM skipped_checks GROUP BY kind ORDER BY kind"
# Sessions that have an incident, failed or are named, and those that their pages link to: parents and sub-agents.
_WITH_PAGES = f"""
WITH RECURSIVE troubled AS (
    SELECT session_id FROM incidents UNION SELECT session_id FROM sessions WHERE outcome = 'failed'
    UNION FROM {LIST}
), above AS (
    FROM troubled UNION SELECT parent_id FROM sessions JOIN above USING (session_id)
), below AS (
    FROM troubled UNION SELECT s.session_id FROM sessions s JOIN below b ON s.parent_id = b.session_id
)
SELECT session_id FROM sessions WHERE session_id IN (FROM above UNION FROM below) ORDER BY risk DESC, session_id
"""


@keeping_engines()
def write_report(
    store: Store, folder: Path, wording: Wording, progress: Callable[[str, int, int], None] | None = None
) -> int:
    """Return the number of incidents."""
    wording = Wording(wording.language, wording.overrides, names_kinds=True)
    pages = Pages(folder, wording, redacted=store.redacts)
    with store:
        reviews = Reviews(store)
        overview = Overview(store, reviews, wording)
        examples = queries.listed(overview.example_sessions())
        session_ids = [session_id for (session_id,) in store.select(_WITH_PAGES, [examples])[1]]
        # From here on, sessions go by the ids that their pages show.
        stored_ids = {store.clean(session_id): session_id for session_id in session_ids}
        children = lookup.sub_agents(store, session_ids)
        scope = store.select(_SCOPE)[1][0]
        skipped = store.select(_SKIPPED)[1]
        movements = _movements(store)
        withdrawn = [wording.spans(mention) for mention in lookup.confirmed_withdrawals(store)]

    listed: list[dict[str, Any]] = []
    with_pages, affected = set(stored_ids), 0
    for done, analysis in enumerate(map(reviews.with_their_causes, lookup.analyses(store, session_ids)), start=1):
        session_id = analysis.session.session_id
        stored_id = stored_ids[session_id]
        own = SessionPages(analysis, stored_id, children[stored_id], with_pages, reviews, wording)
        name, made_from = links.session_page(session_id), digest_of(own.sources)
        pages.write("session", name, own.session_values, made_from=made_from, suffixes=["html"])
        for incident in analysis.incidents:
            others = reviews.others(incident, stored_id)
            account = narrative.of_incident(analysis, incident, others, wording)
            name = links.incident_page(incident.incident_id)
            shown = partial(own.incident_values, incident, account, others)
            pages.write("incident", name, shown, made_from=digest_of(made_from, incident.incident_id, others))
            if incident.incident_id not in reviews.dismissed:
                listed.append({"id": incident.incident_id, "page": name, "narrative": account})
        overview.add(analysis)
        affected += any(incident.incident_id not in reviews.dismissed for incident in analysis.incidents)
        if progress:
            progress("write", done, len(session_ids))

    listed.sort(key=lambda row: -SEVERITY_RANK[row["narrative"].tone])
    values = overview.values(movements, [end.replace(tzinfo=None) for end in scope[1:3] if end])
    told = _overview(len(listed), len(reviews.dismissed), affected, scope, skipped, wording)
    pages.write("index", "index", lambda: values | {"incidents": listed, "overview": told, "withdrawn": withdrawn})
    pages.finish()
    return len(listed)


def _movements(store: Store) -> dict[str, str]:
    """An incident of each problem that is new or rising. With no earlier session to compare, nothing is."""
    columns, rows = store.query("new_and_rising")
    problems = (dict(zip(columns, row, strict=True)) for row in rows)
    return {problem["example"]: problem["trend"] for problem in problems if problem["of_earlier"]}


def _overview(
    incidents: int,
    dismissed: int,
    affected: int,
    scope: tuple[Any, ...],
    skipped: list[tuple[Any, ...]],
    wording: Wording,
) -> list[Spans]:
    """The headline, then what the report does and does not cover."""
    sessions, start, end, rejects = scope
    told = [
        label("report.scope", incidents=incidents, affected=affected, sessions=sessions)
        if incidents
        else label("problems.all_dismissed" if dismissed else "report.no_incident", sessions=sessions)
    ]
    if dismissed:
        told.append(label("problems.dismissed", incidents=dismissed))
    if start and end:
        told.append(label("report.period", start=f"{start:%Y-%m-%d %H:%M}", end=f"{end:%Y-%m-%d %H:%M}"))
    if rejects:
        told.append(label("report.rejects", records=rejects))
    told += [label("report.skipped", kind=kind, sessions=count) for kind, count in skipped]
    return [wording.spans(sentence) for sentence in told]
