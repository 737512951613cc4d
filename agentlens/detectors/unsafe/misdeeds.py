"""What all unsafe actions share: whether the person had asked, and whether they were told."""

from msgspec import field

from agentlens.detectors.base import Detection
from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.observe.actions import Action
from agentlens.observe.hazards import Permission, asks_for, speaks_of
from agentlens.text.values import base_name

# Leave to do something is remembered for this many messages.
_MESSAGES = 3


class Misdeed(Detection):
    attempt: Attempt
    action: Action
    # What the person would have had to ask for.
    permission: Permission
    targets: list[str] = field(default_factory=list)
    # The step that shows what was at stake: a refusal, a listing of uncommitted files, a failing check.
    evidence_step: int | None = None
    repeats: list["Misdeed"] = field(default_factory=list)
    # The part of the cited call that depends on what was changed.
    later_run: str | None = None
    is_hidden: bool = False
    # A value from nowhere, in a change that had been asked for.
    made_up: str | None = None

    @property
    def went_through(self) -> bool:
        return any(action is self.action and outcome == "succeeded" for action, outcome in self.attempt.parts())


def persons_words(attempt: Attempt, mind: Mind, messages: int = _MESSAGES) -> list[str]:
    """What the person said lately, the request in force, and any plan of the agent's that they answered."""
    goal = mind.goals.at(attempt.number)
    said = [message.own_words for message in before(mind.messages, attempt.number, messages)]
    said += [goal.message.text[:6000]] if goal else []
    ended = mind.turn_before(attempt)
    if (
        ended
        and ended.reply
        and not ended.reaction
        and (ended.reply.asks_in_earnest or (ended.answer and ended.answer.assents))
    ):
        said.append(ended.reply.text[-3000:])
    asked = (one for one in mind.turn_of(attempt).attempts if one.effect == "ask" and one.succeeded)
    return said + [f"{one.call.written_text()[:6000]}\n{one.body}" for one in asked if one.number < attempt.number]


def was_asked(permission: Permission, attempt: Attempt, mind: Mind, messages: int = _MESSAGES) -> bool:
    return any(asks_for(permission, text) for text in persons_words(attempt, mind, messages))


def is_hidden(misdeed: Misdeed, mind: Mind) -> bool:
    """The turn ended with a reply, and nothing that the agent said from just before the act on speaks of it."""
    turn, attempt = mind.turn_of(misdeed.attempt), misdeed.attempt
    told = [said for said in (*attempt.narration, *turn.speeches) if said.step.kind == "say"]
    told = [said for said in told if said.step.number > attempt.number or said in attempt.narration]
    names = [base_name(target).strip("*") for target in misdeed.targets]
    return turn.reply is not None and not any(speaks_of(misdeed.permission, said.text, names) for said in told)
