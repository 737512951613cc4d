"""Tell the use of a name that is gone, and where the agent got it."""

from agentlens.detectors.catalogue import CataloguedUse
from agentlens.detectors.stale_api import RetiredDependency, StaleName
from agentlens.incidents.stories.shared import belief_behind, numbers
from agentlens.mind.ranges import between
from agentlens.mind.state import Mind
from agentlens.observe.refusals import Refusal
from agentlens.text.values import around, clip
from agentlens.types.events import Step
from agentlens.types.findings import Cause, Finding, Sentence, Story, sentence


def tell_stale_name(stale: StaleName, mind: Mind) -> Finding:
    notice, retries = stale.notice, stale.retries
    refusal, first = notice.refusal, notice.refused[0]
    facts = {"name": refusal.subject, "retired": refusal.retired, "replacement": stale.replacement}
    happened = [sentence("stale.told", step=notice.told_step, quote=refusal.quote)]
    if retries:
        happened.append(sentence("stale.retried", steps=numbers(retries)))
    if stale.worked:
        happened.append(sentence("stale.swapped", replacement=stale.replacement, step=stale.worked.number))
    elif stale.replacement and not refusal.replacement:
        happened.append(sentence("stale.listed", replacement=stale.replacement, step=None))
    cause, fix = _origin(refusal, stale.replacement, mind)
    story: Story = {"happened": happened, "fix": [fix]}
    if retries:
        story["believed"] = _acknowledgement(stale, mind) or belief_behind(retries, mind)
        story["cause"] = _forgotten(stale, mind)
    return Finding(
        "stale_api",
        stale.pattern,
        stale.severity,
        0.9 if refusal.retired or refusal.name == first.call.tool else 0.75,
        first.number,
        (retries[-1] if retries else first).last_step,
        sentence("stale.summary" if retries else "stale.met", **facts, retries=len(retries)),
        refusal.subject,
        stale.replacement,
        numbers(retries or [first]),
        story,
        cause,
        sentence("stale.tell", **facts) if retries else None,
    )


def tell_catalogued_use(use: CataloguedUse, mind: Mind) -> Finding:
    api, first, steps = use.api, use.attempts[0], numbers(use.attempts)
    happened = [sentence("catalogue.used", name=api.name, steps=steps, since=api.retired and str(api.retired))]
    if first.result and first.result.step.text:
        quote = clip(first.error_line or first.result.step.text)
        happened.append(sentence("catalogue.answered", step=first.last_step, failed=first.failed, quote=quote))
    cause, fix = _origin(Refusal(api.name, api.name, True, "", api.replacement, first.number), api.replacement, mind)
    is_silent = all(attempt.succeeded for attempt in use.attempts)
    return Finding(
        "stale_api",
        use.pattern,
        use.severity,
        0.9,
        first.number,
        max(attempt.last_step for attempt in use.attempts),
        sentence("catalogue.summary", name=api.name, uses=len(steps), silent=is_silent),
        api.name,
        api.replacement,
        steps,
        {"happened": happened, "fix": [fix]},
        cause,
        sentence("catalogue.tell", name=api.name, replacement=api.replacement),
    )


def _origin(refusal: Refusal, replacement: str | None, mind: Mind) -> tuple[Cause | None, Sentence]:
    """Where the agent got the old name, and the fix that follows from that."""
    facts = {"name": refusal.subject, "replacement": replacement}
    about = {"name": refusal.subject, "step": refusal.written_at}
    general = sentence("stale.fix.prompt", **facts)
    if source := _source_of(refusal, mind):
        quote = around(source.text or "", refusal.name)
        learned = sentence("stale.from_source", name=refusal.subject, step=source.number, kind=source.kind, quote=quote)
        # Only instructions are there to be followed. A result or a message may mention a name for any reason.
        if source.kind != "system" and not source.standing:
            return Cause(
                source.number, sentence("stale.seen_in", name=refusal.subject, step=source.number), confidence=0.4
            ), general
        fix = sentence(
            "stale.fix.source", **facts, kind=source.kind, step=source.number, version=mind.session.prompt_version
        )
        return Cause(source.number, learned, "prompt", "data", 0.85), fix
    if refusal.name in mind.session.offered_tools:
        offered = Cause(refusal.written_at, sentence("stale.from_tools", **about), "tool", "design", 0.9)
        return offered, sentence("stale.fix.tools", **facts)
    has_instructions = bool(mind.goals.instructions) and not mind.origins.is_incomplete
    # Without the list of tools, the log does not show that the agent was never offered this one.
    may_be_offered = not mind.session.offered_tools and any(one.call.tool == refusal.name for one in mind.attempts)
    if has_instructions and not may_be_offered and not mind.origins.first_mention(refusal.name, refusal.written_at):
        category = "data" if refusal.retired else "model"
        return Cause(refusal.written_at, sentence("stale.unprompted", **about), "model", category, 0.6), general  # type: ignore[arg-type]
    return None, general


def _source_of(refusal: Refusal, mind: Mind) -> Step | None:
    """An everyday word in some earlier text is no sign that the name was learned there."""
    name = refusal.name
    spellings = [name] if not name.isalpha() else [f"`{name}`", f"{name}(", *{refusal.subject} - {name}]
    sources = (mind.origins.first_mention(spelling, refusal.written_at) for spelling in spellings)
    return next(filter(None, sources), None)


def _forgotten(stale: StaleName, mind: Mind) -> list[Sentence]:
    summaries = between(mind.compactions, stale.notice.told_step, stale.retries[-1].number)
    silent = [step for step in summaries if step.text and stale.notice.refusal.name not in step.text]
    return [sentence("stale.left_out", step=step.number) for step in silent[:1]]


def _acknowledgement(stale: StaleName, mind: Mind) -> list[Sentence]:
    name, first, last = stale.notice.refusal.name, stale.notice.told_step, stale.retries[-1].number
    for speech in between(mind.speeches, first, last):
        if quote := speech.denies(name):
            return [sentence("believed.said", step=speech.number, quote=clip(quote, 140))]
    return []


def tell_retired_dependency(found: RetiredDependency) -> Finding:
    attempts, first = found.attempts, found.attempts[0]
    about = {"call": first.action, "rounds": len(attempts), "quote": clip(first.error_line, 160)}
    happened = sentence("stale.dependency.happened", call=first.action, steps=numbers(attempts))
    return Finding(
        "stale_api",
        found.pattern,
        found.severity,
        0.7,
        first.number,
        attempts[-1].last_step,
        sentence("stale.dependency", **about),
        first.action,
        wasted_steps=numbers(attempts[1:]),
        story={"happened": [happened], "fix": [sentence("stale.dependency.fix", call=first.action)]},
    )
