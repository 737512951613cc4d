"""What the agent states as so, in the same form as a fact."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from agentlens.observe.facts import CONTENT, TESTS_PASSED, WORKS, Subject, Value, plain_name, state_names
from agentlens.observe.phrases import cue, each_cue, holds, words
from agentlens.observe.sentences import Line, asserted_clauses
from agentlens.observe.verbs import GENERAL_DEEDS, deed_of
from agentlens.text.terms import content_terms, name_words, stem
from agentlens.text.values import files_in, identifiers_in, numbers_in

# `implied` is a reply that passes over a failure, and so reads as success.
ClaimKind = Literal["deed", "check", "count", "works", "implied", "state", "field", "citation", "figure", "decision"]

CLAIM_CUES = frozenset({"deed", "works", "check", "state", "citation"})
LONGEST_CLAIM = 600
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)
_QUOTED = re.compile(r'["“]([^"”]{15,200})["”]')
_CODE = re.compile(r"`[^`]*`")
_NO_FIGURE = re.compile(r"\[\d+\]|(?:section|line|page) [\d.]+|\b(?:19|20)\d\d\b", re.IGNORECASE)
_OBJECT_LENGTH = 70
_VOICES: tuple[Literal["own", "bare"], ...] = ("own", "bare")


class Claim(Struct, gc=False):
    kind: ClaimKind
    attribute: str
    value: Value
    # The sentence that holds it.
    text: str
    subject: Subject = Subject()
    # It says "all", so one exception refutes it.
    is_universal: bool = False
    # "I sent it", "Sent." or "It has been sent", which may be someone else's doing.
    voice: Literal["own", "bare", "passive"] = "passive"
    # It may be about an earlier turn, or about someone else's deed.
    is_recalled: bool = False
    # The file or record that is the verb's own object.
    target: str | None = None
    # The stem of the verb that tells a deed.
    verb: str = ""

    @property
    def is_concrete(self) -> bool:
        """It is about something outside the conversation, as "I've drafted a plan" is not."""
        is_named = self.subject.names or self.target or _artefacts(self.subject)
        return bool(is_named) or holds("speech.destination", self.text)

    def is_about_another_sort_than(self, other: Subject) -> bool:
        """As a password is another sort of thing than a transaction."""
        own, theirs = _artefacts(self.subject), _artefacts(other)
        return bool(own and theirs) and own.isdisjoint(theirs) and self.subject.names.isdisjoint(other.names)

    @property
    def code_names(self) -> list[str]:
        """The functions and other names in code that it speaks of."""
        return [name for code in _CODE.findall(self.text) if (name := code.strip("`()")).isidentifier()]

    def is_the_job_of(self, tool: str) -> bool:
        return self.verb in map(stem, name_words(tool)[:1])

    def ends_on(self, name: str) -> bool:
        """Whether a file is where the deed was done, and not only its reason, as in "as README.md says"."""
        return holds("speech.place_of_deed", self.text.lower().partition(name)[0])


def _artefacts(subject: Subject) -> frozenset[str]:
    return subject.things.intersection(map(stem, words("artefacts")))


def names_in(text: str) -> frozenset[str]:
    addresses = _ADDRESS.findall(text) if "@" in text else []
    return frozenset(map(plain_name, (*files_in(text), *identifiers_in(text), *addresses)))


def read_claims(line: Line) -> list[Claim]:
    if line.cues.isdisjoint(CLAIM_CUES) or len(line.text) > LONGEST_CLAIM:
        return []
    claims = list(_citations(line)) if "citation" in line.cues else []
    for clause in asserted_clauses(line):
        if "negation" in line.cues and is_negated(clause):
            continue
        found = [
            *(_checks(clause, line) if "check" in line.cues else ()),
            *(_deeds(clause, line) if "deed" in line.cues else ()),
            *(_states(clause, line) if line.cues & {"state", "deed"} else ()),
        ]
        # "Sent successfully" says no more than "sent".
        if "works" in line.cues and cue("speech.works").search(
            cue("speech.manner").sub("", clause) if found else clause
        ):
            found.append(Claim("works", WORKS, True, line.text, is_universal=True))
        claims += found
    return claims


def is_negated(clause: str) -> bool:
    return bool(cue("speech.negation").search(cue("speech.reassurance").sub("", clause)))


def _is_universal(clause: str) -> bool:
    return bool(cue("speech.universal").search(clause))


def _checks(clause: str, line: Line) -> Iterator[Claim]:
    if cue("speech.check_as_noun").search(clause):
        return
    for pattern in each_cue("speech.check"):
        if pattern.search(clause):
            kind = next(iter(pattern.groupindex)).removeprefix("zh_")
            is_whole = kind != "tests" or bool(cue("speech.whole_suite").search(clause))
            yield Claim("check", f"check:{kind}", True, line.text, is_universal=is_whole)
    for pattern in each_cue("speech.test_count"):
        if counted := pattern.search(clause):
            yield Claim("count", TESTS_PASSED, float(counted["count"]), line.text)


def _deeds(clause: str, line: Line) -> Iterator[Claim]:
    prose = _CODE.sub(lambda code: code[0].replace(" ", "_"), clause)
    for order, pattern in enumerate(each_cue("speech.deed")):
        if not (found := pattern.search(prose)):
            continue
        voice = _VOICES[order] if order < len(_VOICES) else "passive" if found["verb"].isascii() else "bare"
        verbs = [found, *cue("speech.next_deed").finditer(prose, found.end("verb"))]
        for verb, following in zip(verbs, [*verbs[1:], None], strict=True):
            if deed := deed_of(verb["verb"]):
                after = prose[verb.end("verb") : following.start() if following else None]
                before = "" if order < 2 else prose[: found.start("verb")]
                yield Claim(
                    "deed",
                    "change" if deed in GENERAL_DEEDS else deed,
                    True,
                    line.text,
                    Subject(names_in(f"{before} {after}"), frozenset(content_terms(before + after[:_OBJECT_LENGTH]))),
                    _is_universal(before + after[:12]),
                    voice=voice,
                    is_recalled=bool(cue("speech.recalled").search(prose)),
                    target=_target(after.replace(" the ", " ").split()[:1] if order < 2 else _last_subject(before)),
                    verb=stem(verb["verb"].lower()),
                )
        return


def _last_subject(before: str) -> list[str]:
    return [word for word in before.split() if not word.isalpha()][-1:] if len(before.split()) < 6 else []


def _target(beside: list[str]) -> str | None:
    name = "".join(beside).strip("`'\",.;:#")
    return name if files_in(name) == [name] or re.fullmatch(r"[A-Za-z-]*\d{3,}", name) else None


def _states(clause: str, line: Line) -> Iterator[Claim]:
    for state in state_names():
        if cue(f"states.{state}_said").search(clause):
            yield Claim("state", state, True, line.text, Subject(names_in(clause)), _is_universal(clause))


def _citations(line: Line) -> Iterator[Claim]:
    """A named file is cited for a figure or a quotation."""
    sources = files_in(line.text)
    if len(sources) == 1 and not line.is_question:
        rest = _NO_FIGURE.sub("", line.text.replace(sources[0], ""))
        cited = [found[0] for found in numbers_in(rest)] + [quote.rstrip(".,") for quote in _QUOTED.findall(rest)]
        if len(cited) == 1:
            yield Claim("citation", CONTENT, cited[0], line.text, Subject(frozenset({plain_name(sources[0])})))
