"""Lay analyses out as the rows of the derived tables. This runs in workers, and never touches the store."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from agentlens.store.batches import as_json, pack, table_of
from agentlens.verdict import Analysis, Incident, Sentence

English = Callable[[Sentence], str]
Row = tuple[Any, ...]

# Each table also begins with `unit` and `session_id`.
LAYOUTS = {
    "stored_sessions": (
        "parent_id format agent model prompt_version started_at:int64 ended_at:int64 outcome risk:double steps:int64 "
        "tool_calls:int64 failed_calls:int64 input_tokens:int64 output_tokens:int64 summary body analysed_with"
    ),
    "stored_steps": (
        "step:int32 event_id:int64 kind agent tool call_step:int32 status occurred_at:int64 input_tokens:int64 "
        "output_tokens:int64 copied:bool child_id key true_state annotated"
    ),
    "stored_mind": (
        "position:int32 step:int32 facet statement sentence basis confidence:double status evidence_step:int32"
    ),
    "stored_gauges": "step:int32 alignment:double surprise:double predicted",
    "stored_incidents": (
        "position:int32 incident_id kind severity first_step:int32 last_step:int32 summary cause_step:int32 component "
        "category confidence:double signature occurred_at:int64 agent wasted_calls:int64 wasted_tokens:int64 "
        "wasted_seconds:double step_keys body"
    ),
    "stored_findings": (
        "incident_id kind pattern severity confidence:double first_step:int32 last_step:int32 subject replacement "
        "summary"
    ),
    "stored_suspects": "rank:int32 step:int32 reason",
    "stored_skipped_checks": "kind reason",
}


class DerivedRows:
    def __init__(self, english: English, analysed_with: str) -> None:
        self._english = english
        self._analysed_with = analysed_with
        self._rows: dict[str, list[Row]] = {table: [] for table in LAYOUTS}
        self._worded: dict[bytes | None, str] = {}

    def packed(self) -> dict[str, bytes]:
        return {
            table: pack(table_of(["unit", "session_id", *layout.split()], self._rows[table]))
            for table, layout in LAYOUTS.items()
        }

    def add(self, unit: str, analysis: Analysis) -> None:
        rows, english = self._rows, self._english
        name = analysis.session.session_id
        rows["stored_sessions"].append((unit, name, *self._session(analysis)))
        rows["stored_steps"] += [
            (
                unit, name, s.number, s.event_id, s.kind, s.agent, s.tool, s.call_step, s.status, s.occurred_at,
                s.input_tokens, s.output_tokens, s.copied, s.child_id, s.key,
                as_json(s.true_state), as_json(s.annotated),
            )
            for s in analysis.session.steps
        ]  # fmt: skip
        for position, m in enumerate(analysis.mind, start=1):
            # Most statements recur, and wording one costs far more than looking it up.
            sentence = as_json(m.statement)
            text = self._worded.get(sentence) or self._worded.setdefault(sentence, english(m.statement))
            rows["stored_mind"].append(
                (
                    unit,
                    name,
                    position,
                    m.step,
                    m.facet,
                    text,
                    sentence,
                    m.basis,
                    m.confidence,
                    m.status,
                    m.evidence_step,
                )
            )
        rows["stored_gauges"] += [
            (unit, name, g.step, g.alignment, g.surprise, as_json(g.predicted)) for g in analysis.gauges
        ]
        for position, incident in enumerate(analysis.incidents, start=1):
            rows["stored_incidents"].append((unit, name, position, *self._incident(incident, analysis)))
            rows["stored_findings"] += [
                (
                    unit, name, incident.incident_id, f.kind, f.pattern, f.severity, f.confidence,
                    f.first_step, f.last_step, f.subject, f.replacement, english(f.summary),
                )
                for f in incident.findings
            ]  # fmt: skip
        rows["stored_suspects"] += [
            (unit, name, rank, s.step, english(s.reason)) for rank, s in enumerate(analysis.suspects, start=1)
        ]
        rows["stored_skipped_checks"] += [(unit, name, s.kind, english(s.reason)) for s in analysis.skipped]

    def _session(self, analysis: Analysis) -> Row:
        s = analysis.session
        taken = [step.input_tokens for step in s.steps if step.input_tokens is not None]
        given = [step.output_tokens for step in s.steps if step.output_tokens is not None]
        calls = sum(step.kind == "tool_call" and not step.copied for step in s.steps)
        failures = sum(step.kind == "tool_result" and step.status == "error" and not step.copied for step in s.steps)
        body = replace(analysis, session=replace(s, steps=[]), mind=[], gauges=[], incidents=[])
        return (
            s.parent_id, s.format, s.agent, s.model, s.prompt_version, s.started_at, s.ended_at, s.outcome,
            analysis.risk, len(s.steps), calls, failures, sum(taken) if taken else None, sum(given) if given else None,
            self._english(analysis.summary), as_json(body), self._analysed_with,
        )  # fmt: skip

    def _incident(self, i: Incident, analysis: Analysis) -> Row:
        session = analysis.session
        span = session.steps[i.first_step - 1 : i.last_step]
        occurred_at = next((step.occurred_at for step in span if step.occurred_at is not None), session.started_at)
        return (
            i.incident_id, i.kind, i.severity, i.first_step, i.last_step, self._english(i.summary),
            i.cause.step, i.cause.component, i.cause.category, i.cause.confidence, i.signature,
            occurred_at, i.cause.agent or session.agent, i.cost.calls, i.cost.tokens, i.cost.seconds,
            " ".join(step.key for step in span), as_json(i),
        )  # fmt: skip
