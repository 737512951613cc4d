"""What the store holds about the labelled sessions."""

from collections.abc import Iterable

from msgspec import Struct

from agentlens.store.queries import LIST, listed, sql_file
from agentlens.store.store import Store

SESSIONS = f"SELECT session_id FROM sessions WHERE session_id IN {LIST}"
FINDINGS = f"""
    SELECT f.session_id, f.incident_id, f.kind, f.severity, f.first_step, f.last_step,
        least(a.source_line, b.source_line), greatest(a.source_line, b.source_line), f.subject, f.replacement, f.summary
    FROM findings f
    JOIN steps a ON a.session_id = f.session_id AND a.step = f.first_step
    JOIN steps b ON b.session_id = f.session_id AND b.step = f.last_step
    JOIN incidents i ON i.incident_id = f.incident_id
    WHERE f.session_id IN {LIST} AND CASE WHEN ? THEN i.opinion IS DISTINCT FROM 'disputes' ELSE i.basis = 'rule' END
    ORDER BY severity_rank(f.severity) DESC, f.first_step, f.kind, f.summary"""
SUSPECTS = f"""
    SELECT session_id, step, source_line, agent FROM suspects JOIN steps USING (session_id, step)
    WHERE session_id IN {LIST} ORDER BY rank"""
CAUSES = f"""
    SELECT i.session_id, incident_id, step, source_line, i.agent, component, category
    FROM incidents i JOIN steps s ON s.session_id = i.session_id AND s.step = i.cause_step
    WHERE i.session_id IN {LIST} AND basis = 'rule' ORDER BY severity_rank(severity) DESC, first_step"""
# The expert's, where it gave one.
MODEL_CAUSES = f"""
    SELECT DISTINCT ON (o.session_id) o.session_id, step, source_line, s.agent, component, category
    FROM model_opinions o
    JOIN steps s ON s.session_id = o.session_id AND s.step = o.cause_step
    WHERE o.session_id IN {LIST} ORDER BY o.session_id, tier = 'expert' DESC"""
ALIASES = f"""
    SELECT session_id, old_id, incident_id FROM incident_aliases JOIN incidents USING (incident_id)
    WHERE session_id IN {LIST} AND basis = 'rule'"""
SKIPPED = f"SELECT session_id, kind, reason FROM skipped_checks WHERE session_id IN {LIST}"


class StoredFinding(Struct):
    incident_id: str
    kind: str
    severity: str
    first_step: int
    last_step: int
    first_line: int
    last_line: int
    subject: str | None
    replacement: str | None
    summary: str


class Suspected(Struct):
    step: int
    line: int
    agent: str | None
    # Only an incident's cause has these.
    component: str | None = None
    category: str | None = None


class Observed(Struct):
    # Worst first, and likeliest first.
    findings: list[StoredFinding] = []
    suspects: list[Suspected] = []
    # Why a check did not run, by kind.
    skipped: dict[str, str] = {}
    # By incident id, old ids too. The worst incident comes first.
    causes: dict[str, Suspected] = {}
    # A model gives one cause for the whole session, which stands for each of its incidents.
    session_cause: Suspected | None = None
    # The numbers of the steps that labels name by key.
    numbers: dict[str, int] = {}


def observe(
    store: Store, session_ids: Iterable[str], step_keys: Iterable[str], *, with_models: bool
) -> dict[str, Observed]:
    """Sessions that the store lacks are left out."""
    ids = [listed(session_ids)]
    with store:
        sessions = {session_id: Observed() for (session_id,) in store.select(SESSIONS, ids)[1]}
        for session_id, *fields in store.select(FINDINGS, [*ids, with_models])[1]:
            sessions[session_id].findings.append(StoredFinding(*fields))
        for session_id, *fields in store.select(SUSPECTS, ids)[1]:
            sessions[session_id].suspects.append(Suspected(*fields))
        for session_id, kind, reason in store.select(SKIPPED, ids)[1]:
            sessions[session_id].skipped[kind] = reason
        for session_id, incident_id, *fields in store.select(CAUSES, ids)[1]:
            sessions[session_id].causes[incident_id] = Suspected(*fields)
        for session_id, old_id, incident_id in store.select(ALIASES, ids)[1]:
            sessions[session_id].causes[old_id] = sessions[session_id].causes[incident_id]
        for session_id, key, step in store.select(sql_file("evaluation/step_numbers"), [*ids, listed(step_keys)])[1]:
            sessions[session_id].numbers[key] = step
        if with_models:
            causes = {session_id: Suspected(*fields) for session_id, *fields in store.select(MODEL_CAUSES, ids)[1]}
            for session_id, seen in sessions.items():
                seen.session_cause = cause = causes.get(session_id)
                seen.suspects, seen.causes = [cause] if cause else [], {}
    return sessions
