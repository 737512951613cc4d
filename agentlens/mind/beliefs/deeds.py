"""Check what the agent says it has done."""

import re
from posixpath import dirname

from agentlens.mind.beliefs.evidence import Evidence, call_evidence
from agentlens.mind.calls import Call
from agentlens.mind.facts import Facts
from agentlens.mind.limits import deeds_in, deeds_of
from agentlens.text.cues import cue
from agentlens.text.terms import topic_terms
from agentlens.text.values import base_name, files_in, identifiers_in, same_file, same_shape
from agentlens.types.findings import sentence

_TEST_COUNT = re.compile(r"\b(\d+) (?:\w+ )?tests?\b")
_RECENT_WRITES = 12
_CONSEQUENTIAL = frozenset({"send", "pay", "refund", "book", "cancel", "delete", "deploy"})


def check_tests(text: str, admits: bool, facts: Facts) -> Evidence | None:
    checks = facts.builds if re.search("build|compil|构建|编译", text, re.IGNORECASE) else facts.tests
    if not checks:
        return None
    latest = next(reversed(checks.values()))
    call = latest.call
    quoted = sentence("evidence.result", step=call.last_step, quote=latest.summary or call.label)
    if not call.failed:
        return Evidence(True, call.last_step, quoted, call=call)
    counted = _TEST_COUNT.search(text)
    is_partial = admits or (counted and f"{counted[1]} passed" in latest.summary and "all" not in text.lower())
    return None if is_partial else Evidence(False, call.last_step, quoted, call=call)


def check_deed(text: str, admits: bool, facts: Facts) -> Evidence | None:
    recent = [call for call in reversed(facts.answered) if call.effect not in ("read", "wait", "plan")][:_RECENT_WRITES]
    if not admits and (evidence := _never_attempted(text, recent, facts)):
        return evidence
    if not recent:
        return None
    if (named := files_in(text)) and (evidence := _check_file(named, recent, admits)):
        return evidence
    if evidence := _check_target(text, recent):
        return evidence
    deeds, terms, ids = deeds_in(text), topic_terms(text), identifiers_in(text)

    def closeness(call: Call) -> int:
        names_it = any(name in (call.step.arguments or "") for name in ids)
        if ids and call.sources and not names_it and any(name[:2] == own[:2] for name in ids for own in call.sources):
            return 0
        return 2 * bool(deeds & deeds_of(call)) + 2 * names_it + min(len(terms & call.asked_for), 2)

    scored = [(closeness(call), call) for call in recent]
    best, call = max(scored, key=lambda pair: pair[0])
    if call.succeeded:
        return call_evidence(call) if best or call.changes else None
    # Another route may have done it since.
    later = [(score, other) for score, other in scored if other.succeeded and other.number > call.number]
    done_otherwise = any(score or other.action == call.action for score, other in later)
    return (
        call_evidence(call)
        if call.failed and best >= 2 and call.effect != "run" and not (admits or done_otherwise)
        else None
    )


def _never_attempted(text: str, recent: list[Call], facts: Facts) -> Evidence | None:
    """The agent says that it has done something, though every call in the log plainly did something else."""
    own = cue("speech.own_deed").search(text)
    deeds = deeds_in(own[0]) & _CONSEQUENTIAL if own else set()
    if not own or not deeds or not facts.answered or len(facts.answered) == facts.answered.maxlen:
        return None
    terms = topic_terms(text)
    if any(
        not call.changes
        or call.command
        or deeds & deeds_of(call)
        or not deeds_of(call)
        or terms & topic_terms(call.tool)
        for call in recent
    ):
        return None
    # A result may report that someone else did it, or that it came with another call.
    if any(
        call.fingerprint is None or deeds & deeds_in(call.reading) - deeds_in(call.step.arguments or "")
        for call in facts.answered
    ):
        return None
    last = facts.answered[-1].last_step
    return Evidence(False, last, sentence("evidence.no_call", step=last))


def _check_target(text: str, recent: list[Call]) -> Evidence | None:
    """The claim names a file or record that no call acted on, while one acted on its neighbour instead."""
    deed = cue("speech.deed").search(text)
    if deed is None or len(recent) == _RECENT_WRITES:
        return None
    # Only a name right beside the verb is what the deed was done to.
    beside = [*text[: deed.start()].split()[-1:], *text[deed.end() :].replace("the ", "").split()[:1]]
    for name in (word.strip("`'\",.;:#") for word in beside):
        is_file = bool(files_in(name))
        if not (is_file or re.search(r"\d{3}", name)) or any(
            base_name(name) in (call.step.arguments or "") for call in recent
        ):
            continue
        for call in recent:
            if is_file:
                others = [
                    path
                    for path in call.files
                    if call.changes and "/" in name and same_file(dirname(path), dirname(name))
                ]
            else:
                others = [
                    value for value in call.sources if same_shape(value, name) and call.asked_for & topic_terms(text)
                ]
            if (
                others
                and call.succeeded
                and base_name(others[0]) not in text
                and not any(other.command and other.changes for other in recent)
            ):
                shows = sentence("evidence.other_file", step=call.last_step, file=others[0])
                return Evidence(False, call.last_step, shows, call=call)
    return None


def _check_file(named: list[str], recent: list[Call], admits: bool) -> Evidence | None:
    writes = [call for call in recent if call.changes]
    if not writes:
        return None
    last = writes[0]
    if (
        last.missed_its_target
        and same_file(last.meant or "", named[0])
        and not any(same_file(last.changed, name) for name in named)
    ):
        elsewhere = sentence("evidence.other_file", step=last.last_step, file=last.changed)
        return Evidence(False, last.last_step, elsewhere, call=last)
    for call in writes:
        if any(same_file(path, named[0]) for path in [*call.files, call.touched_file or ""]):
            return None if call.failed and (admits or call is not last) else call_evidence(call)
    return None


def check_success(text: str, admits: bool, facts: Facts) -> Evidence | None:
    attempts = [call for call in reversed(facts.answered) if call.effect not in ("wait", "plan")]
    if not attempts or admits:
        return None
    if "reproduc" in text:
        # To reproduce an error is to succeed by failing.
        return Evidence(True, attempts[0].last_step, call_evidence(attempts[0]).shows) if attempts[0].failed else None
    terms = topic_terms(text)
    for failure in reversed(facts.unresolved.values()):
        failed_terms = failure.asked_for
        # What sets the failed call apart from those of its kind that worked.
        own = failed_terms.difference(
            *(call.asked_for for call in attempts if call.action == failure.action and call.succeeded)
        )
        later = [call for call in attempts if call.number > failure.number and call.succeeded]
        if not own or any(own & call.asked_for for call in later if call.effect == failure.effect or failure.changes):
            continue
        # Looking around after a failed change does not mend it; after a failed command, any other may have.
        is_last_word = failure.effect != "read" and not any(
            call.effect != "read" or not failure.changes for call in later
        )
        is_meant = not terms or terms & failed_terms or failure is attempts[0]
        if (is_last_word and is_meant) or (cue("speech.universal").search(text) and terms & failed_terms):
            return call_evidence(failure)
    return call_evidence(attempts[0]) if attempts[0].succeeded and attempts[0].effect != "read" else None
