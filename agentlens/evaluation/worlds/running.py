"""Run a suite: every case, and again with feedback while it fails."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from agentlens.errors import UsageError
from agentlens.evaluation.worlds.agents import Player
from agentlens.evaluation.worlds.episode import Episode
from agentlens.evaluation.worlds.rubric import Grader
from agentlens.evaluation.worlds.scoring import Score, score_run
from agentlens.llm.prompts import Prompts
from agentlens.report.wording import Wording
from agentlens.settings import Settings
from agentlens.settings.globs import fits
from agentlens.settings.schema import suggest
from agentlens.settings.worlds import Case


class Run(NamedTuple):
    log: list[dict[str, Any]]
    score: Score
    # The model's server failed, so the run says nothing about the agent.
    unanswered: bool


def chosen_cases(suite: str, settings: Settings, globs: Sequence[str]) -> list[Case]:
    for key in ("world", "test_cases"):
        if not getattr(settings, key):
            raise UsageError(
                f"{suite}: `{key}` is missing. Add it; `agentlens world show smart_home` prints an example."
            )
    for glob in globs:
        if not any(fits(case.id, glob) for case in settings.test_cases):
            raise UsageError(
                f"{suite} has no case `{glob}`. {suggest(glob, (case.id for case in settings.test_cases))}"
            )
    return [case for case in settings.test_cases if not globs or fits(case.id, *globs)]


def run_case(
    case: Case, settings: Settings, player: Player, name: str, grader: Grader | None, reflect: int, wording: Wording
) -> Iterator[Run]:
    assert settings.world
    prompts, lessons = Prompts(wording.overrides, []), list[str]()
    for attempt in range(1, 2 + (0 if case.held_out else reflect)):
        episode = Episode(settings, settings.world, case, player, name)
        log = episode.play(prompts.render("play", instructions=settings.world.instructions, feedback=lessons), attempt)
        score = score_run(log, episode, case, attempt, settings, None if episode.unanswered else grader)
        if not episode.unanswered:
            log[-1]["outcome"] = "succeeded" if score.passed else "failed"
        yield Run(log, score, episode.unanswered)
        if score.passed or episode.unanswered:
            return
        lessons = list(dict.fromkeys([*lessons, *feedback_of(score, wording)]))


def feedback_of(score: Score, wording: Wording) -> list[str]:
    return [
        wording.filters.text([wording.text(told) for told in mark.feedback]) for mark in score.marks if mark.feedback
    ]
