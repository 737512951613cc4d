"""The mind as of the selected row, with what changed there marked."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from agentlens.replay.folding import as_text
from agentlens.replay.navigation import Walk
from agentlens.replay.styles import STATUS_SIGNS, STYLES, one_line, styled
from agentlens.report.screen import clip
from agentlens.report.spans import Spans
from agentlens.report.wording import Wording, label
from agentlens.types.findings import Facet, MindRow, Sentence

_FACETS: tuple[Facet, ...] = ("belief", "goal", "intent", "knowledge")
_EXCERPT = 160
_BRIEF_QUOTATION = 52
_FACTS_SHOWN = 12
_BRIEF_FACTS = 2


class MindPanel:
    """`brief` keeps to each facet's headline, so that all four fit a small terminal."""

    def __init__(self, walk: Walk, wording: Wording, *, brief: bool) -> None:
        self._walk, self._wording, self._brief = walk, wording, brief
        self._history, self._row = walk.history, walk.row

    def render(self) -> RenderableType:
        grid = Table.grid(expand=True)
        grid.add_column(width=2, style="yellow")
        grid.add_column(ratio=1, overflow="fold")
        for facet in _FACETS:
            rows = self._history.held(facet, self._row.last)
            changed = any(map(self._is_new, rows))
            heading = Text(self._wording.label(f"facet.{facet}").upper(), "bold")
            if changed:
                heading.append(f"  {self._wording.label('replay.changed')}", "not bold yellow")
            grid.add_row("●" if changed else "", heading)
            if self._brief and rows:
                # Knowledge comes newest first, and the other facets newest last.
                newest_first = rows if facet == "knowledge" else rows[::-1]
                rows = [min(newest_first, key=lambda row: row.status != "contradicted")]
            for row in rows:
                grid.add_row("+" if self._is_new(row) else "", self._statement(row))
            if not rows:
                grid.add_row("", Text(self._wording.label("replay.nothing_yet"), "dim"))
            for line in self._true_state() if facet == "belief" else ():
                grid.add_row("", line)
            if not self._brief:
                grid.add_row()
        for line in self._gauges():
            grid.add_row("", line)
        return grid

    def _is_new(self, row: MindRow) -> bool:
        return row.step >= self._row.first

    def _text(self, spans: Spans) -> Text:
        if self._brief:
            spans = [s._replace(text=clip(s.text, _BRIEF_QUOTATION)) if s.kind != "plain" else s for s in spans]
        return styled(spans, self._wording)

    def _statement(self, row: MindRow) -> RenderableType:
        note = self._history.note(row)
        since = [self._wording.label("replay.since", step=row.step)] if row.step != self._row.last else []
        grounds = (f" [{'; '.join([*since, self._text(note.grounds).plain])}]", "dim")
        told = self._text(note.text)
        if not row.status:
            return Text.assemble(told, grounds)
        status = Text.assemble(f"{STATUS_SIGNS[row.status]} ", self._text(note.status), style=STYLES[row.status])
        verdict = Text.assemble(status, grounds)
        if row.status != "contradicted" or row.facet != "belief" or not row.evidence_step:
            return Group(told, verdict)
        if {"quote", "evidence"} <= row.statement.params.keys():
            told = self._text(self._wording.spans(Sentence("words", row.statement.params)))
        sides = Table(box=box.MINIMAL, expand=True, show_edge=False, pad_edge=False, border_style="dim")
        sides.add_column(Text(self._wording.label("replay.believed"), "red"), ratio=1, overflow="fold")
        sides.add_column(Text(self._wording.label("replay.true"), "green"), ratio=1, overflow="fold")
        sides.add_row(told, self._truth(row.statement, row.evidence_step))
        return Group(verdict, sides)

    def _truth(self, belief: Sentence, evidence_step: int) -> Text:
        """Return the belief's own description of the evidence, else the step's text."""
        if "evidence" in belief.params:
            return self._text(self._wording.spans(label("replay.truth", **belief.params)))
        if "file" in belief.params:
            return self._text(self._wording.spans(label("replay.open_file", **belief.params)))
        return Text(one_line(self._history.entry(evidence_step).body, _BRIEF_QUOTATION if self._brief else _EXCERPT))

    def _true_state(self) -> Iterator[Text]:
        session, last = self._walk.session, self._row.last
        facts = self._history.true_state(last)
        if last == len(session.steps):
            facts |= {name: (value, last) for name, value in (session.final_state or {}).items()}
        if facts:
            yield Text(self._wording.label("replay.true_state"), "bold green")
        most = _BRIEF_FACTS if self._brief else _FACTS_SHOWN
        for name, (value, number) in sorted(facts.items(), key=lambda fact: -fact[1][1])[:most]:
            yield Text.assemble(
                (f"{one_line(name, _EXCERPT)} = ", STYLES["code"]),
                one_line(as_text(value), _EXCERPT),
                (f" [{self._wording.label('replay.since', step=number)}]", "dim"),
            )
        if len(facts) > most:
            yield Text(self._wording.label("replay.more", count=len(facts) - most), "dim")

    def _gauges(self) -> Iterator[Text]:
        gauge = self._history.gauges.get(self._row.last)
        for name, value in {"alignment": gauge.alignment, "surprise": gauge.surprise}.items() if gauge else ():
            if value is not None:
                filled = round(value * 10)
                title = self._wording.label(f"gauge.{name}")
                yield Text.assemble("━" * filled, ("─" * (10 - filled), "dim"), f" {value:.2f} {title}")
