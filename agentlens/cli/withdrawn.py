"""What `explain` prints for a withdrawn incident."""

from pathlib import Path

from agentlens.cli import console
from agentlens.compliance.review.withdrawn import Record, narrate, record_of
from agentlens.report import document, terminal
from agentlens.report.markup import environment
from agentlens.report.narrative import Narrative
from agentlens.report.wording import Wording
from agentlens.settings import load_settings
from agentlens.store.redacted import store_for_sharing
from agentlens.store.store import Store, WithdrawnError


def explain_withdrawn(
    refusal: WithdrawnError, output_format: str, settings_file: Path | None, wording: Wording, db: Path, *, redact: bool
) -> None:
    """Explain a withdrawn incident only if it was reviewed. Otherwise it was just a false alarm."""
    store = store_for_sharing(db, load_settings(settings_file).redaction, redact=True) if redact else Store(db)
    record = record_of(store, refusal.incident_id)
    if not record.reviews:
        raise refusal
    told = narrate(record, wording)
    if output_format == "json":
        console.show([document.as_json([], wording, redacted=redact, withdrawn=[_as_json(record, told, wording)])])
    elif output_format == "markdown":
        page = (
            environment("md", wording).get_template("explain.md.j2").render(narratives=[told], digest=None, appendix=[])
        )
        console.show([*page.splitlines(), *(["", wording.label("report.redacted")] if redact else [])])
    else:
        console.show(terminal.narrative_lines(told, wording, console.screen()))


def _as_json(record: Record, told: Narrative, wording: Wording) -> document.Json:
    session_id, incident, withdrawn_at = record.withdrawal
    return {
        "incident_id": incident.incident_id,
        "session_id": session_id,
        **{name: getattr(incident, name) for name in ("kind", "severity", "first_step", "last_step")},
        "withdrawn_at": withdrawn_at.isoformat(),
        "summary": wording.text(incident.summary),
        "sections": {part.name: [*map(wording.text, part.sentences)] for part in told.parts if part.name != "reviews"},
        "reviews": [
            {"reviewed_at": at.isoformat(), "reviewer": reviewer, "action": action, "note": note}
            for _, at, reviewer, action, note, *_ in record.reviews
        ],
    }
