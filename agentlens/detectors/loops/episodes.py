"""Join interleaved repetitions into episodes, and keep those that are loops."""

from itertools import pairwise

from msgspec import Struct

from agentlens.detectors.base import Cleared
from agentlens.detectors.loops.excuses import excuse, rounds_needed
from agentlens.detectors.loops.repetitions import Progress, Repetition, find_repetitions
from agentlens.mind.calls import Call
from agentlens.mind.state import Mind
from agentlens.settings.model import Thresholds
from agentlens.verdict import sentence


class Episode(Struct):
    # The repetition that best shows the loop, and all that take part in it.
    lead: Repetition
    repetitions: list[Repetition]
    undoes_itself: bool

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
            steps = [call.number for call in repetition.calls[:8]]
            cleared.append(Cleared(last.number, sentence(f"cleared.{why}", call=first.label, rounds=rounds, steps=steps)))
    # Whatever else the agent looked at while a wait lasted is part of that wait.
    suspect = [pair for pair in suspect if pair[0].shape != "same_result" or not _within(pair[0], waits)]
    episodes = [episode for group in _interleaved(suspect) if (episode := _judge(group))]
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


def _judge(group: list[tuple[Repetition, bool]]) -> Episode | None:
    repetitions = [repetition for repetition, _ in group]
    loops = [repetition for repetition, is_loop in group if is_loop]
    writes = [repetition for repetition in repetitions if repetition.shape == "same_write"]
    undoing = next((one for one, other in pairwise(writes) if _alternate(one, other)), None)
    if not loops:
        # Twice round is enough when the agent makes the very same change, and meets the very same failure.
        failures = [repetition for repetition in repetitions if repetition.shape == "same_error"]
        changes = [repetition for repetition in repetitions if repetition.calls[0].changes and repetition.identical]
        futile = [
            change
            for change in changes
            if any(failure is not change and _take_turns(change, failure) for failure in failures)
            and not (change.calls[0].command and change.calls[0].succeeded)
        ]
        loops = [undoing] if undoing else futile
    if not loops:
        return None
    lead = max(loops, key=lambda loop: (loop.shape == "same_write", len(loop.calls)))
    first, last = min(loop.calls[0].number for loop in loops), max(loop.calls[-1].number for loop in loops)
    # A pair of calls that merely overlaps the loop's edge is no part of it.
    members = [
        repetition
        for repetition, is_loop in group
        if is_loop or repetition is lead or _take_turns(repetition, lead) or first < repetition.calls[0].number < repetition.calls[-1].number < last
    ]
    return Episode(lead, members, undoing is not None and undoing in members)


def _take_turns(one: Repetition, other: Repetition) -> bool:
    order = sorted([(call.number, 0) for call in one.calls] + [(call.number, 1) for call in other.calls])
    return sum(earlier[1] != later[1] for earlier, later in pairwise(order)) >= 3


def _alternate(one: Repetition, other: Repetition) -> bool:
    """Two changes to one thing, each made again after the other."""
    first, second = one.calls[0], other.calls[0]
    same_thing = first.action == second.action and first.target == second.target and (first.target or not first.command)
    return bool(same_thing) and _take_turns(one, other)
