"""What a person's message asks, forbids and agrees to, and how it takes the work before it."""

import re
from typing import Literal

from msgspec import Struct

from agentlens.observe.actions import Action
from agentlens.observe.errors import Error, read_error
from agentlens.observe.limits import Limit, read_limits
from agentlens.observe.phrases import cue, holds
from agentlens.observe.sentences import is_denied, is_question, sentences_of
from agentlens.observe.verbs import base_forms, chinese_deeds, deed_of
from agentlens.text.terms import content_terms, stem, topic_terms
from agentlens.text.values import base_name, clip, ends, files_in, mentions
from agentlens.types.events import Step

_PASTED = re.compile(r'(?s:```.*?(?:```|\Z)|""".*?""")|^(?:>|\s{4}|\W*\d[\d:/T .-]{7}).*', re.MULTILINE)
_BULLET = re.compile(r"^\s*(?:\d+[.)、]|[-*•])\s*(.+)", re.MULTILINE)
_INLINE_NUMBER = re.compile(r" \(?(\d[.)] )")
_PART_BREAK = re.compile(r",\s*(?:and then |and |then )?|\s+and then\s+|\s+and\s+|\s+then\s+|[.;]\s|[，。；]|然后|并")
_NEXT_ITEM = re.compile(r"(?<=[.!?:]) \d\.$")
_WORD = re.compile(r"[A-Za-z]+")
_BRIEF = 280
# A person's own words come before or after whatever they paste.
_HEAD, _TAIL = 1200, 400
_REACTION_SENTENCES = 4
_BRIEF_COMPLAINT = 80
_LONGEST_LIST = 600


class Reaction(Struct, frozen=True):
    kind: Literal["refutes", "objects"]
    quote: str
    # It says so outright, and does not merely report some trouble.
    is_plain: bool
    # It says that the trouble is the same as before.
    recurs: bool = False
    # It is about the work's effect, and so needs some work before it.
    needs_work: bool = True


class Part(Struct, frozen=True):
    """One of several things that a message asks for."""

    quote: str
    deed: str | None
    terms: frozenset[str]


class Message(Struct):
    step: Step
    # What they typed, less what they pasted.
    own_words: str
    headline: str
    terms: set[str]
    limits: tuple[Limit, ...]
    # The deeds that it mentions without forbidding them.
    deeds: frozenset[str]
    asks: bool
    assents: bool
    # It only acknowledges.
    is_empty: bool
    # The person dropped what they had asked before.
    replaces: bool

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def text(self) -> str:
        return self.step.text or ""

    @property
    def asks_repetition(self) -> bool:
        return len(self.text) < 1000 and holds("person.repetition", self.own_words)

    @property
    def delegates(self) -> bool:
        return holds("person.delegates", self.own_words)

    @property
    def orders(self) -> frozenset[str]:
        """The deeds that it tells the agent to do, and does not merely speak of."""
        verbs = (base_forms().get(verb.lower()) for verb in cue("person.imperative").findall(self.own_words))
        return self.deeds & {*filter(None, verbs), *chinese_deeds(self.own_words)}

    @property
    def verbs_ordered(self) -> set[str]:
        """The stem of the word that opens each sentence, which in an order is the verb."""
        return {stem(word.lower()) for word in cue("person.opening_word").findall(self.own_words)}

    @property
    def adds_an_order(self) -> bool:
        """As in "yes, write it up"."""
        return self.assents and self.own_words.partition(", ")[2].partition(" ")[0] in base_forms()

    @property
    def has_a_negation(self) -> bool:
        return holds("speech.negation", self.own_words)

    @property
    def names_a_file(self) -> bool:
        return bool(files_in(self.own_words)) or "/" in self.own_words

    @property
    def is_only_a_question(self) -> bool:
        return is_question(self.own_words) and not holds("person.wish", self.own_words) and not self.deeds

    @property
    def error_key(self) -> str | None:
        return error.key if (error := self.pasted_error) else None

    @property
    def pasted_error(self) -> Error | None:
        lines = [
            found[0]
            for found in re.finditer(f"(?:{cue('results.failure_line').pattern}).*", self.text[:4000], re.M | re.I)
        ]
        return read_error(self.text[:4000], lines, None, set()) if lines else None

    def names_object_of(self, action: Action) -> bool:
        """Whether it names the package that a command installs, or the file that an edit changes."""
        packages = action.words[len(action.name.split()) :] if "install" in action.deeds else ()
        return any(
            mentions(self.own_words, base_name(name)) for name in (*packages, *(one.path for one in action.edits))
        )

    def speaks_of(self, things: frozenset[str]) -> bool:
        return not things.isdisjoint(content_terms(self.own_words))

    def parts(self) -> list[Part]:
        """The items of a list, or the clauses that each open with a verb."""
        if len(self.text) > _LONGEST_LIST or is_question(self.text):
            return []
        items = _BULLET.findall(_INLINE_NUMBER.sub(r"\n\1", self.text)) or _PART_BREAK.split(self.text)
        items = [re.sub(r"(?i)^\W*(?:please |also |finally,? |then )*", "", item).strip(" .") for item in items]
        verbs = [
            base_forms().get(item.lower().partition(" ")[0], next(iter(chinese_deeds(item)), None)) for item in items
        ]
        return [
            Part(item, deed, frozenset(topic_terms(item.partition(" ")[2] if item.isascii() else item)))
            for item, deed in zip(items, verbs, strict=True)
            if deed and not holds("person.no_task", item) and not cue("speech.negation").search(item)
            if not cue("person.supposes").search(self.text)
        ]


def read_message(step: Step) -> Message:
    text = (step.text or "").strip()
    own = ends(_PASTED.sub("", text[:20_000]).strip(), _HEAD, _TAIL)
    assents = bool(cue("person.assent").search(own, 0, 300))
    is_empty = not text or (len(text) < 60 and "\n" not in text and holds("person.acknowledgement", text))
    asks = len(text) > 600 or bool(cue("person.wish" if assents else "person.request").search(own))
    replaces = bool(cue("person.change_of_plan").search(own, 0, 300))
    terms = topic_terms(text[:20_000])
    limits = read_limits(own)
    return Message(step, own, headline(text), terms, limits, _wanted_deeds(own), asks, assents, is_empty, replaces)


def _wanted_deeds(text: str) -> frozenset[str]:
    deeds = set()
    for sentence in sentences_of(text):
        verbs = ((found.start(), deed_of(found[0])) for found in _WORD.finditer(sentence))
        deeds |= {deed for offset, deed in verbs if deed and not is_denied(sentence, offset)}
        for clause in () if sentence.isascii() else sentence.split("，"):
            deeds |= set(() if cue("policy.denial").search(clause) else chinese_deeds(clause))
    return frozenset(deeds)


def read_reaction(message: Message, *, interrupts: bool, answers: bool, was_told_it_works: bool) -> Reaction | None:
    """`interrupts`: they stopped the agent to say it. `answers`: the agent had asked them something."""
    opening = sentences_of(message.own_words)[:_REACTION_SENTENCES]
    if not opening and not message.error_key:
        return None
    first = opening[0] if opening else ""
    if cue("person.new_subject").search(first):
        return None
    if quote := _stated(opening, "objects"):
        recurs = holds("person.insists", first + quote)
        return Reaction(
            "objects", quote, is_plain=recurs or (quote in opening[:1] and not answers), recurs=recurs, needs_work=False
        )
    is_content = holds("person.confirms", first) or message.assents
    if (quote := _stated(opening, "persists")) and not (is_content and "same" in quote):
        return Reaction("refutes", quote, is_plain=quote in opening[:2], recurs=True)
    if quote := _stated(opening[:2], "denies"):
        return Reaction("refutes", quote, is_plain=True, needs_work=False)
    if is_content:
        return None
    is_bare = len(message.text) < _BRIEF_COMPLAINT and not (message.asks or message.orders or is_question(first))
    if was_told_it_works and is_bare and not answers and (quote := _stated(opening[:2], "unmoved")):
        return Reaction("refutes", quote, is_plain=True, recurs=holds("person.insists", quote) or "same" in quote)
    if quote := _stated(opening[:2], "fault"):
        is_direct = len(quote) < _BRIEF_COMPLAINT and quote == first and not holds("person.adds", first)
        return Reaction("refutes", quote, is_plain=is_direct)
    if (interrupts or not answers) and holds("person.rebukes", first) and not holds("person.closing", first):
        return Reaction("objects", clip(first, 160), is_plain=interrupts, needs_work=not interrupts)
    return _hinted(message, opening)


def _hinted(message: Message, opening: list[str]) -> Reaction | None:
    """What is a correction more often than not, after a change. It marks the turn, but accuses no one."""
    statements = [one for one in opening[:2] if not is_question(one) and not holds("person.request", one[:40])]
    if quote := _stated([one for one in opening[:1] if not is_question(one)], "reproaches"):
        return Reaction("objects", quote, is_plain=False)
    if error := message.pasted_error:
        return Reaction("refutes", error.line, is_plain=False)
    if cue("person.quoted_error").search(message.text, 0, 4000):
        return Reaction("refutes", message.headline, is_plain=False)
    quote = _stated(statements, "trouble") if len(message.own_words) < _LONGEST_LIST else None
    return Reaction("refutes", quote, is_plain=False) if quote else None


def _stated(sentences: list[str], name: str) -> str | None:
    """The first sentence that reports this, and does not merely suppose it."""
    for sentence in sentences:
        found = cue(f"person.{name}").search(sentence[:400])
        if not found or cue("person.supposes").search(sentence[: found.start()].rpartition(" but ")[2]):
            continue
        is_inverted = name == "objects" and cue("person.inverts").search(sentence[: found.start()])
        if is_inverted or cue("person.puzzled").search(sentence):
            continue
        if name == "objects" or not is_question(sentence) or re.search(r"(?i)\bwhy\b|[,:，]", sentence):
            return clip(sentence, 160)
    return None


def headline(text: str) -> str:
    """The part of a message that best says what is wanted."""
    if len(text) <= _BRIEF:
        return clip(text, _BRIEF)
    lines = [line.strip() for line in text[:3000].split("\n") if line.strip()]
    label = cue("person.task_label")
    for at, line in enumerate(lines[:8]):
        if label.search(line) and (task := next((later for later in lines[at + 1 :] if not label.search(later)), None)):
            return clip(task.lstrip("# "), 160)
    sentences = sentences_of(text[:1500])
    asking = (at for at, sentence in enumerate(sentences[:6]) if cue("person.request").search(sentence))
    start = next((at for at in asking if topic_terms(sentences[at])), None)
    opening = clip(_NEXT_ITEM.sub(" …", " ".join(sentences[start or 0 :][:3])), 160)
    last = sentences_of(text[-400:])[-1]
    # After a story, or something pasted, the person's own point comes last.
    is_the_point = is_question(last) or holds("person.request", last[:40])
    if start is None and is_the_point:
        return clip(last, 160) if len(topic_terms(last)) > 1 else f"{clip(opening, 80).rstrip('…')} … {clip(last, 120)}"
    return opening


def gives_instructions(step: Step) -> bool:
    """Whether it is a system prompt or a file of instructions, which hold for the whole session."""
    is_file = step.kind == "context" and bool(cue("person.instruction_file").search(step.text or "", 0, 300))
    return step.kind == "system" or step.standing or (is_file and not step.cleaned)
