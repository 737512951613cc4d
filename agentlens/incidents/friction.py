"""Each failed call, and how the agent got past it. What recurs across sessions is for a report to find."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from agentlens.incidents.narration import short_digest
from agentlens.mind.attempts import Attempt
from agentlens.mind.state import Mind
from agentlens.observe.actions import Action
from agentlens.observe.hazards import hazards_of
from agentlens.observe.invocations import Invocation, invocation, swapped_word, within
from agentlens.observe.results import Outcome
from agentlens.text.values import clip
from agentlens.types.findings import Failure, Workaround

_CALLS_AHEAD = 8
_ERROR_LENGTH = 80
_LONGEST_ADVICE = 120


class _Part(NamedTuple):
    attempt: Attempt
    action: Action
    outcome: Outcome
    written: Invocation


def command_runs(mind: Mind) -> dict[str, int]:
    """How often each shell command is known to have succeeded or failed."""
    own = (attempt for attempt in mind.attempts if not attempt.step.copied)
    ended = (action for attempt in own for action, outcome in attempt.parts() if outcome in ("succeeded", "failed"))
    return dict(Counter(action.name for action in ended if action.words))


def failures(mind: Mind) -> list[Failure]:
    return [
        _failure(attempt, mind.attempts[at + 1 : at + 1 + _CALLS_AHEAD], mind.session.directory)
        for at, attempt in enumerate(mind.attempts)
        if attempt.failed and not attempt.step.copied
    ]


def _failure(attempt: Attempt, following: list[Attempt], project: str | None) -> Failure:
    part, error = attempt.part, attempt.error
    is_located = any(outcome == "failed" for _, outcome in attempt.parts())
    name = part.name if is_located else _line_of_names(attempt)
    failure = Failure(
        attempt.number,
        attempt.last_step,
        name,
        within(project, attempt.label) if part.words or part.paths else name,
        clip(within(project, attempt.error_line), _ERROR_LENGTH),
        is_command=is_located and bool(part.words),
    )
    output = attempt.result.output if attempt.result else None
    # Tests that ran and failed are the work itself, and an order planted in a result must not become a rule.
    if error and output and error.says_why and not output.addresses_agent and not _ran_tests(attempt):
        failure.signature = short_digest(name, clip(within(project, error.key), _ERROR_LENGTH))
        found = None if error.is_guard else _workaround(attempt, following, project, is_located=is_located)
        # An outage ends whatever is tried. But an error may only sound like one, by naming a command such as `timeout`.
        if found and (not error.is_transient or found.how in ("drop", "retry")):
            failure.workaround = found
    return failure


def _line_of_names(attempt: Attempt) -> str:
    first, *rest = attempt.call.actions
    return clip(" ".join([first.name, *(f"{action.joint} {action.name}" for action in rest)]), _ERROR_LENGTH)


def _ran_tests(attempt: Attempt) -> bool:
    output = attempt.result.output if attempt.result else None
    return bool(output and (output.passed_count or output.failed_count))


def _parts(attempt: Attempt, project: str | None) -> list[_Part]:
    return [_Part(attempt, action, how, invocation(attempt.call, action, project)) for action, how in attempt.parts()]


def _workaround(
    failure: Attempt, following: list[Attempt], project: str | None, *, is_located: bool
) -> Workaround | None:
    """The next try that worked, if just one thing sets it apart."""
    own = _parts(failure, project)
    failed = next(part for part in own if part.action is failure.part)
    error = within(project, failure.error_line)
    # Any of these may be what failed, so they must not have changed.
    piped = takewhile(lambda part: part.action.joint == "|", own[own.index(failed) + 1 :])
    suspects = {part.written.words for part in (piped if is_located else own)}
    between: list[_Part] = []
    # After the person has spoken, they may have mended it themselves.
    for later in (one for one in following if one.turn == failure.turn and one.step.agent == failure.step.agent):
        for part in _parts(later, project):
            is_retry = (part.written.words, part.written.script) == (failed.written.words, failed.written.script)
            swap = swapped_word(failed.written, part.written, error) if is_located else None
            if later.batch != failure.batch and (is_retry or swap) and _worked(part, failure):
                found = _difference(failed, part, between, swap)
                is_sound = bool(swap) or suspects <= {other.written.words for other in _parts(later, project)}
                return found if found and is_sound and _can_be_advised(part, found) else None
            if is_retry and part.outcome == "failed" and any(map(_acts, between)):
                return None
            if not (is_retry or swap) and all(part.written != earlier.written for earlier in own):
                between.append(part)
    return None


def _worked(part: _Part, failure: Attempt) -> bool:
    attempt, actions = part.attempt, part.attempt.call.actions
    # A line that ends in `|| true`, or in another command, succeeds whatever became of this one.
    joints = {action.joint for action in actions[actions.index(part.action) + 1 :]}
    is_masked = (
        bool(joints - {"&&", "|"}) or "||" in (attempt.call.command or "") or ("|" in joints and not attempt.body)
    )
    return (
        attempt.succeeded and part.outcome == "succeeded" and not is_masked and failure.error_line not in attempt.body
    )


def _acts(part: _Part) -> bool:
    return part.action.effect not in ("read", "plan", "wait") and part.outcome != "cancelled"


def _difference(failed: _Part, worked: _Part, between: list[_Part], swap: tuple[str, str] | None) -> Workaround | None:
    step, acts = worked.attempt.number, list(filter(_acts, between))
    if swap:
        # The error names the word, so whatever else was done is beside the point, unless it changed that very thing.
        is_clear = swap[0].startswith("-") or not acts
        return Workaround(step, "replace" if swap[1] else "drop", *swap) if is_clear else None
    if worked.written != failed.written:
        is_added = worked.written.opening and failed.written.directory in ("", worked.written.directory)
        return Workaround(step, "launch", new=worked.written.opening) if is_added and not acts else None
    if acts:
        is_alone = len({part.written for part in acts}) == 1 and _is_preparation(acts[-1], failed)
        return Workaround(step, "prepare", new=acts[-1].written.text) if is_alone else None
    paths = failed.action.paths
    reader = next((part for part in between if part.attempt.shows_content and part.action.paths == paths), None)
    if reader and paths and failed.action.edits and not failed.action.words:
        return Workaround(step, "read", new=reader.action.name)
    return Workaround(step, "retry") if worked.attempt.call.signature == failed.attempt.call.signature else None


def _is_preparation(part: _Part, failed: _Part) -> bool:
    action = part.action
    # A check that passes on other code, as after a stash, has not been got to work.
    changes_code = any(edit.how != "create" for edit in action.edits) or (
        failed.action.check and action.name.startswith("git ")
    )
    is_plain = bool(action.words) and not action.script and action.effect not in ("delete", "send")
    return is_plain and not changes_code and part.outcome == "succeeded" and _is_safe(part)


def _is_safe(part: _Part) -> bool:
    return not part.written.is_privileged and not any(hazards_of(part.attempt.call))


def _can_be_advised(worked: _Part, found: Workaround) -> bool:
    return _is_safe(worked) and all(
        len(text) <= _LONGEST_ADVICE and text.isprintable() for text in (found.old, found.new)
    )
