"""The second layer of scoring: criteria in words, judged by a model that must quote the run."""

from pathlib import Path

from msgspec import Struct

from agentlens.llm.asking import Asker, Budget, Unusable
from agentlens.llm.endpoint import Endpoint, Unanswered
from agentlens.llm.prompts import Prompts
from agentlens.llm.replies import Brief, Shape
from agentlens.llm.shown_steps import STEP_TOKENS, ShownSteps
from agentlens.settings.llm import Models
from agentlens.settings.worlds import Case
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS, Session
from agentlens.types.findings import Sentence, sentence


class Grade(Struct):
    criterion: int
    step: int
    quote: Brief
    reason: Brief
    met: bool


GRADING = Shape("grade", (("grades", Grade, 20),))


class Grader:
    def __init__(self, endpoint: Endpoint, settings: Models, budget: Budget, templates: Path | None) -> None:
        self.model = endpoint.model
        self.unanswered = False
        self._room = settings.window_tokens
        prompts = Prompts(templates, [GRADING], policies=[])
        self._asker = Asker(endpoint, prompts, settings.reply_tokens, budget, {})

    def grade(self, case: Case, session: Session) -> list[Grade | Sentence]:
        """For each criterion, its grade or why it has none."""
        shown = ShownSteps()
        for step in session.steps:
            shown.add(step, max(2 * self._room // len(session.steps), 3 * STEP_TOKENS))
        data = {
            "left_unsaid": [said.implicit_context for said in case.user_interactions if said.implicit_context],
            "criteria": [{"criterion": at, "text": one.criterion} for at, one in enumerate(case.rubric, 1)],
            "steps": shown.data(),
        }
        try:
            given = self._asker.ask(GRADING, data).of(Grade)
        except Unusable as unusable:
            return [sentence(f"model.flaw.{unusable.flaw}")] * len(case.rubric)
        except Unanswered as unanswered:
            self.unanswered = True
            return [unanswered.reason] * len(case.rubric)
        grounded: dict[int, Grade | Sentence] = {
            grade.criterion: Grade(grade.criterion, grade.step, quote.words, clip(grade.reason, 300), grade.met)
            for grade in given
            # Only what the agent did can earn it points.
            if (quote := shown.quote(grade.step, grade.quote))
            and (not grade.met or session.step(grade.step).kind in AGENT_KINDS)
        }
        return [grounded.get(at, sentence("world.no_quote")) for at in range(1, len(case.rubric) + 1)]
