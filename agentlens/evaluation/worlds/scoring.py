"""Score one run: the rules first, then a rubric, which adds points but overturns no rule."""

from typing import Any, Literal

from msgspec import Struct

from agentlens.detectors.expectations.assessment import assess
from agentlens.detectors.expectations.cases import Match
from agentlens.detectors.expectations.checks import WorldCheck
from agentlens.evaluation.worlds.episode import Episode
from agentlens.evaluation.worlds.rubric import Grade, Grader
from agentlens.incidents.analysis import Analyser
from agentlens.incidents.stories.expectations import tell_cue
from agentlens.ingest.assemble import assemble
from agentlens.ingest.formats import RecordReader
from agentlens.observe.scanning import scan_steps
from agentlens.settings import Settings
from agentlens.settings.worlds import Case, Criterion, Expectation, World
from agentlens.types.events import Event, Record, Session
from agentlens.types.findings import Sentence, sentence

# The metric of whatever names none.
GENERAL = "general"


class Mark(Struct):
    """One thing that a run was scored on."""

    sort: str
    name: str
    result: Literal["met", "missed", "unjudged"]
    metric: str = GENERAL
    points: float = 0
    # The share of the metric that a miss loses.
    penalty: float = 0
    # A miss fails the case, whatever the score.
    required: bool = False
    steps: list[int] = []
    # For a person, and for the agent. The second never draws on hidden state.
    evidence: list[Sentence] = []
    feedback: list[Sentence] = []


class Score(Struct):
    case: Case
    attempt: int
    session_id: str
    marks: list[Mark]
    metrics: dict[str, float]
    score: float
    passed: bool


def score_run(
    log: list[dict[str, Any]], episode: Episode, case: Case, attempt: int, settings: Settings, grader: Grader | None
) -> Score:
    world, session = settings.world, _session_of(log)
    assert world
    analyser = Analyser(session, settings)
    analyser.take(session, zip(session.steps, scan_steps(session.steps), strict=True))
    marks = [_of_check(check) for check in assess(analyser.mind, settings, Match(case, simulated=True))]
    for metric in (metric for metric in world.metrics if metric.condition):
        held = episode.simulator.holds(metric.condition)
        told = [] if held else [sentence("world.final_state", metric=metric.name)]
        marks.append(
            Mark("final_state", metric.name, "met" if held else "missed", metric.name, 1, evidence=told, feedback=told)
        )
    for incident in analyser.incidents():
        # A false claim is told against the true state, which the agent must not learn.
        for found in (one for one in incident.findings if one.kind != "missed_expectation" and one.severity != "low"):
            required = found.severity == "high" or found.kind == "policy_violation"
            told = [sentence("world.incident", kind=found.kind, step=found.first_step)]
            steps = [found.first_step]
            marks.append(
                Mark(
                    "incident",
                    found.kind,
                    "missed",
                    required=required,
                    steps=steps,
                    evidence=[found.summary],
                    feedback=told,
                )
            )
    if episode.trouble:
        told = [sentence("world.cut_short", reason=episode.trouble)]
        marks.append(Mark("run", "completed", "missed", required=True, evidence=told, feedback=told))
    grades = grader.grade(case, session) if grader and case.rubric else [sentence("world.no_judge")] * len(case.rubric)
    for mark in map(_of_grade, case.rubric, grades):
        # A case that has only a rubric must not pass for want of a judge.
        mark.required = mark.result == "unjudged" and not (
            case.expected_agent_behavior_pattern or case.forbidden_actions
        )
        marks.append(mark)
    metrics, score = _totals(marks, world)
    # What the rules could not check has not been shown to be right.
    passed = score >= world.pass_score and not any(mark.required and mark.result != "met" for mark in marks)
    return Score(case, attempt, session.session_id, marks, metrics, score, passed)


def _session_of(log: list[dict[str, Any]]) -> Session:
    """Use the same reader as a scan, so that the two cannot disagree."""
    reader = RecordReader("simulated", "simulated")
    items = (item for line, record in enumerate(log, 1) for item in reader.read(Record(record, line)))
    events = [item for item in items if isinstance(item, Event)]
    for number, event in enumerate(events, 1):
        event.event_id = number
    return assemble(events)[0]


def _of_check(check: WorldCheck) -> Mark:
    item = check.item
    mark = Mark(check.sort, check.name, "missed" if check.missed else "unjudged" if check.doubt else "met")
    mark.metric, mark.steps = item.metric or GENERAL, check.steps
    if isinstance(item, Expectation):
        mark.points, mark.required = item.score, not item.optional
    else:
        mark.penalty, mark.required = item.penalty, check.sort != "preference"
    if check.missed:
        missed = sentence("world.missed", sort=check.sort, name=check.name, step=check.steps[0])
        mark.evidence = mark.feedback = [
            missed,
            *([tell_cue(check)] if check.cue else []),
            *filter(None, [check.near_miss]),
        ]
    elif check.doubt:
        mark.evidence = [sentence("expected.skipped", name=check.name, reason=check.doubt)]
    return mark


def _of_grade(criterion: Criterion, grade: Grade | Sentence) -> Mark:
    mark = Mark("rubric", criterion.criterion, "unjudged", criterion.metric or GENERAL)
    if isinstance(grade, Sentence):
        mark.evidence = [sentence("expected.skipped", name=criterion.criterion, reason=grade)]
        return mark
    mark.result, mark.points, mark.steps = "met" if grade.met else "missed", criterion.score, [grade.step]
    missed = [] if grade.met else [sentence("world.rubric", name=criterion.criterion)]
    # The judge was told what the person left unsaid, so its reasons stay out of the feedback.
    mark.evidence = [*missed, sentence("world.graded", statement=grade.reason, quote=grade.quote, step=grade.step)]
    mark.feedback = missed
    return mark


def _totals(marks: list[Mark], world: World) -> tuple[dict[str, float], float]:
    weights = {metric.name: metric.weight for metric in world.metrics}
    metrics = {}
    for name in dict.fromkeys([*weights, GENERAL]):
        if own := [mark for mark in marks if mark.metric == name and (mark.points or mark.penalty)]:
            possible = sum(mark.points for mark in own)
            earned = sum(mark.points for mark in own if mark.result == "met") / possible if possible else 1.0
            metrics[name] = round(max(earned - sum(mark.penalty for mark in own if mark.result == "missed"), 0.0), 3)
    total = sum(weights.get(name, 1) for name in metrics)
    return metrics, round(
        sum(weights.get(name, 1) * value for name, value in metrics.items()) / total, 3
    ) if total else 1
