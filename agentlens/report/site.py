"""Write the report: an index and a page per incident, as HTML and as Markdown, and an HTML page per session."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from agentlens.errors import UsageError
from agentlens.files import replacing
from agentlens.report import excerpt, lookup, markup, narrative, timeline
from agentlens.report.html import links
from agentlens.report.html.assets import Assets
from agentlens.report.html.overview import Overview
from agentlens.report.html.session import session_values, shared_values
from agentlens.report.narrative import Narrative
from agentlens.report.reviewed import Reviews
from agentlens.report.spans import Spans
from agentlens.report.wording import Wording, label
from agentlens.store import queries
from agentlens.store.queries import LIST
from agentlens.store.store import Store
from agentlens.types.findings import SEVERITY_RANK, Analysis, Incident
from agentlens.version import __version__

SUFFIXES = ("html", "md")
# Every page starts with this, so that a later report knows which files are its own to replace.
STAMP = "<!-- agentlens report -->\n"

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


class _Pages:
    def __init__(self, folder: Path, wording: Wording, *, redacted: bool) -> None:
        self._folder = folder
        self._environments = {suffix: markup.environment(suffix, wording) for suffix in SUFFIXES}
        for environment in self._environments.values():
            environment.globals["redacted"] = redacted
        html = self._environments["html"]
        html.globals.update(
            assets=Assets(html),
            remaining_text=excerpt.remaining_text,
            number=wording.filters.number,
            duration=wording.filters.duration,
            step_links=lambda session_id: links.StepLinks((), f"{links.session_page(session_id)}.html"),
        )
        self._written: set[Path] = set()
        for suffix in SUFFIXES:
            if (index := folder / f"index.{suffix}").exists() and not _is_ours(index):
                raise UsageError(f"{index} is not from an agentlens report. Move it, or choose another folder.")

    def write(self, template: str, name: str, values: dict[str, Any], suffixes: Sequence[str] = SUFFIXES) -> None:
        for suffix in suffixes:
            environment = self._environments[suffix]
            page = environment.get_template(f"{template}.{suffix}.j2").render(values, version=__version__)
            path = self._folder / f"{name}.{suffix}"
            with replacing(path) as file:
                file.write((STAMP + page).encode())
            self._written.add(path)

    def remove_outdated(self) -> None:
        for pattern in links.GENERATED:
            for path in self._folder.glob(pattern):
                if path not in self._written and _is_ours(path):
                    path.unlink()


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as page:
        # Release 0.1.0 could leave a page empty when the disk was full.
        return page.read(len(STAMP)) in (STAMP, "")


def write_report(
    store: Store, folder: Path, wording: Wording, progress: Callable[[str, int, int], None] | None = None
) -> int:
    """Return the number of incidents."""
    wording = Wording(wording.language, wording.overrides, names_kinds=True)
    pages = _Pages(folder, wording, redacted=store.redacts)
    with store:
        overview = Overview(store, wording)
        examples = queries.listed(overview.example_sessions())
        session_ids = [session_id for (session_id,) in store.select(_WITH_PAGES, [examples])[1]]
        # From here on, sessions go by the ids that their pages show.
        stored_ids = {store.clean(session_id): session_id for session_id in session_ids}
        children = lookup.sub_agents(store, session_ids)
        reviews = Reviews(store)
        scope = store.select(_SCOPE)[1][0]
        skipped = store.select(_SKIPPED)[1]
        movements = _movements(store)
        withdrawn = [wording.spans(mention) for mention in lookup.confirmed_withdrawals(store)]

    listed: list[dict[str, Any]] = []
    with_pages, affected = set(stored_ids), 0
    for done, analysis in enumerate(map(reviews.with_their_causes, lookup.analyses(store, session_ids)), start=1):
        session_id = analysis.session.session_id
        stored_id = stored_ids[session_id]
        appendix = narrative.appendix(analysis, children[stored_id], wording)
        shared = shared_values(analysis, appendix, reviews, wording)
        values = shared | session_values(analysis, children[stored_id], with_pages, reviews, wording)
        pages.write("session", links.session_page(session_id), values, ["html"])
        for incident in analysis.incidents:
            others = reviews.others(incident, stored_id)
            account = narrative.of_incident(analysis, incident, others, wording)
            name = links.incident_page(incident.incident_id)
            # A redacted id would open nothing.
            target = session_id if session_id == stored_id else incident.incident_id
            values = shared | _incident_page(analysis, incident, account, appendix, target, wording)
            dismissed = reviews.is_dismissed(incident)
            pages.write("incident", name, values | {"others": others, "dismissed": dismissed})
            if not dismissed:
                listed.append({"id": incident.incident_id, "page": name, "narrative": account})
        overview.add(analysis)
        affected += any(incident.incident_id not in overview.dismissed for incident in analysis.incidents)
        if progress:
            progress("write", done, len(session_ids))

    listed.sort(key=lambda row: -SEVERITY_RANK[row["narrative"].tone])
    values = overview.values(movements, [end.replace(tzinfo=None) for end in scope[1:3] if end])
    told = _overview(len(listed), len(overview.dismissed), affected, scope, skipped, wording)
    pages.write("index", "index", values | {"incidents": listed, "overview": told, "withdrawn": withdrawn})
    pages.remove_outdated()
    return len(listed)


def _movements(store: Store) -> dict[str, str]:
    """An incident of each problem that is new or rising. With no earlier session to compare, nothing is."""
    columns, rows = store.query("new_and_rising")
    problems = (dict(zip(columns, row, strict=True)) for row in rows)
    return {problem["example"]: problem["trend"] for problem in problems if problem["of_earlier"]}


def _incident_page(
    analysis: Analysis,
    incident: Incident,
    account: Narrative,
    appendix: list[narrative.NarrativePart],
    target: str,
    wording: Wording,
) -> dict[str, Any]:
    shown = excerpt.shown_steps(analysis, incident, account.summary, [*account.parts, *appendix])
    replay = shlex.join(["agentlens", "replay", target])
    return {
        "incident": incident,
        "narrative": account,
        "links": links.StepLinks(set(shown), f"../{links.session_page(analysis.session.session_id)}.html"),
        "entries": timeline.entries(analysis, shown, wording),
        "replay": wording.spans(label("report.replay", command=replay)),
    }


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
