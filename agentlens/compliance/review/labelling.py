"""Reviewed incidents as labels for `agentlens eval`. They hold no note, no reviewer and no text of a step."""

from typing import Any

import msgspec

from agentlens.compliance.review.snapshot import Seen
from agentlens.store.queries import sql_file
from agentlens.store.store import Store

_DECIDED = """
    SELECT d.incident_id, d.session_id, verdict, r.details -> 'seen', cause_key, component, category
    FROM review_decisions d LEFT JOIN reviews r ON r.review_id = d.verdict_review_id
    WHERE coalesce(verdict, cause_key, component, category) IS NOT NULL
    ORDER BY d.session_id, d.incident_id"""


def labels_of_reviews(store: Store) -> list[dict[str, Any]]:
    """Label each incident as it was when reviewed, so that a later analysis cannot change its own labels."""
    with store:
        decided = store.select(_DECIDED)[1]
        numbers = {
            (session_id, key): step for session_id, key, step in store.select(sql_file("review/step_numbers"))[1]
        }
    labels = []
    for incident_id, session_id, verdict, seen_json, cause_key, component, category in decided:
        label: dict[str, Any] = {"session_id": session_id}
        if verdict:
            seen = msgspec.json.decode(seen_json, type=Seen)
            steps = sorted(numbers.get((session_id, k), then) for k, then in zip(seen.keys, seen.steps, strict=True))
            fault = {"kind": seen.kind, "steps": steps, "keys": seen.keys, "incident_id": incident_id}
            # `eval` passes over low findings unless told, and the verdict would then be scored against nothing.
            mild = {"severity": "low"} if seen.lead_severity == "low" else {}
            label["expect" if verdict == "confirmed" else "absent"] = [fault | mild]
        step = numbers.get((session_id, cause_key))
        parts = {"step": step, "key": step and cause_key, "component": component, "category": category}
        if verdict != "dismissed" and (cause := {name: value for name, value in parts.items() if value}):
            label["cause"] = cause | {"incident_id": incident_id}
        if len(label) > 1:
            labels.append(label)
    return labels
