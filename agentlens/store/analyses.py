"""Put whole analyses back together from their rows."""

from collections.abc import Sequence
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection as Connection

from agentlens.store.queries import LIST, Rows, listed
from agentlens.types.events import Session, Step
from agentlens.types.findings import Analysis, Gauge, Incident, MindRow, Sentence

STEPS = f"""
    SELECT session_id, step, s.kind, coalesce(clean_text, e.text), s.agent, s.tool,
        coalesce(clean_arguments, e.arguments), call_step, s.status, s.occurred_at,
        s.input_tokens, s.output_tokens, copied, true_state, annotated, child_id, s.key, event_id,
        o.path, source_line, source_pointer
    FROM stored_events e
    JOIN stored_steps s USING (event_id)
    JOIN stored_sources o USING (source_id)
    WHERE session_id IN {LIST} ORDER BY step"""
MIND = f"""
    SELECT session_id, step, facet, sentence, basis, confidence, status, evidence_step
    FROM stored_mind WHERE session_id IN {LIST} ORDER BY position"""
GAUGES = (
    f"SELECT session_id, step, alignment, surprise, predicted FROM stored_gauges WHERE session_id IN {LIST} ORDER BY 2"
)
INCIDENTS = f"SELECT session_id, body FROM stored_incidents WHERE session_id IN {LIST} ORDER BY position"
SESSIONS = f"SELECT session_id, body FROM stored_sessions WHERE session_id IN {LIST}"
BRIEF_SESSIONS = f"""
    SELECT session_id, json_merge_patch(
        body, '{{"story": null}}', '{{"story": {{}}, "suspects": [], "risk_items": [], "turns": [], "failures": []}}'
    )
    FROM stored_sessions WHERE session_id IN {LIST}"""
_predictions = msgspec.json.Decoder(list[tuple[str, float]]).decode


class _SessionOnly(msgspec.Struct):
    session: Session


def load_sessions(connection: Connection, session_ids: Sequence[str]) -> dict[str, Session]:
    bodies = connection.execute(SESSIONS, [listed(session_ids)]).fetchall()
    found = {session_id: msgspec.json.decode(body, type=_SessionOnly).session for session_id, body in bodies}
    _add_steps(connection, found)
    return found


def _add_steps(connection: Connection, sessions: dict[str, Session]) -> None:
    for session_id, *fields in connection.execute(STEPS, [listed(sessions)]).fetchall():
        step = Step(*fields)
        # Both still hold the JSON text of their columns.
        step.true_state, step.annotated = (text and msgspec.json.decode(text) for text in fields[12:14])
        sessions[session_id].steps.append(step)


def load_analyses(connection: Connection, session_ids: Sequence[str], *, brief: bool = False) -> dict[str, Analysis]:
    def rows(sql: str) -> Rows:
        return connection.execute(sql, [listed(session_ids)]).fetchall()

    found = {session_id: _decode(body, Analysis) for session_id, body in rows(BRIEF_SESSIONS if brief else SESSIONS)}
    _add_steps(connection, {session_id: analysis.session for session_id, analysis in found.items()})
    for session_id, body in rows(INCIDENTS):
        found[session_id].incidents.append(_decode(body, Incident))
    if brief:
        return found
    for session_id, number, facet, sentence, *rest in rows(MIND):
        found[session_id].mind.append(MindRow(number, facet, _revive(msgspec.json.decode(sentence)), *rest))
    for session_id, number, alignment, surprise, predicted in rows(GAUGES):
        found[session_id].gauges.append(Gauge(number, alignment, surprise, predicted and _predictions(predicted)))
    return found


def load_incidents(
    connection: Connection, incident_ids: Sequence[str], *, brief: bool = False
) -> dict[str, tuple[str, Incident]]:
    body = """json_merge_patch(body, '{"story": null}', '{"findings": [], "story": {}}')""" if brief else "body"
    sql = f"SELECT incident_id, session_id, {body} FROM stored_incidents WHERE incident_id IN {LIST}"
    rows = connection.execute(sql, [listed(incident_ids)]).fetchall()
    return {incident_id: (session_id, _decode(body, Incident)) for incident_id, session_id, body in rows}


def decode_incident(body: str) -> Incident:
    incident: Incident = _decode(body, Incident)
    return incident


def _decode(text: str, kind: type[Any]) -> Any:
    return msgspec.convert(_revive(msgspec.json.decode(text)), kind)


def _revive(value: Any) -> Any:
    """Turn JSON objects back into sentences, also where they are the untyped parameters of another."""
    if isinstance(value, list):
        return [_revive(item) for item in value]
    if not isinstance(value, dict):
        return value
    if len(value) == 2 and isinstance(value.get("key"), str) and isinstance(value.get("params"), dict):
        return Sentence(value["key"], {name: _revive(item) for name, item in value["params"].items()})
    return {name: item if name == "session" else _revive(item) for name, item in value.items()}
