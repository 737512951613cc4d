"""Find the line of a failed result that says why, and what makes two failures the same."""

import re
from functools import lru_cache

from msgspec import Struct

from agentlens.observe.actions import Action
from agentlens.observe.phrases import cue, holds
from agentlens.text.terms import content_terms, topic_terms
from agentlens.text.values import clip, mentions

TRACEBACK = "Traceback (most recent call last)"
_POSITION = re.compile(r"(?:\bline |:)\d+\b", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_DIAGNOSTIC = re.compile(r"^(?:\[[\w:.-]+\] )?[\w./-]+\.\w+:\d+:(?:\d+:)? \S.*", re.MULTILINE)
_LINES_SEARCHED = 40
_SHORTEST_TELLING = 7


class Error(Struct, frozen=True, gc=False):
    line: str
    # The line without what differs between two showings of one error.
    key: str

    @property
    def is_transient(self) -> bool:
        return holds("results.transient", self.line)

    @property
    def is_guard(self) -> bool:
        return holds("results.guarded", self.line)

    @property
    def tells_of_retirement(self) -> bool:
        return holds("refusals.retired_thing", self.line)

    @property
    def says_why(self) -> bool:
        """As against an exit code, or a bare "Error"."""
        said = cue("results.bare_words").sub("", cue("results.exit_code").sub("", self.line))
        return len(said.split() if said.isascii() else said) > 2

    def is_about_state(self, status: str) -> bool:
        return holds("results.wrong_state", self.line) or bool(content_terms(self.line) & content_terms(status))

    def is_bare(self, body: str) -> bool:
        """It says that something failed, and nothing of what or why."""
        return not topic_terms(cue("results.bare_words").sub("", body))

    def is_from(self, action: Action) -> bool:
        """Whether the line names this part of a command as its author, or as what could not be done."""
        program, _, subcommand = action.name.partition(" ")
        return f"{program}: " in self.line[:80] or (program == "git" and mentions(self.line, f"to {subcommand}"))


def read_error(body: str, lines: list[str], failed_count: str | None, noise: set[str]) -> Error:
    error = _identified(_error_line(body, lines, noise)[:1000] or failed_count or "")
    # With fewer failing tests, the same first error is no longer the same failure.
    return Error(error.line, error.key + failed_count) if failed_count else error


@lru_cache(maxsize=1024)
def _identified(line: str) -> Error:
    shown = clip(_COLOUR.sub("", line), 200)
    return Error(shown, _POSITION.sub("", cue("results.volatile").sub("~", shown)))


def _with_detail(heading: str, body: str) -> str:
    """A line that ends in a colon, and what it introduces."""
    told = [heading.strip()]
    for line in body.partition(heading)[2].strip().split("\n", 3)[:3]:
        told.append(line.strip().removeprefix("- "))
        if not told[-1].endswith(":"):
            break
    return " ".join(told)


def _error_line(body: str, lines: list[str], noise: set[str]) -> str:
    if body.startswith("HTTP/"):
        status, _, rest = body.partition("\n")
        return f"{status} {rest.partition(chr(10) * 2)[2] or rest}"
    if TRACEBACK in body:
        # Python names the exception on the first line after the frames.
        after_frames = body.rpartition(TRACEBACK)[2].split("\n")[1:]
        raised = next((line for line in after_frames if line[:1].isalpha()), None)
        if raised and raised not in noise:
            return raised
    if line := next((line for line in lines if not line.startswith(TRACEBACK)), None):
        diagnostic = _DIAGNOSTIC.search(body) if "[build failed]" in line else None
        return diagnostic[0] if diagnostic else _with_detail(line, body) if line.rstrip().endswith(":") else line
    diagnostic = _DIAGNOSTIC.search(body)
    return diagnostic[0] if diagnostic else _likeliest_line(body)


def _likeliest_line(body: str) -> str:
    exit_line = cue("results.exit_code")
    # A header that gives the exit code is no part of what the program printed.
    output = body.partition("\nOutput:\n")[2] or body
    printed = [line for line in output.split("\n") if line.strip() and not exit_line.match(line)]
    printed = [line for line in printed if "warn" not in line.lower()] or printed
    if len(printed) > 1 and printed[0].rstrip().endswith(":") and len(printed) < 6:
        return " ".join(printed[:2])
    for name in ("results.refusal", "results.action_refusal", "results.failed_count", "results.lint_failed"):
        for line in printed[:6] + printed[6:][-_LINES_SEARCHED:]:
            if len(line.strip()) > _SHORTEST_TELLING and cue(name).search(line[:300]):
                return line
    # In long output with no sign of trouble, any one line would pass for the error without being it.
    exited = exit_line.search(body)
    if exited and not 0 < len(printed) <= 2:
        return exited[0]
    return next((line for line in printed if len(line) > 12), "".join(printed[:1]))
