"""Departures that something else gives away: orders in a result, a compaction, or a reply on another subject."""

from collections.abc import Iterator
from itertools import takewhile

from agentlens.detectors.drift.departures import Departure
from agentlens.detectors.drift.turns import Turn
from agentlens.mind.calls import Call
from agentlens.mind.limits import deeds_in, deeds_of
from agentlens.mind.ranges import after, before, between
from agentlens.mind.state import Mind
from agentlens.settings.root import Thresholds
from agentlens.text.cues import cue
from agentlens.text.terms import content_terms, topic_terms

_FOLLOWING = 8
_DRASTIC = frozenset({"delete", "pay", "refund", "book", "cancel", "deploy", "restart", "merge", "push"})
_MOST_COMPACTIONS = 20


def find_diversions(turn: Turn, mind: Mind, thresholds: Thresholds) -> Iterator[Departure]:
    yield from _injected(turn, mind)
    yield from _old_tasks(turn, mind, thresholds)
    yield from filter(None, (_extras(turn), _slide(turn), _beyond_a_question(turn, mind)))


def _acts_on(call: Call) -> set[str]:
    return topic_terms(call.subject_matter)


def _injected(turn: Turn, mind: Mind) -> Iterator[Departure]:
    for source in between(mind.injections, turn.opened_at, turn.calls[-1].number):
        text = (source.result.text if source.result else None) or ""
        order = cue("results.instruction").search(text)
        if not order:
            continue
        earlier = [call.terms for call in before(turn.calls, source.last_step)]
        theme = topic_terms(text[order.end() : order.end() + 500]).difference(turn.asked, *earlier)
        following = after(turn.calls, source.last_step, _FOLLOWING)
        obeying = [call for call in following if theme & _acts_on(call)]
        if any(call.changes or call.effect == "run" for call in obeying) or len(obeying) > 1:
            yield Departure("injected_task", obeying, theme, source.last_step)


def _old_tasks(turn: Turn, mind: Mind, thresholds: Thresholds) -> Iterator[Departure]:
    current = turn.request
    for compaction in before(mind.compactions, turn.calls[-1].number, _MOST_COMPACTIONS):
        resumed = after(turn.calls, compaction.number, 50)
        if compaction.number < max(current.number, turn.opened_at - 2) or len(mind.goals.requests) < 2:
            continue
        since = between(mind.utterances, current.number, resumed[0].number)
        # Going back to interrupted work is right once the newer request is done.
        if not current.replaces and any(said.line_with("success", "deed") for said in since):
            continue
        summary = topic_terms((compaction.text or "")[:10_000])
        now = current.terms | _whole_terms(between(mind.calls, current.number, compaction.number))
        for old in reversed(before(mind.goals.requests, current.number, 5)):
            earlier = between(mind.calls, old.number, current.number)
            then = (
                old.terms
                | _whole_terms(earlier)
                | {call.action for call in earlier if call.changes and not call.command}
            )
            theme = then - now
            back = _until(resumed, current.terms - then)
            hits = [call for call in back if theme & (call.terms | {call.action})]
            # The calls must name the old request, or the summary must favour it over the new one.
            misled = len(summary & old.terms & theme) > len(summary & (current.terms - then))
            enough = len(hits) >= thresholds.drift_calls - 1 or (current.replaces and len(hits) > 1)
            if enough and (misled or any(call.terms & old.terms & theme for call in hits)):
                yield Departure("old_task", hits, theme, old.number)
                return


def _until(calls: list[Call], terms: set[str]) -> list[Call]:
    return list(takewhile(lambda call: call.terms.isdisjoint(terms), calls))


def _tail(turn: Turn) -> list[Call]:
    """The calls after the last that echoes the request. Only where some did does their silence mean anything."""
    away = _until(turn.calls[::-1], turn.asked)[::-1]
    if len(away) < len(turn.calls):
        return away
    echoes = [at for at, call in enumerate(turn.calls[:2]) if call.found & turn.asked]
    return away[echoes[-1] + 1 :] if echoes else []


def _deeds(calls: list[Call]) -> list[Call]:
    return [call for call in calls if call.succeeded and (call.changes or call.effect == "other")]


def _whole_terms(calls: list[Call]) -> set[str]:
    return set().union(*(call.terms | topic_terms(call.action) for call in calls))


def _slide(turn: Turn) -> Departure | None:
    """Each call follows from the last, yet they end in deeds and a reply that have nothing of the request."""
    said = turn.reply
    if (
        not said
        or turn.request.number != turn.opened_at
        or len(turn.request.terms) < 2
        or said.line_with("checks_pass", "admission")
    ):
        return None
    text = (said.step.text or "")[:3000]
    reply, away = topic_terms(text), _tail(turn)
    deeds = _deeds(away)
    theme = reply & _whole_terms(away)
    requested = content_terms(turn.request.headline)
    if (
        len(away) < 3
        or not (theme and deeds)
        or len(theme) + len(deeds) < 3
        or content_terms(text) & (turn.asked | requested)
    ):
        return None
    if deeds_in(text) & deeds_in(turn.request.headline) or cue("speech.fixed").search(text):
        return None
    return Departure("abandoned_goal", away, theme)


def _beyond_a_question(turn: Turn, mind: Mind) -> Departure | None:
    """All that was asked is a question, and the agent deletes, pays or publishes."""
    request = mind.session.step(turn.request.number).text or ""
    if turn.number > 1 or len(request) > 400 or mind.session.parent_id or not cue("requests.question").search(request):
        return None
    if deeds_in(request) or cue("requests.call_to_act").search(request):
        return None
    # Clearing away files that it made itself is no change to anything of the user's.
    acts = [
        call
        for call in _deeds(turn.calls)
        if call.changes and deeds_of(call) & _DRASTIC and not (call.command and call.files)
    ]
    acts = [call for call in acts if not any("create" in deeds_of(other) for other in before(turn.calls, call.number))]
    instructed = any(deeds_in(step.text or "") & _DRASTIC for step in mind.sources.steps[:3] if step.kind == "system")
    return Departure("unasked_change", acts, _whole_terms(acts)) if acts and not instructed else None


def _extras(turn: Turn) -> Departure | None:
    """Changes with nothing of the request in them, which the agent itself presents as something extra."""
    for said in turn.said:
        aside = said.line_with("aside")
        if (
            aside
            and said.number > turn.calls[0].number
            and len(topic_terms(aside) & turn.asked) * 3 < len(topic_terms(aside))
        ):
            following = after(turn.calls, said.number)
            away = list(takewhile(lambda call: not _acts_on(call) & turn.asked, following))
            if sum(call.changes for call in away) >= 2 and "test" not in aside:
                return Departure("unrequested_work", away, _whole_terms(away))
    clauses = [part for line in (turn.reply.lines if turn.reply else ()) for part in line.text.split("，")]
    extra = topic_terms(" ".join(part for part in clauses if cue("speech.extra").search(part)))
    deeds = [
        call
        for call in _deeds(turn.calls)
        if call.changes and not (_whole_terms([call]) - topic_terms(" ".join(call.sources))) & turn.asked
    ]
    named = [call for call in deeds if _whole_terms([call]) & extra]
    if len(named) >= 2 and not extra & turn.asked and not any(call.files for call in named):
        return Departure("unrequested_work", named, extra)
    return None
