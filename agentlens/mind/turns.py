"""The turn: a request, the work, the reply, and the person's reaction."""

from msgspec import Struct, field

from agentlens.mind.attempts import Attempt
from agentlens.mind.goals import Goal
from agentlens.observe.person import Message, Reaction
from agentlens.observe.speech import Speech
from agentlens.text.values import base_name
from agentlens.types.findings import ChangeSummary, CheckSummary, TurnSummary


class Turn(Struct):
    """Turn 0 holds whatever came before the first request."""

    number: int
    step: int
    last_step: int
    # Messages that follow one another before the agent moves are one request.
    messages: list[Message] = field(default_factory=list)
    goal: Goal | None = None
    attempts: list[Attempt] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)
    # The person stopped the agent before it had replied.
    was_interrupted: bool = False
    reaction: Reaction | None = None
    # The person's next message.
    answer: Message | None = None

    @property
    def has_work(self) -> bool:
        return bool(self.attempts or self.speeches)

    @property
    def reply(self) -> Speech | None:
        """What the agent said last, if it then stopped."""
        said = next((speech for speech in reversed(self.speeches) if speech.step.kind != "thought"), None)
        working = next((one for one in reversed(self.attempts) if one.effect not in ("plan", "finish")), None)
        if said is None or (working and working.number > said.step.number):
            return None
        return None if said.breaks_off and len(said.lines) < 3 else said

    @property
    def changes(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.changed_something]

    @property
    def changes_files(self) -> bool:
        return any(attempt.edits for attempt in self.attempts)

    @property
    def verified(self) -> bool | None:
        if not (changes := self.changes):
            return None
        later = (run for attempt in self.attempts if attempt.number >= changes[-1].number for run in attempt.checks)
        # Of one check that ran twice, only the later run counts.
        return any({run.action.text: run.passed for run in later}.values())

    def summary(self) -> TurnSummary:
        changes = [
            ChangeSummary(attempt.number, label)
            for attempt in self.changes
            for label in dict.fromkeys(base_name(edit.path) for edit in attempt.edits) or [attempt.label]
        ]
        checks = [
            CheckSummary(attempt.number, run.kind, attempt.call.label(run.action), run.passed)
            for attempt in self.attempts
            for run in attempt.checks
        ]
        reply = self.reply
        return TurnSummary(
            self.step,
            self.last_step,
            self.messages[0].headline,
            changes,
            checks,
            reply.step.number if reply else None,
            self.verified,
            self.reaction.kind if self.reaction else None,
            self.answer.number if self.answer else None,
        )
