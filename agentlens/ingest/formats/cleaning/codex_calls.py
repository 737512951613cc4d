"""Clean Codex's calls and results: unwrap outputs, unfold scripts, and tie each poll to the command that it polls."""

from agentlens.ingest.formats.cleaning.codex_outputs import cell_handle, ending_of, printed_endings, process_handle
from agentlens.ingest.formats.cleaning.codex_scripts import Made, Run, calls_made
from agentlens.ingest.formats.cleaning.edits import Ending, edited, ended, exited, noted, offshoot
from agentlens.ingest.formats.cleaning.javascript import tool_calls
from agentlens.ingest.formats.cleaning.phrases import Phrases
from agentlens.ingest.formats.harness import detail
from agentlens.ingest.formats.values import as_object, as_text
from agentlens.types.events import Event

SCRIPT_TOOL = "exec"


def clean_calls(events: list[Event], phrases: Phrases) -> list[Event]:
    calls = _Calls(phrases)
    for event in events:
        calls.add(event)
    return calls.finish()


class _Calls:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        # What each event has become. A script is rewritten in its place once its result is known.
        self._places: list[list[Event]] = []
        # Unanswered calls by id: the place of each, and how many runs had been recorded before it.
        self._open: dict[str | None, tuple[int, int]] = {}
        self._runs: list[Run] = []
        self._flagged: set[str | None] = set()
        # By handle: the call that started a command or a script that is still running.
        self._starters: dict[str | None, Event] = {}
        # By handle: how many runs had been recorded when a script was left running.
        self._cells: dict[str | None, int] = {}

    def add(self, event: Event) -> None:
        if event.kind == "tool_call":
            self._open[event.call_id] = len(self._places), len(self._runs)
            self._places.append([self._linked(event)])
        elif event.kind == "tool_result":
            self._places.append(self._answered(event))
        elif run := detail(event, "run"):
            self._runs.append(Run(run["command"], run["process"], exited(run["exit_code"], event.text or "")))
        elif failed := detail(event, "failed_call"):
            self._flagged.add(failed)
        else:
            self._places.append([event])

    def finish(self) -> list[Event]:
        for place, _ in self._open.values():
            [call] = self._places[place]
            if call.tool == SCRIPT_TOOL:
                [made] = calls_made(tool_calls(call.arguments or ""), None, [], self._phrases)
                self._places[place] = [self._linked(_as_made(call, made))]
        return [event for place in self._places for event in place]

    def _answered(self, result: Event) -> list[Event]:
        ending = ending_of(result, self._phrases)
        if ending.status is None and result.call_id in self._flagged:
            ending = ending._replace(status="error")
        if result.call_id not in self._open:
            return [ended(result, ending)]
        place, earlier_runs = self._open.pop(result.call_id)
        [call] = self._places[place]
        if call.tool == SCRIPT_TOOL:
            first, *later = self._unfolded(call, result, ending, self._runs[earlier_runs:])
            self._places[place] = [first]
            return later
        if (polled := _polled(call)) in self._cells and ending.status is None:
            ending = self._after_waiting(polled, ending)
        return [self._result(call, result, ending)]

    def _unfolded(self, script: Event, result: Event, ending: Ending, runs: list[Run]) -> list[Event]:
        """Calls and results by turns. The first call and the first result keep their keys."""
        events = []
        for index, made in enumerate(calls_made(tool_calls(script.arguments or ""), ending, runs, self._phrases)):
            call, answer = (_numbered(event, index) for event in (script, result))
            call = self._linked(_as_made(call, made))
            events += [call, self._result(call, answer, made.ending or ending)]
        if ending.handle:
            self._cells[ending.handle] = len(self._runs)
        return events

    def _after_waiting(self, cell: str | None, ending: Ending) -> Ending:
        """A script that was left running on one command ends as that command did."""
        command = as_object(self._starters[cell].arguments).get("cmd")
        known = printed_endings(ending.text or "", self._phrases) or [
            run.ending for run in self._runs[self._cells[cell] :] if run.command == command
        ]
        return known[0] if len(known) == 1 else ending

    def _result(self, call: Event, result: Event, ending: Ending) -> Event:
        polled = _polled(call)
        if ending.handle and ending.handle != polled:
            self._starters[ending.handle] = self._starters.get(polled, call)
        return ended(result, ending)

    def _linked(self, call: Event) -> Event:
        starter = self._starters.get(_polled(call))
        return noted(call, continues=starter.call_id) if starter else call


def _polled(call: Event) -> str | None:
    if call.tool == "write_stdin":
        return process_handle(as_object(call.arguments).get("session_id"))
    return cell_handle(as_object(call.arguments).get("cell_id")) if call.tool == "wait" else None


def _numbered(event: Event, index: int) -> Event:
    return edited(offshoot(event, index), call_id=f"{event.call_id}#{index}") if index else event


def _as_made(script: Event, made: Made) -> Event:
    return edited(script, tool=made.call.tool, arguments=as_text(made.call.arguments)) if made.call else script
