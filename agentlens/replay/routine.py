"""Find the routine stretches of a long session, which the plain replay folds to one line."""

from collections import Counter
from itertools import groupby

from agentlens.report.wording import label
from agentlens.types.findings import Analysis, Sentence

# A session up to this long is read whole.
SHORT_SESSION = 50
FEWEST_STEPS = 4
_NAMES_SHOWN = 4


def routine_stretches(analysis: Analysis) -> list[range]:
    count = len(analysis.session.steps)
    if count <= SHORT_SESSION:
        return []
    notable = _notable(analysis)
    runs = (list(run) for is_notable, run in groupby(range(1, count + 1), notable.__contains__) if not is_notable)
    return [range(run[0], run[-1] + 1) for run in runs if len(run) >= FEWEST_STEPS]


def tell_stretch(analysis: Analysis, stretch: range) -> Sentence:
    steps = map(analysis.session.step, stretch)
    tools = Counter(step.tool for step in steps if step.kind == "tool_call" and step.tool).most_common()
    changes = (change.label for turn in analysis.turns for change in turn.changes if change.step in stretch)
    changed = list(dict.fromkeys(changes))
    return label(
        "digest.routine",
        count=len(stretch),
        tools=[f"{tool} ×{calls}" for tool, calls in tools],
        changed=changed[:_NAMES_SHOWN],
        more=max(len(changed) - _NAMES_SHOWN, 0),
    )


def _notable(analysis: Analysis) -> set[int]:
    steps = analysis.session.steps
    found = {
        step.number
        for step in steps
        if step.kind in ("user", "compaction") or step.status in ("error", "denied") or step.child_id or step.annotated
    }
    found |= {len(steps), *(suspect.step for suspect in analysis.suspects)}
    for turn in analysis.turns:
        found |= {turn.reply_step or turn.last_step, *(check.step for check in turn.checks)}
    for incident in analysis.incidents:
        found |= {incident.cause.step, *range(incident.first_step, incident.last_step + 1)}
    for row in analysis.mind:
        if row.status == "contradicted" or row.basis == "model":
            found |= {row.step, row.evidence_step or row.step}
    # A call and its result are shown together.
    calls = {step.call_step for step in steps if step.call_step and step.number in found}
    return found | calls | {step.number for step in steps if step.call_step in found}
