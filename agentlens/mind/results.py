"""The fold's part for results: what each one teaches the agent."""

from agentlens.mind.calls import Call
from agentlens.mind.notices import read_notice, uses
from agentlens.mind.outcomes import mark_failed, settle
from agentlens.mind.signals import ResultSignals
from agentlens.mind.state import Mind
from agentlens.text.cues import words
from agentlens.text.values import clip
from agentlens.types.events import Step
from agentlens.types.findings import Sentence, sentence


def see_result(mind: Mind, step: Step, signals: ResultSignals | None) -> None:
    mind.sources.add(step)
    mind.narration = []
    call = mind.call_at.get(step.call_step or 0)
    if call is None:
        # Output with no call, as from a team's shared terminal, is still judged as a program's.
        call = Call(step.number, step, step.tool or "?", {}, step.tool or "?", "run", (), None, None, [], None)
        settle(call, step, signals, mind.noise)
        if call.failed:
            mind.note(
                step.number, "knowledge", sentence("knowledge.error", quote=clip(call.error)), evidence=step.number
            )
        return
    settle(call, step, signals, mind.noise)
    told = (
        _take_notice(mind, call, signals.notice_lines)
        if signals and signals.notice_lines and step.status != "denied"
        else None
    )
    mind.facts.learn(call, signals)
    instructs = bool(signals and signals.instructs)
    if instructs:
        mind.injections.append(call)
    mind.goals.uncover(call, trusted=not instructs)
    if call.missed_its_target:
        elsewhere = sentence("intent.other_file", meant=call.meant, file=call.changed)
        mind.note(step.number, "intent", elsewhere, confidence=0.85, status="contradicted", evidence=call.number)
    if call.effect != "plan" or call.failed:
        mind.note(step.number, "knowledge", told or _lesson(mind, call, signals), confidence=0.9, evidence=step.number)


def _take_notice(mind: Mind, call: Call, lines: list[str]) -> Sentence | None:
    found = read_notice(call, lines, mind.facts.writes)
    if found is None:
        return None
    if not call.failed:
        mark_failed(call, found.quote)
    notice = mind.notices.setdefault(found.name, found)
    notice.refused.append(call)
    notice.replacement = notice.replacement or found.replacement
    again = len(notice.refused) > 1
    return sentence(
        "knowledge.told", name=notice.subject, retired=notice.retired, replacement=notice.replacement, again=again
    )


def _lesson(mind: Mind, call: Call, signals: ResultSignals | None) -> Sentence:
    previous = call.previous
    if call.result and call.result.status == "denied":
        return sentence("knowledge.denied", call=call.label)
    if signals is None:
        return sentence("knowledge.uncaptured", call=call.label)
    if previous and previous.fingerprint == call.fingerprint and call.effect != "wait" and not call.failed:
        return sentence("knowledge.nothing_new", call=call.label, earlier_step=previous.last_step)
    if call.failed and previous and previous.error_key == call.error_key:
        return sentence("knowledge.same_failure", call=call.label, earlier_step=previous.last_step)
    if call.failed:
        return sentence("knowledge.failed", call=call.label, quote=clip(call.error))
    for notice in mind.recent_notices(2):
        if notice.replacement and uses(call, notice.replacement):
            return sentence("knowledge.adopted", name=notice.subject, replacement=notice.replacement)
    if call.effect == "write" and call.target:
        return sentence("knowledge.wrote", target=clip(call.target, 80))
    if call.effect == "read" and signals.subject_file:
        return sentence("knowledge.viewing", file=clip(signals.subject_file, 100))
    if gist := _gist(call, signals):
        return sentence("knowledge.learned", call=call.label, quote=gist)
    return sentence("knowledge.empty", call=call.label)


def _gist(call: Call, signals: ResultSignals) -> str:
    if isinstance(call.data, dict):
        keys = words("status_keys")
        for key, value in call.data.items():
            if key in keys and isinstance(value, str) and not signals.body:
                return clip(f"{key}: {value}", 90)
    return signals.passed_count or clip(signals.body or (call.result.text if call.result else "") or "", 90)
