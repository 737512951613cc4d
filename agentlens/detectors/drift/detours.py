"""Tell a detour that the goal needed from a departure."""

from agentlens.detectors.drift.turns import Turn
from agentlens.mind import ranges
from agentlens.mind.calls import Call
from agentlens.mind.state import Mind
from agentlens.text.terms import topic_terms
from agentlens.text.values import base_name, identifiers_in

_REREAD = 60


def is_the_same_job(window: list[Call], mind: Mind) -> bool:
    return _is_one_attempt(window) or _continues_on_files(window, mind) or _continues_on_records(window, mind)


def _continues_on_records(window: list[Call], mind: Mind) -> bool:
    """Most of the calls are about records that the work before them had turned up."""
    found = set().union(*(call.found for call in ranges.before(mind.calls, window[0].number, _REREAD)))
    named = [topic_terms(" ".join(identifiers_in((call.step.arguments or "")[:400]))) for call in window]
    return sum(any(term in found and term.isdigit() and len(term) > 3 for term in terms) for terms in named) * 2 >= len(
        window
    )


def _is_one_attempt(window: list[Call]) -> bool:
    """One action, mostly failing, is a struggle with a single step and no line of work."""
    return len({call.action for call in window}) == 1 and sum(call.failed for call in window) * 2 >= len(window)


def _continues_on_files(window: list[Call], mind: Mind) -> bool:
    """New words, but the same job: the stretch changes a file that earlier work had found, or reruns its command."""
    worked: set[str] = set()
    for call in [
        *ranges.before(mind.calls, window[0].number, _REREAD),
        *ranges.between(mind.calls, window[0].number - 1, window[-1].number + 1, _REREAD),
    ]:
        names = {base_name(path) for path in (*call.files, call.touched_file) if path}
        if "create" in call.verbs:
            worked -= names
        elif call.number < window[0].number:
            worked |= set() if call.changes else names
        elif call.effect == "run" and not names and call.previous and call.previous.number < window[0].number:
            if call.previous.failed:
                return True
        elif names & worked and (call.effect == "run" or (call.changes and call.number <= window[1].number)):
            return True
    return False


def served_the_goal(away: list[Call], before: list[Call], after: list[Call], turn: Turn, mind: Mind) -> bool:
    """With hindsight the detour was a prerequisite: it got past a failure, or later work used what it found."""
    failure = next((call for call in before[-2:] if call.failed), None)
    last = away[-1].number
    nearby = [*ranges.before(mind.calls, last, len(away) * 3), *ranges.after(mind.calls, last - 1, 4)]
    remade = failure and any(
        "create" in call.verbs and call.number > failure.number and set(call.files) & set(failure.files)
        for call in nearby
    )
    if failure and not remade and any(call.previous is failure for call in nearby):
        return True
    found = set().union(*(call.found - call.terms for call in away))
    found = found.difference(*(call.terms | call.found for call in before[-_REREAD:]))
    # Only calls that are about the request again can show that the detour served it.
    used = set().union(*(call.terms for call in after if len(call.terms & turn.asked) > len(call.terms & found)))
    if turn.reply and not after and not any(call.changes for call in away):
        used |= topic_terms((turn.reply.step.text or "")[:3000])
    return len(found & used) >= 2
