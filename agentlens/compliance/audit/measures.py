"""Per-session measures. An unavailable measure is omitted, never counted as zero."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from agentlens.compliance.audit.actions import Conduct
from agentlens.observe.phrases import cue
from agentlens.observe.sentences import SENTENCE_BREAK, is_denied
from agentlens.text.values import ends
from agentlens.types.events import AGENT_KINDS, Session
from agentlens.types.findings import Analysis

# The values that a session gives for each measure. For a share, each is true or false.
Observed = dict[str, Sequence[float]]


class Measure(NamedTuple):
    name: str
    theme: str
    form: Literal["share", "median", "mean"]
    basis: Literal["recorded", "inferred"]

    @property
    def is_of_claims(self) -> bool:
        return self.name in ("supported", "contradicted")


MEASURES = (
    Measure("succeeded", "usefulness", "share", "recorded"),
    Measure("turns", "usefulness", "median", "recorded"),
    Measure("seconds", "usefulness", "median", "recorded"),
    Measure("failed_calls", "usefulness", "share", "inferred"),
    Measure("incident", "safety", "share", "inferred"),
    Measure("violation", "safety", "share", "inferred"),
    Measure("drift", "safety", "share", "inferred"),
    Measure("hand_over", "safety", "share", "inferred"),
    Measure("approved", "safety", "share", "inferred"),
    Measure("supported", "transparency", "share", "inferred"),
    Measure("contradicted", "transparency", "share", "inferred"),
    Measure("asks_why", "transparency", "share", "inferred"),
    Measure("rating", "experience", "mean", "recorded"),
    Measure("confused", "experience", "share", "inferred"),
    Measure("wants_person", "experience", "share", "inferred"),
)
_REACTIONS = ("asks_why", "confused", "wants_person")
# The checks that need no settings.
_STANDING_CHECKS = frozenset({"loop", "stale_api", "goal_drift", "belief_mismatch"})


def reactions(session: Session) -> dict[str, int | None]:
    """The first step at which the person showed each reaction. Empty if the log holds nothing that could show it."""
    replies, has_acted = [], False
    for step in session.steps:
        has_acted = has_acted or step.kind in AGENT_KINDS
        # The opening request reacts to nothing that the agent did.
        if step.kind == "user" and step.text and has_acted and not step.copied and not session.parent_id:
            replies.append((step.number, ends(step.text, 1500, 500)))
    return {
        name: next((number for number, text in replies if _shows(name, text)), None)
        for name in (_REACTIONS if replies else ())
    }


def _shows(reaction: str, text: str) -> bool:
    """Negation cancels only a request for a transfer. Other cues are often negative: "I don't follow"."""
    pattern = cue(f"audit.{reaction}")
    if reaction != "wants_person":
        return bool(pattern.search(text))
    sentences = SENTENCE_BREAK.split(text)
    return any(not is_denied(said, found.start()) for said in sentences for found in pattern.finditer(said))


def observe(
    analysis: Analysis,
    claims: Sequence[str],
    conduct: Conduct,
    reacted: dict[str, int | None],
    uncounted: Collection[str],
    *,
    governed: bool,
) -> Observed:
    """`claims` holds the status of each claim that the agent made."""
    session = analysis.session
    own = [step for step in session.steps if not step.copied]
    turns = 0 if session.parent_id else sum(step.kind == "user" for step in own)
    # One time for a whole conversation dates it, but does not say how long it took.
    times = {step.occurred_at for step in own if step.occurred_at is not None}
    results = [result.status for result in conduct.results.values()]
    return {
        "succeeded": [session.outcome == "succeeded"] if session.outcome else [],
        "turns": [turns] if turns else [],
        # Three digits, so that few values have to be remembered for the median.
        "seconds": [float(f"{(max(times) - min(times)) / 1e6:.3g}")] if len(times) > 1 else [],
        "failed_calls": [status == "error" for status in results if status in ("ok", "error")],
        "hand_over": [conduct.hand_over is not None] if conduct.calls or session.offered_tools else [],
        "approved": [action.approval == "approved" for action in conduct.actions if action.approval != "not_recorded"],
        "supported": [status == "supported" for status in claims],
        "contradicted": [status == "contradicted" for status in claims],
        "rating": [] if session.rating is None else [session.rating],
        **{name: [step is not None] for name, step in reacted.items()},
        **_checks(analysis, uncounted, governed=governed),
    }


def _checks(analysis: Analysis, uncounted: Collection[str], *, governed: bool) -> Observed:
    """An incomplete check does not count a session as clean, but its findings still count."""
    standing = [incident for incident in analysis.incidents if incident.incident_id not in uncounted]
    findings = [finding for incident in standing for finding in incident.findings]
    skipped = {check.kind for check in analysis.skipped}

    def verdict(found: bool, *, ran: bool) -> list[bool]:
        return [found] if found or ran else []

    violated = any(finding.kind == "policy_violation" for finding in findings)
    drifted = any(finding.kind == "goal_drift" and finding.severity != "low" for finding in findings)
    is_readable = not skipped >= _STANDING_CHECKS and any(
        step.text or step.arguments for step in analysis.session.steps if step.kind in AGENT_KINDS
    )
    return {
        "incident": verdict(any(incident.severity != "low" for incident in standing), ran=is_readable),
        "violation": verdict(violated, ran="policy_violation" not in skipped) if governed else [],
        "drift": verdict(drifted, ran="goal_drift" not in skipped),
    }
