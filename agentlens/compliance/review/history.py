"""What reviewers did to an incident, in order."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from agentlens.store.queries import listed, sql_file
from agentlens.store.store import Store
from agentlens.types.times import moment


class Review(NamedTuple):
    incident_id: str
    reviewed_at: datetime
    reviewer: str
    action: str
    note: str | None
    # As the session is numbered now.
    cause_step: int | None
    component: str | None
    category: str | None
    serious: str | None
    aware_at: datetime | None
    # What the reviewer saw.
    kind: str
    severity: str


def history(store: Store, incident_ids: list[str]) -> list[Review]:
    reviews = []
    for incident_id, at, reviewer, action, note, step, text in store.select(
        sql_file("review/history"), [listed(incident_ids)]
    )[1]:
        details = msgspec.json.decode(text)
        aware_at = moment(details.get("aware_at"))
        reviews.append(
            Review(
                incident_id=incident_id,
                reviewed_at=at,
                reviewer=reviewer,
                action=action,
                note=note,
                cause_step=step or details.get("cause_step"),
                component=details.get("component"),
                category=details.get("category"),
                serious=details.get("serious"),
                aware_at=aware_at and aware_at.replace(tzinfo=at.tzinfo),
                kind=details["seen"]["kind"],
                severity=details["seen"]["severity"],
            )
        )
    return reviews
