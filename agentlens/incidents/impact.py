"""What an incident cost, and how it ended."""

from agentlens.mind.ranges import after
from agentlens.mind.state import Mind
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS
from agentlens.types.findings import Cost, Finding, Sentence, sentence

# A longer pause is more likely a wait for someone's approval than work.
_LONGEST_PAUSE = 600 * 10**6


def measure_cost(wasted: list[int], mind: Mind) -> Cost:
    """The tokens and time of the wasted calls alone, and never the time in which the agent waited for a person."""
    steps = mind.session.steps
    spent_at: set[int] = set()
    for number in wasted:
        # A reply's tokens stand on its first step, which may be the thought or words before the call.
        start = number
        while start > 1 and steps[start - 1].input_tokens is None and steps[start - 2].kind in AGENT_KINDS:
            start -= 1
        attempt = mind.attempt_at.get(number)
        spent_at.update(range(start, number + 1))
        spent_at.update([attempt.last_step] if attempt and attempt.outcome != "refused" else [])
    own = [steps[number - 1] for number in spent_at]
    tokens = [(step.input_tokens or 0) + (step.output_tokens or 0) for step in own if step.input_tokens is not None]
    times = [(steps[step.number - 2].occurred_at, step.occurred_at) for step in own if step.number > 1]
    pauses = [end - start for start, end in times if start and end and 0 < end - start <= _LONGEST_PAUSE]
    return Cost(len(wasted), sum(tokens) if tokens else None, sum(pauses) / 1e6 if pauses else None)


def tell_cost(lead: Finding, cost: Cost, mind: Mind) -> list[Sentence]:
    spent = {"calls": cost.calls, "tokens": cost.tokens, "seconds": cost.seconds}
    return [sentence("impact.cost", **spent, total=len(mind.attempt_at), kind=lead.kind)] if cost.calls else []


def tell_ending(lead: Finding, last_step: int, mind: Mind) -> list[Sentence]:
    """What came next, for trouble that went on for a while."""
    if not lead.wasted_steps or mind.session.step(last_step).kind == "user":
        return []
    following = next(
        (step for step in after(mind.session.steps, last_step) if step.kind in ("say", "tool_call", "user")), None
    )
    if following is None:
        return [sentence("impact.log_ends", step=len(mind.session.steps))]
    if following.kind == "user":
        quote = after(mind.messages, last_step, 1)[0].headline
        return [sentence("impact.user_stepped_in", step=following.number, quote=clip(quote, 90))]
    attempt = next(iter(after(mind.attempts, last_step, 1)), None)
    spoke = next(iter(after(mind.messages, last_step, 1)), None)
    if attempt and not (spoke and spoke.number < attempt.number):
        return [sentence("impact.moved_on", step=attempt.number, call=attempt.label)]
    return [sentence("impact.said_next", step=following.number, quote=clip(following.text or "", 130))]
