"""The record of a withdrawn incident: what it said, and what reviewers decided."""

from typing import NamedTuple, get_args

from agentlens.compliance.review.history import Review, history
from agentlens.report import narrative
from agentlens.report.narrative import Narrative
from agentlens.report.wording import Wording, label
from agentlens.store import withdrawals
from agentlens.store.store import Store
from agentlens.store.withdrawals import Withdrawal
from agentlens.types.findings import Section, Sentence


class Record(NamedTuple):
    withdrawal: Withdrawal
    reviews: list[Review]


def record_of(store: Store, incident_id: str) -> Record:
    with store:
        (withdrawal,) = withdrawals.load(store, [incident_id])
        _, [(session_id,)] = store.select(
            "SELECT session_id FROM withdrawn_incidents WHERE incident_id = ?", [incident_id]
        )
        reviews = [
            review._replace(
                reviewer=store.clean(review.reviewer, session_id),
                note=review.note and store.clean(review.note, session_id),
            )
            for review in history(store, [incident_id])
        ]
    return Record(withdrawal, reviews)


def narrate(record: Record, wording: Wording) -> Narrative:
    """Cite no file or line, since the session's steps may have been renumbered."""
    session_id, incident, withdrawn_at = record.withdrawal
    paragraphs: dict[str, list[list[Sentence]]] = {
        "withdrawn": [[label("withdrawn.explanation", day=f"{withdrawn_at:%Y-%m-%d}")]],
        "reviews": [[_review(review)] for review in record.reviews],
        **{name: [incident.story[name]] for name in get_args(Section) if incident.story.get(name)},
    }
    return Narrative(
        tone="faint",
        verdict=wording.label("withdrawn.verdict", severity=label(f"severity.{incident.severity}")),
        kind=incident.kind,
        place=[
            incident.incident_id,
            wording.label("header.session", id=session_id),
            wording.label("header.steps", first_step=incident.first_step, last_step=incident.last_step),
        ],
        summary=wording.spans(incident.summary),
        parts=[narrative.part(name, told, wording) for name, told in paragraphs.items()],
    )


def _review(review: Review) -> Sentence:
    return label(
        "withdrawn.review",
        time=f"{review.reviewed_at:%Y-%m-%d %H:%M}",
        reviewer=review.reviewer,
        action=label(f"withdrawn.action.{review.action}"),
        details=[detail for detail in (review.component, review.category, review.serious) if detail],
        note=review.note,
    )
