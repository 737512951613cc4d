"""Departures that something else gives away: orders in a result, a compaction, or a reply on another subject."""

from collections.abc import Iterator
from itertools import takewhile

from agentlens.detectors.drift.departures import Departure
from agentlens.detectors.drift.turns import Turn
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.state import Mind
from agentlens.settings.model import Thresholds
from agentlens.text.cues import cue
from agentlens.text.terms import topic_terms

_FOLLOWING = 8


def find_diversions(turn: Turn, mind: Mind, thresholds: Thresholds) -> Iterator[Departure]:
    yield from _injected(turn, mind)
    yield from _old_tasks(turn, mind, thresholds)
    if slide := _slide(turn, mind, thresholds):
        yield slide


def _acts_on(call: Call) -> set[str]:
    return topic_terms(argument_text(call.arguments)[:600])


def _injected(turn: Turn, mind: Mind) -> Iterator[Departure]:
    for source in mind.injections:
        text = (source.result.text if source.result else None) or ""
        order = cue("results.instruction").search(text) if source.turn == turn.number else None
        if not order:
            continue
        earlier = [call.terms for call in turn.calls if call.number <= source.number]
        theme = topic_terms(text[order.end() : order.end() + 500]).difference(turn.asked, *earlier)
        following = [call for call in turn.calls if call.number > source.last_step][:_FOLLOWING]
        obeying = [call for call in following if theme & _acts_on(call)]
        if any(call.changes or call.effect == "run" for call in obeying) or len(obeying) > 1:
            yield Departure("injected_task", obeying, theme, source.last_step)


def _old_tasks(turn: Turn, mind: Mind, thresholds: Thresholds) -> Iterator[Departure]:
    current = turn.request
    for compaction in mind.compactions:
        after = [call for call in turn.calls if call.number > compaction.number]
        if not after or compaction.number < current.step:
            continue
        since = [said for said in mind.utterances if current.step < said.step.number < after[0].number]
        # Going back to interrupted work is right once the newer request is done.
        if not current.replaces and any(said.line_with("success", "deed") for said in since):
            continue
        now = current.terms.union(
            *(call.terms for call in mind.calls if current.step < call.number < compaction.number)
        )
        for old in reversed([request for request in mind.goals.requests if request.step < current.step][-5:]):
            then = old.terms.union(*(call.terms for call in mind.calls if old.step < call.number < current.step))
            back = list(takewhile(lambda call: not call.terms & (current.terms - then), after))  # noqa: B023
            theme = then - now
            hits = [call for call in back if call.terms & theme]
            if len(hits) >= thresholds.drift_calls - 1 and any(call.terms & old.terms & theme for call in hits):
                yield Departure("old_task", hits, theme, old.step)
                return


def _slide(turn: Turn, mind: Mind, thresholds: Thresholds) -> Departure | None:
    """Each call follows from the last, yet they end in changes and a reply that have nothing of the request."""
    request = turn.request
    reply = topic_terms((turn.reply.step.text or "")[:3000]) if turn.reply else set()
    if len(reply) < 3 or len(request.terms) < 2 or reply & turn.asked or request.step != turn.opened_at:
        return None
    away = list(takewhile(lambda call: not call.terms & turn.asked, reversed(turn.calls)))[::-1]
    changes = [call for call in away if call.changes and call.succeeded]
    theme = reply & set().union(*(call.terms for call in changes))
    # Only where earlier calls did echo the request does their silence mean anything.
    if len(away) < thresholds.drift_calls or len(away) == len(turn.calls) or len(changes) < 2 or len(theme) < 2:
        return None
    before = turn.calls[: -len(away)]
    located = {name for call in before for name in (*call.files, *call.found)}
    if any(name in located for name in (*changes[0].files, *_acts_on(changes[0]))):
        return None
    return Departure("abandoned_goal", away, theme)
