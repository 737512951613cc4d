"""The list of steps. Only the lines on screen are ever drawn, so a session's length does not matter."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from agentlens.replay.folding import Fold, arguments_of
from agentlens.replay.navigation import Row, Walk
from agentlens.replay.styles import STYLES, one_line
from agentlens.report.screen import clip, pad
from agentlens.report.wording import Wording

_CONTEXT_LINES = 3
_KIND_WIDTH = 7
_AGENT_WIDTH = 12
# In a narrower list, a team's agent takes the place of the kind.
_ROOM_FOR_BOTH = 60


class StepList(ScrollView, can_focus=False):
    class Picked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, walk: Walk, wording: Wording) -> None:
        super().__init__()
        self._walk = walk
        self._wording = wording
        self._wanted = ""

    def show(self, walk: Walk, wanted: str) -> None:
        self._walk, self._wanted = walk, wanted
        self.virtual_size = Size(0, len(walk.rows))
        # At once, so that a step costs one frame, and again in case the list has just grown.
        self._reveal_cursor()
        self.call_after_refresh(self._reveal_cursor)
        self.refresh()

    def on_resize(self) -> None:
        self.call_after_refresh(self._reveal_cursor)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.post_message(self.Picked(self.scroll_offset.y + offset.y))

    def render_line(self, y: int) -> Strip:
        index, width = self.scroll_offset.y + y, self.scrollable_content_region.width
        if index >= len(self._walk.rows):
            return Strip.blank(width, self.rich_style)
        selected = index == self._walk.cursor
        line = self._line(self._walk.rows[index], width)
        line.truncate(width, overflow="ellipsis", pad=True)
        if selected:
            line = Text(line.plain)
            line.stylize(Style(reverse=True, bold=True))
        if self._wanted:
            line.highlight_words([self._wanted], "black on yellow", case_sensitive=False)
        return Strip(line.render(self.app.console)).apply_style(self.rich_style)

    def _reveal_cursor(self) -> None:
        margin = min(_CONTEXT_LINES, self.size.height // 3)
        around = Region(0, max(self._walk.cursor - margin, 0), 1, 2 * margin + 1)
        self.scroll_to_region(around, animate=False, immediate=True, x_axis=False)

    def _line(self, row: Row, width: int) -> Text:
        digits = len(str(len(self._walk.session.steps)))
        line = Text.assemble(*self._signs(row), (f"{row.first:>{digits}} ", "dim"))
        if row.heads and row.fold:
            return line + self._fold(row.fold, width)
        entry, step = self._walk.history.entry(row.first), self._walk.session.step(row.first)
        if row.fold:
            line.append("┆", "magenta")
        team = self._walk.history.team
        if team and (entry.agent or width >= _ROOM_FOR_BOTH):
            line.append(pad(clip(entry.agent, _AGENT_WIDTH), _AGENT_WIDTH + 1), "blue")
        if not (team and entry.agent) or width >= _ROOM_FOR_BOTH:
            line.append(pad(entry.kind_label, _KIND_WIDTH) + " ", "dim")
        if step.child_id:
            line.append("↳ ", "bold magenta")
        if entry.failure:
            line.append(f"{entry.failure.upper()} ", "red")
        if step.kind == "tool_call":
            line.append(f"{entry.tool} ", STYLES["code"])
            return line.append(one_line(" ".join(arguments_of(step).values()), width))
        return line.append(one_line(entry.body, width), STYLES.get(step.kind, ""))

    def _signs(self, row: Row) -> list[tuple[str, str]]:
        incident = self._walk.incident_at(row)
        tone = STYLES[incident.severity] if incident else ""
        caused = any(row.first <= (found.cause.marked_step or 0) <= row.last for found in self._walk.incidents)
        refuted = not self._walk.history.contradicted.isdisjoint(range(row.first, row.last + 1))
        return [("◆" if caused else "┃" if incident else " ", tone), ("✗" if refuted else " ", STYLES["contradicted"])]

    def _fold(self, fold: Fold, width: int) -> Text:
        steps = fold.rounds[0]
        failed = {step.call_step for step in steps if step.status == "error"}
        failure = (f" {self._wording.label('step.error').upper()}", "red")
        tools = [
            Text.assemble((one_line(step.tool or "", width), STYLES["code"]), failure if step.number in failed else "")
            for step in steps
            if step.kind == "tool_call"
        ]
        line = Text.assemble(
            (f"{'▾' if fold in self._walk.unfolded else '▸'} ×{len(fold.rounds)} ", "bold magenta"),
            Text(", ").join(tools) or one_line(steps[-1].text or "", width),
        )
        varied = [found for found in fold.variations if not tools or found.field.kind in ("tool_call", "tool_result")]
        if not varied:
            same = "replay.only_words" if fold.variations else "replay.identical"
            return line.append(f"  {self._wording.label(same)}", "dim")
        field, values = varied[0]
        name = field.argument or self._wording.label(f"step.{field.kind}")
        shown = " → ".join("∅" if value is None else one_line(value, width // 3) for value, _ in values[:width])
        return line.append(f"  {one_line(name, width)}: {shown}", "dim")
