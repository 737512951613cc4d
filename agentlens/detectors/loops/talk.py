"""Loops made of words alone: narration with no call, and agents waiting on each other."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz import fuzz

from agentlens.mind.state import Mind, Utterance
from agentlens.settings.model import Thresholds
from agentlens.text.terms import content_terms, overlap
from agentlens.text.values import clip, ends
from agentlens.verdict import Cause, Finding, Severity, sentence

_RECENT = 6
_SHORTEST = 12


def find_idle_talk(mind: Mind, thresholds: Thresholds) -> Iterator[Finding]:
    spoken = [utterance for utterance in mind.utterances if utterance.step.text and not utterance.step.copied]
    for _, between_calls in groupby(spoken, lambda utterance: utterance.calls_before):
        utterances = list(between_calls)
        if len(utterances) >= thresholds.loop_repeats:
            for run in _stale_runs(utterances, thresholds.similar_arguments):
                if finding := _judge(run, thresholds):
                    yield finding
    for utterance in spoken:
        if len(utterance.lines) >= thresholds.loop_repeats_high:
            text, count = Counter(line.text for line in utterance.lines).most_common(1)[0]
            if (
                count >= thresholds.loop_repeats_high
                and count * 4 >= len(utterance.lines)
                and len(content_terms(text)) > 2
            ):
                yield _finding([utterance], "repeated_narration", count, text, "medium")


def _stale_runs(utterances: list[Utterance], similar: float) -> Iterator[list[Utterance]]:
    """Stretches in which nobody says anything new, each from the first thing that it repeats."""
    run: dict[int, Utterance] = {}
    for at, utterance in enumerate(utterances):
        earlier = (
            other for other in reversed(utterances[max(at - _RECENT, 0) : at]) if _repeats(utterance, other, similar)
        )
        if original := next(earlier, None):
            run[original.step.number], run[utterance.step.number] = original, utterance
        elif run:
            yield [run[number] for number in sorted(run)]
            run = {}
    if run:
        yield [run[number] for number in sorted(run)]


def _repeats(utterance: Utterance, earlier: Utterance, similar: float) -> bool:
    if (utterance.step.agent, utterance.step.kind) != (earlier.step.agent, earlier.step.kind):
        return False
    one, other = (ends(said.step.text or "", 300, 300) for said in (utterance, earlier))
    if min(len(one.encode()), len(other.encode())) < _SHORTEST:
        return False
    if fuzz.ratio(one, other, score_cutoff=similar * 100):
        return [char for char in one if char.isdigit()] == [char for char in other if char.isdigit()]
    if utterance.turn != earlier.turn or max(len(one), len(other)) > 400:
        return False
    if utterance.line_with("waiting") and earlier.line_with("waiting"):
        return True
    both_announce = utterance.line_with("intent", "aim") and earlier.line_with("intent", "aim")
    return bool(both_announce) and overlap(content_terms(one), content_terms(other)) >= 0.4


def _judge(run: list[Utterance], thresholds: Thresholds) -> Finding | None:
    counts = Counter((utterance.step.agent, utterance.step.kind) for utterance in run)
    speaker, rounds = counts.most_common(1)[0]
    if run[-1].turn > run[0].turn:
        # The same answer to the same question is no loop; the same empty promise is.
        if rounds <= thresholds.loop_repeats or not all(utterance.line_with("intent", "waiting") for utterance in run):
            return None
    elif rounds < thresholds.loop_repeats:
        return None
    pattern = "mutual_wait" if len({agent for agent, _ in counts}) > 1 else "repeated_narration"
    text = next(utterance.step.text for utterance in run if (utterance.step.agent, utterance.step.kind) == speaker)
    return _finding(run, pattern, rounds, text or "", "high" if rounds >= thresholds.loop_repeats_high else "medium")


def _finding(run: list[Utterance], pattern: str, rounds: int, text: str, severity: Severity) -> Finding:
    steps = [utterance.step.number for utterance in run]
    agents = list(dict.fromkeys(utterance.step.agent for utterance in run if utterance.step.agent))[:4]
    facts = {"rounds": rounds, "quote": clip(text, 100), "agents": agents}
    if pattern == "mutual_wait":
        cause = Cause(steps[1], sentence("cause.mutual_wait", step=steps[1]), "planner", "design", 0.7)
    else:
        cause = Cause(steps[0], sentence("cause.no_call", step=steps[0]), "model", "model", 0.6)
    story = [sentence("loop.happened.talk", steps=steps, quote=facts["quote"])]
    return Finding(
        "loop",
        pattern,
        severity,
        0.7,
        steps[0],
        steps[-1],
        sentence(f"loop.{pattern}", **facts),
        story={"happened": story, "fix": [sentence(f"loop.fix.{pattern}")]},
        cause=cause,
        correction=sentence(f"loop.tell.{pattern}", **facts),
    )
