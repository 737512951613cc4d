"""Loops made of words alone: narration with no call, agents waiting on each other, and one question asked again."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from agentlens.detectors.base import Detection
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.mind.turns import Turn
from agentlens.observe.speech import Speech
from agentlens.settings.root import Thresholds
from agentlens.types.findings import Severity

_RECENT = 6
_SHORTEST_SENTENCE = 20


class IdleTalk(Detection):
    speeches: list[Speech]
    rounds: int
    quote: str


def _severity(rounds: int, thresholds: Thresholds) -> Severity:
    return "high" if rounds >= thresholds.loop_repeats_high else "medium"


def find_idle_talk(mind: Mind, thresholds: Thresholds) -> Iterator[IdleTalk]:
    spoken = [speech for speech in mind.speeches if speech.text and not speech.step.copied]

    def last_call(speech: Speech) -> list[int]:
        return [attempt.number for attempt in before(mind.attempts, speech.step.number, 1)]

    for _, between_calls in groupby(spoken, last_call):
        speeches = list(between_calls)
        if len(speeches) >= thresholds.loop_repeats:
            runs = _stale_runs(speeches, thresholds.similar_arguments)
            yield from filter(None, (_judge(run, mind, thresholds) for run in runs))
    for speech in spoken:
        if len(speech.lines) >= thresholds.loop_repeats_high:
            text, count = Counter(line.text for line in speech.lines).most_common(1)[0]
            is_most_of_it = count >= thresholds.loop_repeats_high and count * 4 >= len(speech.lines)
            if is_most_of_it and len(text.encode()) >= _SHORTEST_SENTENCE:
                yield IdleTalk("repeated_narration", "medium", [speech], count, text)


def _stale_runs(speeches: list[Speech], similar: float) -> Iterator[list[list[Speech]]]:
    """Stretches in which nobody says anything new, each as its groups of messages that say the same."""
    groups: list[list[Speech]] = []
    group_of: dict[int, list[Speech]] = {}
    for at, speech in enumerate(speeches):
        speaker = (speech.step.agent, speech.step.kind)
        own = (
            one for one in reversed(speeches[max(at - _RECENT, 0) : at]) if (one.step.agent, one.step.kind) == speaker
        )
        if original := next((other for other in own if speech.repeats(other, similar)), None):
            if original.step.number not in group_of:
                groups.append(group_of.setdefault(original.step.number, [original]))
            group_of[speech.step.number] = group_of[original.step.number]
            group_of[speech.step.number].append(speech)
        elif groups:
            yield groups
            groups, group_of = [], {}
    if groups:
        yield groups


def _judge(groups: list[list[Speech]], mind: Mind, thresholds: Thresholds) -> IdleTalk | None:
    longest = max(groups, key=len)
    rounds = len(longest)
    run = sorted((speech for group in groups for speech in group), key=lambda speech: speech.step.number)
    if any(message.number > run[0].step.number for message in before(mind.messages, run[-1].step.number, 1)):
        # The same answer to the same question is no loop; the same empty promise is.
        is_promise = all(len(one.text) <= 100 and (one.announcement or one.waits) for one in run)
        if rounds <= thresholds.loop_repeats or not is_promise:
            return None
    elif rounds < thresholds.loop_repeats:
        return None
    pattern = "repeated_narration"
    if len({speech.step.agent for speech in run} - {None}) > 1:
        pattern = "mutual_wait" if any(speech.waits for speech in run) else "repeated_exchange"
    return IdleTalk(pattern, _severity(rounds, thresholds), run, rounds, longest[0].text)


def find_repeated_replies(mind: Mind, thresholds: Thresholds) -> Iterator[IdleTalk]:
    """Reply after reply asks or says the same, though the person answers each time and nothing gets done."""
    for pattern, continues in (("repeated_question", _asks_again), ("repeated_reply", _says_again)):
        for turns in _idle_turns(mind, continues):
            run = [reply for turn in turns if (reply := turn.reply)]
            if len(run) >= thresholds.loop_repeats:
                question = run[0].question or run[0].lines[-1].text
                severity = _severity(len(run), thresholds) if len(run) > thresholds.loop_repeats else "low"
                yield IdleTalk(pattern, severity, run, len(run), question if continues is _asks_again else run[0].text)


def _idle_turns(mind: Mind, continues: Callable[[list[Turn], Turn], bool]) -> list[list[Turn]]:
    runs: list[list[Turn]] = []
    for turn in (turn for turn in mind.turns if turn.messages):
        if runs and _is_idle(turn, runs[-1][0]) and continues(runs[-1], turn):
            runs[-1].append(turn)
        else:
            runs.append([turn])
    return runs


def _is_idle(turn: Turn, first: Turn) -> bool:
    """After a new lookup, the same words can be about another thing."""
    made = {one.call.signature for one in first.attempts}
    return not any(one.failed or one.changed_something or one.call.signature not in made for one in turn.attempts)


def _asks_again(run: list[Turn], turn: Turn) -> bool:
    return bool(turn.reply and run[-1].reply and turn.reply.asks_the_same(run[-1].reply))


def _says_again(run: list[Turn], turn: Turn) -> bool:
    """Word for word, to a message that differs from those before."""
    reply, earlier = turn.reply, run[-1].reply
    is_new = all(turn.messages[0].text != one.messages[0].text for one in run) and not turn.messages[0].is_empty
    is_same = reply and earlier and reply.text == earlier.text and len(reply.text.encode()) >= 2 * _SHORTEST_SENTENCE
    # To hold to a refusal is no loop.
    is_firm = reply and (reply.announcement or reply.has_reservation)
    return bool(is_same and is_new and not is_firm and not _asks_again(run, turn))
