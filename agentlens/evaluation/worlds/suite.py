"""Play a suite's cases with one agent, and write the results."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from agentlens.evaluation.worlds import agents, running, scorecard
from agentlens.evaluation.worlds.rubric import Grader
from agentlens.llm.asking import Budget
from agentlens.llm.endpoint import Endpoint
from agentlens.report.wording import Wording
from agentlens.settings import load_settings
from agentlens.settings.llm import Address


class SuiteResult(NamedTuple):
    card: dict[str, Any]
    # A model's server failed, so some case says nothing about the agent.
    unanswered: bool


def run_suite(
    suite: str,
    globs: Sequence[str],
    function: str | None,
    addresses: Sequence[Address],
    reflect: int,
    out: Path,
    wording: Wording,
    progress: Callable[[str, int, int], None] | None,
) -> SuiteResult:
    """The agent is `function`, or else the first model. The last model grades the rubrics."""
    settings = load_settings(Path(suite))
    cases = running.chosen_cases(suite, settings, globs)
    assert settings.world
    endpoints = [Endpoint(address, settings.models) for address in addresses]
    for endpoint in endpoints:
        endpoint.require_key()
    budget = Budget(settings.models.budget)
    grader = Grader(endpoints[-1], settings.models, budget, wording.overrides) if endpoints else None
    name = function or endpoints[0].model
    out.mkdir(parents=True, exist_ok=True)
    if function:
        player = agents.load_player(function)
    else:
        player = agents.model_player(endpoints[0], budget, settings.models.reply_tokens)
    played: list[list[running.Run]] = []
    for case in cases:
        if progress:
            progress("play", len(played), len(cases))
        played.append(list(running.run_case(case, settings, player, name, grader, reflect, wording)))
    card = scorecard.scorecard(settings.world.name, name, played, wording)
    scorecard.write_results(out, card, played)
    return SuiteResult(card, any(runs[-1].unanswered for runs in played) or bool(grader and grader.unanswered))
