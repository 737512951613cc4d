"""Windows that open over the debugger."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static


class Viewer(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,enter,question_mark,e,t,m", "dismiss")]

    def __init__(self, heading: Text, body: RenderableType, hint: str) -> None:
        super().__init__()
        self._heading, self._body, self._hint = heading, body, hint

    def compose(self) -> ComposeResult:
        window = VerticalScroll(Static(self._body), classes="window")
        window.border_title, window.border_subtitle = self._heading, Text(self._hint)
        yield window


class Chooser(ModalScreen[int]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss")]

    def __init__(self, heading: str, choices: Sequence[RenderableType], current: int = 0) -> None:
        super().__init__()
        self._heading, self._choices, self._current = heading, choices, current

    def compose(self) -> ComposeResult:
        window = OptionList(*self._choices, classes="window")
        window.border_title = Text(self._heading)
        yield window

    def on_mount(self) -> None:
        window = self.query_one(OptionList)
        window.highlighted = self._current
        self.call_after_refresh(window.scroll_to_highlight)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class Prompt(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        yield Input(placeholder=self._question, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)
