"""What a tool call does, to what, and how it went."""

from typing import Any

from msgspec import Struct, field

from agentlens.mind.effects import Effect
from agentlens.text.cues import cue, words
from agentlens.text.terms import topic_terms
from agentlens.text.values import base_name, clip, files_in, same_file, same_shape
from agentlens.types.events import Step


class Call(Struct, gc=False):
    number: int
    step: Step
    tool: str
    arguments: dict[str, Any]
    # The tool, or for a shell the program: `git commit`.
    action: str
    effect: Effect
    # The words of its name or command that may be verbs.
    verbs: tuple[str, ...]
    command: str | None
    endpoint: str | None
    files: list[str]
    # Equal for calls that ask for the same. None when the arguments were not captured.
    signature: str | None

    # The rest is filled in by the fold.
    narration: str = ""
    # How many messages people had sent before this call.
    turn: int = 0
    terms: set[str] = field(default_factory=set)
    # Those of its terms that nothing earlier in the session holds.
    unprompted: set[str] = field(default_factory=set)
    alignment: float | None = None
    # The file or record that the agent said it was changing, and the file that the result names.
    meant: str | None = None
    touched_file: str | None = None
    # Each id among the arguments, with the step that supplied it; None where nothing did.
    sources: dict[str, int | None] = field(default_factory=dict)
    # The latest earlier call with the same signature.
    previous: "Call | None" = None
    result: Step | None = None
    data: Any = None
    body: str = ""
    fingerprint: int | None = None
    failed: bool = False
    # The line of the result that says what went wrong, and what identifies that failure.
    error: str = ""
    error_key: str = ""
    pending: bool = False
    _label: str | None = None
    _found: set[str] | None = None
    _asked_for: set[str] | None = None

    @property
    def subject_matter(self) -> str:
        """As much of the arguments as says what the call is about."""
        if self.command and " " in self.command:
            return self.command[:600]
        incidental = words("incidental_keys")
        return argument_text([value for key, value in self.arguments.items() if key not in incidental])[:600]

    @property
    def reading(self) -> str:
        """As much of the result as says what it is about."""
        return f"{((self.result.text if self.result else None) or '')[:1500]} {self.error}"

    @property
    def asked_for(self) -> set[str]:
        """The terms of the call itself, to match a claim against once it has been answered."""
        if self._asked_for is None:
            arguments = argument_text(self.arguments)[:400]
            self._asked_for = topic_terms(f"{self.tool} {arguments} {self.touched_file or ''}")
        return self._asked_for

    @property
    def found(self) -> set[str]:
        if self._found is None:
            self._found = topic_terms(self.reading)
        return self._found

    @property
    def last_step(self) -> int:
        return (self.result or self.step).number

    @property
    def changes(self) -> bool:
        return self.effect in ("write", "send")

    @property
    def succeeded(self) -> bool:
        return self.result is not None and self.result.status == "ok"

    @property
    def was_refused(self) -> bool:
        """It failed without being carried out, unlike a change that was tried and then failed its tests."""
        return self.failed and self.effect != "run" and not cue("results.failed_count").search(self.body)

    @property
    def target(self) -> str | None:
        """The file or record acted on."""
        return self.touched_file or next(iter(self.files or self.sources), None)

    @property
    def changed(self) -> str:
        """The short name of what the call changed, of the same kind as what it `meant` to."""
        if self.meant and not files_in(self.meant):
            return next((value for value in self.sources if same_shape(value, self.meant)), self.meant)
        target = self.target or ""
        if self.meant and base_name(target) == base_name(self.meant):
            # A bare name in a result or an argument may well be the file that was meant.
            return self.meant if same_file(target, self.meant) else "/".join(target.split("/")[-2:])
        return base_name(target)

    @property
    def missed_its_target(self) -> bool:
        return self.meant is not None and self.succeeded and self.changed not in ("", self.meant)

    @property
    def label(self) -> str:
        """The call in a few words, for a person."""
        if self._label is None or self.touched_file:
            self._label = self._describe()
        return self._label

    def _describe(self) -> str:
        if self.command and " " in self.command.strip():
            return clip(self.command, 60)
        if self.endpoint:
            return f"{self.arguments.get('method') or self.action} {clip(self.endpoint, 60)}"
        if target := self.target:
            return f"{self.action} {clip(base_name(target), 50)}"
        return self.action


def argument_text(value: Any, depth: int = 0) -> str:
    """The values of some arguments as plain text."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list) and depth < 6:
        return "\n".join(
            [argument_text(item, depth + 1) for item in (value.values() if isinstance(value, dict) else value)]
        )
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else ""
