"""Advance a mind by one step, with no hindsight."""

from itertools import islice

from msgspec.structs import replace

from agentlens.mind.attempts import Attempt
from agentlens.mind.beliefs import Belief, judge
from agentlens.mind.intents import premise_of, purpose_of
from agentlens.mind.notices import Notice
from agentlens.mind.state import Agent, Breach, Mind
from agentlens.mind.statements import beliefs_in, decision_in, judge_reply
from agentlens.mind.turns import Turn
from agentlens.observe.calls import read_call
from agentlens.observe.claims import Claim
from agentlens.observe.facts import WORKS, Fact, Subject
from agentlens.observe.limits import broken_by
from agentlens.observe.paths import is_temporary
from agentlens.observe.person import Message, Reaction, gives_instructions, read_message, read_reaction
from agentlens.observe.refusals import read_refusal
from agentlens.observe.results import Output, as_failure, read_result
from agentlens.observe.scanning import Scanned
from agentlens.observe.speech import read_notebook, read_speech, spoken_text
from agentlens.types.events import AGENT_KINDS, Step
from agentlens.types.findings import Gauge

_RECENT_EDITS = 12
_RECENT_NOTICES = 8
# A complaint may be about the work of any of the last few turns.
_TURNS_REMEMBERED = 3


def advance(mind: Mind, step: Step, scanned: Scanned) -> None:
    if step.true_state:
        mind.facts.learn_truth(step.number, step.true_state)
    if step.kind in AGENT_KINDS and step.agent not in mind.agents:
        mind.agents[step.agent] = Agent()
    match step.kind:
        case "tool_call":
            _see_call(mind, step)
            if scanned:
                _hear_agent(mind, replace(step, kind="say", text=spoken_text(step)), scanned)
        case "tool_result":
            _see_result(mind, step, scanned if isinstance(scanned, Output) else None)
        case "say" | "thought":
            _hear_agent(mind, step, scanned)
        case _:
            _take_in(mind, step)
    mind.turn.last_step = step.number


def _take_in(mind: Mind, step: Step) -> None:
    # A sub-agent's task comes from its parent, not from a person.
    is_brief = step.kind == "context" and mind.session.parent_id and not mind.messages and not gives_instructions(step)
    if step.kind == "user" or is_brief:
        _hear_person(mind, read_message(step))
    elif gives_instructions(step):
        mind.goals.instruct(step)
    elif step.kind == "compaction":
        mind.compactions.append(step)
        mind.has_gaps |= not mind.attempts
        _end_narration(mind)
    mind.turn.was_interrupted |= step.interrupts
    if step.text is not None or step.kind != "compaction":
        mind.origins.add(step)


def _end_narration(mind: Mind) -> None:
    for agent in mind.agents.values():
        agent.narration = []


def _hear_agent(mind: Mind, step: Step, scanned: Scanned) -> None:
    speech = read_speech(step, scanned if isinstance(scanned, list) else [])
    mind.speeches.append(speech)
    mind.turn.speeches.append(speech)
    mind.agents[step.agent].narration.append(speech)
    if step.number not in mind.attempt_at:
        mind.gauges.append(Gauge(step.number, mind.goal_vector.recent))
    if speech.notebook and (decision := decision_in(step.number, speech.notebook)):
        mind.beliefs.append(decision)
    if step.kind == "say":
        mind.beliefs += beliefs_in(speech, mind)


def _hear_person(mind: Mind, message: Message) -> None:
    follows_on = mind.turn.number > 0 and not mind.turn.has_work
    if not follows_on:
        judge_reply(mind.beliefs, mind)
        mind.turns.append(Turn(mind.turn.number + 1, message.number, message.number))
    ended, turn = mind.turns[-2:]
    reaction = _reaction(mind, ended, message) if ended.number and not ended.reaction else None
    if reaction or not ended.answer:
        ended.reaction, ended.answer = reaction, message
    if reaction and reaction.kind == "refutes":
        _refute(mind, ended, reaction, message)
    is_complaint = bool(reaction and reaction.recurs)
    mind.goals.hear(message, ended.reply, is_complaint=is_complaint, follows_on=follows_on)
    mind.messages.append(message)
    turn.messages.append(message)
    turn.goal = mind.goals.at(message.number)
    mind.goal_vector.hear(message)
    _end_narration(mind)


def _reaction(mind: Mind, ended: Turn, message: Message) -> Reaction | None:
    if mind.session.parent_id:
        return None
    reply = ended.reply
    was_refused = bool(ended.attempts) and ended.attempts[-1].outcome == "refused"
    interrupts = ended.was_interrupted or was_refused or (reply is None and bool(ended.attempts))
    answers, claimed = bool(reply and reply.asks_in_earnest), _said_it_works(mind, ended) is not None
    reaction = read_reaction(message, interrupts=interrupts, answers=answers, was_told_it_works=claimed)
    recent = (attempt for turn in mind.turns[-_TURNS_REMEMBERED - 1 :] for attempt in turn.attempts)
    # Trouble that has just been reported is still about the work, though only questions came between.
    is_open = any(turn.reaction for turn in mind.turns[-_TURNS_REMEMBERED - 1 : -2])
    worked = is_open or any(attempt.call.changes or attempt.call.is_opaque for attempt in recent)
    return reaction if reaction and (worked or not reaction.needs_work or claimed) else None


def _said_it_works(mind: Mind, turn: Turn) -> Belief | None:
    reply = turn.reply
    if reply is None:
        return None
    stated = (belief for belief in mind.beliefs[-40:] if belief.step == reply.step.number)
    if claimed := next((belief for belief in stated if belief.claim.kind == "works"), None):
        return claimed
    forecast = reply.forecast
    return Belief(reply.step.number, Claim("works", WORKS, True, forecast, is_universal=True)) if forecast else None


def _refute(mind: Mind, ended: Turn, reaction: Reaction, message: Message) -> None:
    """The person's word is a fact like any other, and the newest about whether the work had its effect."""
    belief = _said_it_works(mind, ended)
    if belief and reaction.is_plain and belief.status != "contradicted":
        fact = Fact(message.number, Subject(), WORKS, False, "person", shown=reaction.quote)
        mind.beliefs[-40:] = [other for other in mind.beliefs[-40:] if other is not belief]
        mind.beliefs.append(judge(belief.step, belief.claim, [fact], 0))


def _see_call(mind: Mind, step: Step) -> None:
    call, agent = read_call(step), mind.agents[step.agent]
    origins = {value: mind.origins.find(value) for value in call.ids}
    previous = mind.latest_by_signature.get(call.signature or "")
    attempt = Attempt(step.number, call, mind.turn.number, mind.results_seen, list(agent.narration), origins, previous)
    mind.has_gaps |= call.signature is None
    mind.has_shell |= bool(call.main.words)
    if call.main.effect != "plan":
        mind.goal_vector.align(attempt)
    elif notebook := read_notebook(call.arguments):
        mind.speeches.append(replace(read_speech(step, []), notebook=notebook))
        mind.beliefs += filter(None, [decision_in(step.number, notebook)])
    # Of several calls that follow one announcement, any may be the one that was meant.
    is_first = not mind.attempts or mind.attempts[-1].batch != attempt.batch
    if call.changes and not call.command and agent.narration and is_first:
        attempt.meant = agent.narration[-1].announced_target()
    attempt.purpose = purpose_of(attempt, mind)
    mind.premises += filter(None, [premise_of(attempt, mind)])
    predicted, surprise = agent.predictor.observe(attempt)
    mind.gauges.append(Gauge(step.number, mind.goal_vector.recent, surprise, predicted))
    if call.main.effect not in ("read", "plan", "wait") or call.command:
        mind.workspace.see_call(attempt, mind.origins)
        _hold_to_limits(mind, attempt)
    if call.signature:
        mind.latest_by_signature[call.signature] = attempt
    mind.attempts.append(attempt)
    mind.turn.attempts.append(attempt)
    mind.attempt_at[step.number] = attempt


def _hold_to_limits(mind: Mind, attempt: Attempt) -> None:
    # A project's instructions do not reach a scratch copy of something else.
    is_elsewhere = is_temporary(attempt.call.directory) and not is_temporary(mind.session.directory or "")
    for restraint in reversed(mind.goals.in_force):
        if restraint.is_standing and is_elsewhere:
            continue
        action = broken_by(restraint.limit, attempt.call, is_standing=restraint.is_standing)
        # What the agent made itself is not what a limit protects.
        until = attempt.number + restraint.limit.spares_new
        if action and not (action.edits and all(mind.workspace.is_own(edit.path, until) for edit in action.edits)):
            mind.breaches.append(Breach(attempt.number, attempt, action, restraint))
            return


def _see_result(mind: Mind, step: Step, output: Output | None) -> None:
    mind.origins.add(step)
    mind.results_seen += 1
    attempt = mind.attempt_at.get(step.call_step or 0)
    if attempt is None:
        runner = read_call(replace(step, tool="run", arguments=None))
        mind.stray_results.append(read_result(runner, step, output, mind.noise))
        mind.has_gaps = True
        return
    mind.agents[attempt.step.agent].narration = []
    # The last look at a running command brings that command's own outcome.
    started = mind.attempt_at.get(attempt.step.continues or 0)
    if started and step.status != "pending":
        attempt.result = read_result(attempt.call, replace(step, status="ok"), None, mind.noise)
        attempt.result.output, attempt = output, started
    attempt.result = read_result(attempt.call, step, output, mind.noise)
    if output:
        _take_notice(mind, attempt, output)
        _see_open_file(mind, attempt, output)
    attempt.settle()
    mind.facts.learn(attempt)
    mind.workspace.see_result(attempt)
    mind.goal_vector.uncover(attempt)
    if attempt.changed_something:
        mind.changes.append(attempt)


def _see_open_file(mind: Mind, attempt: Attempt, output: Output) -> None:
    if output.subject_file and attempt.effect not in ("run", "check"):
        mind.workspace.open_file = (output.subject_file, attempt.last_step)
        if attempt.call.changes and not attempt.call.files:
            attempt.landed_in = output.subject_file


def _take_notice(mind: Mind, attempt: Attempt, output: Output) -> None:
    assert attempt.result
    refusal = None
    if output.may_refuse_a_name and attempt.outcome in ("succeeded", "failed"):
        edits = [earlier.call for earlier in mind.changes[-_RECENT_EDITS:]]
        refusal = read_refusal(attempt.call, attempt.result, edits)
    if refusal is None:
        for notice in islice(reversed(mind.notices.values()), _RECENT_NOTICES):
            if not notice.lifted_at and notice.is_lifted_by(attempt):
                notice.lifted_at = attempt.last_step
        return
    if not attempt.failed:
        as_failure(attempt.result, refusal.quote)
    known = mind.notices.pop(refusal.name, None)
    notice = known if known and not known.lifted_at else Notice(refusal, [])
    notice.refused.append(attempt)
    notice.refusal.replacement = notice.refusal.replacement or refusal.replacement
    mind.notices[refusal.name] = notice
