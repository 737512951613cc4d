"""Which belief and which intent stand at each step. The view `timeline` follows the same rules."""

from agentlens.types.events import Step
from agentlens.types.findings import Analysis, Facet


def owners(steps: list[Step]) -> list[str | None]:
    """Whose each step is. A result goes with its call, and a step that names no agent with the step before it."""
    found: list[str | None] = []
    owner = next((step.agent for step in steps if step.agent), None)
    for step in steps:
        caller = steps[step.call_step - 1].agent if step.call_step else None
        owner = caller or step.agent or owner
        found.append(owner)
    return found


def standing_steps(analysis: Analysis) -> dict[Facet, list[int]]:
    """For each step, the step whose rows of a facet hold there, or 0. In a team each agent has its own."""
    steps = analysis.session.steps
    changes = {(row.facet, row.step) for row in analysis.mind}
    beliefs: dict[str | None, int] = {}
    intents: dict[str | None, int] = {}
    standing: dict[Facet, list[int]] = {"belief": [], "intent": []}
    for step, owner in zip(steps, owners(steps), strict=True):
        if ("belief", step.number) in changes:
            beliefs[owner] = step.number
        if ("intent", step.number) in changes:
            intents[owner] = step.number
        elif step.kind in ("tool_call", "tool_result"):
            # The reason for one call is not that of the next.
            call = step.call_step or step.number
            intents[owner] = call if ("intent", call) in changes else 0
        standing["belief"].append(beliefs.get(owner, 0))
        standing["intent"].append(intents.get(owner, 0))
        if step.kind == "tool_result":
            intents[owner] = 0
    return standing
