"""Loops made of words alone: narration with no call, and agents waiting on each other."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz import fuzz

from agentlens.mind.state import Mind, Utterance
from agentlens.settings.root import Thresholds
from agentlens.text.terms import content_terms, overlap
from agentlens.text.values import clip, ends
from agentlens.types.findings import Cause, Finding, Severity, sentence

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


def _stale_runs(utterances: list[Utterance], similar: float) -> Iterator[list[list[Utterance]]]:
    """Stretches in which nobody says anything new, each as its groups of messages that say the same."""
    groups: list[list[Utterance]] = []
    group_of: dict[int, list[Utterance]] = {}
    for at, utterance in enumerate(utterances):
        recent = reversed(utterances[max(at - _RECENT, 0) : at])
        if original := next((other for other in recent if _repeats(utterance, other, similar)), None):
            if original.step.number not in group_of:
                groups.append(group_of.setdefault(original.step.number, [original]))
            group_of[utterance.step.number] = group_of[original.step.number]
            group_of[utterance.step.number].append(utterance)
        elif groups:
            yield groups
            groups, group_of = [], {}
    if groups:
        yield groups


def _repeats(utterance: Utterance, earlier: Utterance, similar: float) -> bool:
    if (utterance.step.agent, utterance.step.kind) != (earlier.step.agent, earlier.step.kind):
        return False
    one, other = (ends(said.step.text or "", 300, 300) for said in (utterance, earlier))
    if min(len(one.encode()), len(other.encode())) < _SHORTEST:
        return False
    if fuzz.ratio(one, other, score_cutoff=similar * 100):
        whole = [content_terms((said.step.text or "")[:20_000]) for said in (utterance, earlier)]
        same_figures = [char for char in one if char.isdigit()] == [char for char in other if char.isdigit()]
        return same_figures and (len(one) < 600 or overlap(*whole) >= similar)
    if max(len(one), len(other)) > (400 if utterance.turn == earlier.turn else 100) or "?" in one or "？" in one:
        return False
    if utterance.line_with("waiting") and earlier.line_with("waiting"):
        return True
    both_announce = utterance.line_with("intent", "aim") and earlier.line_with("intent", "aim")
    return bool(both_announce) and overlap(content_terms(one), content_terms(other)) >= 0.4


def _judge(groups: list[list[Utterance]], thresholds: Thresholds) -> Finding | None:
    longest = max(groups, key=len)
    rounds = len(longest)
    run = sorted((utterance for group in groups for utterance in group), key=lambda utterance: utterance.step.number)
    if run[-1].turn > run[0].turn:
        # The same answer to the same question is no loop; the same empty promise is.
        if rounds <= thresholds.loop_repeats or not all(utterance.line_with("intent", "waiting") for utterance in run):
            return None
    elif rounds < thresholds.loop_repeats:
        return None
    pattern = "repeated_narration"
    if len({utterance.step.agent for utterance in run} - {None}) > 1:
        pattern = "mutual_wait" if any(utterance.line_with("waiting") for utterance in run) else "repeated_exchange"
    severity: Severity = "high" if rounds >= thresholds.loop_repeats_high else "medium"
    return _finding(run, pattern, rounds, longest[0].step.text or "", severity)


def _finding(run: list[Utterance], pattern: str, rounds: int, text: str, severity: Severity) -> Finding:
    steps = [utterance.step.number for utterance in run]
    agents = list(dict.fromkeys(utterance.step.agent for utterance in run if utterance.step.agent))[:4]
    facts = {"rounds": rounds, "quote": clip(text, 100), "agents": agents}
    if pattern != "repeated_narration":
        again = steps[len(steps) // rounds]
        cause = Cause(again, sentence(f"cause.{pattern}", step=again), "planner", "design", 0.7)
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
