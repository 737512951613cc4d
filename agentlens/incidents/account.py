"""The account of a whole session, and the parts that every story shares."""

from collections import Counter

from agentlens.detectors.base import Cleared
from agentlens.incidents.stories.shared import tell_belief, tell_changes
from agentlens.incidents.suspects import Suspicion
from agentlens.mind.goals import Goal
from agentlens.mind.ranges import abridged, before, between
from agentlens.mind.state import Mind
from agentlens.mind.timeline import belief_row
from agentlens.text.values import clip
from agentlens.types.findings import SEVERITY_RANK, Cause, Incident, Sentence, Story, sentence

# A request with fewer terms than this, such as "do that" or "option 2", needs the one before it.
_FEWEST_TERMS = 3
_CLEARED_TOLD = 4


def tell_asked(mind: Mind, step: int) -> list[Sentence]:
    """The request in force at a step."""
    goals = before(mind.goals.requests, step + 1, 2)
    if not goals:
        return [sentence("asked.unknown")]
    latest, by_agent = goals[-1], bool(mind.session.parent_id)
    follows_on = len(goals) > 1 and goals[0].number == latest.number - 1
    leans_on_earlier = latest.proposal or len(latest.message.terms) < _FEWEST_TERMS
    told = [_asked(latest, by_agent)]
    if len(goals) > 1 and (follows_on or (leans_on_earlier and len(mind.goals.requests) == 2)):
        told = [_asked(goals[0], by_agent), _asked(latest, by_agent, "asked.then")]
    return told + _since_the_request(mind, latest, step)


def _since_the_request(mind: Mind, goal: Goal, step: int) -> list[Sentence]:
    """A complaint or an answer sets no new goal, yet it is what the agent is then working on."""
    since = [one for one in between(mind.messages, goal.number, step + 1) if not one.is_empty]
    answered = [one for one in before(mind.attempts, step) if one.effect == "ask" and one.succeeded]
    if answered and answered[-1].number > (since[-1].number if since else goal.number):
        return [sentence("asked.answered", call=answered[-1].action, step=answered[-1].last_step)]
    return [sentence("asked.then", quote=one.headline, step=one.number) for one in since[-1:]]


def _asked(goal: Goal, by_agent: bool, key: str = "asked") -> Sentence:
    about = {"quote": goal.message.headline, "step": goal.number, "by_agent": by_agent}
    if goal.proposal:
        return sentence("asked.agreed", **about, proposal=clip(goal.proposal, 160), proposal_step=goal.proposal_step)
    return sentence(key, **about)


def tell_cause(cause: Cause, mind: Mind) -> list[Sentence]:
    agent = cause.agent if len(mind.agents) > 1 else None
    if not cause.component and not agent:
        return [cause.reason]
    labels = {"component": cause.component, "category": cause.category, "confidence": cause.confidence}
    return [cause.reason, sentence("cause.labels", agent=agent, **labels)]


def session_account(
    mind: Mind, incidents: list[Incident], cleared: list[Cleared], suspicion: Suspicion | None
) -> tuple[Sentence, Story]:
    failed = mind.session.outcome == "failed"
    # What was asked after the session went wrong explains nothing.
    is_placed = suspicion and failed and mind.goals.at(suspicion.cause.step)
    story: Story = {
        "asked": tell_asked(mind, suspicion.cause.step) if suspicion and is_placed else _first_and_last_request(mind),
        "happened": _happened(mind),
        "cleared": [item.reason for item in cleared[:_CLEARED_TOLD]],
        "believed": _final_beliefs(mind),
        "impact": tell_changes(mind.changes),
    }
    if suspicion and (failed or suspicion.cause.component):
        is_lead = failed and not suspicion.cause.component and not incidents
        story["cause"] = tell_cause(suspicion.cause, mind) + ([sentence("cause.only_a_lead")] if is_lead else [])
        story["fix"] = [suspicion.fix] if suspicion.fix else []
    return _summary(mind, incidents, suspicion), {section: told for section, told in story.items() if told}


def _first_and_last_request(mind: Mind) -> list[Sentence]:
    goals = [goal for goal in mind.goals.requests if not goal.proposal]
    if not goals:
        return [sentence("asked.unknown")]
    # A greeting comes before the real request.
    opening = next((goal for goal in goals[:2] if len(goal.message.terms) >= _FEWEST_TERMS), goals[0])
    by_agent = bool(mind.session.parent_id)
    later = [_asked(goals[-1], by_agent, "asked.then")] if goals[-1].number > opening.number else []
    return [_asked(opening, by_agent), *later]


def _summary(mind: Mind, incidents: list[Incident], suspicion: Suspicion | None) -> Sentence:
    if incidents:
        return max(incidents, key=lambda incident: SEVERITY_RANK[incident.severity]).summary
    if mind.session.outcome == "failed":
        if suspicion and suspicion.cause.confidence >= 0.5:
            return sentence("account.failed_because", reason=suspicion.cause.reason)
        return sentence("account.failed", step=suspicion.cause.step if suspicion else None)
    attempts = mind.attempts
    return sentence(
        "account.counts",
        calls=len(attempts),
        tools=[attempt.action for attempt in attempts[:1]],
        failures=sum(attempt.failed for attempt in attempts),
        writes=len(mind.changes),
        # A command may change more than its words show.
        at_least=any(attempt.call.is_opaque for attempt in attempts),
        ends_failing=bool(attempts) and attempts[-1].failed,
    )


def _happened(mind: Mind) -> list[Sentence]:
    told = []
    if tools := [name for name, _ in Counter(attempt.action for attempt in mind.attempts).most_common()]:
        steps = abridged([attempt.number for attempt in mind.attempts])
        told.append(sentence("account.calls", tools=tools[:3], more=len(tools[3:]), steps=steps))
    if failures := [attempt for attempt in mind.attempts if attempt.failed]:
        steps, last = abridged([attempt.last_step for attempt in failures]), failures[-1]
        told.append(sentence("account.failures", steps=steps, call=last.label, quote=clip(last.error_line)))
    return told + _last_words(mind)


def _last_words(mind: Mind) -> list[Sentence]:
    """The last message of substance, by the line that gives its answer if one does."""
    said = [speech for speech in mind.speeches[-20:] if speech.step.kind == "say" and speech.text]
    if not said:
        return []
    # A bare "Done" says less than the message before it, unless it is the whole reply.
    asked_at = next((message.number for message in before(mind.messages, said[-1].number, 1)), 0)
    final = next((one for one in reversed(said) if one.number > asked_at and len(one.text) > 12), said[-1])
    return [
        sentence("account.last_words", step=final.number, quote=clip(final.headline, 160), concludes=bool(final.answer))
    ]


def _final_beliefs(mind: Mind) -> list[Sentence]:
    refuted = [belief for belief in mind.beliefs if belief.status == "contradicted"]
    borne_out = [
        belief for belief in mind.beliefs[-8:] if belief.status == "supported" and belief.step > mind.turn.step
    ]
    shown = list({belief.claim.text: belief for belief in refuted}.values())[-2:] or borne_out[-1:]
    return [tell_belief(belief_row(belief), explained=belief.status == "contradicted") for belief in shown]
