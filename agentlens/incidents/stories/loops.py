"""Tell a loop: what repeated, and what that did."""

from itertools import pairwise

from agentlens.detectors.loops.episodes import Loop
from agentlens.detectors.loops.repetitions import Repetition
from agentlens.detectors.loops.talk import IdleTalk
from agentlens.incidents.attribution import Diagnosis, explain_loop, tell_overwritten
from agentlens.incidents.stories.shared import belief_behind, numbers, tell_changes
from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import after, before, between
from agentlens.mind.state import Mind
from agentlens.text.values import base_name, clip
from agentlens.types.findings import Cause, Finding, Sentence, Story, sentence

_COMPARED = 30
_OWN_REMEDY = (
    "undone_edits",
    "repeated_side_effect",
    "endless_poll",
    "mutual_wait",
    "alternating_errors",
    "nothing_new",
)


def tell_loop(loop: Loop, mind: Mind, team: list[Mind]) -> Finding:
    lead, attempts = loop.lead.attempts, loop.attempts
    first = lead[0]
    labels = list(dict.fromkeys(repetition.attempts[0].label for repetition in loop.repetitions))
    facts = {
        "call": _label(lead),
        "rounds": len(lead),
        "among_others": _is_among_others(lead, mind),
        "quote": _answer(first, mind, 110),
        "other_quote": _answer(loop.rival.attempts[0], mind, 110) if loop.rival else None,
        "target": base_name(first.target or ""),
        "calls": labels[:4],
        "agents": list(dict.fromkeys(one.step.agent for one in attempts if one.step.agent))[:4],
    }
    astray = [one for one in attempts if one.missed and one.succeeded]
    summary = sentence(f"loop.{loop.pattern}", **facts)
    if len(astray) > 1:
        summary = sentence("loop.wrong_file", rounds=len(astray), meant=astray[0].meant, file=astray[0].missed)
    remedy = _remedy(loop)
    advice = sentence(f"loop.fix.{remedy}", call=first.action, target=facts["target"] if remedy == "edit" else None)
    own = Diagnosis(_cause(loop, remedy, mind), advice, sentence(f"loop.tell.{remedy}", **facts))
    diagnosis = explain_loop(attempts, mind, team) or own
    story: Story = {
        "happened": _happened(loop, mind),
        # What it said before the first round was about something else.
        "believed": belief_behind([one for one in attempts if one.number > first.number], mind),
        "impact": tell_overwritten(astray, mind) if astray else _left_behind(attempts),
        "fix": [diagnosis.fix or advice],
    }
    # The first call of each was needed, except among lookups that all showed nothing new.
    openers = {one.attempts[0].number for one in loop.repetitions if one.shape != "nothing_new"}
    rounds = max(len(repetition.attempts) for repetition in loop.repetitions)
    return Finding(
        "loop",
        loop.pattern,
        loop.severity,
        min(0.95, 0.5 + 0.1 * rounds),
        attempts[0].number,
        max(one.last_step for one in attempts),
        summary,
        subject=first.action,
        # A run in a diagnosis, or after a new change, tells something and so is not wasted.
        wasted_steps=[]
        if loop.severity == "low" or _was_worked_on(loop, mind)
        else [n for n in numbers(attempts) if n not in openers],
        story=story,
        cause=diagnosis.cause,
        correction=None if loop.severity == "low" else diagnosis.correction or own.correction,
    )


def _label(attempts: list[Attempt]) -> str:
    """A name that is true of every one of them."""
    labels, actions = (
        list(dict.fromkeys(names)) for names in zip(*((one.label, one.action) for one in attempts), strict=True)
    )
    return labels[0] if len(labels) == 1 else " / ".join(actions) if len(actions) <= 3 else attempts[0].call.tool


def _is_among_others(lead: list[Attempt], mind: Mind) -> bool:
    """Whether the same tool or command was also tried nearby with another outcome, so that "each time" is untrue."""
    first, last = lead[0].number, lead[-1].number
    nearby = [*before(mind.attempts, first, _COMPARED), *between(mind.attempts, first, last)]
    nearby += [one for one in after(mind.attempts, last, 1) if one.failed]
    actions, own = {one.action for one in lead}, set(numbers(lead))
    return any(one.action in actions and one.turn >= lead[0].turn and one.number not in own for one in nearby)


def _was_worked_on(loop: Loop, mind: Mind) -> bool:
    lead = loop.lead.attempts
    changes = between(mind.changes, lead[0].number, lead[-1].number)
    return loop.lead.shape == "same_error" and len(loop.repetitions) == 1 and len(changes) >= len(lead) - 1


def _left_behind(attempts: list[Attempt]) -> list[Sentence]:
    writes = [one for one in attempts if one.call.changes]
    # A change that failed its tests may well have been made.
    if writes and all(one.was_turned_down and not one.call.command for one in writes):
        return [sentence("impact.repeats_refused")]
    return tell_changes(attempts)


def _remedy(loop: Loop) -> str:
    first = loop.lead.attempts[0]
    if loop.pattern in ("repeated_failure", "same_error"):
        if first.error and first.error.is_transient and not first.checks:
            return "transient"
        return "refused" if first.was_turned_down else "stuck_run"
    if loop.pattern in ("damaging_edit", "repeated_write"):
        return "edit"
    return loop.pattern if loop.pattern in _OWN_REMEDY else "idle"


def _answer(attempt: Attempt, mind: Mind, limit: int) -> str:
    """What a call answered, without the preamble that the harness puts before the results of other tools too."""
    text = attempt.error_line or attempt.body or (attempt.result.step.text if attempt.result else "") or ""
    others = [
        one.body[:200] for one in mind.attempts[:_COMPARED] if one.call.tool != attempt.call.tool and one.succeeded
    ]
    preamble, colon, rest = text.partition(":")
    is_preamble = rest[:1].isspace() and preamble.count(" ") > 2
    return clip(
        rest if is_preamble and any(body.lstrip().startswith(preamble + colon) for body in others) else text, limit
    )


def _happened(loop: Loop, mind: Mind) -> list[Sentence]:
    told = []
    ranked = sorted(loop.repetitions, key=lambda one: (one is not loop.lead, -len(one.attempts)))
    if loop.rival and loop.pattern == "undone_edits":
        steps, other_steps = numbers(loop.lead.attempts), numbers(loop.rival.attempts)
        told.append(
            sentence("loop.happened.undone", call=_label(loop.lead.attempts), steps=steps, other_steps=other_steps)
        )
        ranked = [one for one in ranked[1:] if one is not loop.rival]
    told += [_repeated(repetition, mind) for repetition in ranked[: 3 - len(told)]]
    if _was_worked_on(loop, mind):
        changes = between(mind.changes, loop.lead.attempts[0].number, loop.lead.attempts[-1].number)
        told.append(sentence("loop.happened.changes", steps=numbers(changes)))
    return told


def _repeated(repetition: Repetition, mind: Mind) -> Sentence:
    attempts = repetition.attempts
    first = attempts[0]
    about = {"call": _label(attempts), "steps": numbers(attempts), "result_step": first.last_step}
    if repetition.shape == "same_error":
        return sentence("loop.happened.error", **about, quote=_answer(first, mind, 140), **_varied(repetition))
    if repetition.shape == "same_write":
        return sentence("loop.happened.write", **about, same=len({one.fingerprint for one in attempts}) == 1)
    if repetition.shape == "nothing_new":
        return sentence("loop.happened.nothing_new", **about)
    return sentence("loop.happened.result", **about, quote=_answer(first, mind, 100), **_varied(repetition))


def _varied(repetition: Repetition) -> dict[str, object]:
    """The arguments that changed, and whether they are few enough, among others that did not, to say "only"."""
    given = [] if repetition.identical else [one.call.essential_arguments for one in repetition.attempts]
    keys = dict.fromkeys(key for arguments in given for key in arguments)
    varied = [key for key in keys if any(arguments.get(key) != given[0].get(key) for arguments in given)]
    return {"varied": varied[:3], "only": len(varied) < min(len(keys), 4)}


def _cause(loop: Loop, remedy: str, mind: Mind) -> Cause | None:
    """Only where the calls themselves show the mistake."""
    lead = loop.lead.attempts
    first, second = lead[:2]
    summaries = [between(mind.compactions, one.number, other.number, 1) for one, other in pairwise(lead)]
    if all(summaries) and not first.failed:
        steps = [found[0].number for found in summaries]
        return Cause(steps[0], sentence("cause.compacted_between", steps=steps), "memory", "design", 0.7)
    about = {"step": second.number, "result_step": first.last_step, "call": first.label}
    is_bare_retry = second.previous is first and not between(mind.changes, first.number, second.number)
    if remedy == "transient":
        return Cause(first.last_step, sentence("cause.unavailable", **about), "tool", "process", 0.7)
    if remedy == "refused" and is_bare_retry:
        return Cause(first.number, sentence("cause.unheeded", **about, first_step=first.number), "model", "model", 0.7)
    if loop.rival and remedy == "undone_edits":
        undoing = next(one for one in loop.rival.attempts if one.number > first.number)
        again = next((one for one in lead if one.number > undoing.number), second)
        reason = sentence("cause.went_back", first_step=first.number, undo_step=undoing.number, step=again.number)
        return Cause(first.number, reason, "model", "model", 0.6)
    if remedy == "repeated_side_effect":
        return Cause(second.number, sentence("cause.repeated_side_effect", **about), "planner", "process", 0.7)
    return None


def tell_idle_talk(talk: IdleTalk) -> Finding:
    steps = [speech.step.number for speech in talk.speeches]
    agents = list(dict.fromkeys(speech.step.agent for speech in talk.speeches if speech.step.agent))[:4]
    facts = {"rounds": talk.rounds, "quote": clip(talk.quote, 100), "agents": agents}
    happened = "loop.happened.question" if talk.pattern == "repeated_question" else "loop.happened.talk"
    # The first repeat is where it went wrong, though the log does not show why.
    again = steps[min(len(steps) // talk.rounds, len(steps) - 1)] if len(agents) > 1 else steps[0]
    return Finding(
        "loop",
        talk.pattern,
        talk.severity,
        0.7,
        steps[0],
        steps[-1],
        sentence(f"loop.{talk.pattern}", **facts),
        story={
            "happened": [sentence(happened, steps=steps, quote=facts["quote"])],
            "fix": [sentence(f"loop.fix.{talk.pattern}")],
        },
        cause=Cause(again, sentence("cause.unknown"), confidence=0.2),
        correction=sentence(f"loop.tell.{talk.pattern}", **facts),
    )
