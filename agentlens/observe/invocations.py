"""How a call was written, and the one respect in which a second try differs from the first."""

import re
import shlex
from typing import NamedTuple

from agentlens.observe.actions import Action
from agentlens.observe.calls import Call
from agentlens.observe.shell import parse_shell
from agentlens.text.values import base_name, mentions

_BETWEEN_COMMANDS = re.compile(r"&&|\|\||[;|\n]")
_PREPARING = frozenset({"source", ".", "export", "unset"})


class Invocation(NamedTuple):
    """Paths inside the project are relative to it, so that its checkouts compare equal."""

    directory: str
    # What comes before the program: `source .venv/bin/activate &&`, `CI=1`, `uv run`.
    lead_in: str
    # A command's words, or a tool's name and the values of its arguments.
    words: tuple[str, ...]
    # The program text that it is given.
    script: str = ""

    @property
    def opening(self) -> str:
        return " ".join(filter(None, [self.directory and f"cd {shlex.quote(self.directory)} &&", self.lead_in]))

    @property
    def text(self) -> str:
        return f"{self.opening} {shlex.join(self.words)}".strip()

    @property
    def is_privileged(self) -> bool:
        return "sudo" in self.lead_in.split()


def within(project: str | None, text: str) -> str:
    root = (project or "").rstrip("/")
    return text.replace(f"{root}/", "") if root else text


def invocation(call: Call, action: Action, project: str | None) -> Invocation:
    if not action.words:
        values = (within(project, str(value)) for _, value in sorted(call.essential_arguments.items()))
        return Invocation("", "", (action.name, *values))
    directory = within(project, f"{action.directory}/").rstrip("/") if action.directory not in ("", ".") else ""
    words = tuple(within(project, word) for word in action.words)
    return Invocation(directory, within(project, _lead_in(call.command or "", action)), words, action.script)


def _lead_in(line: str, action: Action) -> str:
    prepared: list[str] = []
    for command in _BETWEEN_COMMANDS.split(line):
        written = command.split()
        if written and written[0] in _PREPARING:
            prepared += [*written, "&&"]
        elif action.words[0] in written:
            before = written[: written.index(action.words[0])]
            # Whatever the parser peels off a command is a launcher or a variable.
            if not before or [one.words for one in parse_shell(" ".join([*before, "x"]))] == [["x"]]:
                return " ".join([*prepared, *before])
    return " ".join(action.environment)


def swapped_word(failed: Invocation, later: Invocation, error: str) -> tuple[str, str] | None:
    """The one word that gave way, and what took its place, if the error shows that word to be at fault."""
    if failed.script != later.script:
        return None
    if failed.words == later.words and failed.directory == later.directory and failed.lead_in and not later.lead_in:
        launcher = failed.lead_in.split()[0]
        return (launcher, "") if mentions(error, launcher) and "=" not in launcher else None
    removed = [word for word in failed.words if word not in later.words]
    added = [word for word in later.words if word not in failed.words]
    if failed.opening != later.opening or len(removed) != 1 or len(added) > 1:
        return None
    old, new = removed[0], "".join(added)
    if old.startswith("-"):
        is_shown = mentions(error, old.partition("=")[0]) and new[:1] in ("", "-")
    elif old == failed.words[0]:
        # Two programs with no argument in common may have nothing to do with each other.
        is_shown = (
            mentions(error, old) and new == later.words[0] and (len(failed.words) > 1 or _are_namesakes(old, new))
        )
    else:
        # A call on another file or record is other work, unless the error points to it or it is the same one elsewhere.
        is_offered = mentions(error, base_name(new)) and not mentions(base_name(old), base_name(new))
        is_shown = _are_namesakes(old, new) and (is_offered or mentions(error, old))
    return (old, new) if is_shown else None


def _are_namesakes(one: str, other: str) -> bool:
    first, second = (base_name(path).rpartition(".")[0] or base_name(path) for path in (one, other))
    return first == second
