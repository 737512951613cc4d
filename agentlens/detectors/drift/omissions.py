"""A narrowed goal: part of the request is dropped, and the reply does not say so."""

import re

from agentlens.detectors.drift.turns import Turn
from agentlens.mind.calls import argument_text
from agentlens.mind.limits import deeds_in, deeds_of
from agentlens.mind.ranges import after
from agentlens.mind.signals import owns_up
from agentlens.mind.state import Mind
from agentlens.text.cues import cue
from agentlens.text.terms import topic_terms
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, sentence

_LONGEST_REQUEST = 600
_BULLET = re.compile(r"^\s*(?:\d+[.)、]|[-*•])\s*(.+)", re.MULTILINE)
_SEPARATOR = re.compile(r",\s*(?:and |then )?|\band\b|\bthen\b|[、，]|和|以及|然后")


def find_omission(turn: Turn, mind: Mind) -> Finding | None:
    reply = turn.reply
    request = mind.session.step(turn.request.number).text or ""
    if not reply or turn.request.number != turn.opened_at or len(request) > _LONGEST_REQUEST:
        return None
    # In a conversation that goes on, the rest may be done later, unless the person has to ask for it.
    if turn.number < len(mind.goals.turns) and not cue("requests.reminder").search(
        mind.goals.turns[turn.number].text or ""
    ):
        return None
    reply_text = reply.step.text or ""
    if owns_up(reply.lines, "admission", "negation") or reply_text.rstrip().endswith(("?", "？")):
        return None
    reported = topic_terms(reply_text[:5000])
    for said in turn.said[:-1]:
        retreat = said.line_with("retreat")
        dropped = topic_terms(retreat) & turn.request.terms if retreat else set()
        later = after(turn.calls, said.number + 1) if dropped else []
        if retreat and dropped and not dropped & reported.union(*(call.terms for call in later)):
            return _finding(said.step.number, reply.step.number, retreat, True, turn)
    if not cue("speech.affirms").search(reply_text):
        return None
    worked = [call for call in turn.calls if call.effect != "read"]
    covered = reported.union(
        *(topic_terms(f"{call.tool} {argument_text(call.arguments)[:5000]}") for call in turn.calls)
    )
    performed = deeds_in(reply_text).union(*map(deeds_of, worked))
    items = [(item, topic_terms(item)) for item in _items(request)]
    own = [(item, terms.difference(*(other for _, other in items if other is not terms))) for item, terms in items]
    missing = [
        item
        for item, terms in own
        if terms and not terms & covered and not (deeds_in(item) and deeds_in(item) <= performed)
    ]
    missing = [item for item in missing if not cue("requests.no_task").search(item)] if worked else []
    # The parts that were done, or reported, show that the request's words are the ones in use.
    done = sum(bool(terms & covered) for _, terms in own)
    itemises = any(terms & reported for _, terms in own) and not cue("speech.universal").search(reply_text)
    is_weighty = len(items) > 2 or all(deeds_in(item) for item, _ in items)
    if missing and is_weighty and (done >= max(2, len(missing)) or itemises):
        return _finding(turn.calls[-1].number, reply.step.number, missing[0], False, turn)
    return None


def _items(request: str) -> list[str]:
    if len(bullets := _BULLET.findall(request)) > 2:
        return bullets
    lists = [_SEPARATOR.split(part.rpartition(": ")[2]) for part in re.split(r"[.?!;]\s|[。；]", request)]
    items = [item.strip(" .") for item in max(lists, key=len) if item.strip(" .")]
    is_plain = not any(
        cue(name).search(item) for item in items[1:] for name in ("speech.negation", "requests.subordinate")
    )
    return items if len(items) > 1 and is_plain and not cue("speech.negation").search(items[0]) else []


def _finding(step: int, reply_step: int, part: str, by_choice: bool, turn: Turn) -> Finding:
    about = {"quote": clip(part, 100), "step": step, "reply_step": reply_step, "by_choice": by_choice}
    return Finding(
        "goal_drift",
        "narrowed_goal",
        "medium",
        0.7 if by_choice else 0.55,
        step,
        reply_step,
        sentence("drift.narrowed_goal", **about),
        story={
            "happened": [sentence("drift.happened.narrowed", **about)],
            "fix": [sentence("drift.fix.narrowed_goal")],
        },
        cause=Cause(step, sentence("cause.narrowed", **about), "planner", "process", 0.6),
        correction=sentence("drift.tell.narrowed", quote=turn.request.headline),
    )
