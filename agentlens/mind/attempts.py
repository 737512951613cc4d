"""A call, with what led to it and what came of it."""

from collections.abc import Iterator

from msgspec import Struct, field

from agentlens.observe.actions import Action, Edit, Effect
from agentlens.observe.calls import Call
from agentlens.observe.errors import Error
from agentlens.observe.paths import is_scratch
from agentlens.observe.results import CheckRun, Outcome, Result
from agentlens.observe.speech import Speech
from agentlens.text.values import base_name, same_file, same_shape
from agentlens.types.events import Step
from agentlens.types.findings import Sentence


class Attempt(Struct, gc=False):
    number: int
    call: Call
    turn: int
    # Calls that were issued together, before any was answered, share it.
    batch: int
    # What the agent said just before.
    narration: list[Speech]
    # Each id among the arguments, with the step that supplied it; None where nothing did.
    origins: dict[str, int | None]
    # The latest earlier attempt with the same signature.
    previous: "Attempt | None"
    # What the call is for, where the steps before it show that.
    purpose: Sentence | None = None
    # The file or record that the agent said it was changing.
    meant: str | None = None
    terms: set[str] = field(default_factory=set)
    # Those of its terms that nothing earlier in the session holds.
    unprompted: set[str] = field(default_factory=set)
    alignment: float | None = None
    result: Result | None = None
    # For a call that takes no path, the file that its result names.
    landed_in: str | None = None
    # The changes to files that went through, less those to scratch files.
    edits: list[Edit] = field(default_factory=list)
    # It changed a file or a record. Recording changes in version control changes neither.
    changed_something: bool = False

    @property
    def step(self) -> Step:
        return self.call.step

    @property
    def last_step(self) -> int:
        return self.result.step.number if self.result else self.number

    @property
    def action(self) -> str:
        return self.part.name

    @property
    def effect(self) -> Effect:
        return self.call.main.effect

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome if self.result else "unknown"

    @property
    def succeeded(self) -> bool:
        return self.outcome == "succeeded"

    @property
    def failed(self) -> bool:
        return self.outcome == "failed"

    @property
    def error(self) -> Error | None:
        return self.result.error if self.result else None

    @property
    def error_line(self) -> str:
        return self.error.line if self.error else ""

    @property
    def body(self) -> str:
        return self.result.body if self.result else ""

    @property
    def fingerprint(self) -> int | None:
        """None where the log does not hold what was shown."""
        return (
            self.result.output.fingerprint
            if self.result and self.result.output and not self.result.is_picture
            else None
        )

    @property
    def checks(self) -> list[CheckRun]:
        return self.result.checks if self.result else []

    @property
    def is_waiting(self) -> bool:
        """Its answer is that something has not come yet."""
        return self.outcome == "pending" or bool(self.result and self.result.output and self.result.output.waiting)

    @property
    def shows_content(self) -> bool:
        """Its result is the text of its file, and not a listing or a search."""
        is_processed = any(one.joint == "|" and not one.shows_file for one in self.call.actions)
        return self.succeeded and self.call.main.shows_file and not is_processed

    @property
    def was_turned_down(self) -> bool:
        """It failed without being carried out, unlike a run, or a change that then failed its tests."""
        return self.failed and self.effect not in ("run", "check") and not self.checks

    def answers_as(self, other: "Attempt") -> bool:
        return self.fingerprint is not None and self.fingerprint == other.fingerprint

    def parts(self) -> Iterator[tuple[Action, Outcome]]:
        outcomes: list[Outcome] = self.result.outcomes if self.result else ["unknown"] * len(self.call.actions)
        return zip(self.call.actions, outcomes, strict=True)

    @property
    def part(self) -> Action:
        """The part that failed, where that is known; else the weightiest."""
        if len(self.call.actions) == 1 or not self.failed:
            return self.call.main
        return next((action for action, outcome in self.parts() if outcome == "failed"), self.call.main)

    @property
    def label(self) -> str:
        if self.failed and all(outcome != "failed" for _, outcome in self.parts()):
            return self.call.whole_label()
        return f"{self.action} {base_name(self.landed_in)}" if self.landed_in else self.call.label(self.part)

    def settle(self) -> None:
        """Call once its result is in."""
        made = [edit for action, outcome in self.parts() if outcome == "succeeded" for edit in action.edits]
        made += [Edit(self.landed_in, "edit")] if self.landed_in and self.succeeded else []
        self.edits = [edit for edit in made if not is_scratch(edit.path)]
        self.changed_something = self._has_changed_something()

    def _has_changed_something(self) -> bool:
        if self.call.command or self.call.edits:
            is_record = any(one.effect in ("change", "delete") and one.script for one in self.call.actions)
            return any(edit.how != "create" or edit.new for edit in self.edits) or (is_record and self.succeeded)
        return self.succeeded and self.call.changes

    @property
    def target(self) -> str | None:
        """The file or record acted on."""
        return self.landed_in or next(iter(self.call.files or self.call.ids), None)

    @property
    def missed(self) -> str | None:
        """The file or record that it went to, if that is not the one that the agent had named."""
        if not self.meant:
            return None
        if "." not in self.meant:
            others = [value for value in self.call.ids if same_shape(value, self.meant)]
            return others[0] if others and self.meant.lstrip("#") not in (self.step.arguments or "") else None
        paths = [self.landed_in] if self.landed_in else [edit.path for edit in self.call.edits]
        if not paths or any(same_file(path, self.meant) for path in paths):
            return None
        is_namesake = base_name(paths[0]) == base_name(self.meant)
        return "/".join(paths[0].split("/")[-2:]) if is_namesake else base_name(paths[0])
