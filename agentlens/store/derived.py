"""Lay analyses out as the rows of the derived tables. This runs in workers, and never touches the store."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from agentlens.store.batches import as_json, columns_of, from_columns, json_column, pack, table_of
from agentlens.store.row_digests import digests_by
from agentlens.types.findings import Analysis, Incident, Sentence

English = Callable[[Sentence], str]
Row = tuple[Any, ...]
Columns = list[list[Any]]
Item = TypeVar("Item")

# Each table also begins with `unit` and `session_id`.
LAYOUTS = {
    "stored_sessions": (
        "parent_id format agent model prompt_version started_at:int64 ended_at:int64 outcome risk:double steps:int64 "
        "tool_calls:int64 failed_calls:int64 input_tokens:int64 output_tokens:int64 summary body analysed_with"
    ),
    "stored_steps": (
        "step:int32 event_id:int64 kind agent tool call_step:int32 status occurred_at:int64 input_tokens:int64 "
        "output_tokens:int64 copied:bool child_id key true_state annotated clean_text clean_arguments"
    ),
    "stored_mind": (
        "position:int32 step:int32 facet statement sentence basis confidence:double status evidence_step:int32"
    ),
    "stored_gauges": "step:int32 alignment:double surprise:double predicted",
    "stored_incidents": (
        "position:int32 incident_id kind severity first_step:int32 last_step:int32 summary cause_step:int32 component "
        "category confidence:double signature occurred_at:int64 agent wasted_calls:int64 wasted_tokens:int64 "
        "wasted_seconds:double step_keys body basis opinion first_opinion"
    ),
    "stored_findings": (
        "incident_id kind pattern severity confidence:double first_step:int32 last_step:int32 subject replacement "
        "summary model prompt_version"
    ),
    "stored_suspects": "rank:int32 step:int32 reason",
    "stored_skipped_checks": "kind reason",
}
# Beside those tables: what the ledger is to say of each session.
SEALS = "seals"


class DerivedRows:
    def __init__(self, english: English, analysed_with: str) -> None:
        self._english = english
        self._analysed_with = analysed_with
        self._rows: dict[str, list[Row]] = {table: [] for table in LAYOUTS}
        self._added: list[tuple[str, Analysis]] = []

    def packed(self) -> dict[str, bytes]:
        # The long tables are made a column at a time, which spares a tuple for each row.
        long = {"stored_steps": self._steps, "stored_mind": self._mind, "stored_gauges": self._gauges}
        layouts = {table: ["unit", "session_id", *layout.split()] for table, layout in LAYOUTS.items()}
        tables = {
            table: from_columns(layout, long[table]()) if table in long else table_of(layout, self._rows[table])
            for table, layout in layouts.items()
        }
        return {name: pack(table) for name, table in (tables | {SEALS: self._seals(tables)}).items()}

    def _seals(self, tables: dict[str, Any]) -> Any:
        digests = {name: digests_by(name, table, "session_id") for name, table in tables.items()}
        rows = []
        for unit, analysis in self._added:
            name = analysis.session.session_id
            detail = {
                "analysed_with": self._analysed_with,
                "incidents": [incident.incident_id for incident in analysis.incidents],
                "digests": {table: own[name] for table, own in digests.items() if name in own},
            }
            rows.append((unit, name, as_json(detail)))
        return table_of(["unit", "session_id", "detail"], rows)

    def add(self, unit: str, analysis: Analysis) -> None:
        rows, english = self._rows, self._english
        name = analysis.session.session_id
        rows["stored_sessions"].append((unit, name, *self._session(analysis)))
        self._added.append((unit, analysis))
        for position, incident in enumerate(analysis.incidents, start=1):
            rows["stored_incidents"].append((unit, name, position, *self._incident(incident, analysis)))
            rows["stored_findings"] += [
                (
                    unit, name, incident.incident_id, f.kind, f.pattern, f.severity, f.confidence,
                    f.first_step, f.last_step, f.subject, f.replacement, english(f.summary),
                    *_model_behind(incident),
                )
                for f in incident.findings
            ]  # fmt: skip
        rows["stored_suspects"] += [
            (unit, name, rank, s.step, english(s.reason)) for rank, s in enumerate(analysis.suspects, start=1)
        ]
        rows["stored_skipped_checks"] += [(unit, name, s.kind, english(s.reason)) for s in analysis.skipped]

    def _gather(self, part: Callable[[Analysis], list[Item]]) -> tuple[list[Item], Columns]:
        """One part of every analysis, and the two columns that say whose each item is."""
        items: list[Item] = []
        units: list[str] = []
        names: list[str] = []
        for unit, analysis in self._added:
            own = part(analysis)
            items += own
            units += [unit] * len(own)
            names += [analysis.session.session_id] * len(own)
        return items, [units, names]

    def _steps(self) -> Columns:
        steps, owners = self._gather(lambda analysis: analysis.session.steps)
        plain = "number event_id kind agent tool call_step status occurred_at input_tokens output_tokens copied"
        states = map(json_column, columns_of(steps, ["true_state", "annotated"]))
        texts = [step.text if step.cleaned else None for step in steps]
        arguments = [step.arguments if step.cleaned else None for step in steps]
        return [*owners, *columns_of(steps, [*plain.split(), "child_id", "key"]), *states, texts, arguments]

    def _mind(self) -> Columns:
        rows, owners = self._gather(lambda analysis: analysis.mind)
        positions = [position for _, analysis in self._added for position in range(1, len(analysis.mind) + 1)]
        fields = ["step", "facet", "statement", "basis", "confidence", "status", "evidence_step"]
        steps, facets, statements, *rest = columns_of(rows, fields)
        sentences = json_column(statements)
        # Many statements recur, and wording one costs far more than looking it up.
        distinct = dict(zip(sentences, statements, strict=True))
        worded = dict(zip(distinct, map(self._english, distinct.values()), strict=True))
        return [*owners, positions, steps, facets, [worded[sentence] for sentence in sentences], sentences, *rest]

    def _gauges(self) -> Columns:
        gauges, owners = self._gather(lambda analysis: analysis.gauges)
        *measures, predicted = columns_of(gauges, ["step", "alignment", "surprise", "predicted"])
        return [*owners, *measures, json_column(predicted)]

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
            " ".join(step.key for step in span), as_json(i), i.basis, i.opinion, i.first_opinion,
        )  # fmt: skip


def _model_behind(incident: Incident) -> tuple[str | None, str | None]:
    source = incident.summary.params if incident.basis == "model" else {}
    return source.get("model"), source.get("prompt_version")
