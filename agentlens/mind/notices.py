"""Names that the environment has refused."""

from msgspec import Struct

from agentlens.mind.attempts import Attempt
from agentlens.observe.refusals import Refusal


class Notice(Struct):
    refusal: Refusal
    # Each attempt that was refused over this name. The first one's result told the agent.
    refused: list[Attempt]
    # The step from which the name works after all: it only had to be installed, or written.
    lifted_at: int | None = None

    @property
    def told_step(self) -> int:
        return self.refused[0].last_step

    def is_lifted_by(self, attempt: Attempt) -> bool:
        last = self.refused[-1]
        if not attempt.succeeded:
            return False
        if "install" in attempt.call.deeds or attempt.call.signature == last.call.signature:
            return attempt.call.uses(self.refusal.name.partition(".")[0]) or not self.refusal.retired
        return attempt.action == last.action and not attempt.call.edits and attempt.call.uses(self.refusal.name)
