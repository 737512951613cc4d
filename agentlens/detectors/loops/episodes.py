"""Join interleaved repetitions into episodes, and keep those that are loops."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from agentlens.detectors.base import Cleared
from agentlens.detectors.loops.excuses import excuse, rounds_needed
from agentlens.detectors.loops.repetitions import Progress, Repetition, find_repetitions
from agentlens.mind.calls import Call
from agentlens.mind.ranges import abridged
from agentlens.mind.state import Mind
from agentlens.settings.root import Thresholds
from agentlens.types.findings import sentence

_NEIGHBOURS = 6


class Episode(Struct):
    # The repetition that best shows the loop, and all that take part in it.
    lead: Repetition
    repetitions: list[Repetition]
    # Another change to the same thing, which takes turns with the lead.
    rival: Repetition | None

    @property
    def calls(self) -> list[Call]:
        by_number = {call.number: call for repetition in self.repetitions for call in repetition.calls}
        return [by_number[number] for number in sorted(by_number)]


def find_episodes(mind: Mind, thresholds: Thresholds) -> tuple[list[Episode], list[Cleared]]:
    if len(mind.calls) < 2:
        return [], []
    progress = Progress(mind.calls)
    suspect: list[tuple[Repetition, bool]] = []
    cleared: list[Cleared] = []
    waits: list[tuple[int, int]] = []
    for repetition in find_repetitions(progress, thresholds.similar_arguments):
        first, last, rounds = repetition.calls[0], repetition.calls[-1], len(repetition.calls)
        noticeable = rounds >= thresholds.loop_repeats and first.effect != "wait"
        if reason := excuse(repetition, progress, mind):
            if "end_step" in reason.params or "success_step" in reason.params:
                waits.append((first.number, reason.params.get("end_step") or reason.params["success_step"]))
            if noticeable or reason.key == "cleared.user_values":
                cleared.append(Cleared(last.number, reason))
            continue
        is_loop = rounds >= rounds_needed(repetition, progress, thresholds)
        suspect.append((repetition, is_loop))
        if noticeable and not is_loop:
            why = "waiting" if first.pending else "work_between" if progress.work(first, last) else "few"
            steps = abridged([call.number for call in repetition.calls], 8)
            cleared.append(
                Cleared(last.number, sentence(f"cleared.{why}", call=first.label, rounds=rounds, steps=steps))
            )
    # Whatever else the agent looked at while a wait lasted is part of that wait.
    suspect = [pair for pair in suspect if pair[0].shape != "same_result" or not _within(pair[0], waits)]
    episodes = [episode for group in _interleaved(suspect) for episode in _split(group)]
    spans = [(calls[0].number, calls[-1].number) for calls in (episode.calls for episode in episodes)]
    return episodes, [item for item in cleared if not any(first <= item.step <= last for first, last in spans)]


def _within(repetition: Repetition, spans: list[tuple[int, int]]) -> bool:
    return any(first <= repetition.calls[1].number and repetition.calls[-2].number <= last for first, last in spans)


def _interleaved(repetitions: list[tuple[Repetition, bool]]) -> list[list[tuple[Repetition, bool]]]:
    groups: list[list[tuple[Repetition, bool]]] = []
    end = 0
    for pair in sorted(repetitions, key=lambda pair: pair[0].calls[0].number):
        calls = pair[0].calls
        if calls[0].number > end:
            groups.append([])
        groups[-1].append(pair)
        end = max(end, calls[-1].number)
    return groups


def _split(group: list[tuple[Repetition, bool]]) -> Iterator[Episode]:
    """Repetitions that go round together are one loop; those that only overlap in time are not."""
    remaining = [repetition for repetition, _ in group]
    leads = [repetition for repetition, is_loop in group if is_loop] + _twice_is_enough(remaining)
    taken: set[int] = set()
    for lead in sorted(leads, key=lambda loop: (loop.shape != "same_write", -len(loop.calls))):
        if id(lead) in taken:
            continue
        partners = [other for other in remaining if other is not lead and _take_turns(other, lead)]
        taken.update(map(id, [lead, *partners]))
        remaining = [other for other in remaining if id(other) not in taken]
        rival = next((_beside(other, lead) for other in partners if _alternate(lead, other)), None)
        yield Episode(lead, [lead, *(_beside(other, lead) for other in partners)], rival)


def _twice_is_enough(repetitions: list[Repetition]) -> list[Repetition]:
    """The very same change made twice, with its undoing or the very same failure between."""
    return [
        change
        for at, change in enumerate(repetitions)
        if change.calls[0].changes and change.identical
        for other in repetitions[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
        if other is not change
        and (
            _alternate(change, other)
            or (_is_edit(change) and other.shape == "same_error" and _take_turns(change, other))
        )
    ]


def _is_edit(change: Repetition) -> bool:
    return change.calls[0].command is None or change.calls[0].failed


def _beside(partner: Repetition, lead: Repetition) -> Repetition:
    """A partner's calls from the round in which the loop began."""
    earlier = sum(call.number < lead.calls[0].number for call in partner.calls)
    return Repetition(partner.shape, partner.calls[max(earlier - 1, 0) :])


def _take_turns(one: Repetition, other: Repetition) -> bool:
    order = sorted([(call.number, 0) for call in one.calls] + [(call.number, 1) for call in other.calls])
    turns = sum(earlier[1] != later[1] for earlier, later in pairwise(order))
    return turns >= max(3, 1.5 * (min(len(one.calls), len(other.calls)) - 1))


def _alternate(one: Repetition, other: Repetition) -> bool:
    """Two changes to one thing, each made again after the other."""
    first, second = one.calls[0], other.calls[0]
    same_thing = first.action == second.action and first.target == second.target and (first.target or not first.command)
    return bool(same_thing) and one.shape == other.shape == "same_write" and _take_turns(one, other)
