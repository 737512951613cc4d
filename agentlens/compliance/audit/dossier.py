"""One incident as a document for an authority or an auditor: what was recorded, inferred and decided, kept apart."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from agentlens.compliance.audit.clipping import passages
from agentlens.compliance.audit.decision_steps import snapshot
from agentlens.compliance.audit.pdf import write_pdf
from agentlens.compliance.audit.printable_page import render_formal
from agentlens.compliance.audit.provenance import ledger_marks, models_of, sources_of
from agentlens.compliance.review.history import Review, history
from agentlens.report import narrative, timeline
from agentlens.report.wording import Wording
from agentlens.store.store import Store
from agentlens.types.findings import Analysis, Incident, Sentence

# Of a longer incident, the record shows this many steps from the start, the last few, and every step that is cited.
OPENING_STEPS = 16
CLOSING_STEPS = 6
SUSPECTS_WEIGHED = 3

_STATUS = """
    SELECT r.*, signature, occurred_at FROM review_status r JOIN incidents USING (incident_id)
    WHERE incident_id = ?"""


def write_dossier(store: Store, incident_id: str, out: Path, wording: Wording) -> None:
    """As a PDF if `out` is named like one, and as HTML otherwise."""
    page = dossier_html(store, incident_id, wording)
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.suffix.lower() == ".pdf":
        write_pdf(page, out)
    else:
        out.write_text(page, encoding="utf-8")


def dossier_html(store: Store, incident_id: str, wording: Wording) -> str:
    """Render a current incident, given its full id. The page is redacted if the store redacts."""
    # One hold on the file, so that the ledger's head describes the rest.
    with store:
        columns, [row] = store.select(_STATUS, [incident_id])
        status = dict(zip(columns, row, strict=True))
        session_id = status["session_id"]
        analysis = store.analysis(session_id)
        others = store.others_with(status["signature"], session_id)
        values: dict[str, Any] = {
            "reviews": [_cleaned(review, store, session_id) for review in history(store, [incident_id])],
            "sources": sources_of(store, session_id),
            "judges": models_of(store, session_id),
            "ledger": ledger_marks(store, session_id, incident_id),
        }
        paths = {
            path: store.clean(narrative.short_path(path), session_id)
            for path in {step.source_path for step in analysis.session.steps}
        }
    for step in analysis.session.steps:
        step.source_path = paths[step.source_path]
    incident = next(found for found in analysis.incidents if found.incident_id == incident_id)
    values |= _evidence(analysis, incident, status["cause_step"], others, wording)
    shown = ("status", "verdict", "lapsed", "reassigned", "cause_step", "component", "category", "serious")
    page = {
        **values,
        "review": {name: status[name] for name in (*shown, "aware_at", "deadline")},
        "occurred_at": status["occurred_at"],
        "written_at": datetime.now(UTC),
        "redacted": store.redacts,
        "stylesheet": "dossier.css",
    }
    return render_formal("dossier.html.j2", page, wording)


def _evidence(analysis: Analysis, incident: Incident, cause_step: int, others: int, wording: Wording) -> dict[str, Any]:
    session = analysis.session
    account = narrative.of_incident(analysis, incident, others, wording)
    causes = [incident.cause.reason] if cause_step == incident.cause.step else []
    grounds, evidence = _cited(causes, wording), _cited(incident.story.get("happened", []), wording)
    decision = snapshot(session, incident, cause_step, grounds, evidence)
    alternatives = [
        (suspect.step, wording.spans(suspect.reason))
        for suspect in analysis.suspects[:SUSPECTS_WEIGHED]
        if suspect.step != incident.cause.step
    ]
    told = [account.summary, *(text for part in account.parts for text in part.paragraphs)]
    spans = [span for text in (*told, *(reason for _, reason in alternatives)) for span in text]
    quotations = {span.text for span in spans if span.kind == "quotation"}
    during = session.steps[incident.first_step - 1 : incident.last_step]
    cited = {span.step for span in spans if span.step} | {step for step, _ in alternatives}
    record = _record(analysis, incident, {*cited, cause_step, *(number for part in decision for number in part)})
    return {
        "session": session,
        "incident": incident,
        "account": account,
        "decision": decision,
        "record": record,
        "entries": {entry.number: entry for entry in timeline.entries(analysis, record, wording)},
        "alternatives": alternatives,
        "skipped": [(check.kind, wording.spans(check.reason)) for check in analysis.skipped],
        "refusals": [step.number for step in session.steps if step.status == "denied"],
        "interventions": [step.number for step in during if step.kind == "user"],
        "in_record": partial(passages, characters=420, lines=6, quotations=quotations),
        "in_snapshot": partial(passages, characters=1200, lines=14, quotations=quotations),
        "in_reasoning": partial(passages, characters=3000, lines=45, quotations=quotations),
    }


def _cited(sentences: list[Sentence], wording: Wording) -> set[int]:
    return {span.step for told in sentences for span in wording.spans(told) if span.step}


def _record(analysis: Analysis, incident: Incident, cited: set[int]) -> list[int]:
    """Include every cited step, since the reader has no access to the store."""
    steps = analysis.session.steps
    during = range(incident.first_step, incident.last_step + 1)
    shown = {incident.cause.step, *cited, *during[:OPENING_STEPS], *during[-CLOSING_STEPS:]}
    # A call means little without its result, or a result without its call.
    calls = {step.call_step for step in steps if step.number in shown}
    return [step.number for step in steps if step.number in shown or step.number in calls or step.call_step in shown]


def _cleaned(review: Review, store: Store, session_id: str) -> Review:
    note = review.note and store.clean(review.note, session_id)
    return review._replace(note=note, reviewer=store.clean(review.reviewer, session_id))
