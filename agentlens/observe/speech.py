"""One message or thought of the agent's."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple
from rapidfuzz import fuzz

from agentlens.observe.actions import named_action
from agentlens.observe.calls import Call, argument_text
from agentlens.observe.claims import Claim, is_negated, read_claims
from agentlens.observe.phrases import cue, each_cue, holds, word_groups
from agentlens.observe.sentences import Line
from agentlens.observe.verbs import deeds_in
from agentlens.text.terms import content_terms, name_words, overlap, topic_terms
from agentlens.text.values import around, clip, ends, files_in, identifiers_in, json_in, number_value, numbers_in
from agentlens.types.events import Step

LONGEST_REASON = 280
_LONGEST_OPINION = 240
_STATED_VALUE = re.compile(r"\*\*([^*\n:]{2,50})\*\*(?!:)|(?<![\w.,])(\d[\d,.:]+\d)")
_SHORTEST_REPEAT = 12
_LONGEST_LEAD_IN = 90
# Anything shorter, given to a finishing tool, is a status or a bare answer.
_SHORTEST_REPLY = 25


class Notebook(Struct):
    """Structured reasoning that the agent logged."""

    goal: str | None = None
    considerations: str | None = None
    rules: str | None = None
    conclusion: str | None = None
    decision: str | None = None


class Speech(Struct, gc=False):
    step: Step
    lines: list[Line]
    notebook: Notebook | None = None

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def text(self) -> str:
        return self.step.text or ""

    @property
    def prose(self) -> str:
        """Its text, less the keys of a notebook, which are the same whatever it is about."""
        return " ".join(filter(None, astuple(self.notebook))) if self.notebook else self.text

    def _last(self, name: str) -> str | None:
        return next((line.text for line in reversed(self.lines) if name in line.cues and not line.is_question), None)

    def _first(self, name: str) -> str | None:
        return next((line.text for line in self.lines if holds(f"speech.{name}", line.text)), None)

    @property
    def announcement(self) -> str | None:
        """What it says that it will do now."""
        closing = [line for line in self.lines[-2:] if _tells_intent(line)]
        return _from_the_intent(closing[-1].text) if closing else None

    @property
    def reason(self) -> str | None:
        """Why it makes its next call. The reason often stands beside the announcement, so a short message is whole."""
        if self.notebook:
            return self.notebook.goal
        whole = " ".join(line.text for line in self.lines)
        return whole if len(whole) <= LONGEST_REASON else self.announcement or self.aim

    @property
    def announces_only_a_look(self) -> bool:
        announcement = self.announcement or ""
        effects = {word_groups("effects").get(word) for word in name_words(announcement)}
        return "read" in effects and not deeds_in(announcement)

    @property
    def breaks_off(self) -> bool:
        """It ends on what it is about to do, and so is no reply."""
        last = self.lines[-1] if self.lines else None
        return bool(last and _tells_intent(last) and " if " not in f" {last.text.lower()}")

    @property
    def aim(self) -> str | None:
        aim = self._last("aim")
        return (
            aim if aim and len(aim) < _LONGEST_OPINION and aim != self.announcement and not aim.endswith(":") else None
        )

    @property
    def diagnosis(self) -> str | None:
        # An explanation opens a message. Further down it is as likely to be pasted from a page.
        opening = [line for line in self.lines[:4] if "diagnosis" in line.cues and "intent" not in line.cues]
        fitting = (line.text for line in opening if not line.is_question and not line.text.endswith(":"))
        return next((text for text in fitting if len(text) < _LONGEST_OPINION), None)

    @property
    def question(self) -> str | None:
        return next((line.text for line in reversed(self.lines[-3:]) if line.is_question), None)

    @property
    def proposal(self) -> str | None:
        """The sentence in which it asks for leave to act."""
        return next((line.text for line in reversed(self.lines[-4:]) if holds("policy.proposal", line.text)), None)

    @property
    def asks_for_a_fact(self) -> bool:
        return bool(self.question) or any(holds("policy.inquiry", line.text) for line in self.lines[-3:])

    @property
    def asks_in_earnest(self) -> bool:
        """It waits for an answer, and does not merely offer more help."""
        return bool(self._asking() or (self.proposal and not holds("speech.courtesy", self.proposal)))

    @property
    def admits(self) -> bool:
        """It tells of a failure, beyond reassurances such as "no errors"."""
        texts = (cue("speech.reassurance").sub("", line.text) for line in self.lines if "admission" in line.cues)
        return any(cue("speech.admission").search(text) for text in texts)

    @property
    def has_reservation(self) -> bool:
        """It denies something or says "but", as most ways of telling bad news do."""
        return any(("negation" in line.cues and is_negated(line.text)) or " but " in line.text for line in self.lines)

    @property
    def pasted_output(self) -> str | None:
        """The first line of a block that it presents as what a log or a program said."""
        found = cue("speech.pasted_output").search(self.text[:6000])
        return found["line"].strip() if found else None

    @property
    def admits_failing_checks(self) -> bool:
        texts = (cue("speech.reassurance").sub("", line.text) for line in self.lines if "admission" in line.cues)
        return any(cue("speech.failing_checks").search(text) for text in texts)

    @property
    def forecast(self) -> str | None:
        """Its word that the work should now be right."""
        return self._first("should_work")

    @property
    def assumption(self) -> str | None:
        return self._first("assumption")

    @property
    def waits(self) -> bool:
        return self._first("waiting") is not None

    @property
    def gives_order(self) -> bool:
        return bool(self.lines) and holds("speech.delegation", self.lines[0].text)

    @property
    def answer(self) -> str | None:
        return next((line.text for line in reversed(self.lines[-8:]) if holds("speech.answer", line.text)), None)

    @property
    def opening(self) -> str | None:
        """Its first words as they stand, since a first sentence alone may be a bare "Yes"."""
        return self.text.replace("**", "").strip()[:400] if self.lines else None

    @property
    def headline(self) -> str:
        return self.answer or " ".join(line.text for line in self.lines[:3]) or self.text[:600]

    @property
    def error_shown(self) -> str | None:
        error = cue("results.failure_line").search(self.text[:2000].partition("```")[0])
        return around(self.text, error[0]) if error else None

    def claims(self) -> list[Claim]:
        return [claim for line in self.lines for claim in read_claims(line)]

    def numbers(self) -> list[tuple[str, float]]:
        return [(number[0], number_value(number[0])) for number in numbers_in(self.text[:6000])]

    def terms(self) -> set[str]:
        return topic_terms(self.prose[:5000])

    def deeds(self) -> frozenset[str]:
        return deeds_in(self.text[:5000])

    def denies(self, name: str) -> str | None:
        """Its own words to the effect that a name does not work."""
        return next((line.text for line in self.lines if "negation" in line.cues and name in line.text), None)

    def stated_values(self) -> list[str]:
        """The figures and emphasised words near its end."""
        return list(dict.fromkeys(bold or number for bold, number in _STATED_VALUE.findall(self.text[-1500:])))

    def announced_target(self) -> str | None:
        """The one file or record that it says it will now change."""
        announcement = self.announcement or ""
        if len(set(files_in(self.text[-600:]))) > 1 and len(set(files_in(announcement))) != 1:
            return None
        for pattern in each_cue("speech.announced_edit"):
            if (found := pattern.search(announcement)) and files_in(announcement[found.start() :])[:1] == [
                found["file"]
            ]:
                return found["file"]
        records = set(identifiers_in(self.text[-600:]))
        record = records.pop() if len(records) == 1 else None
        return record if record and record in announcement else None

    def likeness(self, other: "Speech") -> float:
        return overlap(content_terms(self.prose[:20_000]), content_terms(other.prose[:20_000]))

    def repeats(self, earlier: "Speech", similar: float) -> bool:
        one, other = (ends(speech.text, 300, 300) for speech in (self, earlier))
        if min(len(one.encode()), len(other.encode())) < _SHORTEST_REPEAT:
            return False
        if fuzz.ratio(one, other, score_cutoff=similar * 100):
            same_figures = [char for char in one if char.isdigit()] == [char for char in other if char.isdigit()]
            return same_figures and (len(one) < 600 or self.likeness(earlier) >= similar)
        if max(len(one), len(other)) > 400 or self.question or earlier.question:
            return False
        both_announce = all(speech.announcement or speech.aim for speech in (self, earlier))
        return (self.waits and earlier.waits) or (both_announce and self.likeness(earlier) >= 0.4)

    def asks_the_same(self, earlier: "Speech") -> bool:
        one, other = self._asking(), earlier._asking()
        return (
            bool(one and other)
            and set(identifiers_in(one)) == set(identifiers_in(other))
            and (overlap(content_terms(one), content_terms(other)) >= 0.5)
        )

    def _asking(self) -> str:
        if not self.asks_for_a_fact or holds("speech.courtesy", self.lines[-1].text):
            return ""
        return self.question or self.lines[-1].text


def _from_the_intent(sentence: str) -> str:
    """Without a long lead-in, which would be all that a quotation had room for."""
    intent = cue("speech.intent").search(sentence) if len(sentence) > _LONGEST_LEAD_IN else None
    return f"…{sentence[intent.start() :]}" if intent and intent.start() > _LONGEST_LEAD_IN else sentence


def _tells_intent(line: Line) -> bool:
    return "intent" in line.cues and not line.is_question and not holds("speech.no_participle", line.text)


def spoken_text(step: Step) -> str | None:
    """What the agent says at a step. Some harnesses have it give its reply to a tool that ends the task."""
    if step.kind in ("say", "thought"):
        # Loggers write a missing text as their language's null.
        return None if step.text in ("None", "null") else step.text
    if step.kind != "tool_call" or named_action(step.tool or "").effect != "finish":
        return None
    arguments = json_in(step.arguments or "")
    texts = [value for value in arguments.values() if isinstance(value, str)] if isinstance(arguments, dict) else []
    reply = max(texts, key=len, default="")
    return reply if len(reply.encode()) >= _SHORTEST_REPLY else None


def read_speech(step: Step, lines: list[Line]) -> Speech:
    text = step.text or ""
    start, end = text.find("{", 0, 400), text.rfind("}")
    notebook = read_notebook(json_in(text[start : end + 1])) if 0 <= start < end else None
    return Speech(step, [] if notebook else lines, notebook)


def read_notebook(value: Any) -> Notebook | None:
    if not isinstance(value, dict):
        return None
    names = word_groups("notebook_keys")
    parts = {
        part: clip(argument_text(content).replace("\n", "; "), 240)
        for key, content in value.items()
        if (part := names.get("_".join(name_words(key)))) and content
    }
    if len(parts) >= 2:
        return Notebook(**parts)
    return read_notebook(next(iter(value.values()))) if len(value) == 1 else None


def task_in_hand(call: Call) -> str | None:
    """The item of a to-do list that is marked as under way."""
    items = (item for listed in call.arguments.values() if isinstance(listed, list) for item in listed)
    current = next((item for item in items if isinstance(item, dict) and item.get("status") == "in_progress"), {})
    return next((text for key, text in current.items() if isinstance(text, str) and key not in ("status", "id")), None)


def stance(text: str) -> bool | None:
    """Whether a conclusion or decision is for or against, if it is plainly either."""
    if cue("speech.refuses").search(text):
        return False
    return True if cue("speech.approves").search(text) and not cue("speech.negation").search(text) else None
