"""The steps on which people have passed a verdict."""

from collections import defaultdict
from typing import NamedTuple

from agentlens.store.store import Store

# As the reviewer saw it: steps that an incident gained later were confirmed by nobody.
_VERDICTS = """
    WITH seen AS (
        SELECT d.session_id, incident_id, verdict, details -> 'seen' AS seen
        FROM review_decisions d JOIN reviews r USING (incident_id)
        WHERE r.review_id = d.verdict_review_id
    )
    SELECT v.session_id, incident_id, verdict, i.basis,
        coalesce(a.step, (seen ->> '$.steps[0]')::BIGINT), coalesce(b.step, (seen ->> '$.steps[1]')::BIGINT),
        i.first_step, i.last_step
    FROM seen v
    LEFT JOIN incidents i USING (incident_id)
    LEFT JOIN stored_steps a ON a.session_id = v.session_id AND a.key = (seen ->> '$.keys[0]')
    LEFT JOIN stored_steps b ON b.session_id = v.session_id AND b.key = (seen ->> '$.keys[1]')
    ORDER BY i.basis DESC, incident_id"""


class Confirmed(NamedTuple):
    incident_id: str
    by_model: bool


class Verdicts:
    """Of one session."""

    def __init__(self) -> None:
        self.confirmed: dict[int, Confirmed] = {}
        self.dismissed: set[int] = set()


def verdicts_by_session(store: Store) -> defaultdict[str, Verdicts]:
    found: defaultdict[str, Verdicts] = defaultdict(Verdicts)
    for session_id, incident_id, verdict, basis, first, last, first_now, last_now in store.select(_VERDICTS)[1]:
        if verdict == "dismissed":
            found[session_id].dismissed.update(range(min(first, first_now or first), max(last, last_now or last) + 1))
        elif basis:
            for number in range(max(first, first_now), min(last, last_now) + 1):
                found[session_id].confirmed.setdefault(number, Confirmed(incident_id, basis == "model"))
    return found
