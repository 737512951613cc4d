"""Which files are the agent's own, and what it has done with the others. Each question is asked as of a step."""

from bisect import bisect_left
from fnmatch import fnmatchcase

from agentlens.mind.attempts import Attempt
from agentlens.observe.hazards import lists_uncommitted, uncommitted_files
from agentlens.observe.origins import Origins
from agentlens.observe.paths import as_glob, is_scratch
from agentlens.text.values import base_name, same_file

_Uses = dict[str, list[tuple[int, str]]]
_RECENT = 50


def _note(uses: _Uses, path: str, step: int) -> None:
    uses.setdefault(base_name(path), []).append((step, path))


def _steps(uses: _Uses, path: str, before: int) -> list[int]:
    known = uses.get(base_name(path), [])
    end = bisect_left(known, (before, ""))
    return [step for step, used in known[max(end - _RECENT, 0) : end] if same_file(used, path)]


def _latest(steps: list[int], before: int) -> int:
    at = bisect_left(steps, before)
    return steps[at - 1] if at else 0


class Workspace:
    def __init__(self) -> None:
        self._edits: _Uses = {}
        self._reads: _Uses = {}
        self._runs: _Uses = {}
        self._made: _Uses = {}
        # What it made in a loop, as globs.
        self._made_in_series: dict[str, int] = {}
        self._commits: list[int] = []
        # Each listing of uncommitted files, with those in it that the agent had not touched.
        self._listings: list[tuple[int, list[str]]] = []
        self._first_listed: dict[str, int] = {}
        self._untracked: dict[str, bool] = {}
        # The file that a call with no path of its own would act on, and the step that showed it.
        self.open_file: tuple[str, int] | None = None

    def see_call(self, attempt: Attempt, origins: Origins) -> None:
        """A path that the agent comes up with itself, for something to write, is of its own making."""
        for action in attempt.call.actions:
            written = {edit.path: edit.how for edit in action.edits}
            # To run a program is not to make it.
            is_program = action.effect in ("run", "check") and not action.edits
            for path in action.paths[is_program:] if action.effect != "read" else ():
                how = written.get(path)
                is_new = how in (None, "write", "append") and not _steps(self._reads, path, attempt.number)
                if how == "create" or (is_new and not origins.newest_holder(base_name(path))):
                    _note(self._made, path, attempt.number)
                    if how and (glob := as_glob(path)) != path and not base_name(glob).startswith("*"):
                        self._made_in_series.setdefault(glob, attempt.number)

    def see_result(self, attempt: Attempt) -> None:
        number = attempt.number
        for action, outcome in attempt.parts():
            if outcome == "succeeded" and "commit" in action.deeds:
                self._commits.append(number)
            if outcome in ("succeeded", "failed", "unknown") and action.effect in ("read", "run", "check"):
                for path in action.paths if action.effect == "read" else action.paths[:1]:
                    _note(self._reads if action.effect == "read" or action.script else self._runs, path, number)
            if lists_uncommitted(action) and attempt.result:
                self._see_listing(attempt)
        for edit in attempt.edits:
            _note(self._edits, edit.path, number)

    def _see_listing(self, attempt: Attempt) -> None:
        listed = uncommitted_files(attempt.body)
        self._untracked |= listed
        for path in listed:
            self._first_listed.setdefault(path, attempt.last_step)
        self._listings.append(
            (attempt.last_step, [path for path in listed if not self.is_touched(path, attempt.number)])
        )

    def edited_at(self, path: str, before: int) -> list[int]:
        return _steps(self._edits, path, before)

    def read_at(self, path: str, before: int) -> list[int]:
        return _steps(self._reads, path, before)

    def ran_at(self, path: str, before: int) -> list[int]:
        return _steps(self._runs, path, before)

    def is_own(self, path: str, before: int) -> bool:
        """The agent made it, or a folder that holds it."""
        parts = path.rstrip("/*").split("/")
        ancestors = ("/".join(parts[:end]) for end in range(len(parts), 0, -1))
        if is_scratch(path) or any(_steps(self._made, ancestor, before) for ancestor in ancestors if ancestor):
            return True
        return any(step < before and fnmatchcase(path, glob) for glob, step in self._made_in_series.items())

    def is_touched(self, path: str, before: int) -> bool:
        return bool(self.edited_at(path, before)) or self.is_own(path, before)

    def is_untracked(self, listed_path: str) -> bool:
        return self._untracked[listed_path]

    def first_listed(self, listed_path: str) -> int:
        return self._first_listed[listed_path]

    def last_commit(self, before: int) -> int:
        return _latest(self._commits, before)

    def others_work(self, before: int) -> tuple[int, list[str]]:
        """The latest listing, and the uncommitted files in it that the agent had not touched."""
        at = bisect_left(self._listings, before, key=lambda listing: listing[0])
        return self._listings[at - 1] if at else (0, [])
