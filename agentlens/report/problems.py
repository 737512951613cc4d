"""What to fix first: the one ranked list behind `agentlens problems` and the report's first page."""

from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256

from agentlens.report.lessons import Friction, frictions, grouped, sessions_in
from agentlens.report.reviewed import Reviews
from agentlens.report.wording import Wording, label
from agentlens.store.problems import ReviewedIncident, recurring_failures
from agentlens.store.store import Store
from agentlens.types.findings import Incident, Sentence, Severity

# Steep, so that a crowd of trifles does not bury one disaster.
HARM = {"high": 25, "medium": 5, "low": 1}
FRICTION = "friction"


@dataclass
class Problem:
    """Incidents with one cause and one fix, or a failure that recurs without ever being an incident."""

    problem_id: str
    kind: str
    severity: Severity
    harm: int
    sessions: int
    calls: int
    last_seen: datetime | None
    # That of the example, as it is stored.
    session_id: str
    tokens: int = 0
    # Worst first.
    incidents: list[ReviewedIncident] = field(default_factory=list)
    friction: Friction | None = None


@dataclass
class Account:
    """A problem in words. Steps are those of its example."""

    problem: Problem
    step: int
    summary: Sentence
    cause: list[Sentence]
    fix: list[Sentence]


class Problems:
    def __init__(self, store: Store, reviews: Reviews) -> None:
        self._store = store
        self._incidents, self._dismissed = reviews.incidents, reviews.dismissed
        self._failures = recurring_failures(store)
        self.problem_ids = {one.incident_id: one.problem_id for one in self._incidents}

    def ranked(self) -> list[Problem]:
        waiting = (one for one in self._incidents if one.verdict != "dismissed" and one.status != "closed")
        found = [_of_incidents(alike) for alike in grouped(waiting, lambda one: one.problem_id)]
        found += map(_of_friction, frictions(one for one in self._failures if not one.incident_ids))
        return sorted(found, key=lambda problem: (-problem.harm, -problem.calls, problem.problem_id))

    def lessons(self) -> list[Friction]:
        """A lesson holds whether or not its failures grew into incidents, unless a reviewer saw no fault in them."""
        failures = (one for one in self._failures if self._dismissed.isdisjoint(one.incident_ids))
        return sorted((one for one in frictions(failures) if one.solved), key=lambda one: -sessions_in(one.solved))

    def accounts(self, problems: list[Problem], wording: Wording) -> list[Account]:
        ids = [problem.incidents[0].incident_id for problem in problems if problem.incidents]
        examples = (incident for _, incident in self._store.incidents(ids))
        return [
            self._told_friction(problem, problem.friction)
            if problem.friction
            else _told(problem, next(examples), wording)
            for problem in problems
        ]

    def _told_friction(self, problem: Problem, friction: Friction) -> Account:
        lesson = friction.lesson(self._store)
        fix = [lesson, friction.evidence()] if lesson else []
        return Account(problem, friction.example.step, friction.summary(self._store), [], fix)


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:12]


def _of_incidents(incidents: list[ReviewedIncident]) -> Problem:
    worst = incidents[0]
    return Problem(
        worst.problem_id,
        worst.kind,
        worst.severity,
        harm=sum(HARM[one.severity] for one in incidents),
        sessions=len({one.session_id for one in incidents}),
        calls=sum(one.calls for one in incidents),
        last_seen=max((one.time for one in incidents if one.time), default=None),
        session_id=worst.session_id,
        tokens=sum(one.tokens for one in incidents),
        incidents=incidents,
    )


def _of_friction(friction: Friction) -> Problem:
    example, sessions = friction.example, sessions_in(friction.failures)
    return Problem(
        example.signature if friction.solved else _digest(example.signature, example.call),
        FRICTION,
        "low",
        harm=sessions * HARM["low"],
        sessions=sessions,
        calls=len(friction.failures),
        last_seen=friction.failures[0].time,
        session_id=example.session_id,
        friction=friction,
    )


def _told(problem: Problem, example: Incident, wording: Wording) -> Account:
    reviewed = problem.incidents[0]
    if not reviewed.is_reassigned:
        cause = [example.cause.reason] if example.cause.component else []
        # What to tell the agent suits one incident alone.
        fix = [told for told in example.story.get("fix", []) if told.key != "fix.tell"]
        return Account(problem, example.first_step, example.summary, cause, fix)
    reassigned = label(
        "problems.reassigned",
        step=reviewed.cause_step if reviewed.has_reviewed_step else None,
        component=reviewed.component and wording.label(f"dossier.component.{reviewed.component}"),
        category=reviewed.category and wording.label(f"dossier.category.{reviewed.category}"),
    )
    # Our fix followed from our cause.
    return Account(problem, example.first_step, example.summary, [reassigned], [])
