"""Render a mind as the stored rows. Each row says something that its own step does not."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from agentlens.mind.attempts import Attempt
from agentlens.mind.beliefs import Belief, tell_evidence
from agentlens.mind.state import Mind
from agentlens.observe.actions import CHANGING
from agentlens.observe.speech import Notebook, task_in_hand
from agentlens.text.values import clip
from agentlens.types.findings import Facet, MindRow, Sentence, sentence

_FACETS = ("belief", "goal", "intent", "knowledge")
_RANK = {"unverified": 0, "supported": 1, "contradicted": 2}
_UNVERIFIED_SHOWN = 2
_QUOTE = 160
_TOOLS_SHOWN = 6


def timeline_rows(mind: Mind) -> list[MindRow]:
    """In order of their steps. Of a step's rows for one facet, the last is its headline."""
    rows = [*_speech_rows(mind), *_belief_rows(mind), *_goal_rows(mind), *_call_rows(mind), *_session_rows(mind)]
    rows.sort(key=lambda row: row.step)
    latest: dict[tuple[str, str | None], Sentence] = {}
    changes = []
    for row in rows:
        thread = (row.facet, mind.session.step(row.step).agent if row.facet == "belief" else None)
        if row.facet == "intent" or row.status == "contradicted" or latest.get(thread) != row.statement:
            changes.append(row)
        latest[thread] = row.statement
    return changes


def belief_row(belief: Belief) -> MindRow:
    quote, evidence = clip(belief.claim.text, _QUOTE), belief.evidence
    statement = sentence("words", quote=quote)
    if evidence and belief.claim.kind == "figure":
        statement = sentence("belief.from_nowhere", quote=quote, value=belief.claim.value)
    elif evidence and belief.status == "contradicted":
        key = {"decision": "belief.decided", "implied": "belief.passes_over"}.get(belief.claim.kind, "belief.but")
        statement = sentence(key, quote=quote, evidence=tell_evidence(evidence))
    return MindRow(
        belief.step, "belief", statement, "recorded", 0.8, belief.status, evidence.step if evidence else None
    )


def _belief_rows(mind: Mind) -> Iterator[MindRow]:
    by_step: dict[int, dict[str, list[Belief]]] = {}
    for belief in mind.beliefs:
        by_step.setdefault(belief.step, {}).setdefault(belief.claim.text, []).append(belief)
    for sentences in by_step.values():
        # A sentence is borne out only if all that it claims is.
        weakest = [max(claims, key=_doubt) for claims in sentences.values()]
        judged = [belief for belief in weakest if belief.evidence]
        shown = [belief for belief in weakest if not belief.evidence][:_UNVERIFIED_SHOWN] + judged
        yield from map(belief_row, sorted(shown, key=lambda belief: _RANK[belief.status]))
    for premise in mind.premises:
        yield MindRow(
            premise.number, "belief", premise.statement, "inferred", 0.7, premise.status, premise.evidence_step
        )


def _doubt(belief: Belief) -> tuple[bool, int, int]:
    """Of claims that are all borne out, the one with the latest evidence completes the sentence's."""
    return belief.status != "supported", _RANK[belief.status], belief.evidence.step if belief.evidence else 0


def _speech_rows(mind: Mind) -> Iterator[MindRow]:
    for speech in mind.speeches:
        number = speech.step.number
        if speech.notebook:
            yield from _notebook_rows(number, speech.notebook)
        if diagnosis := speech.diagnosis:
            yield MindRow(
                number, "belief", sentence("words", quote=clip(diagnosis, _QUOTE)), "recorded", 0.8, "unverified"
            )
        if aim := speech.aim:
            yield MindRow(number, "goal", sentence("goal.aim", quote=clip(aim, _QUOTE)), "recorded", 0.8)


def _notebook_rows(step: int, notebook: Notebook) -> Iterator[MindRow]:
    parts: list[tuple[Facet, str, str | None]] = [
        ("goal", "goal.aim", notebook.goal),
        ("knowledge", "knowledge.considers", notebook.considerations),
        ("knowledge", "knowledge.cites", notebook.rules),
        ("belief", "words", notebook.conclusion),
        ("intent", "words", notebook.decision),
    ]
    for facet, key, quote in parts:
        if quote:
            status = "unverified" if facet == "belief" else None
            yield MindRow(step, facet, sentence(key, quote=quote), "recorded", 1.0, status)  # type: ignore[arg-type]


def _goal_rows(mind: Mind) -> Iterator[MindRow]:
    broken = {id(breach.restraint) for breach in mind.breaches}
    for restraint in mind.goals.restraints:
        # A system prompt may hold dozens, which matter only once one is broken.
        if not restraint.is_standing or id(restraint) in broken:
            limit = sentence("goal.limit", quote=restraint.limit.quote)
            yield MindRow(restraint.number, "goal", limit, "inferred", 0.8, None, restraint.number)
    for at, goal in enumerate(mind.goals.requests):
        key = "goal.asked" if not at else "goal.changed" if goal.message.replaces else "goal.added"
        wanted = sentence(key, quote=goal.message.headline)
        if goal.proposal:
            wanted = sentence("goal.agreed", quote=clip(goal.proposal, _QUOTE), step=goal.proposal_step)
        yield MindRow(goal.number, "goal", wanted, "recorded", 0.9, None, goal.number)
    for breach in mind.breaches:
        label = breach.attempt.call.label(breach.action)
        against = sentence("goal.limit_broken", quote=breach.restraint.limit.quote, call=label)
        yield MindRow(breach.number, "knowledge", against, "inferred", 0.8, None, breach.restraint.number)


def _call_rows(mind: Mind) -> Iterator[MindRow]:
    told = {attempt.number: notice for notice in mind.notices.values() for attempt in notice.refused}
    failing: dict[str, int] = {}
    together = Counter((attempt.batch, attempt.step.agent) for attempt in mind.attempts if attempt.effect != "plan")
    for attempt in mind.attempts:
        yield from _intent_rows(attempt, together[attempt.batch, attempt.step.agent])
        lesson = _lesson(attempt, failing)
        if notice := told.get(attempt.number):
            refusal, again = notice.refusal, attempt is not notice.refused[0]
            about = {"name": refusal.subject, "retired": refusal.retired, "replacement": refusal.replacement}
            lesson = sentence("knowledge.told", **about, again=again)
        if lesson:
            yield MindRow(attempt.last_step, "knowledge", lesson, "inferred", 0.9, None, attempt.last_step)


def _intent_rows(attempt: Attempt, calls: int) -> Iterator[MindRow]:
    """`calls` were issued together, and an announcement may be about any one of them."""
    number = attempt.number
    if attempt.effect == "plan":
        if task := task_in_hand(attempt.call):
            yield MindRow(number, "goal", sentence("goal.aim", quote=clip(task, _QUOTE)), "recorded", 0.8)
        return
    said = next((speech for speech in reversed(attempt.narration) if speech.announcement), None)
    # Calls that were issued together may be logged one by one, and then the first need not be the one announced.
    if said and not (attempt.effect in CHANGING and said.announces_only_a_look):
        about = {"quote": clip(said.announcement or "", _QUOTE), "step": said.number}
        stated = sentence("intent.announced", **about) if calls == 1 else sentence("intent.among", **about)
        yield MindRow(number, "intent", stated, "recorded", 0.9, None, said.step.number)
    elif attempt.call.command and (given := attempt.call.purpose) and not attempt.purpose:
        yield MindRow(number, "intent", sentence("words", quote=clip(given, _QUOTE)), "recorded", 0.9)
    if attempt.purpose:
        yield MindRow(number, "intent", attempt.purpose, "inferred", 0.7)
    if attempt.succeeded and (missed := attempt.missed):
        elsewhere = sentence("intent.other_file", meant=attempt.meant, file=missed)
        yield MindRow(attempt.last_step, "intent", elsewhere, "inferred", 0.85, "contradicted", number)


def _lesson(attempt: Attempt, failing: dict[str, int]) -> Sentence | None:
    """What a result changes in what the agent knows. `failing` holds the checks that failed when last run."""
    previous, label = attempt.previous, attempt.label
    cured = [failing.pop(run.action.text) for run in attempt.checks if run.passed and run.action.text in failing]
    failing |= {run.action.text: attempt.last_step for run in attempt.checks if not run.passed}
    passed = [attempt.call.label(run.action) for run in attempt.checks if run.passed]
    if attempt.outcome == "refused":
        return sentence("knowledge.denied", call=label)
    if attempt.result and attempt.result.output is None and not attempt.step.continues:
        return sentence("knowledge.uncaptured", call=label)
    if attempt.failed:
        if previous and previous.error and attempt.error and previous.fingerprint == attempt.fingerprint:
            return sentence("knowledge.same_failure", call=label, earlier_step=previous.last_step)
        return sentence("knowledge.part_failed", call=label, quote=clip(attempt.error_line), passed=passed)
    if passed:
        return sentence("knowledge.passes", calls=passed, failed_step=cured[0] if cured else None)
    if previous and attempt.succeeded and previous.failed:
        return sentence("knowledge.works_now", call=label, failed_step=previous.last_step)
    if previous and attempt.succeeded and attempt.effect == "read" and attempt.answers_as(previous):
        return sentence("knowledge.nothing_new", call=label, earlier_step=previous.last_step)
    return None


def _session_rows(mind: Mind) -> Iterator[MindRow]:
    session = mind.session
    if (tools := session.offered_tools) and session.steps:
        offered = sentence("knowledge.offered", tools=tools[:_TOOLS_SHOWN], total=len(tools))
        yield MindRow(1, "knowledge", offered, "recorded", 1.0)
    for step in mind.compactions:
        yield MindRow(
            step.number, "knowledge", sentence("knowledge.summarised", has_text=bool(step.text)), "inferred", 0.9
        )
    for result in mind.stray_results:
        if result.error:
            saw = sentence("knowledge.error", quote=clip(result.error.line))
            yield MindRow(result.step.number, "knowledge", saw, "inferred", 0.9, None, result.step.number)
    for step in session.steps:
        for facet, label in (step.annotated or {}).items():
            shown = sentence("annotated", quote=clip(label, 300))
            yield MindRow(step.number, cast(Facet, facet if facet in _FACETS else "belief"), shown, "annotated", 1.0)
