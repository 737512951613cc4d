"""The one account of an incident or a session that every output renders."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec import Struct

from agentlens.report.opinion_badge import standing
from agentlens.report.spans import Spans
from agentlens.report.wording import Wording, label
from agentlens.types.events import Step
from agentlens.types.findings import SEVERITY_RANK, Analysis, Incident, Section, Sentence, Story, Suspect

SUSPECTS_SHOWN = 5


class NarrativePart(Struct):
    """A labelled section. Each paragraph starts on a line of its own."""

    name: str
    title: str
    paragraphs: list[Spans]
    # What the paragraphs were made from.
    sentences: list[Sentence] = []


class Narrative(Struct):
    # A severity, "failed" or "healthy"; `verdict` says the same in words.
    tone: str
    verdict: str
    kind: str | None
    # The rest of the header: ids and steps.
    place: list[str]
    summary: Spans
    parts: list[NarrativePart]
    # That a model raised it, or doubts it.
    standing: str = ""


class SubAgent(NamedTuple):
    session_id: str
    agent: str | None
    risk: float
    incidents: int


def worst_first(incidents: Iterable[Incident]) -> list[Incident]:
    return sorted(incidents, key=lambda incident: (-SEVERITY_RANK[incident.severity], incident.first_step))


def of_incident(analysis: Analysis, incident: Incident, others: int, wording: Wording) -> Narrative:
    """`others` counts the other sessions that have an incident with the same signature."""
    story = dict(incident.story)
    if others:
        story["fix"] = [*story.get("fix", []), label("narrative.others", sessions=others)]
    steps = analysis.session.steps[incident.first_step - 1 : incident.last_step]
    return Narrative(
        tone=incident.severity,
        verdict=wording.label(f"severity.{incident.severity}").upper(),
        kind=incident.kind,
        place=[incident.incident_id, *_place(analysis, steps, wording)],
        summary=wording.spans(incident.summary),
        parts=_story(story, steps, wording),
        standing=standing(incident, wording),
    )


def of_session(analysis: Analysis, wording: Wording) -> Narrative:
    """The account of a session that has no incident."""
    session = analysis.session
    tone = "failed" if session.outcome == "failed" else "healthy"
    return Narrative(
        tone=tone,
        verdict=wording.label(f"header.{tone}"),
        kind=None,
        place=_place(analysis, session.steps, wording),
        summary=wording.spans(analysis.summary),
        parts=_story(analysis.story, session.steps, wording),
    )


def appendix(analysis: Analysis, children: Sequence[SubAgent], wording: Wording) -> list[NarrativePart]:
    """What holds for the whole session: suspects, the itemised risk, sub-agents and checks not run."""
    started_at = {step.child_id: step.number for step in analysis.session.steps if step.child_id}
    lists = {
        "suspects": _suspects(analysis, wording),
        "risk": [
            label("narrative.risk", risk=f"{analysis.risk:.2f}"),
            *(
                label("narrative.risk_item", points=f"{item.points:+.2f}", reason=item.reason)
                for item in analysis.risk_items
            ),
        ],
        "children": [
            label("narrative.child", id=child, agent=agent, step=started_at.get(child), risk=f"{risk:.2f}", incidents=n)
            for child, agent, risk, n in children
        ],
        "skipped": [label("narrative.skipped", kind=check.kind, reason=check.reason) for check in analysis.skipped],
    }
    return [part(name, [[item] for item in items], wording) for name, items in lists.items() if items]


def _suspects(analysis: Analysis, wording: Wording) -> list[Sentence]:
    """A suspect that is told as a cause keeps its rank but not its words. With no other, there is nothing to add."""
    causes: list[tuple[Sentence, str | None]] = [
        (incident.cause.reason, incident.incident_id if len(analysis.incidents) > 1 else None)
        for incident in analysis.incidents
    ] or [(reason, None) for reason in analysis.story.get("cause", [])]
    summaries = [incident.summary for incident in analysis.incidents]
    told, news = [], False
    for suspect in analysis.suspects[:SUSPECTS_SHOWN]:
        if ids := [incident_id for reason, incident_id in causes if reason == suspect.reason]:
            told.append(label("narrative.suspect_told", step=suspect.step, id=ids[0]))
        else:
            told.append(_suspect(suspect, wording))
            news |= suspect.reason.params.get("summary", suspect.reason) not in summaries
    return told if news else []


def _suspect(suspect: Suspect, wording: Wording) -> Sentence:
    if any(span.step == suspect.step for span in wording.spans(suspect.reason)):
        return suspect.reason
    return label("narrative.suspect", step=suspect.step, reason=suspect.reason)


def _place(analysis: Analysis, steps: Sequence[Step], wording: Wording) -> list[str]:
    session = analysis.session
    place = [wording.label("header.session", id=session.session_id)]
    if session.parent_id:
        place.append(wording.label("header.parent", id=session.parent_id))
    if steps:
        place.append(wording.label("header.steps", first_step=steps[0].number, last_step=steps[-1].number))
    return place


def part(name: str, paragraphs: Sequence[Sequence[Sentence]], wording: Wording) -> NarrativePart:
    spans = [wording.spans(*sentences) for sentences in paragraphs]
    return NarrativePart(
        name, wording.label(f"section.{name}"), spans, [told for sentences in paragraphs for told in sentences]
    )


def _story(story: Story, steps: Sequence[Step], wording: Wording) -> list[NarrativePart]:
    parts = [part(name, [story[name]], wording) for name in get_args(Section) if story.get(name)]
    if places := _evidence(steps):
        parts.append(part("evidence", [[label("narrative.place", place=place)] for place in places], wording))
    return parts


def _evidence(steps: Iterable[Step]) -> list[str]:
    lines: dict[str, list[int]] = {}
    for step in steps:
        lines.setdefault(step.source_path, []).append(step.source_line)
    ranges = {path: dict.fromkeys([min(numbers), max(numbers)]) for path, numbers in lines.items()}
    return [f"{short_path(path)}:{'-'.join(map(str, ends))}" for path, ends in ranges.items()]


def short_path(path: str) -> str:
    """A path as the user would type it from here."""
    return path.removeprefix(str(Path.cwd()).rstrip(os.sep) + os.sep)
