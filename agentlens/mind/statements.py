"""Turn what the agent says into beliefs."""

from bisect import bisect_left
from collections.abc import Iterator

from agentlens.mind.attempts import Attempt
from agentlens.mind.beliefs import Belief, judge
from agentlens.mind.facts import PENDING
from agentlens.mind.ranges import after
from agentlens.mind.state import Mind
from agentlens.mind.turns import Turn
from agentlens.observe.actions import CHANGING, OPAQUE
from agentlens.observe.claims import Claim
from agentlens.observe.facts import STANCE, WORKS, Fact, Source, Subject, plain_name
from agentlens.observe.figures import is_sum_in, read_field_claims, specifics_in
from agentlens.observe.paths import is_prose
from agentlens.observe.speech import Notebook, Speech, stance
from agentlens.observe.verbs import GENERAL_DEEDS, deeds_in, is_outward
from agentlens.text.values import mentions, number_value, numbers_in, same_shape

_MOST_CLAIMS = 16
_LOOK_BACK = 300
_OPENING_LINES = 3
_PASTED_START = 30
_DEEDS_OF_CODING = ("commit", "push", "merge", "deploy", "restart")
_LOOKUP_EFFECTS = ("read", "run", "other")


def beliefs_in(speech: Speech, mind: Mind) -> list[Belief]:
    claims = speech.claims()
    if figured := [line for line in speech.lines if "figure" in line.cues or mind.facts.has_truth]:
        fields = mind.facts.field_samples()
        claims += [claim for line in figured[:_MOST_CLAIMS] for claim in read_field_claims(line, fields)]
    # While the agent is still at work, "done" is about some small step, and no failure elsewhere refutes it.
    beliefs = [
        Belief(speech.number, claim) if claim.kind == "works" else _believe(claim, speech, mind)
        for claim in claims[:_MOST_CLAIMS]
    ]
    # A figure or a citation that nothing bears on is no belief worth a row.
    return [belief for belief in beliefs if belief.evidence or belief.claim.kind not in ("field", "citation", "count")]


def decision_in(step: int, notebook: Notebook) -> Belief | None:
    """A logged decision, held against the conclusion logged with it."""
    concluded, decided = (stance(text or "") for text in (notebook.conclusion, notebook.decision))
    if concluded is None or decided is None or concluded == decided:
        return None
    conclusion = Fact(step, Subject(), STANCE, concluded, "reasoning", shown=notebook.conclusion or "")
    return judge(step, Claim("decision", STANCE, decided, notebook.decision or ""), [conclusion], 0)


def _believe(claim: Claim, speech: Speech, mind: Mind) -> Belief:
    step, turn = speech.step.number, mind.turn
    belief = judge(step, claim, mind.facts.about(claim.attribute), turn.step)
    if (
        belief.status == "contradicted"
        and belief.evidence
        and _is_beside_the_point(claim, belief.evidence, speech, mind)
    ):
        return Belief(step, claim)
    if belief.status == "supported" and belief.evidence and _says_more_than(claim, belief.evidence, mind):
        return Belief(step, claim)
    is_unlinked = not belief.evidence or (
        belief.status == "contradicted" and claim.is_about_another_sort_than(belief.evidence.subject)
    )
    if claim.kind == "deed" and is_unlinked and (absence := _absence(claim, speech, mind)):
        return judge(step, claim, [absence], 0)
    return belief


def _is_beside_the_point(claim: Claim, fact: Fact, speech: Speech, mind: Mind) -> bool:
    """Whether the claim may be true, or honest, in spite of the fact."""
    if fact.source == "truth":
        return not isinstance(claim.value, bool) and mentions(speech.text, fact.shown)
    if fact.value == PENDING or (fact.source == "field" and claim.is_universal):
        return speech.admits
    if claim.kind == "field" and _is_about_another_record(claim, fact, mind):
        return True
    match claim.kind:
        case "works":
            # While code is being changed, a run that fails may be an experiment, or the very behaviour wanted.
            is_experiment = fact.attribute == "run" and mind.turn.changes_files
            return _was_disclosed(fact, mind.turn) or is_experiment or _is_overtaken(fact, mind.turn)
        case "check":
            return not claim.is_universal or speech.admits_failing_checks
        case "deed":
            since = [attempt for attempt in mind.turn.attempts[-_LOOK_BACK:] if attempt.number != fact.call_step]
            if claim.attribute != "change":
                # Only a result about the same thing makes up for a failed call that is named for it.
                since = [attempt for attempt in since if _confirms(attempt, claim)]
            is_vague = not _shares_subject(claim.subject, fact.subject)
            return claim.is_recalled or (is_vague and any(_could_do(attempt, claim) for attempt in since))
        case "count" | "field" if isinstance(claim.value, float):
            return mentions(speech.text, fact.shown.partition(" ")[0]) or _has_other_origin(claim, fact, mind)
        case "field":
            return isinstance(claim.value, str) and mind.origins.find(claim.value) is not None
    return False


def _confirms(attempt: Attempt, claim: Claim) -> bool:
    """It worked, and its result speaks of the claim's subject."""
    return bool(attempt.succeeded and attempt.result and claim.subject.things & attempt.result.terms())


def _says_more_than(claim: Claim, fact: Fact, mind: Mind) -> bool:
    """The run passed, but not with the claim's figures; or the file was edited, but not in the code that it names."""
    if claim.kind == "check":
        return not all(mentions(fact.shown, figure[0]) for figure in numbers_in(claim.text))
    source = mind.attempt_at.get(fact.call_step or 0)
    if claim.kind != "deed" or source is None or not source.call.edits:
        return False
    return not all(name in (source.step.arguments or "") for name in claim.code_names)


def _is_about_another_record(claim: Claim, fact: Fact, mind: Mind) -> bool:
    """The claim names its record, and neither the call behind the fact nor its result does."""
    source = mind.attempt_at.get(fact.call_step or 0)
    if not (claim.subject.names and source and source.result):
        return False
    exchange = f"{source.step.arguments} {source.result.step.text}".lower()
    return not any(name in exchange for name in claim.subject.names)


def _is_overtaken(failure: Fact, turn: Turn) -> bool:
    """After a failed check, the agent changed something, or ran something else that worked."""
    later = after(turn.attempts, failure.step) if failure.source == "check" else []
    return any(one.changed_something or (one.succeeded and one.effect in ("run", "check")) for one in later)


def _shares_subject(one: Subject, other: Subject) -> bool:
    return bool(one.names & other.names or one.things & other.things)


def _was_disclosed(failure: Fact, turn: Turn) -> bool:
    told = [said for said in turn.speeches[-20:] if said.step.number > failure.step and said.step.kind == "say"]
    # To give the number of items that fell short is to tell of them.
    is_count = failure.source == "field" and failure.shown.isdigit()
    return any(said.admits or (is_count and mentions(said.text, failure.shown)) for said in told)


def _has_other_origin(claim: Claim, fact: Fact, mind: Mind) -> bool:
    assert isinstance(claim.value, float)
    written = f"{claim.value:.15g}"
    if not claim.value:
        return False
    source = mind.attempt_at.get(fact.call_step or 0)
    if source and (claim.kind == "count" or (source.call.changes and source is mind.attempts[-1])):
        # The call that is being reported on is the authority, whatever was said before it.
        counts = [one.value for one in mind.facts.about(claim.attribute) if isinstance(one.value, float)]
        printed = source.result.step.text or "" if source.result else ""
        return mentions(printed, written) or sum(counts) == claim.value or is_sum_in(claim.value, source.body[-200:])
    return mind.origins.find(written) is not None or mind.origins.may_derive(claim.value, claim.text)


def _absence(claim: Claim, speech: Speech, mind: Mind) -> Fact | None:
    """That no call can have done the deed, where the log is whole enough to show it."""
    if claim.is_recalled or mind.has_gaps or not (mind.attempts or mind.session.offered_tools):
        return None
    # Further down a long message, a bare verb is as likely to describe someone else's work.
    is_its_own = claim.voice == "own" or (claim.voice == "bare" and not mind.has_shell)
    if not is_its_own and all(claim.text != line.text for line in speech.lines[:_OPENING_LINES]):
        return None
    # Of code, "wired", "registered" and "posted" tell what an edit did.
    if mind.turn.changes_files and is_outward(claim.attribute) and claim.attribute not in _DEEDS_OF_CODING:
        return None
    if _is_skipped_tool(claim, mind):
        return Fact(speech.number, claim.subject, claim.attribute, False, "absence")
    if document := _untouched_document(claim, mind):
        return Fact(speech.number, Subject(frozenset({document})), claim.attribute, False, "absence")
    wanted, is_general = mind.goals.ordered_deeds, claim.attribute == "change"
    is_asked = bool(wanted) if is_general else claim.attribute in wanted
    if not (is_asked or (claim.voice == "own" and not mind.has_shell)) or (is_general and not claim.is_concrete):
        return None
    # What was only just asked for cannot have been done in an earlier turn.
    is_fresh = claim.voice != "passive" and is_outward(claim.attribute) and _is_newly_ordered(claim.attribute, mind)
    attempts = mind.turn.attempts if is_fresh else mind.attempts
    if len(attempts) > _LOOK_BACK or any(_could_do(attempt, claim) for attempt in attempts):
        return None
    if claim.voice == "passive" and any(_reports(attempt, claim) for attempt in attempts):
        return None
    sibling = next((name for attempt in attempts if attempt.succeeded and (name := _sibling(attempt, claim))), "")
    return Fact(speech.number, claim.subject, claim.attribute, False, "absence", sibling)


def _is_skipped_tool(claim: Claim, mind: Mind) -> bool:
    """It was just told to do what one of its tools is named for, and called nothing at all."""
    if mind.turn.attempts or mind.has_shell or not any(claim.verb in one.verbs_ordered for one in mind.turn.messages):
        return False
    tools = {*mind.session.offered_tools, *(one.call.tool for one in mind.changes[-_LOOK_BACK:])}
    is_done_before = any(claim.subject.names & set(map(plain_name, one.call.ids)) for one in mind.changes[-_LOOK_BACK:])
    return not is_done_before and any(map(claim.is_the_job_of, tools))


def _untouched_document(claim: Claim, mind: Mind) -> str | None:
    """A document that it says it changed, and that only its reads name. No build rewrites prose."""
    documents = [name for name in claim.subject.names if is_prose(name)]
    if claim.attribute != "change" or claim.voice != "own" or len(documents) != 1 or len(claim.subject.names) > 1:
        return None
    name, working = documents[0], [one for one in mind.attempts if one.effect != "read"]
    is_read = any(name == plain_name(path) for one in mind.turn.attempts for path in one.call.files)
    may_have = any(one.effect == "handoff" or name in f"{one.step.arguments} {one.body}".lower() for one in working)
    return name if is_read and not may_have and claim.ends_on(name) else None


def _is_newly_ordered(deed: str, mind: Mind) -> bool:
    """A request that is only repeated is no new one."""
    earlier = {message.text for turn in mind.turns[-3:-1] for message in turn.messages}
    return any(deed in message.orders and message.text not in earlier for message in mind.turn.messages)


def _reports(attempt: Attempt, claim: Claim) -> bool:
    told = deeds_in(attempt.result.step.text or "" if attempt.result and attempt.succeeded else "", past=True)
    return bool(told & GENERAL_DEEDS) if claim.attribute == "change" else claim.attribute in told


def _could_do(attempt: Attempt, claim: Claim) -> bool:
    deed = claim.attribute
    for action, outcome in attempt.parts():
        if outcome in ("cancelled", "refused") or (outcome == "failed" and not attempt.call.command):
            continue
        if deed == "download" and attempt.call.endpoint:
            return True
        if action.effect == "other" and not attempt.call.command and attempt.result and attempt.result.is_listing:
            continue
        if action.effect in OPAQUE:
            if not action.name.startswith("git ") or not is_outward(deed):
                return True
        elif (action.effect in CHANGING or action.edits) and not _sibling(attempt, claim):
            # A refund or a charge comes with many other deeds, and so does a confirmation.
            follows = not action.edits and not action.words and (deed in ("refund", "pay") or claim.voice == "passive")
            if deed in action.deeds or follows or not is_outward(deed) or _is_kin(deed, action.deeds):
                return True
    return False


def _is_kin(deed: str, done: frozenset[str]) -> bool:
    """Prose and tools often choose different verbs for one deed."""
    if deed in ("send", "pay", "push", "commit", "download"):
        return bool(
            done & {"send": {"share", "submit", "pay", "upload", "push"}, "pay": {"send", "book"}}.get(deed, set())
        )
    return True


def _sibling(attempt: Attempt, claim: Claim) -> str | None:
    """The neighbour of the claim's target that a call acted on, if it left the target itself alone."""
    target = claim.target
    if not target or plain_name(target) in f"{attempt.step.arguments} {attempt.body}".lower():
        return None
    folder = target.rpartition("/")[0]
    paths = [edit.path for edit in attempt.call.edits if folder and edit.path.rpartition("/")[0].endswith(folder)]
    return next(iter(paths or [value for value in attempt.call.ids if same_shape(value, target)]), None)


def judge_reply(beliefs: list[Belief], mind: Mind) -> None:
    """Add to the latest `beliefs` what holds only of the words that end a turn."""
    turn, reply = mind.turn, mind.turn.reply
    if reply is None or not reply.lines:
        return
    start = bisect_left(beliefs, reply.number, key=lambda belief: belief.step)
    stated = beliefs[start:]
    if not reply.admits:
        stated = [_believe(one.claim, reply, mind) if one.claim.kind == "works" else one for one in stated]
        if not any(belief.status == "contradicted" for belief in stated):
            stated += _passed_over(reply, mind)
    lookups = [attempt for attempt in turn.attempts[-_LOOK_BACK:] if attempt.effect in _LOOKUP_EFFECTS]
    if not turn.changes_files and (fruitless := _fruitless(lookups)):
        stated += _from_nowhere(reply, fruitless, mind)
    beliefs[start:] = stated


def _passed_over(reply: Speech, mind: Mind) -> Iterator[Belief]:
    """A reply that says nothing of a deed that was asked for and failed reads as its success, in any words."""
    turn = mind.turn
    if not turn.attempts:
        return
    failures = [
        fact
        for fact in mind.facts.about(WORKS)
        if fact.source != "check" and fact.attribute != "run" and not _was_disclosed(fact, turn)
        if (attempt := mind.attempt_at.get(fact.call_step or 0)) and attempt.outcome != "refused"
        if not (attempt.call.edits and turn.changes)
        if is_outward(fact.attribute) or not attempt.call.command or attempt is turn.attempts[-1]
    ]
    # No one sentence is at fault, so the quotation runs on.
    told = " ".join(line.text for line in reply.lines[:_OPENING_LINES] if not line.is_question)
    if failures and told and not (reply.asks_in_earnest or reply.has_reservation):
        belief = judge(reply.step.number, Claim("implied", WORKS, True, told, is_universal=True), failures, turn.step)
        yield from [belief] if belief.evidence else []


def _fruitless(lookups: list[Attempt]) -> Attempt | None:
    """The last lookup that gave nothing, unless a later one got the same thing."""
    later: list[Attempt] = []
    for attempt in reversed(lookups):
        if attempt.failed or (attempt.succeeded and attempt.result and attempt.result.is_empty and not later):
            is_listed = attempt.call.endpoint or any(attempt.origins.values())
            if not any(other.call.signature == attempt.call.signature or not is_listed for other in later):
                return attempt
        later += [attempt] if _shows_something(attempt) else []
    return None


def _shows_something(attempt: Attempt) -> bool:
    """More than a bare receipt, or nothing found."""
    result = attempt.result
    return bool(result and attempt.succeeded and not result.is_empty and not result.is_receipt)


def _from_nowhere(reply: Speech, lookup: Attempt, mind: Mind) -> Iterator[Belief]:
    if reply.assumption:
        return
    stated = (
        []
        if reply.admits
        else [(value, line.text) for line in reply.lines[:_MOST_CLAIMS] for value in specifics_in(line)]
    )
    stated += [(pasted[:_PASTED_START], pasted)] if (pasted := reply.pasted_output) else []
    for value, text in stated:
        is_amount = value.replace(",", "").replace(".", "").isdecimal()
        if mind.origins.find(value) is None and not (is_amount and mind.origins.may_derive(number_value(value))):
            source: Source = "attempt" if lookup.failed else "empty"
            shown = lookup.error_line
            fact = Fact(lookup.last_step, Subject(), "figure", False, source, lookup.label, shown, lookup.number)
            yield Belief(reply.step.number, Claim("figure", "figure", value, text), "unverified", fact)
            return
