"""The goal lineage: what the person asked, their limits and changes of plan, and how far each call serves that."""

import re
from math import sqrt

from msgspec import Struct

from agentlens.mind.calls import Call
from agentlens.mind.limits import Limit, is_lifted, read_limits
from agentlens.mind.ranges import before
from agentlens.text.cues import cue
from agentlens.text.terms import raw_words, stock_terms, terms_of, topic_terms
from agentlens.text.values import clip
from agentlens.types.events import Step

# A term's squared weight in the goal vector, by how it got there.
_ASKED, _PURSUED, _UNCOVERED = 1.0, 0.6, 0.4
_FIRST_LOOKS = 2
_BRIEF = 200
_MOST_LIMITS = 20
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")


class Request(Struct):
    number: int
    headline: str
    terms: set[str]
    # The person dropped what they had asked before.
    replaces: bool
    asks_repetition: bool


class Goals:
    def __init__(self, on_goal: float) -> None:
        self.requests: list[Request] = []
        self.limits: list[Limit] = []
        # The steps at which a person spoke.
        self.turns: list[Step] = []
        self.turn_terms: list[set[str]] = []
        # The goal vector, as the terms of each weight; and the terms met or used away from the goal.
        self._asked: set[str] = set()
        self._pursued: set[str] = set()
        self._uncovered: set[str] = set()
        self._stray: set[str] = set()
        # The terms of the system prompt, which belong to every task.
        self.standing: set[str] = set()
        self._words_seen: set[bytes] = set()
        self._words_off_goal: set[bytes] = set()
        self._answered = 0
        self.aim: str | None = None
        self._on_goal = on_goal

    def hear(self, step: Step, agent_said: str) -> tuple[Request | None, list[Limit]]:
        """Take in a person's message, and return the request and the limits that it adds."""
        text = step.text or ""
        self.turns.append(step)
        terms = topic_terms(text[:20_000])
        self.turn_terms.append(terms)
        self._asked |= terms
        self._answered = 0
        is_assent = bool(self.requests and cue("requests.assent").search(text, 0, 300))
        self.limits = [limit for limit in self.limits if not is_lifted(limit, text[:2000], is_assent, agent_said)]
        limits = read_limits(step)
        self.limits = [*self.limits, *limits][-_MOST_LIMITS:]
        replaces = bool(self.requests and cue("requests.change_of_plan").search(text, 0, 300))
        # A message that follows another before the agent has moved is part of the same request.
        follows_on = len(self.turns) > 1 and self.turns[-2].number == step.number - 1
        asks = replaces or follows_on or len(text) > 600 or bool(cue("requests.request").search(text))
        if not text.strip() or (
            self.requests and (not asks or not terms or (is_assent and not cue("requests.wish").search(text, 0, 600)))
        ):
            return None, limits
        asks_repetition = len(text) < 1000 and bool(cue("requests.repetition").search(text))
        if replaces:
            # "Forget the slides" names the old task, not the new one.
            clauses = re.split(r"[,.;，。；]", text[:2000])
            terms = topic_terms(" ".join(part for part in clauses if not cue("requests.change_of_plan").search(part)))
        request = Request(step.number, headline(text), terms, replaces, asks_repetition)
        self.requests.append(request)
        self.aim = None
        return request, limits

    def align(self, call: Call) -> None:
        """Measure a call against the goal: the cosine between its terms and the goal vector's part along them."""
        tool = stock_terms(call.action)
        call.terms = topic_terms(f"{call.narration[-600:]} {call.subject_matter}")
        # Which tool it picks says little of why, unless the goal itself speaks of it.
        call.terms -= tool
        call.terms |= tool & self._asked
        if not self.requests or not call.terms:
            return
        unasked = call.terms - self._asked
        unpursued = unasked - self._pursued
        unknown = unpursued - self._uncovered
        call.unprompted = unknown - self._stray
        mass = (
            _ASKED * (len(call.terms) - len(unasked))
            + _PURSUED * (len(unasked) - len(unpursued))
            + _UNCOVERED * (len(unpursued) - len(unknown))
        )
        call.alignment = round(sqrt(mass / len(call.terms)), 2)

    def uncover(self, call: Call, trusted: bool) -> None:
        """Grow the goal with what an on-goal call found, so that a needed detour stays aligned."""
        if not self.requests:
            return
        # Most words of a result have been met before, and only the new ones need working out.
        words = raw_words(call.reading)
        fresh = words - self._words_seen
        self._words_seen |= fresh
        # The first looks around are on goal, though the agent cannot yet name what it is looking for.
        self._answered += _FIRST_LOOKS if (call.alignment or 0) >= self._on_goal else 1
        if trusted and (call.alignment is None or call.alignment >= self._on_goal or self._answered <= _FIRST_LOOKS):
            if met_again := words & self._words_off_goal:
                self._words_off_goal -= met_again
                fresh |= met_again
            self._uncovered.update(terms_of(fresh))
            self._pursued |= call.terms
        else:
            self._words_off_goal |= fresh
            self._stray.update(terms_of(fresh), call.terms)

    def request_at(self, step: int) -> Request | None:
        return next(iter(before(self.requests, step + 1, 1)), None)


def headline(text: str) -> str:
    """The line of a message that best says what is wanted."""
    text = text.strip()
    if len(text) <= _BRIEF:
        return clip(text, _BRIEF)
    lines = [line.strip() for line in text[:3000].split("\n") if line.strip()]
    label = cue("requests.task_label")
    for at, line in enumerate(lines[:8]):
        if label.search(line):
            task = next((later for later in lines[at + 1 :] if not label.search(later)), None)
            if task:
                return clip(task.lstrip("# "), 160)
    sentences = [sentence for sentence in _SENTENCE_END.split(text[:1500]) if sentence.strip()]
    asking = (at for at, sentence in enumerate(sentences[:6]) if cue("requests.request").search(sentence))
    start = next((at for at in asking if topic_terms(sentences[at])), None)
    if start is None and text.endswith(("?", "？")):
        # A long story may put its question last.
        question = [sentence for sentence in _SENTENCE_END.split(text[-400:]) if sentence][-1]
        if len(topic_terms(question)) > 1:
            return clip(question, 160)
    chosen = sentences[start or 0 :][:2]
    return clip(" ".join(chosen[:1] if chosen[-1].endswith(":") else chosen), 160)
