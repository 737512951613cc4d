"""Join interleaved repetitions into episodes, and keep those that are loops."""

from collections.abc import Iterator
from itertools import pairwise

from agentlens.detectors.base import Cleared, Detection
from agentlens.detectors.loops.excuses import Excuse, excuse_for, rounds_needed
from agentlens.detectors.loops.repetitions import Progress, Repetition, find_repetitions
from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import abridged
from agentlens.mind.state import Mind
from agentlens.settings.root import Thresholds
from agentlens.types.findings import Severity, sentence

_NEIGHBOURS = 6
_HARMFUL = ("repeated_side_effect", "damaging_edit")
# A repetition, and whether it has gone on long enough to be a loop by itself.
_Suspect = tuple[Repetition, bool]


class Loop(Detection):
    # The repetition that best shows the loop, and all that take part in it.
    lead: Repetition
    repetitions: list[Repetition]
    # Another change to the same thing, or another error, which takes turns with the lead.
    rival: Repetition | None

    @property
    def attempts(self) -> list[Attempt]:
        by_number = {one.number: one for repetition in self.repetitions for one in repetition.attempts}
        return [by_number[number] for number in sorted(by_number)]


def find_loops(mind: Mind, thresholds: Thresholds) -> Iterator[Loop | Cleared]:
    if len(mind.attempts) < 2:
        return
    progress = Progress(mind.attempts)
    suspects: list[_Suspect] = []
    cleared: list[Cleared] = []
    waits: list[tuple[int, int]] = []
    for repetition in find_repetitions(progress, thresholds.similar_arguments):
        first, rounds = repetition.attempts[0], len(repetition.attempts)
        excuse = excuse_for(repetition, progress, mind)
        is_loop = not excuse and rounds >= rounds_needed(repetition, progress, thresholds)
        if excuse is None:
            suspects.append((repetition, is_loop))
        elif excuse.step and excuse.reason != "asked":
            waits.append((first.number, excuse.step))
        is_noticeable = rounds >= thresholds.loop_repeats or (excuse and excuse.reason == "user_values")
        # Different calls that happen to answer alike never looked like a loop.
        is_alike = repetition.identical or repetition.shape == "same_error"
        if excuse and is_noticeable and is_alike and first.effect != "wait":
            cleared.append(_cleared(repetition, excuse))
    # Whatever else the agent looked at while a wait lasted is part of that wait.
    suspects = [pair for pair in suspects if pair[0].shape != "same_result" or not _within(pair[0], waits)]
    loops = [loop for group in _interleaved(suspects) for loop in _split(group)]
    for loop in loops:
        loop.pattern = _pattern(loop)
        loop.severity = _severity(loop, progress, mind, thresholds)
    spans = [(attempts[0].number, attempts[-1].number) for attempts in (loop.attempts for loop in loops)]
    yield from (item for item in cleared if not any(first <= item.step <= last for first, last in spans))
    yield from loops


def _cleared(repetition: Repetition, excuse: Excuse) -> Cleared:
    attempts = repetition.attempts
    about = {
        "call": _shared_label(attempts),
        "rounds": len(attempts),
        "steps": abridged([a.number for a in attempts]),
    }
    cited = dict.fromkeys(("request_step", "success_step", "end_step"), excuse.step) if excuse.step else {}
    return Cleared(attempts[-1].number, sentence(f"cleared.{excuse.reason}", **about, **cited))


def _shared_label(attempts: list[Attempt]) -> str:
    return attempts[0].label if len({one.label for one in attempts}) == 1 else attempts[0].action


def _within(repetition: Repetition, spans: list[tuple[int, int]]) -> bool:
    attempts = repetition.attempts
    return any(first <= attempts[1].number and attempts[-2].number <= last for first, last in spans)


def _interleaved(suspects: list[_Suspect]) -> list[list[_Suspect]]:
    groups: list[list[_Suspect]] = []
    end = 0
    for pair in sorted(suspects, key=lambda pair: pair[0].attempts[0].number):
        attempts = pair[0].attempts
        if attempts[0].number > end:
            groups.append([])
        groups[-1].append(pair)
        end = max(end, attempts[-1].number)
    return groups


def _split(group: list[_Suspect]) -> Iterator[Loop]:
    """Repetitions that go round together are one loop; those that only overlap in time are not."""
    remaining = [repetition for repetition, _ in group]
    leads = [repetition for repetition, is_loop in group if is_loop] + _twice_is_enough(remaining)
    taken: set[int] = set()
    for lead in sorted(
        leads, key=lambda one: (one.shape != "same_write", one.shape == "nothing_new", -len(one.attempts))
    ):
        if taken.issuperset(one.number for one in lead.attempts[1:]):
            continue
        partners = [other for other in remaining if other is not lead and _take_turns(other, lead)]
        remaining = [other for other in remaining if all(other is not one for one in (lead, *partners))]
        beside = [_beside(other, lead) for other in partners]
        taken.update(one.number for repetition in (lead, *partners) for one in repetition.attempts)
        rival = next((near for near, other in zip(beside, partners, strict=True) if _alternate(lead, other)), None)
        yield Loop("", "low", lead, [lead, *beside], rival)


def _twice_is_enough(repetitions: list[Repetition]) -> list[Repetition]:
    """The very same change made twice, with its undoing or the very same failure between."""
    return [
        change
        for at, change in enumerate(repetitions)
        if change.attempts[0].call.changes and change.identical
        for other in repetitions[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
        if other is not change and _take_turns(change, other)
        if (change.shape == "same_write" and _alternate(change, other))
        or (_is_edit(change) and other.shape == "same_error")
    ]


def _is_edit(change: Repetition) -> bool:
    return change.attempts[0].call.command is None or change.attempts[0].failed


def _beside(partner: Repetition, lead: Repetition) -> Repetition:
    """A partner's calls from the round in which the loop began."""
    earlier = sum(one.number < lead.attempts[0].number for one in partner.attempts)
    return Repetition(partner.shape, partner.attempts[max(earlier - 1, 0) :])


def _take_turns(one: Repetition, other: Repetition) -> bool:
    if "nothing_new" in (one.shape, other.shape):
        return False
    order = sorted([(attempt.number, side) for side, its in enumerate((one, other)) for attempt in its.attempts])
    turns = sum(earlier[1] != later[1] for earlier, later in pairwise(order))
    return turns >= max(3, 1.5 * (min(len(one.attempts), len(other.attempts)) - 1))


def _alternate(one: Repetition, other: Repetition) -> bool:
    """Two changes to one thing, or two errors of one call, each coming again after the other."""
    first, second = one.attempts[0], other.attempts[0]
    is_one_thing = first.action == second.action and first.target == second.target
    is_named = bool(first.target) or not first.call.command or one.shape == "same_error"
    return is_one_thing and is_named and one.shape == other.shape and one.shape in ("same_write", "same_error")


def _only_waits(attempt: Attempt) -> bool:
    is_empty = attempt.effect == "read" and bool(attempt.result and attempt.result.is_empty)
    return attempt.effect in ("handoff", "wait") or attempt.is_waiting or is_empty


def _pattern(loop: Loop) -> str:
    lead, first, attempts = loop.lead, loop.lead.attempts[0], loop.attempts
    if len({one.step.agent for one in attempts} - {None}) > 1 and all(map(_only_waits, attempts)):
        return "mutual_wait"
    if lead.shape == "same_error":
        return "alternating_errors" if loop.rival else "repeated_failure" if lead.identical else "same_error"
    if lead.shape == "same_write":
        return _pattern_of_writes(loop)
    if lead.shape == "nothing_new":
        return "nothing_new"
    answering = [one.attempts[0] for one in loop.repetitions if one.attempts[0].result and not one.attempts[0].failed]
    if lead.identical and len({one.call.signature for one in answering if one.result and not one.result.is_empty}) > 1:
        return "cycle"
    if first.is_waiting or first.effect == "wait":
        return "endless_poll"
    return "repeated_call" if lead.identical else "reworded_call"


def _pattern_of_writes(loop: Loop) -> str:
    attempts = loop.lead.attempts
    if loop.rival:
        return "undone_edits"
    if attempts[0].effect == "send" and not attempts[0].call.command:
        return "repeated_side_effect"
    every_result_differs = len({one.fingerprint for one in attempts}) == len(attempts)
    is_file_edit = not attempts[0].call.command and (attempts[0].call.files or attempts[0].landed_in)
    return "damaging_edit" if every_result_differs and is_file_edit else "repeated_write"


def _severity(loop: Loop, progress: Progress, mind: Mind, thresholds: Thresholds) -> Severity:
    lead = loop.lead.attempts
    rounds = max(len(repetition.attempts) for repetition in loop.repetitions)
    if not mind.goals.requests and not lead[0].failed and any(one.effect == "wait" for one in loop.attempts):
        return "low"  # With no request in the log, a paced watch may be the very job.
    is_glance = mind.has_shell and loop.pattern == "repeated_call" and lead[0].effect == "read"
    if is_glance and rounds <= thresholds.loop_repeats:
        return "low"  # Looking once or twice more costs next to nothing.
    if _is_investigation(loop, progress):
        return "medium" if rounds >= thresholds.loop_repeats_high else "low"
    is_harmful = loop.pattern in _HARMFUL or any(one.missed for one in loop.attempts)
    return "high" if is_harmful or rounds >= thresholds.loop_repeats_high else "medium"


def _is_investigation(loop: Loop, progress: Progress) -> bool:
    """It also learned new things between the rounds, as in a diagnosis, and made no change twice."""
    lead = loop.lead.attempts
    if loop.rival or (len(loop.repetitions) > 1 and any(one.shape == "same_write" for one in loop.repetitions)):
        return False
    learned = progress.work(lead[0], lead[-1]) - progress.changes(lead[0], lead[-1])
    is_reproduced = lead[0].failed and lead[0].effect in ("run", "check") and not loop.lead.identical
    return bool(lead[0].part.words) and (
        is_reproduced or (learned >= len(lead) - 1 and not _repeats_an_act(loop, progress))
    )


def _repeats_an_act(loop: Loop, progress: Progress) -> bool:
    """Between every two rounds it takes the same kind of action on the world, such as a restart."""
    between = (progress.between(*pair) for pair in pairwise(loop.lead.attempts))
    acts = [{one.action for one in calls if one.call.changes and not one.call.edits} for calls in between]
    return bool(set.intersection(*acts))
