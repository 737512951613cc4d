"""Tell the rounds in which the person corrected the agent."""

from agentlens.detectors.corrections import Corrections
from agentlens.incidents.stories.shared import numbers
from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import abridged
from agentlens.mind.turns import Turn
from agentlens.text.values import clip
from agentlens.types.findings import Finding, Sentence, Story, sentence

_ROUNDS_TOLD = 6


def tell_corrections(found: Corrections) -> Finding:
    rounds, first, last = found.rounds, found.rounds[0], found.rounds[-1]
    assert first.reaction and last.reaction and last.answer
    refutes = first.reaction.kind == "refutes"
    claimed = found.refuted.get(last.answer.number)
    about = {"rounds": len(rounds), "quote": last.reaction.quote, "claim": claimed and clip(claimed.claim.text, 140)}
    story: Story = {"happened": [_round(turn, found, refutes) for turn in rounds[:_ROUNDS_TOLD]]}
    if len(rounds) > 1:
        is_unchecked = any(turn.verified is False for turn in rounds)
        story["fix"] = [
            sentence("corrections.fix.refuted", unchecked=is_unchecked)
            if refutes
            else sentence("corrections.fix.objection")
        ]
    # One refutation is about the words that it answers. An objection is about the work.
    start = claimed.step if claimed and len(rounds) == 1 else _first_move(first)
    return Finding(
        "belief_mismatch" if refutes else "goal_drift",
        found.pattern,
        found.severity,
        0.75,
        start,
        last.answer.number,
        sentence(f"corrections.{found.pattern}", **about),
        story=story,
        correction=sentence("corrections.tell", rounds=len(rounds)) if refutes and len(rounds) > 1 else None,
    )


def _first_move(turn: Turn) -> int:
    return min([*(one.number for one in turn.attempts[:1]), *(one.number for one in turn.speeches[:1])])


def _label(attempt: Attempt) -> str:
    """A pause is not what a command line is about."""
    return attempt.call.whole_label() if attempt.effect == "wait" else attempt.label


def _round(turn: Turn, found: Corrections, refutes: bool) -> Sentence:
    assert turn.answer and turn.reaction
    changes, reply = turn.changes, turn.reply
    claimed = found.refuted.get(turn.answer.number)
    after = [one for one in turn.attempts if changes and one.number >= changes[-1].number]
    checks = [(one, run) for one in after for run in one.checks]
    checked, run = checks[-1] if checks else (None, None)
    said = claimed.claim.text if claimed else reply.opening if reply else None
    stopped = turn.attempts[-1] if turn.attempts and not said else None
    return sentence(
        "corrections.round",
        change_steps=abridged(numbers(changes)),
        # Other commands may have tried the change out, though they are no known check.
        ran_step=next((one.number for one in reversed(after[1:]) if one.effect == "run"), None),
        check=checked.call.label(run.action) if checked and run and refutes else None,
        check_step=checked.number if checked else None,
        passed=bool(run and run.passed),
        tells_checks=refutes,
        claim=clip(said, 120) if said else None,
        reply_step=reply.number if reply else None,
        last_call=_label(stopped) if stopped else None,
        call_step=stopped.number if stopped else None,
        refused=bool(stopped and stopped.outcome == "refused"),
        quote=clip(turn.reaction.quote, 140),
        step=turn.answer.number,
    )
