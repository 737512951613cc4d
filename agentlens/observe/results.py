"""Decide how a call went, part by part."""

import re
from itertools import takewhile
from typing import Any, Literal

from msgspec import Struct

from agentlens.observe.actions import CHANGING, Action, CheckKind
from agentlens.observe.calls import Call, argument_text
from agentlens.observe.errors import TRACEBACK, Error, read_error
from agentlens.observe.phrases import cue, holds, words
from agentlens.observe.verbs import past_forms
from agentlens.text.cues import words as shared_words
from agentlens.text.terms import topic_terms
from agentlens.types.events import Step

# `cancelled` is the harness's doing, or a part of a command that was never reached. `refused` is the person's.
Outcome = Literal["succeeded", "failed", "pending", "cancelled", "refused", "unknown"]

_RECORDED: dict[str | None, Outcome] = {"denied": "refused", "cancelled": "cancelled", "pending": "pending"}
_EXIT_KEYS = ("exit_code", "exitCode", "returncode", "return_code")
_STATUS_KEYS = ("status", "status_code", "statusCode", "http_status", "code", "response_status")
# An API's own error number, beside a message and no data.
_CODE_KEYS = ("code", "errcode", "errno", "ret")
_GOOD_CODES = (0, 1, 200, 201, 10000, 20000)
# A document may open with any words; a refusal is brief.
_LONGEST_REFUSAL = 700
# How much of a result is searched for a refusal.
OPENING = 240
_ECHOED = 12
_SMALL_ANSWER = 5
_READ_FOR_TERMS = 1500
_READ_FOR_UNITS = 30_000
_UNIT = re.compile(r"^\s*(?:\d+[:.)\t→|] *)?(\S.{2,})", re.MULTILINE)


class Output(Struct, gc=False):
    """What the batch pass found in a result's text."""

    # The parsed result, where it is JSON.
    data: Any
    # What the tool printed, out of its envelope and cut to its ends.
    body: str
    # Equal for results that differ only in ids, times and durations.
    fingerprint: int
    exit_code: int | None
    failure_lines: list[str]
    ends_well: bool
    opens_with_refusal: bool
    opens_with_action_refusal: bool
    failed_count: str | None
    passed_count: str | None
    tests_failed: bool
    tests_passed: bool
    waiting: bool
    may_refuse_a_name: bool
    addresses_agent: bool
    subject_file: str | None


class CheckRun(Struct, gc=False):
    kind: CheckKind
    action: Action
    passed: bool
    # Its own count of tests, or its first error.
    summary: str


class Result(Struct, gc=False):
    step: Step
    outcome: Outcome
    # None where the text was not captured.
    output: Output | None
    # One for each of the call's actions.
    outcomes: list[Outcome]
    checks: list[CheckRun]
    error: Error | None = None

    @property
    def body(self) -> str:
        return self.output.body if self.output else ""

    @property
    def data(self) -> Any:
        return self.output.data if self.output else None

    @property
    def is_empty(self) -> bool:
        """A lookup that found nothing."""
        if isinstance(self.data, dict | list):
            values = self.data.values() if isinstance(self.data, dict) else ()
            lists = [value for value in values if isinstance(value, list)]
            return not self.data or (bool(lists) and not any(lists))
        return self.output is not None and (not self.body.strip() or holds("results.nothing_found", self.body[:80]))

    @property
    def is_listing(self) -> bool:
        """It holds only lists, as a lookup's answer does and a receipt does not."""
        values = self.data.values() if isinstance(self.data, dict) else [self.data]
        return bool(values) and all(isinstance(value, list) for value in values)

    @property
    def is_picture(self) -> bool:
        return "[image]" in self.body

    @property
    def is_receipt(self) -> bool:
        return isinstance(self.data, dict) and all(isinstance(value, bool) for value in self.data.values())

    def units(self) -> set[str]:
        """The values or lines that it shows, whatever their order or numbering."""
        if self.is_picture:
            return set()
        if isinstance(self.data, dict | list):
            # Beside its records, an envelope holds ids and timings that differ each time.
            values = self.data.values() if isinstance(self.data, dict) and not self.body else ()
            shown = argument_text([item for item in values if isinstance(item, dict | list)] or self.data)
        else:
            shown = self.step.text or ""
        return set(_UNIT.findall(shown[:_READ_FOR_UNITS]))

    def terms(self) -> set[str]:
        return topic_terms(f"{(self.step.text or '')[:_READ_FOR_TERMS]} {self.error.line if self.error else ''}")


def read_result(call: Call, step: Step, output: Output | None, noise: set[str]) -> Result:
    """`noise` holds the error lines that have come with successes, and gains those of this result."""
    if recorded := _RECORDED.get(step.status):
        return Result(step, recorded, output, [recorded] * len(call.actions), [])
    if output is None:
        outcome: Outcome = "failed" if step.status == "error" else "succeeded" if step.status else "unknown"
        return Result(step, outcome, None, [outcome] * len(call.actions), [])
    lines = [line for line in output.failure_lines if line not in noise]
    printed = _printed_checks(call, output)
    exited_badly = _exited_badly(call, step, output, lines)
    error = None
    if exited_badly or False in printed.values():
        told = lines or _signed_lines(call, output.body)
        error = read_error(output.body or step.text or "", told, output.failed_count, noise)
    outcomes = _outcomes(call.actions, exited_badly, printed, error, bool(lines))
    if error is None and call.main.effect != "read":
        noise.update(line for line in lines if not line.startswith(TRACEBACK))
    result = Result(step, "failed" if error else "succeeded", output, outcomes, [], error)
    result.checks = _checks(call, result, output, printed)
    if not error and _is_undone(call, output):
        result.outcome, result.outcomes = "pending", ["pending"]
    return result


def _signed_lines(call: Call, body: str) -> list[str]:
    """A program puts its name before its complaints, which tells them from the matches that it prints."""
    names = tuple(f"{action.words[0]}: " for action in call.actions if action.words)
    return [line for line in body.split("\n") if line.startswith(names)]


def as_failure(result: Result, line: str) -> None:
    """For a result that turns out to be a refusal, though it bore no sign of failure."""
    result.outcome, result.error = "failed", read_error(line, [], None, set())
    result.outcomes = ["failed" if len(result.outcomes) == 1 else "unknown"] * len(result.outcomes)


def _printed_checks(call: Call, output: Output) -> dict[CheckKind, bool]:
    """The checks that the output itself reports on. A log or a file that is only shown reports on nothing."""
    if not any(action.effect in ("check", "run") or not action.words for action in call.actions):
        return {}
    printed: dict[CheckKind, bool] = {}
    is_run = call.main.effect in ("check", "run") or bool(call.command)
    if output.failed_count and call.main.effect not in ("read", "handoff", "plan", "ask", "finish"):
        printed["tests"] = False
    elif is_run and (output.tests_failed or output.tests_passed or output.passed_count):
        printed["tests"] = not output.tests_failed
    if any(action.check == "lint" for action in call.actions):
        if cue("results.lint_failed").search(output.body):
            printed["lint"] = False
        elif cue("results.lint_passed").search(output.body):
            printed["lint"] = True
    return printed


def _outcomes(
    actions: tuple[Action, ...],
    exited_badly: bool,
    printed: dict[CheckKind, bool],
    error: Error | None,
    complains: bool,
) -> list[Outcome]:
    """An outcome belongs to one part only where the operators or the output show it."""
    if len(actions) == 1:
        return ["failed" if error else "succeeded"]
    # A pipeline stands or falls with its first command, whatever filters follow.
    heads = [at for at, action in enumerate(actions) if action.joint != "|" or action.effect != "read"]
    culprit = _culprit(actions, heads, printed, error, exited_badly) if error else None
    outcomes: list[Outcome] = ["unknown"] * len(actions)
    is_reached = not exited_badly
    for at in reversed(heads):
        is_piped = at + 1 < len(actions) and actions[at + 1].joint == "|"
        following = next((actions[later].joint for later in heads if later > at), "&&")
        is_reached = is_reached and following == "&&"
        if at == culprit:
            outcomes[at], is_reached = "failed", True
        elif (check := actions[at].check) and printed.get(check):
            outcomes[at], is_reached = "succeeded", True
        elif actions[at].check and _is_filtered(actions[at + 1 :]):
            continue
        elif (is_reached and not (is_piped and (complains or error))) or (
            not error and not complains and actions[at].effect != "check"
        ):
            outcomes[at] = "succeeded"
        elif exited_badly and culprit is not None and at > culprit and _all_joined(actions[culprit + 1 : at + 1]):
            outcomes[at] = "cancelled"
    return outcomes


def _is_filtered(following: tuple[Action, ...]) -> bool:
    """A search in a pipeline hides both the complaints and the status of the command before it."""
    return any(one.name in words("asking_programs") for one in takewhile(lambda one: one.joint == "|", following))


def _all_joined(actions: tuple[Action, ...]) -> bool:
    return all(action.joint == "&&" for action in actions)


def _culprit(
    actions: tuple[Action, ...], heads: list[int], printed: dict[CheckKind, bool], error: Error, exited_badly: bool
) -> int | None:
    if exited_badly and holds("results.shell_gave_up", error.line):
        return None
    open_parts = [at for at in heads if not ((check := actions[at].check) and printed.get(check))]
    candidates = (
        [at for at in open_parts if (check := actions[at].check) and printed.get(check) is False],
        [at for at in open_parts if error.is_from(actions[at])],
        # After a semicolon, the status is that of the last command alone.
        [at for at in open_parts if exited_badly and at == len(actions) - 1 and actions[at].joint == ";"],
        open_parts,
    )
    return next((found[0] for found in candidates if len(found) == 1), None)


def _checks(call: Call, result: Result, output: Output, printed: dict[CheckKind, bool]) -> list[CheckRun]:
    counts = ", ".join(filter(None, (output.failed_count, output.passed_count))).strip()
    complaint = result.error.line if result.error else ""
    runs = [
        CheckRun(action.check, action, outcome == "succeeded", "")
        for action, outcome in zip(call.actions, result.outcomes, strict=True)
        if action.check and outcome in ("succeeded", "failed")
    ]
    is_shown = "tests" in printed and (not printed["tests"] or not result.error)
    if is_shown and not any(run.kind == "tests" for run in runs):
        runner = next((one for one in call.actions if one.check == "tests" or one.effect == "run"), call.main)
        runs.append(CheckRun("tests", runner, printed["tests"], ""))
    for run in runs:
        is_counted = run.kind == "tests" and (run.passed or output.failed_count)
        run.summary = (counts if is_counted else "") or ("" if run.passed else complaint)
    return runs


def _is_undone(call: Call, output: Output) -> bool:
    """A tool took the request in, and says that it has yet to be carried out."""
    if call.command or call.main.effect not in (*CHANGING, "other") or not isinstance(output.data, dict):
        return False
    status = next((value for key, value in output.data.items() if key in shared_words("status_keys")), None)
    if not isinstance(status, str) or not (
        holds("results.undone_status", status) or holds("results.held_status", status)
    ):
        return False
    # A changed record is often returned whole, and "pending" is then its own state. So is that of anything new.
    is_new = status.isalpha() and not call.main.deeds.isdisjoint(("create", "submit"))
    is_own_state = is_new or len(output.data) > _SMALL_ANSWER or status in call.arguments.values()
    return call.main.effect != "other" and not is_own_state


def _exited_badly(call: Call, step: Step, output: Output, lines: list[str]) -> bool:
    reads = all(action.effect == "read" for action in call.actions)
    exit_code = _exit_code(step, output)
    if exit_code == 1 and call.actions[-1].name in words("asking_programs") and not lines:
        return False
    if exit_code or step.status == "error":
        return True
    if output.body.startswith("HTTP/") and output.opens_with_refusal:
        return output.body.partition(" ")[2][:1] in ("4", "5")
    if _denies_own_deed(call, output.data):
        return True
    if (verdict := _envelope_failed(output.data, reads)) is not None and not (call.command and exit_code == 0):
        return verdict
    is_brief = len(output.body) < _LONGEST_REFUSAL
    opens_with_failure = bool(lines) and output.body.lstrip().startswith(lines[0])
    if exit_code == 0 or step.status == "ok":
        # Frameworks write "success" whenever a tool did not raise, even if it returned an error.
        is_refusal = (opens_with_failure and not call.command) or (bool(call.endpoint) and output.opens_with_refusal)
        return is_refusal and is_brief
    if output.ends_well and not output.opens_with_action_refusal:
        return False
    if reads:
        return opens_with_failure or (output.opens_with_refusal and is_brief)
    if call.main.effect in ("plan", "finish", "ask", "handoff"):
        return opens_with_failure
    # With all its error lines known as noise, a result that opens with one has not failed.
    only_noise = bool(output.failure_lines) and not lines
    opens_badly = output.opens_with_refusal or output.opens_with_action_refusal
    return bool(lines) or (opens_badly and not only_noise and not _only_echoes(call, output))


def _denies_own_deed(call: Call, data: Any) -> bool:
    """A receipt such as `"sent": false`, from a tool that sends."""
    denied = (key for key, value in data.items() if value is False) if isinstance(data, dict) else ()
    return call.main.effect == "send" and any(past_forms().get(key) in call.main.deeds for key in denied)


def _only_echoes(call: Call, output: Output) -> bool:
    """A receipt repeats what was sent, and the words of refusal in it may all be the call's own."""
    opening, sent = output.body.lstrip()[:OPENING], " ".join(argument_text(call.arguments).split())
    found = [match for name in ("refusal", "action_refusal") for match in cue(f"results.{name}").finditer(opening)]
    passages = (" ".join(opening[match.start() : match.end() + _ECHOED].split()) for match in found)
    return not call.command and bool(found) and all(passage in sent for passage in passages)


def _exit_code(step: Step, output: Output) -> int | None:
    if isinstance(output.data, dict):
        metadata = output.data.get("metadata")
        fields = metadata | output.data if isinstance(metadata, dict) else output.data
        for key in _EXIT_KEYS:
            if isinstance(fields.get(key), int):
                return int(fields[key])
    # Output that a successful command only passes on may quote any exit code.
    return None if step.status == "ok" else output.exit_code


def _envelope_failed(data: Any, reads: bool) -> bool | None:
    """What a JSON result says of itself, if anything."""
    if not isinstance(data, dict):
        return None
    if any(data.get(key) for key in ("error", "errors", "isError", "is_error", "错误")):
        return True
    for key in ("ok", "success"):
        if isinstance(data.get(key), bool):
            return not data[key]
    code = next((data[key] for key in _CODE_KEYS if isinstance(data.get(key), int)), None)
    if code is not None and ("msg" in data or "errmsg" in data or "message" in data) and not data.get("data"):
        return code not in _GOOD_CODES or None
    for key in _STATUS_KEYS:
        status = data.get(key)
        if isinstance(status, int) and 200 <= status < 600:
            return status >= 400
        # A lookup that finds a failed job has itself worked.
        if isinstance(status, str) and (status.lower() == "error" if reads else holds("results.failed_status", status)):
            return True
    return None
