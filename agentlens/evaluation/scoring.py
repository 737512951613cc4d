"""Score each label, and total the results."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from agentlens.evaluation.labels import KINDS, Fault, KnownCause, Label
from agentlens.evaluation.matching import is_unwanted, meets, renumbered, span_of, stated_cause, step_keys
from agentlens.evaluation.stored_results import Observed, StoredFinding, observe
from agentlens.report.wording import Wording
from agentlens.store.store import Store
from agentlens.types.findings import SEVERITY_RANK, Severity

MEASURES = (
    *("recall", "precision", "false_alarm_rate", "subject_named", "replacement_named"),
    *("cause_step", "cause_step_in_top_3", "cause_agent", "cause_component", "cause_category"),
)
# A name may come with a few words around it, but a whole sentence names nothing.
SPARE_WORDS = 4


class Miss(Struct):
    session_id: str
    label_line: int
    incident_id: str | None
    detail: str
    why: str | None


class KindScore(Struct):
    # None for the measures of the cause.
    kind: str | None
    measure: str
    count: int = 0
    total: int = 0
    misses: list[Miss] = []

    @property
    def rate(self) -> float | None:
        return self.count / self.total if self.total else None


class Evaluation(Struct):
    scores: list[KindScore]
    # Labels whose session is not in the store. They count in no score.
    unmatched: list[Label]


class _Judgement(Struct):
    kind: str | None
    measure: str
    # What went wrong; None if nothing did.
    detail: str | None = None
    found: StoredFinding | None = None
    why: str | None = None


def evaluate(labels: list[Label], store: Store, minimum: Severity, *, with_models: bool = False) -> Evaluation:
    """Findings below `minimum` count as not found. `with_models` adds their findings, drops what they dispute, and
    takes their root cause.
    """
    sessions = observe(store, {label.session_id for label in labels}, step_keys(labels), with_models=with_models)
    labels = [renumbered(label, sessions.get(label.session_id, Observed()).numbers) for label in labels]
    expected: dict[str, list[Fault]] = defaultdict(list)
    absent: dict[str, list[Fault]] = defaultdict(list)
    for label in labels:
        expected[label.session_id] += label.expect
        absent[label.session_id] += label.absent
    judge = _Judge(minimum)
    scores: dict[tuple[str | None, str], KindScore] = {}
    for label in labels:
        if seen := sessions.get(label.session_id):
            for judged in judge.label(label, seen, expected[label.session_id], absent[label.session_id]):
                _count(
                    scores.setdefault((judged.kind, judged.measure), KindScore(judged.kind, judged.measure)),
                    judged,
                    label,
                )
    for kind in KINDS:
        # Where no label rules a kind out, no alarm can be false, and a precision of 1 would mean nothing.
        if alarms := scores.get((kind, "false_alarm_rate")):
            found = scores.get((kind, "recall"))
            if found:
                scores[kind, "precision"] = KindScore(kind, "precision", found.count, found.count + alarms.count)
    ordered = [scores[kind, measure] for kind in (*KINDS, None) for measure in MEASURES if (kind, measure) in scores]
    return Evaluation(ordered, [label for label in labels if label.session_id not in sessions])


def side_by_side(sides: dict[str, Evaluation]) -> list[tuple[str, KindScore]]:
    """Order the rows by measure, then judge. All judges share the measures, which the labels determine."""
    rows = zip(*(side.scores for side in sides.values()), strict=True)
    return [pair for row in rows for pair in zip(sides, row, strict=True)]


def _count(score: KindScore, judged: _Judgement, label: Label) -> None:
    score.total += 1
    score.count += (judged.detail is not None) == (judged.measure == "false_alarm_rate")
    if judged.detail is not None:
        incident_id = judged.found.incident_id if judged.found else None
        score.misses.append(
            Miss(label.session_id, label.label_line, incident_id, judged.detail, judged.why or label.why)
        )


class _Judge:
    def __init__(self, minimum: Severity) -> None:
        self._minimum = SEVERITY_RANK[minimum]
        self._say = Wording().label

    def label(self, label: Label, seen: Observed, expected: list[Fault], absent: list[Fault]) -> Iterator[_Judgement]:
        """`expected` and `absent` hold the faults of all the session's labels."""
        alarms = [found for found in seen.findings if is_unwanted(found, expected, absent)]
        wanted = [found for found in seen.findings if found not in alarms]
        for fault in label.expect:
            yield from self._expected(fault, self._meeting(fault, wanted), seen, wanted)
        for fault in label.absent:
            alarm = next(iter(self._meeting(fault, alarms)), None)
            yield _Judgement(fault.kind, "false_alarm_rate", alarm.summary if alarm else None, alarm, fault.why)
        if label.cause:
            yield from self._cause(label.cause, label, seen)

    def _meeting(self, fault: Fault, findings: list[StoredFinding]) -> list[StoredFinding]:
        least = min(self._minimum, SEVERITY_RANK[fault.severity or "high"])
        return [found for found in findings if SEVERITY_RANK[found.severity] >= least and meets(found, fault)]

    def _expected(
        self, fault: Fault, hits: list[StoredFinding], seen: Observed, wanted: list[StoredFinding]
    ) -> Iterator[_Judgement]:
        yield _Judgement(fault.kind, "recall") if hits else self._missed(fault, seen, wanted)
        for field in ("subject", "replacement"):
            if labelled := getattr(fault, field):
                given = [name for hit in hits if (name := getattr(hit, field))]
                detail = None
                if not any(_names(labelled, name) for name in given):
                    detail = self._say("eval.named", wanted=labelled, given=given[0] if given else None)
                yield _Judgement(fault.kind, f"{field}_named", detail, hits[0] if hits else None, fault.why)

    def _missed(self, fault: Fault, seen: Observed, wanted: list[StoredFinding]) -> _Judgement:
        same_kind = [found for found in seen.findings if found.kind == fault.kind]
        near = next((found for found in same_kind if found in wanted and meets(found, fault)), None)
        if near:
            detail = self._say("eval.too_mild", severity=near.severity)
        elif near := next(iter(same_kind), None):
            first, last = span_of(near, fault)
            detail = self._say("eval.elsewhere", unit="lines" if fault.lines else "steps", first=first, last=last)
        elif fault.kind in seen.skipped:
            detail = self._say("eval.not_run", reason=seen.skipped[fault.kind])
        else:
            detail = self._say("eval.not_found")
        return _Judgement(fault.kind, "recall", detail, near, fault.why)

    def _cause(self, cause: KnownCause, label: Label, seen: Observed) -> Iterator[_Judgement]:
        stated = stated_cause(cause, label, seen)
        suspects = seen.suspects
        if cause.incident_id:
            # The session's first suspect may belong to another of its incidents.
            suspects = [stated, *(other for other in suspects if other.step != stated.step)] if stated else []
        if wanted := cause.line or cause.step:
            given = [suspect.line if cause.line else suspect.step for suspect in suspects]
            for measure, top in (("cause_step", given[:1]), ("cause_step_in_top_3", given[:3])):
                detail = self._say("eval.cause", unit="line" if cause.line else "step", wanted=wanted, given=top)
                yield _Judgement(None, measure, None if wanted in top else detail)
        for field, source in (("agent", next(iter(suspects), None)), ("component", stated), ("category", stated)):
            if name := getattr(cause, field):
                blamed = getattr(source, field) if source else None
                right = (blamed or "").casefold() == name.casefold()
                detail = self._say("eval.named", wanted=name, given=blamed)
                yield _Judgement(None, f"cause_{field}", None if right else detail)


def _names(wanted: str, given: str) -> bool:
    """`float` names `np.float`, and `GET /v2/orders` names `/v2/orders`; `/v1/orders` does not."""
    parts, held = (re.findall(r"[^\W_]+(?:[-_]+[^\W_]+)*", name.lower().replace("-", "_")) for name in (wanted, given))
    if not parts:
        return wanted == given
    essential = {parts[-1], *(part for part in parts if any(char.isdigit() for char in part))}
    return essential.issubset(held) and len(held) <= len(parts) + SPARE_WORDS
