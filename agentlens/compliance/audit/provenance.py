"""The sources and ledger entries behind one incident."""

from datetime import datetime
from typing import NamedTuple

from agentlens.report.narrative import short_path
from agentlens.store.queries import sql_file
from agentlens.store.store import Store

# An entry counts as finding the incident under any id that it has had.
_ENTRIES = """
    WITH names AS (SELECT $2 AS id UNION ALL SELECT old_id FROM incident_aliases WHERE incident_id = $2),
    own AS (FROM ledger WHERE session_id = $1),
    marks AS (
        SELECT 'ingested' AS role, min(position) AS position FROM own WHERE action = 'ingest'
        UNION ALL SELECT 'found', min(position) FROM own, names WHERE action = 'analysis' AND contains(detail, id)
        UNION ALL SELECT 'analysed', max(position) FROM own WHERE action = 'analysis'
        UNION ALL SELECT 'reviewed', max(position) FROM own
            WHERE action = 'review' AND (detail ->> 'review_id') IN (
                SELECT review_id::VARCHAR FROM reviews WHERE incident_id = $2
            )
        UNION ALL SELECT 'head', max(position) FROM ledger
    )
    SELECT role, position, recorded_at, head FROM marks JOIN ledger USING (position)"""
_MODELS = """
    SELECT tier, model, prompt_version, judged_at, len(gaps) > 0 FROM model_opinions
    WHERE session_id = ? ORDER BY tier DESC"""
_ROLES = ("ingested", "found", "analysed", "reviewed", "head")


class EvidenceFile(NamedTuple):
    path: str
    sha256: str
    # An export of true state has neither.
    size: int | None
    timezone: str | None


class LedgerMark(NamedTuple):
    position: int
    recorded_at: datetime
    head: str


class ModelUsed(NamedTuple):
    tier: str
    model: str
    prompt_version: str
    judged_at: datetime
    in_part: bool


def models_of(store: Store, session_id: str) -> list[ModelUsed]:
    return [ModelUsed(*row) for row in store.select(_MODELS, [session_id])[1]]


def sources_of(store: Store, session_id: str) -> list[EvidenceFile]:
    rows = store.select(sql_file("audit/evidence_files"), [session_id])[1]
    return [EvidenceFile(store.clean(short_path(path), session_id), *rest) for path, *rest in rows]


def ledger_marks(store: Store, session_id: str, incident_id: str) -> dict[str, LedgerMark]:
    """Return the ledger entries by role, in display order."""
    marks = {role: LedgerMark(*rest) for role, *rest in store.select(_ENTRIES, [session_id, incident_id])[1]}
    return {role: marks[role] for role in _ROLES if role in marks}
