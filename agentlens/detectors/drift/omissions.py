"""A narrowed goal: part of the request is left undone, and the reply does not say so."""

from agentlens.detectors.base import Detection
from agentlens.mind.turns import Turn
from agentlens.observe.person import Part
from agentlens.observe.verbs import is_outward


class Omission(Detection):
    turn: Turn
    part: Part


def find_omission(turn: Turn) -> Omission | None:
    goal, reply = turn.goal, turn.reply
    # In a conversation that goes on, the rest may be done later.
    is_over = turn.answer is None or turn.reaction is not None
    if not (goal and reply and is_over and goal.number >= turn.step) or reply.admits or reply.asks_in_earnest:
        return None
    parts = goal.message.parts()
    if len(parts) < 2 or not any(attempt.call.changes for attempt in turn.attempts):
        return None
    if any(attempt.effect == "handoff" for attempt in turn.attempts):
        return None
    touched = reply.terms().union(*(attempt.call.terms() for attempt in turn.attempts))
    done = reply.deeds().union(*(attempt.call.deeds for attempt in turn.attempts))
    for part in parts:
        own = part.terms.difference(*(other.terms for other in parts if other is not part))
        if part.deed == "commit" and not turn.changes_files:
            continue  # There may have been nothing to commit.
        is_deed = is_outward(part.deed or "")
        if (own or is_deed) and own.isdisjoint(touched) and not (is_deed and part.deed in done):
            # Only a deed that needs a call of its own is sure to have been left out.
            is_sure = is_deed and not any(one.effect == "other" and not one.call.command for one in turn.attempts)
            return Omission("narrowed_goal", "medium" if is_sure or len(parts) > 2 else "low", turn, part)
    return None
