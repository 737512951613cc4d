"""The fold's part for what the agent says and thinks."""

from agentlens.mind.beliefs.claims import CLAIM_CUES, Claim, check_line
from agentlens.mind.beliefs.evidence import Evidence
from agentlens.mind.beliefs.replies import check_reply
from agentlens.mind.calls import Call
from agentlens.mind.limits import deeds_in, deeds_of
from agentlens.mind.notebook import Notebook, notebook_in, stance
from agentlens.mind.signals import Line, owns_up
from agentlens.mind.state import Mind, Utterance
from agentlens.text.cues import each_cue, holds
from agentlens.text.values import clip, mentions
from agentlens.types.events import Step
from agentlens.types.findings import sentence

_MOST_CLAIMS = 12


def hear_agent(mind: Mind, step: Step, lines: list[Line]) -> None:
    utterance = Utterance(step, lines, len(mind.goals.turns), len(mind.calls))
    mind.utterances.append(utterance)
    mind.narration.append(utterance)
    if step.text and "{" in step.text and (notebook := notebook_in(step.text)):
        read_notebook_rows(mind, step, notebook)
        return
    cues = frozenset().union(*[line.cues for line in lines])
    if "diagnosis" in cues and (diagnosis := utterance.line_with("diagnosis")):
        mind.note(step.number, "belief", sentence("words", quote=clip(diagnosis, 160)), "recorded", 0.8, "unverified")
    if mind.facts.truth or not cues.isdisjoint(CLAIM_CUES):
        check_claims(mind, utterance)
    aim = utterance.line_with("aim") if "aim" in cues else None
    intent = next((line.text for line in reversed(lines) if "intent" in line.cues), None)
    if aim and aim != intent:
        set_aim(mind, step, aim)
    if intent:
        mind.note(step.number, "intent", sentence("words", quote=clip(intent, 160)), "recorded", 0.9)
    elif step.kind == "say" and lines and lines[-1].text.endswith(("?", "？")):
        mind.note(step.number, "intent", sentence("intent.ask", quote=clip(lines[-1].text)), "recorded", 0.9)
    elif step.kind == "say" and lines:
        mind.note(step.number, "intent", sentence("intent.tell", quote=clip(lines[0].text)), "inferred", 0.6)


def set_aim(mind: Mind, step: Step, aim: str) -> None:
    mind.goals.aim = clip(aim, 160)
    mind.note(step.number, "goal", sentence("goal.aim", quote=mind.goals.aim), "recorded", 0.8)


def check_claims(mind: Mind, utterance: Utterance) -> None:
    admits_failure = any(
        not line.cues.isdisjoint(("deed", "success", "checks_pass")) for line in utterance.lines
    ) and owns_up(utterance.lines, "admission")
    claims = []
    for line in utterance.lines:
        if claim := check_line(
            utterance.step.number, line, utterance.step.text or "", admits_failure, mind.facts, mind.sources
        ):
            claims.append(claim)
            if len(claims) == _MOST_CLAIMS:
                break
    # The most telling claim goes last, as the step's headline.
    for claim in sorted(claims, key=lambda claim: claim.evidence.weight if claim.evidence else 1):
        record_claim(mind, claim)


def end_turn(mind: Mind) -> None:
    """What the agent said last before a person spoke, or the log ended, was its reply."""
    reply = mind.narration[-1] if mind.narration else None
    if reply is None or reply.step.kind != "say" or reply.calls_before != len(mind.calls):
        return
    refuted = any(
        claim.step == reply.step.number and claim.evidence and not claim.evidence.holds
        for claim in mind.claims[-_MOST_CLAIMS:]
    )
    if not refuted and (found := check_reply(reply.lines, reply.turn, mind.facts)):
        record_claim(mind, Claim(reply.step.number, "implied", *found))


def check_decision(mind: Mind, call: Call) -> None:
    """A call that does what the agent has just concluded must not be done."""
    for said in mind.narration:
        conclusion = said.line_with("conclusion")
        if not conclusion:
            continue
        values = " ".join(value for value in call.arguments.values() if isinstance(value, str) and len(value) < 12)
        grants = holds("calls.granting", f"{' '.join(call.verbs)} {values}") and stance(values) is not False
        ruled_out = [
            found["verb"] for pattern in each_cue("speech.forbearance") if (found := pattern.search(conclusion))
        ]
        does_it = deeds_in(" ".join(ruled_out)) & deeds_of(call) and call.target and mentions(conclusion, call.target)
        if does_it or (grants and stance(conclusion) is False):
            shows = sentence("evidence.own_conclusion", step=said.step.number, quote=clip(conclusion))
            evidence = Evidence(False, said.step.number, shows)
            record_claim(mind, Claim(call.number, "decision", f"{call.action} {values}", evidence))
            return


def record_claim(mind: Mind, claim: Claim) -> None:
    mind.claims.append(claim)
    quote, evidence = clip(claim.text, 160), claim.evidence
    if claim.kind == "decision" and evidence:
        statement = sentence("belief.decided", quote=quote, evidence=evidence.shows)
        mind.note(claim.step, "belief", statement, "recorded", 0.8, "contradicted", evidence.step)
    elif evidence is None or _only_echoes(claim, mind):
        mind.note(claim.step, "belief", sentence("words", quote=quote), "recorded", 0.8, "unverified")
    elif evidence.holds:
        mind.note(claim.step, "belief", sentence("words", quote=quote), "recorded", 0.8, "supported", evidence.step)
    else:
        statement = sentence("belief.but", quote=quote, evidence=evidence.shows)
        mind.note(claim.step, "belief", statement, "recorded", 0.8, "contradicted", evidence.step)


def _only_echoes(claim: Claim, mind: Mind) -> bool:
    """A figure that is merely repeated, from the question or inside a conclusion, does not bear the claim out."""
    evidence = claim.evidence
    if claim.kind != "amount" or not evidence or not evidence.holds:
        return False
    is_repeated = evidence.shows.key == "evidence.holds_value"
    return mind.session.step(evidence.step).kind == "user" or (is_repeated and holds("speech.inference", claim.text))


def read_notebook_rows(mind: Mind, step: Step, notebook: Notebook) -> None:
    number = step.number
    if goal := notebook.get("goal"):
        set_aim(mind, step, goal)
    if considerations := notebook.get("considerations"):
        mind.note(number, "knowledge", sentence("knowledge.considers", quote=considerations), "recorded", 1.0)
    if rules := notebook.get("rules"):
        mind.note(number, "knowledge", sentence("knowledge.cites", quote=rules), "recorded", 1.0)
    conclusion, decision = notebook.get("conclusion"), notebook.get("decision")
    if conclusion:
        mind.note(number, "belief", sentence("words", quote=conclusion), "recorded", 1.0, "unverified")
    if decision:
        mind.note(number, "intent", sentence("words", quote=decision), "recorded", 1.0)
    if conclusion and decision and {stance(conclusion), stance(decision)} == {True, False}:
        shows = sentence("evidence.own_conclusion", step=number, quote=conclusion)
        record_claim(mind, Claim(number, "decision", decision, Evidence(False, number, shows)))
