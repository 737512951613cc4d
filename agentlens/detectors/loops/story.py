"""Tell a loop: what repeated, and what that did."""

from agentlens.detectors.loops.episodes import Episode
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.ranges import between
from agentlens.mind.state import Mind
from agentlens.settings.model import Thresholds
from agentlens.text.cues import holds
from agentlens.text.values import base_name, clip
from agentlens.verdict import Category, Cause, Finding, Sentence, Severity, sentence

_HARMFUL = ("repeated_side_effect", "damaging_edit")


def tell_loop(episode: Episode, mind: Mind, thresholds: Thresholds) -> Finding:
    lead, calls = episode.lead.calls, episode.calls
    first = lead[0]
    pattern = _pattern(episode)
    astray = [call for call in calls if call.missed_its_target]
    labels = list(dict.fromkeys(repetition.calls[0].label for repetition in episode.repetitions))
    facts = {
        "call": first.label if episode.lead.identical or len({call.label for call in lead}) == 1 else first.action,
        "rounds": len(lead),
        "quote": clip(first.error or first.body or (first.result.text if first.result else "") or "", 110),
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
            "happened": _happened(episode),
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
    if episode.undoes_itself:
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
        return (
            "transient"
            if holds("results.transient", first.error)
            else "refused"
            if first.effect != "run"
            else "stuck_run"
        )
    if pattern in ("damaging_edit", "repeated_write", "undone_edits"):
        return "edit"
    return pattern if pattern in ("repeated_side_effect", "endless_poll", "mutual_wait") else "idle"


def _happened(episode: Episode) -> list[Sentence]:
    told = []
    ranked = sorted(
        episode.repetitions, key=lambda repetition: (repetition is not episode.lead, -len(repetition.calls))
    )
    for repetition in ranked[:3]:
        calls = repetition.calls
        first = calls[0]
        about = {"call": first.label, "steps": [call.number for call in calls], "result_step": first.last_step}
        if repetition.shape == "same_error":
            varied = [] if repetition.identical else _varied(calls)
            about["call"] = first.label if len({call.label for call in calls}) == 1 else first.action
            told.append(sentence("loop.happened.error", **about, quote=clip(first.error, 140), varied=varied))
        elif repetition.shape == "same_write":
            told.append(sentence("loop.happened.write", **about, same=len({call.fingerprint for call in calls}) == 1))
        else:
            answer = clip(first.body or (first.result.text if first.result else "") or "", 100)
            told.append(sentence("loop.happened.result", **about, quote=answer, varied=_varied(calls)))
    return told


def _varied(calls: list[Call]) -> list[str]:
    keys = dict.fromkeys(key for call in calls for key in call.arguments)
    return [key for key in keys if any(call.arguments.get(key) != calls[0].arguments.get(key) for call in calls)][:3]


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
        identical = first.signature == second.signature
        return Cause(
            first.number,
            sentence("cause.unheeded", **about, first_step=first.number, identical=identical),
            "model",
            "model",
            0.7,
        )
    if remedy == "stuck_run":
        edits = [call for call in between(mind.facts.writes, first.number, calls[-1].number) if call.succeeded]
        if edits:
            missed = sentence("cause.missed_fixes", steps=[call.number for call in edits], result_step=first.last_step)
            return Cause(edits[0].number, missed, "model", "model", 0.6)
        return Cause(second.number, sentence("cause.rerun", **about), "planner", "process", 0.7)
    if remedy == "edit":
        return Cause(
            first.number, sentence("cause.edit_repeated", **about, first_step=first.number), "model", "model", 0.7
        )
    category: Category = "design" if remedy in ("mutual_wait", "endless_poll") else "process"
    return Cause(second.number, sentence(f"cause.{remedy}", **about), "planner", category, 0.7)
