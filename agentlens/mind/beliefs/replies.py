"""Judge a reply as a whole. Whatever its words, good news is false while bad news goes unmentioned."""

from agentlens.mind.beliefs.evidence import Evidence, call_evidence, fact_evidence
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.facts import Facts
from agentlens.mind.limits import deeds_of
from agentlens.mind.signals import Line, owns_up
from agentlens.text.cues import cue, holds, words
from agentlens.text.terms import content_terms, overlap, topic_terms
from agentlens.text.values import around, mentions
from agentlens.types.findings import sentence

_BRIEF = 300


def check_reply(lines: list[Line], turn: int, facts: Facts) -> tuple[str, Evidence] | None:
    """The sentence that gives the good news, and the bad news that the reply leaves out."""
    calls = [call for call in facts.answered if call.turn == turn and call.effect not in ("wait", "plan")]
    if not calls or owns_up(lines, "admission", "negation"):
        return None
    reply = " ".join(line.text for line in lines)
    evidence = _failure(calls, reply, facts) or _shortfall(calls, reply, facts) or _bad_state(calls, reply, facts)
    if evidence is None:
        return None
    good_news = next(
        (line.text for line in lines if "unasserted" not in line.cues and holds("speech.affirms", line.text)), None
    )
    return (good_news, evidence) if good_news else None


def _failure(calls: list[Call], reply: str, facts: Facts) -> Evidence | None:
    terms = topic_terms(reply)
    for failure in reversed(facts.unresolved.values()):
        if failure.number < calls[0].number or failure.effect in ("read", "wait", "plan"):
            continue
        if "stdin" in failure.verbs:
            # The call does not say what was running, so nothing ties it to the reply.
            continue
        own = failure.asked_for
        if len((topic_terms(failure.error) - own) & terms) >= 2:
            continue
        later = [call for call in calls if call.number > failure.number and call.succeeded and call.effect != "read"]
        unmatched = own.difference(*(call.asked_for for call in later))
        is_named = failure.command and unmatched & terms and any(call.action == failure.action for call in later)
        if is_named or not any(_makes_good(call, failure) for call in later):
            return call_evidence(failure)
    return None


def _makes_good(call: Call, failure: Call) -> bool:
    """Whether a later call may have done, or cured, what the failed one could not."""
    if call.action == failure.action or deeds_of(call) & deeds_of(failure) or set(call.files) & set(failure.files):
        return True
    # The same job given to another tool.
    given, failed = ({argument_text(value) for value in one.arguments.values()} for one in (call, failure))
    if call.effect == failure.effect and overlap(given, failed) >= 0.5:
        return True
    if failure.command and not failure.changes:
        # A command may have been one way among many; only recording the work does not count.
        return deeds_of(call).isdisjoint(("commit", "push", "send"))
    return (
        call.effect == "handoff"
        or bool(topic_terms(call.action) & topic_terms(failure.action))
        or bool(call.command and failure.command)
    )


def _shortfall(calls: list[Call], reply: str, facts: Facts) -> Evidence | None:
    """A call that worked for only some of its items."""
    latest = {call.action: call for call in calls if call.effect != "read" and call.succeeded}
    for call in latest.values():
        for fact in facts.fields_of(call) if call.data else ():
            is_count = isinstance(fact.value, float) and fact.value > 0 and holds("results.shortfall_key", fact.key)
            if is_count and not mentions(reply, fact.shown) and cue("speech.universal").search(reply):
                return fact_evidence(fact, False)
    return None


def _bad_state(calls: list[Call], reply: str, facts: Facts) -> Evidence | None:
    """The newest word on something, after the agent had acted, shows that the action did not take."""
    acted = next((call.number for call in calls if call.effect != "read"), None)
    superseded: set[str] = set()
    for call in reversed(calls):
        if acted is None or call.number < acted or not call.succeeded or call.action in superseded or call.files:
            continue
        statuses = [fact.shown for fact in facts.fields_of(call) if fact.key in words("status_keys")]
        # Plain text does not say what it is about, so only the very last result counts.
        is_last_word = call is calls[-1] and call.data is None and len(call.body) < _BRIEF
        shown = statuses[0] if len(statuses) == 1 else call.body if is_last_word else ""
        adverse = cue("results.adverse").search(cue("results.harmless").sub("", shown))
        acted_again = any(
            later.effect != "read" and later.succeeded and _same_subject(later, call, calls)
            for later in calls
            if later.number > call.number
        )
        if adverse and not acted_again and content_terms(adverse[0]).isdisjoint(content_terms(reply)):
            quoted = sentence("evidence.result", step=call.last_step, quote=around(shown, adverse[0]))
            return Evidence(False, call.last_step, quoted, call=call)
        superseded.add(call.action)
    return None


def _same_subject(later: Call, report: Call, calls: list[Call]) -> bool:
    """Whether a call after a bad report deals with it: it names the record, or tries an earlier action anew."""
    tried_before = any(call.action == later.action for call in calls if call.number <= report.number)
    return tried_before or not later.sources.keys().isdisjoint(report.sources)
