"""What `scan --format json` prints. docs/cron.md describes each field."""

import json

from agentlens.alerts.delivery import Announcer, Delivery
from agentlens.batch.summary import ScanSummary
from agentlens.cli.models import Consulted
from agentlens.cli.status import Status
from agentlens.report.wording import Wording

COUNTS = ("files_read", "files_unchanged", "files_skipped", "records", "sessions", "steps", "rejected")


def run_summary(
    summary: ScanSummary,
    models: Consulted,
    announcer: Announcer,
    new_ids: list[str],
    deliveries: list[Delivery],
    status: Status,
    wording: Wording,
) -> str:
    told = {
        "status": int(status),
        **{name: getattr(summary, name) for name in COUNTS},
        "warnings": summary.warnings,
        "new_incidents": [
            {
                "incident_id": incident.incident_id,
                "session_id": session_id,
                "kind": incident.kind,
                "severity": incident.severity,
                "first_step": incident.first_step,
                "last_step": incident.last_step,
                "summary": wording.text(incident.summary),
                "basis": incident.basis,
                "opinion": incident.opinion,
            }
            for session_id, incident in announcer.store.incidents(new_ids)
        ],
        "models": models.tiers,
        "health": [{"check": c.check, "message": wording.text(c.sentence)} for c in announcer.concerns],
        "webhooks": [{"delivered": d.delivered, "waiting": d.waiting, "error": d.error} for d in deliveries],
    }
    return json.dumps(told)
