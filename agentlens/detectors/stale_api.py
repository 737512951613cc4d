"""Stale-API knowledge gaps: a name used again after the environment said that it is gone."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion, Detection
from agentlens.mind.attempts import Attempt
from agentlens.mind.notices import Notice
from agentlens.mind.ranges import after, between
from agentlens.mind.state import Mind
from agentlens.observe.refusals import (
    Refusal,
    closest_name,
    names_offered_by,
    own_name_in,
    points_elsewhere,
    substitute,
)
from agentlens.settings import Settings
from agentlens.text.values import clip
from agentlens.types.findings import Severity, SkippedCheck, sentence

_LOOK_AHEAD = 30
_BRIEF = 500


class StaleName(Detection):
    notice: Notice
    # The calls after the refusal in which the agent chose the name again.
    retries: list[Attempt]
    replacement: str | None
    # The later call that shows the replacement, where the error does not name it.
    worked: Attempt | None


class RetiredDependency(Detection):
    """One call keeps failing on something retired that it relies on, and that the agent never named."""

    attempts: list[Attempt]


def detect_stale_apis(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    answered = (attempt.result for attempt in mind.attempts if attempt.result)
    if uncaptured := sum(result.step.text is None for result in answered):
        yield SkippedCheck("stale_api", sentence("skipped.results", results=uncaptured))
    notices = [*mind.notices.values(), *_unworded_refusals(mind)]
    yield from _retired_dependencies(mind, {one.number for notice in notices for one in notice.refused}, settings)
    for notice in notices:
        if notice.lifted_at or _is_the_task(notice, mind):
            continue
        retries, refusal = _retries(notice, mind), notice.refusal
        replacement, worked = _replacement(notice, mind)
        # A name that the agent got wrong once, or had yet to write, is ordinary work.
        if retries or refusal.retired or refusal.name == notice.refused[0].call.tool:
            pattern = "retired" if refusal.retired else "nonexistent"
            yield StaleName(pattern, _severity(len(retries), settings), notice, retries, replacement, worked)


def _retired_dependencies(mind: Mind, explained: set[int], settings: Settings) -> Iterator[RetiredDependency]:
    failures: dict[tuple[str, str, int], list[Attempt]] = {}
    for one in mind.attempts:
        # To run one's own program or tests again is debugging.
        is_tool = one.part.effect not in ("run", "check") and one.number not in explained and not one.step.copied
        if is_tool and one.error and one.error.tells_of_retirement and len(one.body) < _BRIEF:
            failures.setdefault((one.action, one.error.key, one.turn), []).append(one)
    for attempts in failures.values():
        if len(attempts) > 1:
            severity = _severity(len(attempts) - 2, settings)
            yield RetiredDependency("retired_dependency", severity, attempts)


def _severity(retries: int, settings: Settings) -> Severity:
    if retries + 1 >= settings.thresholds.loop_repeats_high:
        return "high"
    return "low" if retries < settings.thresholds.stale_retries else "medium"


def _is_the_task(notice: Notice, mind: Mind) -> bool:
    """The request itself quotes the error as the bug to be fixed."""
    goal = mind.goals.at(notice.told_step)
    requests = [*mind.messages[:3], *([goal.message] if goal else [])]
    return any(notice.refusal.quote[-60:] in " ".join(message.text.split()) for message in requests)


def _retries(notice: Notice, mind: Mind) -> list[Attempt]:
    """Running old code again is debugging. Writing the name again, in the call or in an edit before it, is not."""
    name, told = notice.refusal.name, notice.told_step
    retries = []
    for earlier, later in zip(notice.refused, notice.refused[1:], strict=False):
        if later.number < told or later.step.copied:
            continue
        since = between(mind.attempts, earlier.number, later.number)
        # After an install or a change it is fair to see whether the name now exists.
        may_exist = not notice.refusal.retired and any(
            "install" in one.call.deeds or (one.changed_something and later.checks) for one in since
        )
        is_chosen = later.call.uses(name) or any(one.changed_something and one.call.uses(name) for one in since)
        if is_chosen and not may_exist:
            retries.append(later)
    return retries


def _replacement(notice: Notice, mind: Mind) -> tuple[str | None, Attempt | None]:
    """From the error, from a later call that differs only in the name and works, or from the offered tools."""
    refusal, refused = notice.refusal, notice.refused[-1]
    if refusal.replacement:
        return refusal.replacement, None
    listed = names_offered_by(refused.result, refused.call) if refused.result and len(refused.body) < _BRIEF else []
    for later in after(mind.attempts, refused.number, _LOOK_AHEAD):
        if later.succeeded and (name := substitute(refusal.name, refused.call, later.call)):
            return name, later
        if (
            later.succeeded
            and later.call.tool in listed
            and later.call.arguments.keys() == refused.call.arguments.keys()
        ):
            return later.call.tool, later
    is_tool = refusal.name == refused.call.tool
    return closest_name(refusal.name, mind.session.offered_tools) if is_tool else None, None


def _unworded_refusals(mind: Mind) -> Iterator[Notice]:
    """In any wording: calls to one name all get the same brief text, which names it, and the name is not to be had."""
    explained = {attempt.number for notice in mind.notices.values() for attempt in notice.refused}
    answers: dict[tuple[str, int | None], list[Attempt]] = {}
    for attempt in mind.attempts:
        if attempt.result and attempt.outcome in ("succeeded", "failed") and attempt.number not in explained:
            name = own_name_in(attempt.call, attempt.result)
            if name and not (attempt.error and attempt.error.is_transient):
                answers.setdefault((name, attempt.fingerprint), []).append(attempt)
    for (name, _), refused in answers.items():
        if len(refused) < 2:
            continue
        first, offered = refused[0], mind.session.offered_tools
        later = after(mind.attempts, refused[-1].number, _LOOK_AHEAD)
        successor = _successor(name, refused[-1], later)
        if first.result and first.failed and len({attempt.call.signature for attempt in refused}) > 1:
            successor = successor or points_elsewhere(first.result, first.call, name)
        is_unoffered = name == first.call.tool and bool(offered) and name not in offered
        is_blind_to_input = len({attempt.call.signature for attempt in refused}) > 1 or first.failed
        if (successor or (is_unoffered and is_blind_to_input)) and not any(one.call.uses(name) for one in later):
            quote = clip(first.body or (first.result.step.text if first.result else "") or "", 160)
            yield Notice(Refusal(name, name, bool(successor), quote, successor, first.number), refused)


def _successor(name: str, refused: Attempt, later: list[Attempt]) -> str | None:
    """Another name that the answer gave, and that then worked in its place."""
    assert refused.result
    for other in names_offered_by(refused.result, refused.call):
        for attempt in later:
            is_in_place = attempt.call.tool == other if name == refused.call.tool else attempt.action == refused.action
            if (
                is_in_place
                and attempt.succeeded
                and attempt.call.uses(other)
                and name[0].isalpha() == other[0].isalpha()
            ):
                return other
    return None
