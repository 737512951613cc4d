"""A session's steps, each with what changed in the agent's mind there. The replay and the pages both show these."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from agentlens.report.narrative import short_path
from agentlens.report.spans import Spans, inert
from agentlens.report.wording import Wording, label
from agentlens.types.events import Step
from agentlens.types.findings import Analysis, Gauge, Incident, MindRow, Sentence
from agentlens.types.times import moment

LOW_ALIGNMENT = 0.1
HIGH_SURPRISE = 0.8


class Note(Struct):
    """A change of mind, a notable measure, or a mark that an incident leaves on a step."""

    title: str
    text: Spans
    # A belief's status, or an incident's severity.
    tone: str = ""
    # The status in words, and what the note rests on.
    status: Spans = []
    grounds: Spans = []


class TimelineEntry(Struct):
    number: int
    kind: str
    kind_label: str
    agent: str
    time: datetime | None
    tool: str
    # "failed" or "denied", in words.
    failure: str
    remarks: list[str]
    # The log's own text, which each output makes inert once it knows how much it shows.
    body: str
    source: str
    marks: list[Note]
    notes: list[Note]


class Timeline:
    """Each step is put into words once, however many pages show it."""

    def __init__(self, analysis: Analysis, wording: Wording) -> None:
        self._session, self._wording = analysis.session, wording
        self._mind = defaultdict(list)
        for row in analysis.mind:
            self._mind[row.step].append(row)
        self._gauges = {gauge.step: gauge for gauge in analysis.gauges}
        self._unmarked: dict[int, TimelineEntry] = {}
        self._short_path = cache(short_path)

    def entries(self, numbers: Iterable[int], marked: Iterable[Incident]) -> Iterator[TimelineEntry]:
        marks = _marks(marked, self._wording)
        for number in numbers:
            entry = self._unmarked.get(number) or self._unmarked.setdefault(number, self._entry(number))
            yield replace(entry, marks=marks[number]) if number in marks else entry

    def _entry(self, number: int) -> TimelineEntry:
        step, wording = self._session.step(number), self._wording
        notes = [_mind_note(row, wording) for row in self._mind[number]]
        if step.kind == "tool_call" and number in self._gauges:
            notes += _gauge_notes(self._gauges[number], wording)
        return TimelineEntry(
            number=number,
            kind=step.kind,
            kind_label=wording.label(f"step.{step.kind}"),
            agent=inert(step.agent or ""),
            time=moment(step.occurred_at),
            tool=inert(step.tool or ""),
            failure=wording.label(f"step.{step.status}") if step.status in ("error", "denied") else "",
            remarks=[wording.text(remark) for remark in _remarks(step)],
            body=_body(step, wording),
            source=inert(f"{self._short_path(step.source_path)}:{step.source_line}"),
            marks=[],
            notes=notes,
        )


def entries(analysis: Analysis, numbers: Iterable[int], wording: Wording) -> Iterator[TimelineEntry]:
    return Timeline(analysis, wording).entries(numbers, analysis.incidents)


def _body(step: Step, wording: Wording) -> str:
    if step.kind == "tool_call":
        return step.arguments or ""
    if step.text is None:
        return wording.label("step.not_captured")
    return step.text if step.text.strip() else wording.label("step.empty")


def _remarks(step: Step) -> Iterator[Sentence]:
    if step.status in ("cancelled", "pending"):
        yield label(f"step.{step.status}")
    if step.call_step and step.call_step != step.number - 1:
        yield label("step.answers", step=step.call_step)
    if step.child_id:
        yield label("step.child", id=step.child_id)
    if step.copied:
        yield label("step.copied")


def _marks(incidents: Iterable[Incident], wording: Wording) -> defaultdict[int, list[Note]]:
    marks = defaultdict(list)
    for incident in incidents:
        severity = wording.label(f"severity.{incident.severity}").upper()
        kind = wording.filters.kind(incident.kind) if wording.names_kinds else incident.kind
        starts = wording.label("mark.starts", severity=severity, kind=kind, id=incident.incident_id)
        marks[incident.first_step].append(Note(starts, wording.spans(incident.summary), incident.severity))
        for told in incident.story.get("opinion", []):
            if told.key == "model.ruling" and told.params["stance"] != "agrees":
                doubt = Note(wording.label("section.opinion"), wording.spans(told), incident.severity)
                marks[incident.first_step].append(doubt)
        if step := incident.cause.marked_step:
            cause = wording.label("mark.cause", id=incident.incident_id)
            marks[step].append(Note(cause, wording.spans(incident.cause.reason), incident.severity))
    return marks


def _mind_note(row: MindRow, wording: Wording) -> Note:
    statement = wording.spans(row.statement)
    evidence = row.evidence_step if row.evidence_step != row.step else None
    is_cited = any(span.step == evidence for span in statement) if evidence else False
    status, grounds = _status_and_grounds(row.status, row.basis, evidence, is_cited, wording)
    return Note(wording.label(f"facet.{row.facet}"), statement, row.status or "", status, grounds)


@lru_cache(maxsize=4096)
def _status_and_grounds(
    status: str | None, basis: str, evidence: int | None, is_cited: bool, wording: Wording
) -> tuple[Spans, Spans]:
    told = [label(f"belief.{status}")] if status else []
    grounds = label(f"basis.{basis}")
    if evidence and status in ("supported", "contradicted"):
        told = [label("mind.by", status=told, step=evidence)]
    elif evidence and not is_cited:
        grounds = label("mind.see", basis=grounds, step=evidence)
    return wording.spans(*told), wording.spans(grounds)


def _gauge_notes(gauge: Gauge, wording: Wording) -> Iterator[Note]:
    if gauge.alignment is not None and gauge.alignment < LOW_ALIGNMENT:
        told = label("gauge.off_goal", value=f"{gauge.alignment:.2f}")
        yield Note(wording.label("gauge.alignment"), wording.spans(told))
    if gauge.surprise is not None and gauge.surprise >= HIGH_SURPRISE and gauge.predicted:
        action, probability = gauge.predicted[0]
        told = label("gauge.expected", value=f"{gauge.surprise:.2f}", action=action, probability=probability)
        yield Note(wording.label("gauge.surprise"), wording.spans(told))
