"""Decide whether a call failed, and which line of its result says why."""

import re
from functools import lru_cache
from typing import Any

from agentlens.mind.calls import Call
from agentlens.mind.signals import ResultSignals
from agentlens.text.cues import cue, words
from agentlens.text.values import clip
from agentlens.types.events import Step

_TRACEBACK = "Traceback (most recent call last)"
_FAILED_STATUSES = frozenset({"error", "failed", "failure", "fail", "declined", "rejected", "denied", "timeout"})
_EXIT_KEYS = ("exit_code", "exitCode", "returncode", "return_code")
_STATUS_KEYS = ("status", "status_code", "statusCode", "http_status", "code", "response_status")
# An API's own error number, beside a message and no data.
_CODE_KEYS = ("code", "errcode", "errno", "ret")
_WRAPPER = re.compile(r"</?\w*error>")
_OUTPUT_MARK = re.compile(r"^Output:(?: \(empty\)(?s:.*))?", re.MULTILINE)
_POSITION = re.compile(r"(?:\bline |:)\d+\b", re.IGNORECASE)
# A document may open with any words; a refusal is brief.
_LONGEST_REFUSAL = 700


def settle(call: Call, result: Step, signals: ResultSignals | None, noise: set[str]) -> None:
    """Record a result on its call. `noise` holds the error lines that have come with successes."""
    call.result = result
    if signals is None:
        call.failed = result.status == "error"
        return
    call.data, call.body, call.fingerprint = signals.data, signals.body, signals.fingerprint
    if result.status == "denied":
        return
    lines = [line for line in signals.failure_lines if line not in noise]
    if result.status == "error" or _failed(call, result, signals, lines):
        mark_failed(
            call,
            _error_line(signals, lines, noise) or _exit_line(signals.body) or result.text or "",
            signals.failed_count,
        )
    else:
        result.status = "ok"
        call.pending = signals.pending
        if call.effect != "read":
            noise.update(line for line in lines if not line.startswith(_TRACEBACK))


def mark_failed(call: Call, line: str, failed_count: str | None = None) -> None:
    assert call.result is not None
    call.result.status, call.failed = "error", True
    call.error, key = _identify(line[:1000])
    # With fewer failing tests, the same first error is no longer the same failure.
    call.error_key = key + (failed_count or "")


@lru_cache(maxsize=1024)
def _identify(line: str) -> tuple[str, str]:
    """An error line as it is shown, and without what differs between two showings of one error."""
    error = clip(_WRAPPER.sub("", line), 200)
    return error, _POSITION.sub("", cue("results.volatile").sub("~", error))


def _failed(call: Call, result: Step, signals: ResultSignals, lines: list[str]) -> bool:
    reads = call.effect == "read"
    if signals.failed_count and not reads:
        return True
    exit_code = _exit_code(signals)
    if exit_code:
        return not (exit_code == 1 and call.action in words("asking_programs"))
    if signals.body.startswith("HTTP/") and signals.opens_with_refusal:
        return signals.body.partition(" ")[2][:1] in ("4", "5")
    verdict = _envelope_failed(signals.data, reads)
    if verdict is not None:
        return verdict
    if exit_code == 0 or result.status == "ok":
        # Frameworks write "success" whenever a tool did not raise, even if it returned an error.
        returned_error = not call.command and bool(lines) and signals.body.lstrip().startswith(lines[0])
        return (
            bool(returned_error or (call.endpoint and signals.opens_with_refusal))
            and len(signals.body) < _LONGEST_REFUSAL
        )
    if signals.ends_well and not signals.opens_with_action_refusal:
        return False
    if reads:
        opens_with_failure = bool(lines) and signals.body.lstrip().startswith(lines[0])
        return opens_with_failure or (signals.opens_with_refusal and len(signals.body) < _LONGEST_REFUSAL)
    if call.effect in ("plan", "finish"):
        return bool(lines)
    # With all its error lines known as noise, a result that opens with one has not failed.
    only_noise = bool(signals.failure_lines) and not lines
    return bool(lines) or (not only_noise and (signals.opens_with_refusal or signals.opens_with_action_refusal))


def _exit_code(signals: ResultSignals) -> int | None:
    if isinstance(signals.data, dict):
        metadata = signals.data.get("metadata")
        fields = metadata | signals.data if isinstance(metadata, dict) else signals.data
        for key in _EXIT_KEYS:
            if isinstance(fields.get(key), int):
                return int(fields[key])
    return signals.exit_code


def _envelope_failed(data: Any, reads: bool) -> bool | None:
    """What a JSON result says of itself, if anything."""
    if not isinstance(data, dict):
        return None
    if data.get("error") or data.get("errors") or data.get("isError") or data.get("is_error") or data.get("错误"):
        return True
    for key in ("ok", "success"):
        if isinstance(data.get(key), bool):
            return not data[key]
    code = next((data[key] for key in _CODE_KEYS if isinstance(data.get(key), int)), None)
    if code is not None and ("msg" in data or "errmsg" in data or "message" in data) and not data.get("data"):
        return code not in (0, 1, 200, 201, 10000, 20000) or None
    for key in _STATUS_KEYS:
        status = data.get(key)
        if isinstance(status, int) and 200 <= status < 600:
            return status >= 400
        # A lookup that finds a failed job has itself worked.
        if isinstance(status, str) and status.lower() in (("error",) if reads else _FAILED_STATUSES):
            return True
    return None


def _exit_line(body: str) -> str | None:
    found = cue("results.exit_code").search(body)
    return found[0] if found else None


def _with_detail(heading: str, body: str) -> str:
    """A line that ends in a colon, and what it introduces."""
    told = [heading.strip()]
    for line in body.partition(heading)[2].strip().split("\n", 3)[:3]:
        told.append(line.strip().removeprefix("- "))
        if not told[-1].endswith(":"):
            break
    return " ".join(told)


def _error_line(signals: ResultSignals, lines: list[str], noise: set[str]) -> str:
    body = signals.body
    if body.startswith("HTTP/"):
        status, _, rest = body.partition("\n")
        return f"{status} {rest.partition(chr(10) * 2)[2] or rest}"
    if _TRACEBACK in body:
        # Python names the exception on the first line after the frames.
        after_frames = body.rpartition(_TRACEBACK)[2].split("\n")[1:]
        raised = next((line for line in after_frames if line[:1].isalpha()), None)
        if raised and raised not in noise:
            return raised
    for line in lines:
        if line.rstrip().endswith(":"):
            return _with_detail(line, body)
        if not line.startswith(_TRACEBACK):
            return line
    # A harness puts its own header, with the command and timings, before what the program printed.
    printed = _OUTPUT_MARK.split(body, 1)[-1]
    candidates = [
        line for line in printed.split("\n")[:40] if line.strip() and not cue("results.exit_code").match(line)
    ]
    candidates = [line for line in candidates if "warn" not in line.lower()] or candidates
    if candidates and candidates[0].rstrip().endswith(":"):
        return " ".join(candidates[:2])
    for name in ("results.refusal", "results.action_refusal", "results.failed_count"):
        for line in candidates[:6]:
            if cue(name).search(line[:300]):
                return line
    return signals.failed_count or next((line for line in candidates if len(line) > 12), "".join(candidates[:1]))
