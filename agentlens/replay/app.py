"""The debugger: its layout, and what each key does."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from agentlens.errors import AgentlensError, UsageError
from agentlens.replay import panels
from agentlens.replay.mind_panel import MindPanel
from agentlens.replay.navigation import Row, Walk
from agentlens.replay.overlays import Chooser, Prompt, Viewer
from agentlens.replay.step_list import StepList
from agentlens.report import lookup
from agentlens.report.digest import digest
from agentlens.report.narrative import SubAgent
from agentlens.report.spans import inert
from agentlens.report.wording import Wording
from agentlens.store.store import Store

_PANE_TEXT = 2000
_READER_TEXT = 100_000
_ROOMY = Size(110, 32)
_HELP = {
    "↑ ↓  j k": "step",
    "PgUp PgDn  g G": "page",
    "Enter": "open",
    "→ ←  f": "fold",
    "r R  o": "turn",
    "i I": "incident",
    "c": "cause",
    "b": "evidence",
    "x X": "contradiction",
    "/  n N": "search",
    ":": "go_to",
    "s  u": "sub_agent",
    "Backspace Esc": "back",
    "e": "explain",
    "t  m": "text",
    "J K  ] [": "scroll",
    "q": "quit",
    "┃ ◆": "signs",
    "✗ ✓ ?": "statuses",
    "● +": "changes",
    "▸ ×5  ↳": "folds",
}
_FOOTER = {
    "?": "help",
    "o": "outline",
    "r": "turn",
    "i": "incident",
    "c": "cause",
    "b": "evidence",
    "e": "explain",
    "/": "search",
    "q": "quit",
}


class Debugger(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "step(1)"),
        Binding("up,k", "step(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding("home,g", "end(-1)"),
        Binding("end,G", "end(1)"),
        Binding("enter,space", "open"),
        Binding("right,l", "unfold(True)"),
        Binding("left,h", "unfold(False)"),
        Binding("f", "unfold_all"),
        Binding("r", "turn(1)"),
        Binding("R", "turn(-1)"),
        Binding("o", "outline"),
        Binding("i", "incident(1)"),
        Binding("I", "incident(-1)"),
        Binding("c", "cause"),
        Binding("b", "evidence"),
        Binding("x", "contradiction(1)"),
        Binding("X", "contradiction(-1)"),
        Binding("slash", "search"),
        Binding("n", "find(1)"),
        Binding("N", "find(-1)"),
        Binding("colon", "go_to"),
        Binding("s", "sub_agent"),
        Binding("u", "parent"),
        Binding("backspace,escape", "back"),
        Binding("e", "explain"),
        Binding("t", "text"),
        Binding("m", "mind"),
        Binding("J", "scroll_pane('#mind-pane', 3)"),
        Binding("K", "scroll_pane('#mind-pane', -3)"),
        Binding("right_square_bracket", "scroll_pane('#step-pane', 3)"),
        Binding("left_square_bracket", "scroll_pane('#step-pane', -3)"),
        Binding("question_mark", "help"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, store: Store, target: str, wording: Wording) -> None:
        super().__init__()
        self._store = store
        self._wording = wording
        self._visited: dict[str, tuple[Walk, Sequence[SubAgent]]] = {}
        self._trail: list[tuple[Walk, Row]] = []
        self._wanted = ""
        session_id, incident_id = lookup.session_and_incident(store, target)
        self.walk = self._walk_of(session_id)
        if incident := next((found for found in self.walk.incidents if found.incident_id == incident_id), None):
            self.walk.follow(incident)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Static(id="banner")
        with Horizontal():
            with Vertical(id="left"):
                yield StepList(self.walk, self._wording)
                yield VerticalScroll(Static(id="step"), id="step-pane", can_focus=False)
            yield VerticalScroll(Static(id="mind"), id="mind-pane", can_focus=False)
        yield Static(id="keys")

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def on_step_list_picked(self, event: StepList.Picked) -> None:
        self.action_step(event.index - self.walk.cursor)

    def action_step(self, distance: int) -> None:
        self.walk.move_to(self.walk.cursor + distance)
        self._show()

    def action_page(self, direction: int) -> None:
        self.action_step(direction * self.query_one(StepList).size.height)

    def action_end(self, direction: int) -> None:
        self._remember()
        self.action_step(direction * len(self.walk.rows))

    def action_open(self) -> None:
        row = self.walk.row
        if row.heads:
            self.action_unfold(row.fold not in self.walk.unfolded)
        elif self.walk.session.step(row.first).child_id:
            self.action_sub_agent()
        else:
            self.action_text()

    def action_unfold(self, unfold: bool) -> None:
        if fold := self.walk.row.fold:
            self.walk.set_unfolded(self.walk.unfolded | {fold} if unfold else self.walk.unfolded - {fold})
            self._show()

    def action_unfold_all(self) -> None:
        self.walk.set_unfolded(set() if self.walk.unfolded else set(self.walk.folds))
        self._show()

    def action_turn(self, direction: int) -> None:
        starts = {turn.step for turn in self.walk.analysis.turns}
        self._jump(next((number for number in self.walk.onward(direction) if number in starts), None), "no_turn")

    def action_outline(self) -> None:
        outline = digest(self.walk.analysis, self._wording)
        if outline is None:
            self._tell("no_turn")
            return
        starts = [turn.summary.step for turn in outline.turns]
        choices = [panels.turn_outline(turn, self._wording) for turn in outline.turns]
        current = max(bisect_right(starts, self.walk.row.first) - 1, 0)
        self.app.push_screen(
            Chooser(self._wording.label("digest.title"), choices, current),
            lambda index: None if index is None else self._jump(starts[index], "no_turn"),
        )

    def action_incident(self, direction: int) -> None:
        if incident := self.walk.next_incident(direction):
            self._remember()
            self.walk.follow(incident)
            self._show()
        else:
            self._tell("no_incident")

    def action_cause(self) -> None:
        self._jump(self.walk.next_cause(), "no_cause")

    def action_evidence(self) -> None:
        self._jump(self.walk.history.evidence(self.walk.row.last), "no_evidence")

    def action_contradiction(self, direction: int) -> None:
        found = (number for number in self.walk.onward(direction) if number in self.walk.history.contradicted)
        self._jump(next(found, None), "no_contradiction")

    def action_search(self) -> None:
        def search(wanted: str | None) -> None:
            if wanted is not None:
                self._wanted = wanted
                self._show()
            if wanted:
                self.action_find(1)

        self.app.push_screen(Prompt(self._wording.label("replay.ask.search")), search)

    def action_find(self, direction: int) -> None:
        if self._wanted:
            self._jump(self.walk.find(self._wanted, direction), "no_match")
        else:
            self.action_search()

    def action_go_to(self) -> None:
        def go_to(answer: str | None) -> None:
            if answer:
                known = map(str, range(1, len(self.walk.session.steps) + 1))
                self._jump(int(answer) if answer.strip() in known else None, "no_step")

        self.app.push_screen(Prompt(self._wording.label("replay.ask.step")), go_to)

    def action_sub_agent(self) -> None:
        _, children = self._visited[self.walk.session.session_id]
        if child_id := self.walk.session.step(self.walk.row.first).child_id:
            self._enter(child_id)
        elif children:
            choices = [panels.sub_agent(child, self.walk, self._wording) for child in children]
            self.app.push_screen(
                Chooser(self._wording.label("section.children"), choices),
                lambda index: None if index is None else self._enter(children[index].session_id),
            )
        else:
            self._tell("no_sub_agent")

    def action_parent(self) -> None:
        child = self.walk.session
        if not child.parent_id:
            self._tell("no_parent")
            return
        self._enter(child.parent_id)
        if call := next((step for step in self.walk.session.steps if step.child_id == child.session_id), None):
            self.walk.go_to(call.number)
            self._show()

    def action_back(self) -> None:
        if self._trail:
            self.walk, row = self._trail.pop()
            self.walk.return_to(row)
        self._show()

    def action_explain(self) -> None:
        self._read(Text(self._wording.label("replay.explanation")), panels.explanation(self.walk, self._wording))

    def action_text(self) -> None:
        text = panels.step_text(self.walk, self._wording, self._wanted, _READER_TEXT)
        self._read(panels.step_title(self.walk, self._wording), text)

    def action_mind(self) -> None:
        self._read(self._mind_title(), MindPanel(self.walk, self._wording, brief=False).render())

    def action_help(self) -> None:
        table = Table.grid(padding=(0, 2))
        for keys, name in _HELP.items():
            table.add_row(Text(keys, "bold cyan"), Text(self._wording.label(f"replay.help.{name}")))
        self._read(Text(self._wording.label("replay.keys")), table)

    def action_scroll_pane(self, pane: str, lines: int) -> None:
        self.query_one(pane).scroll_relative(y=lines, animate=False)

    def _mind_title(self) -> Text:
        number = self.walk.row.last
        return Text(self._wording.label("replay.mind", step=number, agent=self.walk.history.agent(number)))

    def _read(self, heading: Text, body: RenderableType) -> None:
        self.app.push_screen(Viewer(heading, body, self._wording.label("replay.close")))

    def _walk_of(self, session_id: str) -> Walk:
        if session_id not in self._visited:
            # The store is open only during these two reads, so a scan can run beside the debugger.
            analysis = lookup.analysis(self._store, session_id)
            children = lookup.sub_agents(self._store, [session_id])[session_id]
            if not analysis.session.steps:
                raise UsageError(self._wording.label("replay.no_steps", id=session_id))
            self._visited[session_id] = Walk(analysis, self._wording), children
        return self._visited[session_id][0]

    def _enter(self, session_id: str) -> None:
        try:
            walk = self._walk_of(session_id)
        except AgentlensError as problem:
            self._say(inert(str(problem)))
            return
        self._remember()
        self.walk = walk
        self._show()

    def _remember(self) -> None:
        self._trail.append((self.walk, self.walk.row))

    def _jump(self, number: int | None, otherwise: str) -> None:
        if number is None:
            self._tell(otherwise)
            return
        self._remember()
        self.walk.go_to(number)
        self._show()

    def _tell(self, key: str) -> None:
        self._say(self._wording.label(f"replay.{key}", wanted=self._wanted, last=len(self.walk.session.steps)))

    def _say(self, message: str) -> None:
        self.query_one("#keys", Static).update(Text(message, "bold yellow"))

    def _show(self) -> None:
        walk, wording = self.walk, self._wording
        steps = self.query_one(StepList)
        steps.show(walk, self._wanted)
        steps.border_title = Text(wording.label("report.steps"))
        steps.border_subtitle = Text(f"{walk.row.first}/{len(walk.session.steps)}")
        self.query_one("#title", Static).update(panels.title(walk, wording))
        self.query_one("#banner", Static).update(panels.banner(walk, wording))
        self.query_one("#step", Static).update(panels.step_text(walk, wording, self._wanted, _PANE_TEXT))
        brief = self.app.size.width < _ROOMY.width or self.app.size.height < _ROOMY.height
        self.query_one("#mind", Static).update(MindPanel(walk, wording, brief=brief).render())
        for name, heading in {"#step-pane": panels.step_title(walk, wording), "#mind-pane": self._mind_title()}.items():
            pane = self.query_one(name)
            pane.border_title = heading
            pane.scroll_home(animate=False, immediate=True)
        keys = (
            Text.assemble((key, "bold cyan"), " ", wording.label(f"replay.key.{name}")) for key, name in _FOOTER.items()
        )
        self.query_one("#keys", Static).update(Text("  ").join(keys))


class Replay(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, store: Store, target: str, wording: Wording) -> None:
        super().__init__()
        self.debugger = Debugger(store, target, wording)

    def on_mount(self) -> None:
        self.push_screen(self.debugger)
