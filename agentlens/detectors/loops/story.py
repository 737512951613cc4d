"""Tell a loop: what repeated, and what that did."""

from agentlens.detectors.loops.episodes import Episode
from agentlens.detectors.loops.repetitions import Repetition
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.ranges import between
from agentlens.mind.state import Mind
from agentlens.settings.root import Thresholds
from agentlens.text.cues import holds
from agentlens.text.values import base_name, clip
from agentlens.types.findings import Category, Cause, Finding, Sentence, Severity, sentence

_HARMFUL = ("repeated_side_effect", "damaging_edit")
_COMPARED = 30


def tell_loop(episode: Episode, mind: Mind, thresholds: Thresholds) -> Finding:
    lead, calls = episode.lead.calls, episode.calls
    first = lead[0]
    pattern = _pattern(episode)
    astray = [call for call in calls if call.missed_its_target]
    labels = list(dict.fromkeys(repetition.calls[0].label for repetition in episode.repetitions))
    facts = {
        "call": first.label if episode.lead.identical or len({call.label for call in lead}) == 1 else first.action,
        "rounds": len(lead),
        "quote": _answer(first, mind, 110),
        "target": base_name(first.target or ""),
        "calls": labels[:4],
        "agents": list(dict.fromkeys(call.step.agent for call in calls if call.step.agent))[:4],
    }
    summary = sentence(f"loop.{pattern}", **facts)
    if len(astray) > 1:
        summary = sentence("loop.wrong_file", rounds=len(astray), meant=astray[0].meant, file=astray[0].changed)
    rounds = max(len(repetition.calls) for repetition in episode.repetitions)
    severity: Severity = "high" if pattern in _HARMFUL or astray or rounds >= thresholds.loop_repeats_high else "medium"
    if not mind.goals.requests and not first.failed and any(call.effect == "wait" for call in calls):
        # With no request in the log, a paced watch may be the very job.
        severity = "low"
    openers = {repetition.calls[0].number for repetition in episode.repetitions}
    remedy = _remedy(pattern, first)
    return Finding(
        "loop",
        pattern,
        severity,
        min(0.95, 0.5 + 0.1 * rounds),
        calls[0].number,
        max(call.last_step for call in calls),
        summary,
        subject=first.action,
        wasted_steps=[call.number for call in calls if call.number not in openers],
        story={
            "happened": _happened(episode, mind),
            "fix": [sentence(f"loop.fix.{remedy}", **facts | {"call": first.action})],
        },
        cause=_cause(episode, remedy, mind),
        correction=sentence(f"loop.tell.{remedy}", **facts),
    )


def _only_waits(call: Call) -> bool:
    is_empty = call.effect == "read" and call.data is not None and not any(argument_text(call.data).split())
    return call.effect in ("handoff", "wait") or call.pending or is_empty


def _pattern(episode: Episode) -> str:
    lead, first = episode.lead, episode.lead.calls[0]
    calls = episode.calls
    if all(map(_only_waits, calls)) and len({call.step.agent for call in calls} - {None}) > 1:
        return "mutual_wait"
    if episode.rival:
        return "undone_edits"
    if lead.shape == "same_write":
        if first.effect == "send":
            return "repeated_side_effect"
        every_result_differs = len({call.fingerprint for call in lead.calls}) == len(lead.calls)
        return "damaging_edit" if every_result_differs and (first.files or first.touched_file) else "repeated_write"
    if lead.shape == "same_error":
        return "repeated_failure" if lead.identical else "same_error"
    if (
        len(
            {
                repetition.calls[0].signature
                for repetition in episode.repetitions
                if repetition.calls[0].body.strip() or repetition.calls[0].data
            }
        )
        > 1
        and lead.identical
    ):
        return "cycle"
    if first.pending or first.effect == "wait":
        return "endless_poll"
    return "repeated_call" if lead.identical else "reworded_call"


def _remedy(pattern: str, first: Call) -> str:
    if pattern in ("repeated_failure", "same_error"):
        if holds("results.transient", first.error):
            return "transient"
        return "refused" if first.was_refused else "stuck_run"
    if pattern in ("damaging_edit", "repeated_write"):
        return "edit"
    return pattern if pattern in ("undone_edits", "repeated_side_effect", "endless_poll", "mutual_wait") else "idle"


def _answer(call: Call, mind: Mind, limit: int) -> str:
    """What a call answered, without the preamble that the harness puts before the results of other tools too."""
    text = call.error or call.body or (call.result.text if call.result else "") or ""
    others = [other.body[:200] for other in mind.calls[:_COMPARED] if other.tool != call.tool and other.succeeded]
    preamble, colon, rest = text.partition(":")
    if (
        rest[:1].isspace()
        and preamble.count(" ") > 2
        and any(body.lstrip().startswith(preamble + colon) for body in others)
    ):
        text = rest
    return clip(text, limit)


def _happened(episode: Episode, mind: Mind) -> list[Sentence]:
    told = []
    ranked = sorted(
        episode.repetitions, key=lambda repetition: (repetition is not episode.lead, -len(repetition.calls))
    )
    if rival := episode.rival:
        steps, other_steps = ([call.number for call in change.calls] for change in (episode.lead, rival))
        label = episode.lead.calls[0].label
        told.append(sentence("loop.happened.undone", call=label, steps=steps, other_steps=other_steps))
        ranked = [repetition for repetition in ranked[1:] if repetition.calls[-1] is not rival.calls[-1]]
    for repetition in ranked[: 3 - len(told)]:
        calls = repetition.calls
        first = calls[0]
        about = {"call": first.label, "steps": [call.number for call in calls], "result_step": first.last_step}
        if repetition.shape == "same_error":
            about["call"] = first.label if len({call.label for call in calls}) == 1 else first.action
            told.append(
                sentence("loop.happened.error", **about, quote=_answer(first, mind, 140), **_varied(repetition))
            )
        elif repetition.shape == "same_write":
            told.append(sentence("loop.happened.write", **about, same=len({call.fingerprint for call in calls}) == 1))
        else:
            told.append(
                sentence("loop.happened.result", **about, quote=_answer(first, mind, 100), **_varied(repetition))
            )
    return told


def _varied(repetition: Repetition) -> dict[str, object]:
    """The arguments that changed, and whether they are few enough, among others that did not, to say "only"."""
    calls = [] if repetition.identical else repetition.calls
    keys = dict.fromkeys(key for call in calls for key in call.arguments)
    varied = [key for key in keys if any(call.arguments.get(key) != calls[0].arguments.get(key) for call in calls)]
    return {"varied": varied[:3], "only": len(varied) < min(len(keys), 4)}


def _cause(episode: Episode, remedy: str, mind: Mind) -> Cause:
    calls = episode.lead.calls
    first, second = calls[:2]
    compactions = [step.number for step in between(mind.compactions, first.number, calls[-1].number)]
    if compactions and len(compactions) >= len(calls) - 2:
        return Cause(
            compactions[0], sentence("cause.compaction", steps=compactions, call=first.label), "memory", "design", 0.8
        )
    about = {"step": second.number, "result_step": first.last_step, "call": first.label}
    if remedy == "transient":
        return Cause(first.last_step, sentence("cause.outage", **about), "tool", "process", 0.7)
    if remedy == "refused":
        key = "cause.unheeded" if first.signature == second.signature else "cause.uncured"
        reason = sentence(key, **about, first_step=first.number, retries=len(calls) - 1)
        return Cause(first.number, reason, "model", "model", 0.7)
    if remedy == "stuck_run" and first.changes:
        tried = sentence("cause.missed_fixes", steps=[call.number for call in calls[1:]], result_step=first.last_step)
        return Cause(first.number, tried, "model", "model", 0.7)
    if remedy == "stuck_run":
        edits = [call for call in between(mind.facts.writes, first.number, calls[-1].number) if call.succeeded]
        if edits:
            missed = sentence("cause.missed_fixes", steps=[call.number for call in edits], result_step=first.last_step)
            return Cause(edits[0].number, missed, "model", "model", 0.6)
        if first.signature != second.signature:
            varied = sentence(
                "cause.missed_fixes", steps=[call.number for call in calls[1:]], result_step=first.last_step
            )
            return Cause(second.number, varied, "planner", "process", 0.6)
        return Cause(second.number, sentence("cause.rerun", **about), "planner", "process", 0.7)
    if episode.rival:
        undoing = next(call for call in episode.rival.calls if call.number > first.number)
        again = next((call for call in calls if call.number > undoing.number), second)
        reason = sentence("cause.edit_undone", first_step=first.number, undo_step=undoing.number, step=again.number)
        return Cause(first.number, reason, "model", "model", 0.7)
    if remedy == "edit":
        return Cause(
            first.number, sentence("cause.edit_repeated", **about, first_step=first.number), "model", "model", 0.7
        )
    category: Category = "design" if remedy in ("mutual_wait", "endless_poll") else "process"
    return Cause(second.number, sentence(f"cause.{remedy}", **about), "planner", category, 0.7)
