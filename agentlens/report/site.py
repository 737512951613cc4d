"""Write the report: an index and a page per incident, each as HTML and as Markdown."""

import shlex
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from agentlens import __version__
from agentlens.errors import UsageError
from agentlens.report import excerpt, lookup, markup, narrative, timeline
from agentlens.report.narrative import Narrative
from agentlens.report.spans import Spans
from agentlens.report.wording import Wording, label
from agentlens.store import Store
from agentlens.verdict import SEVERITY_RANK, Analysis, Incident

SUFFIXES = ("html", "md")
# Every page starts with this, so that a later report knows which files are its own to replace.
STAMP = "<!-- agentlens report -->\n"

_SCOPE = "SELECT count(*), min(started_at), max(ended_at), (SELECT count(*) FROM rejects) FROM sessions"
_SKIPPED = "SELECT kind, count(DISTINCT session_id) FROM skipped_checks GROUP BY kind ORDER BY kind"
_AFFECTED = "SELECT session_id FROM sessions SEMI JOIN incidents USING (session_id) ORDER BY risk DESC, session_id"


class _Pages:
    def __init__(self, folder: Path, wording: Wording) -> None:
        self._folder = folder
        self._environments = {suffix: markup.environment(suffix, wording) for suffix in SUFFIXES}
        self._written: set[Path] = set()
        for suffix in SUFFIXES:
            if (index := folder / f"index.{suffix}").exists() and not _is_ours(index):
                raise UsageError(f"{index} is not from an agentlens report. Move it, or choose another folder.")

    def write(self, template: str, name: str, **values: Any) -> None:
        for suffix, environment in self._environments.items():
            page = environment.get_template(f"{template}.{suffix}.j2").render(values, version=__version__)
            path = self._folder / f"{name}.{suffix}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(STAMP + page, encoding="utf-8")
            self._written.add(path)

    def remove_outdated(self) -> None:
        for path in self._folder.glob("incidents/inc-*"):
            if path not in self._written and _is_ours(path):
                path.unlink()


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as page:
        return page.read(len(STAMP)) == STAMP


def write_report(
    store: Store, folder: Path, wording: Wording, progress: Callable[[str, int, int], None] | None = None
) -> int:
    """Return the number of incidents."""
    pages = _Pages(folder, wording)
    with store:
        session_ids = [session_id for (session_id,) in store.select(_AFFECTED)[1]]
        children = lookup.sub_agents(store, session_ids)
        sharing = lookup.sessions_by_signature(store)
        scope = store.select(_SCOPE)[1][0]
        skipped = store.select(_SKIPPED)[1]

    listed: list[dict[str, Any]] = []
    for done, analysis in enumerate(store.analyses(session_ids), start=1):
        session_id = analysis.session.session_id
        appendix = narrative.appendix(analysis, children[session_id], wording)
        for incident in analysis.incidents:
            account = narrative.of_incident(analysis, incident, sharing.get(incident.signature, 1) - 1, wording)
            # An incident's id is a hash, so nothing in a log chooses this path.
            name = f"incidents/{incident.incident_id}"
            pages.write("incident", name, **_incident_page(analysis, incident, account, appendix, wording))
            listed.append({"id": incident.incident_id, "page": name, "narrative": account})
        if progress:
            progress("write", done, len(session_ids))

    listed.sort(key=lambda row: -SEVERITY_RANK[row["narrative"].tone])
    counts = Counter(row["narrative"].tone for row in listed)
    overview = _overview(len(listed), len(session_ids), scope, skipped, wording)
    pages.write("index", "index", incidents=listed, counts=counts, overview=overview)
    pages.remove_outdated()
    return len(listed)


def _incident_page(
    analysis: Analysis, incident: Incident, account: Narrative, appendix: list[narrative.Part], wording: Wording
) -> dict[str, Any]:
    shown = excerpt.shown_steps(analysis, incident, account.summary, [*account.parts, *appendix])
    replay = shlex.join(["agentlens", "replay", analysis.session.session_id])
    return {
        "incident": incident,
        "narrative": account,
        "appendix": appendix,
        "anchors": set(shown),
        "entries": timeline.entries(analysis, shown, wording),
        "last_step": len(analysis.session.steps),
        "shown_text": excerpt.shown_text,
        "replay": wording.spans(label("report.replay", command=replay)),
    }


def _overview(
    incidents: int, affected: int, scope: tuple[Any, ...], skipped: list[tuple[Any, ...]], wording: Wording
) -> list[Spans]:
    """The headline, then what the report does and does not cover."""
    sessions, start, end, rejects = scope
    told = [
        label("report.scope", incidents=incidents, affected=affected, sessions=sessions)
        if incidents
        else label("report.no_incident", sessions=sessions)
    ]
    if start and end:
        told.append(label("report.period", start=f"{start:%Y-%m-%d %H:%M}", end=f"{end:%Y-%m-%d %H:%M}"))
    if rejects:
        told.append(label("report.rejects", records=rejects))
    told += [label("report.skipped", kind=kind, sessions=count) for kind, count in skipped]
    return [wording.spans(sentence) for sentence in told]
