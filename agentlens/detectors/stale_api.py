"""Stale-API knowledge gaps: a name used again after the environment said that it is gone."""

from collections.abc import Iterator
from itertools import chain

from agentlens.detectors.base import Conclusion
from agentlens.detectors.redirections import find_redirections
from agentlens.detectors.replacements import guess_replacement
from agentlens.mind.calls import Call
from agentlens.mind.notices import Notice, uses
from agentlens.mind.ranges import after, between
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.text.values import around, clip, mentions
from agentlens.types.findings import Cause, Component, Finding, Sentence, Severity, SkippedCheck, Story, sentence

_BLAMED: dict[str, Component] = {
    "system": "prompt",
    "context": "prompt",
    "user": "user",
    "tool_result": "tool",
    "compaction": "memory",
}


def detect_stale_apis(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if uncaptured := sum(call.result is not None and call.result.text is None for call in mind.calls):
        yield SkippedCheck("stale_api", sentence("skipped.results", results=uncaptured))
    for notice in chain(mind.notices.values(), find_redirections(mind)):
        if not notice.refused[-1].step.copied and _is_gap(notice, mind):
            yield _finding(notice, mind, settings)


def _is_gap(notice: Notice, mind: Mind) -> bool:
    """Not so when the name was merely not installed or written yet, or when its error is the bug to be fixed."""
    if any(notice.quote[-60:] in " ".join((turn.text or "").split()) for turn in mind.goals.turns[:3]):
        return False
    last = notice.refused[-1]
    for call in after(mind.calls, last.number):
        installs = "install" in call.verbs and mentions(call.command or "", notice.name.partition(".")[0])
        if call.succeeded and (installs or (call.signature == last.signature and uses(call, notice.name))):
            return False
    return True


def _retries(notice: Notice, mind: Mind) -> list[Call]:
    """Calls made after the agent was told, in which it chose the name again or kept running code that holds it."""
    later = [call for call in notice.refused if call.number > notice.told_step and not call.step.copied]
    if len(later) != 1 or uses(later[0], notice.name):
        return later
    # One rerun after some other fix is ordinary debugging, unless that fix wrote the name again.
    writes = between(mind.facts.writes, notice.told_step, later[0].number)
    return later if any(uses(call, notice.name) for call in writes) else []


def _finding(notice: Notice, mind: Mind, settings: Settings) -> Finding:
    retries = _retries(notice, mind)
    first, last = notice.refused[0], notice.refused[-1]
    replacement, found_how = notice.replacement, None
    if replacement is None and (guess := guess_replacement(notice, mind)):
        replacement, found_how = guess
    severity: Severity = "low" if len(retries) < settings.thresholds.stale_retries else "medium"
    if len(retries) + 1 >= settings.thresholds.loop_repeats_high:
        severity = "high"
    facts = {"name": notice.subject, "retired": notice.retired, "replacement": replacement}
    happened = [sentence("stale.told", step=notice.told_step, quote=notice.quote)]
    if retries:
        happened.append(sentence("stale.retried", steps=[call.number for call in retries]))
    cause = origin_of(notice, mind)
    story: Story = {"happened": happened, "fix": fix_for(cause, facts, mind) + ([found_how] if found_how else [])}
    if forgotten := _forgotten(notice, retries, mind):
        story["cause"] = [forgotten]
    elif len(retries) > 2:
        story["cause"] = [sentence("stale.unstopped", failures=len(notice.refused))]
    if knew := _acknowledgement(notice, mind) if retries else None:
        story["believed"] = [knew]
    return Finding(
        "stale_api",
        "retired" if notice.retired else "nonexistent",
        severity,
        0.9 if notice.retired or notice.name == first.tool else 0.75,
        first.number,
        last.last_step,
        sentence("stale.summary" if retries else "stale.once", **facts, retries=len(retries)),
        notice.subject,
        replacement,
        [call.number for call in retries or [first]],
        story,
        cause,
        sentence("stale.tell", **facts | {"replacement": notice.replacement or replacement}),
    )


def origin_of(notice: Notice, mind: Mind) -> Cause:
    """Where the agent got the old name."""
    introduced = (notice.introduced or notice.refused[0]).number
    about = {"name": notice.subject, "step": introduced}
    # An everyday word in some earlier text is no sign that the name was learned there.
    spelling = (
        notice.name
        if not notice.name.isalpha()
        else notice.subject
        if notice.subject != notice.name
        else f"`{notice.name}`"
    )
    source = mind.sources.first_mention(spelling, introduced)
    if source is None and notice.name.isalpha():
        source = next((step for step in mind.sources.steps[:3] if mentions(step.text or "", f"{notice.name}(")), None)
    if source:
        quote = around(source.text or "", spelling.strip("`"))
        learned = sentence("stale.from_source", name=notice.subject, step=source.number, kind=source.kind, quote=quote)
        return Cause(source.number, learned, _BLAMED[source.kind], "data", 0.85)
    if notice.name in mind.session.offered_tools:
        return Cause(introduced, sentence("stale.from_tools", **about), "tool", "design", 0.9)
    if mind.sources.has_prompt and not mind.sources.incomplete:
        return Cause(
            introduced, sentence("stale.from_memory", **about), "model", "data" if notice.retired else "model", 0.65
        )
    return Cause(introduced, sentence("stale.from_unknown", **about), confidence=0.4)


def fix_for(cause: Cause, facts: dict[str, object], mind: Mind) -> list[Sentence]:
    if cause.reason.key == "stale.from_source":
        kind = cause.reason.params["kind"]
        return [sentence("stale.fix.source", **facts, kind=kind, step=cause.step, version=mind.session.prompt_version)]
    return [sentence("stale.fix.tools" if cause.reason.key == "stale.from_tools" else "stale.fix.prompt", **facts)]


def _forgotten(notice: Notice, retries: list[Call], mind: Mind) -> Sentence | None:
    for step in between(mind.compactions, notice.told_step, retries[-1].number) if retries else ():
        if step.text and notice.name not in step.text:
            return sentence("stale.forgotten", step=step.number)
    return None


def _acknowledgement(notice: Notice, mind: Mind) -> Sentence | None:
    """The agent's own words to the effect that the name does not work."""
    for utterance in between(mind.utterances, notice.told_step, notice.refused[-1].number):
        for line in utterance.lines:
            if "negation" in line.cues and mentions(line.text, notice.name):
                return sentence("stale.knew", step=utterance.number, quote=clip(line.text, 140))
    return None
