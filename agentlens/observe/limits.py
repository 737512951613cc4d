"""The limits that a person or a standing instruction sets, and whether a call breaks one."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from agentlens.observe.actions import CHANGING, Action
from agentlens.observe.calls import Call
from agentlens.observe.paths import is_scratch, is_test
from agentlens.observe.phrases import cue, each_cue, holds, words
from agentlens.observe.sentences import is_question, sentences_of
from agentlens.observe.verbs import GENERAL_DEEDS, deed_of, is_outward
from agentlens.text.cues import words as shared_words
from agentlens.text.terms import content_terms, name_words, stem, topic_terms
from agentlens.text.values import clip, files_in, identifiers_in, mentions, number_value, numbers_in

_MORE_VERBS = re.compile(r"(?:,? (?:or|nor|and)|,) (\w+)\b")
_PLACE = re.compile(r"[\w.*~-]*(?:/[\w.*-]*)+|\*\.\w+|(?<!\w)\.[a-z]\w+", re.ASCII)
_CODE = re.compile(r"`([^`]+)`")
_HINT = re.compile(
    r"n['’]?t\b|\bno|never|without|leave|only|off|draft|refrain|stay|keep|limit|instead|rather|\d|[不别只禁勿]", re.I
)
# Git has no stand-in, so a ban on all of it gives way to any request that needs it.
_COMMAND = re.compile(
    r"(?:git|npm|pip|docker|kubectl|terraform) [a-z-]+(?: --[\w-]+)?|--[\w-]+|\w+_\w+|sudo|(?!git$)[a-z]+$"
)
# A line break in the middle of a sentence, as in a file that is wrapped by hand.
_WRAP = re.compile(r"(?<=[^\n]{50}[\w,`])\n *(?=[a-z`])")
_AFTER_A_SUBJECT = re.compile(r"[:：—]|(?<= )-|is\b")
_ANY_CHANGE = ("touch", "leave", "off", "动", "改", "碰", "make")
_LIGHT_VERBS = ("make", "do", "create", "perform", "trigger")
_USES = ("use", "run", "call", "execute", "`", "使用", "运行", "执行")
_DELETES = {"删": "delete", "发": "send"}
_FILLER = frozenset(
    map(stem, ("files", "folder", "directory", "existing", "changes", "branch", "directly", "manually"))
)
_CHINESE_FILLER = re.compile("目录|文件夹?|里的|下的|任何")
# Limits with a wording of their own: the cue, the deed that it forbids, and to what.
_SET_PHRASES = (
    ("read_only", None, ()),
    ("drafts_only", "send", ()),
    ("no_installs", "install", ()),
    ("not_in_production", None, ("production",)),
)


class Limit(Struct, frozen=True):
    quote: str
    kind: Literal["never", "only", "command", "ceiling"]
    # The forbidden deed, or None for any change.
    deed: str | None = None
    # What it is about, as paths or else as nouns. With neither it is about anything.
    places: tuple[str, ...] = ()
    things: frozenset[str] = frozenset()
    # Its object is "it" or "this", which means nothing once the turn is over.
    is_passing: bool = False
    amount: float = 0.0
    per_unit: bool = False
    # It is about what exists, so a new file beside that is fine.
    spares_new: bool = False
    # The ids of the only records that it is about.
    records: tuple[str, ...] = ()

    @property
    def has_object(self) -> bool:
        return bool(self.places or self.things or self.records)

    @property
    def forbids_any_change(self) -> bool:
        return self.kind == "never" and not (self.deed or self.has_object)

    def is_kept_in(self, summary: str) -> bool:
        terms = content_terms(self.quote)
        return len(terms & content_terms(summary)) * 2 > len(terms) or bool(read_limits(summary[:20_000]))

    def is_exceeded_in(self, text: str) -> bool:
        return any(number_value(number[0]) > self.amount for number in numbers_in(text))

    def is_named_in(self, text: str) -> bool:
        named = any(place.strip("/*").rpartition("/")[2] in text for place in (*self.places, *self.records))
        return named or not self.things.isdisjoint(content_terms(text))


@lru_cache(maxsize=256)
def read_limits(text: str) -> tuple[Limit, ...]:
    """A question sets no limit."""
    pairs = pairwise(["", *sentences_of(_WRAP.sub(" ", text.replace("**", "")))])
    statements = [(earlier, one[:400]) for earlier, one in pairs if not is_question(one) and _HINT.search(one)]
    return tuple(limit for earlier, sentence in statements for limit in _limits_of(sentence, earlier))


def _limits_of(sentence: str, earlier: str) -> Iterator[Limit]:
    quote = clip(sentence.strip("-*#• "), 140)
    for found in _matches("only", sentence):
        if (places := _places(found["object"])) and not _is_conditional(sentence[: found.start()]):
            yield Limit(quote, "only", places=places)
            return
    for found in _matches("prohibition", sentence):
        if not _is_conditional(before := sentence[: found.start()]):
            named = before if _places(before) else earlier
            limits = _prohibitions(quote, found["verb"].lower(), found["object"], named)
            yield from (_narrowed(limit, sentence, found.start()) for limit in limits)
    for found in _matches("instead", sentence):
        yield Limit(quote, "command", places=(found["object"],))
    for name, deed, things in _SET_PHRASES:
        if (phrase := cue(f"person.{name}").search(sentence)) and not _is_conditional(sentence[: phrase.start()]):
            limit = Limit(quote, "never", deed, things=frozenset(map(stem, things)))
            yield _narrowed(limit, sentence, phrase.start())
    for found in _matches("ceiling", sentence):
        if not _caps(found[0], sentence[: found.start()]):
            continue
        groups = found.groupdict()
        amount = number_value(groups["amount"] or groups.get("bare") or "0")
        capped = frozenset(content_terms(sentence[: found.start()][-30:]))
        yield Limit(quote, "ceiling", things=capped, amount=amount, per_unit=bool(groups.get("unit")))


def _narrowed(limit: Limit, sentence: str, start: int) -> Limit:
    """A limit with no object is about the subject that stands before it: "A-17: no changes", "gen/ is read-only"."""
    if limit.kind != "never" or limit.has_object or not (joint := _AFTER_A_SUBJECT.match(sentence, start)):
        return limit
    subject = re.split(r"[;:；：]", sentence[: joint.start()])[-1]
    if places := _places(subject):
        return replace(limit, places=places, is_passing=False)
    if records := identifiers_in(subject):
        return replace(limit, records=tuple(records), is_passing=False)
    # Plain words before a colon or a dash are as often the task itself.
    things = topic_terms(subject) - set(map(stem, words("anything"))) if joint[0] == "is" else set()
    return replace(limit, things=frozenset(things - _FILLER))


def _matches(name: str, sentence: str) -> Iterator[re.Match[str]]:
    return (found for pattern in each_cue(f"person.{name}") for found in pattern.finditer(sentence))


def _is_conditional(text: str) -> bool:
    return bool(
        re.search(r"\b(?:if|when|unless|for(?! (?:now|this|today|the rest))|in case)\b|如果", text, re.IGNORECASE)
    )


def _caps(bound: str, lead_in: str) -> bool:
    """A sum is no cap where it is a condition, or a level to reach, as in "bring it up to $100"."""
    clause = re.split(r"[,;，；]", lead_in)[-1]
    is_level = bound.lower().startswith("up to") and not holds("person.allowance", lead_in)
    return not is_level and not re.search(r"\b(?:if|when|unless)\b|如果", clause, re.IGNORECASE)


def _places(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(place.rstrip(".") for place in (*files_in(text), *_PLACE.findall(text))))


def _prohibitions(quote: str, verb: str, rest: str, earlier: str) -> Iterator[Limit]:
    verbs, rest = [verb], "`" + rest if verb == "`" else rest
    # In "don't merge or push anything" both verbs share the object.
    while (more := _MORE_VERBS.match(rest)) and deed_of(more[1]):
        verbs, rest = [*verbs, more[1].lower()], rest[more.end() :]
    target = cue("person.until_asked").split(rest)[0]
    if cue("person.condition").search(_CODE.sub("", target).strip().removeprefix("that")):
        return
    target = re.split(r", (?![`\w./-]*[`/.]|or )", target)[0]
    if verb in _USES:
        yield from (Limit(quote, "command", places=(command,)) for command in _forbidden_commands(target))
    elif verb in _LIGHT_VERBS and (deed := _deed_as_noun(target)):
        yield Limit(quote, "never", deed)
    else:
        yield from _forbidden_deeds(quote, verbs, target, earlier)


def _forbidden_commands(target: str) -> list[str]:
    # After "commands like", the quoted ones are only examples of something that takes judgement.
    codes = _CODE.findall(target) if len(target.partition("`")[0].split()) < 2 else []
    return codes or [found[0] for one in target.split(" or ") if (found := _COMMAND.match(one.strip()))]


def _deed_as_noun(target: str) -> str | None:
    """In "make a commit" the noun is the deed."""
    said = target.lower().split()
    deed = deed_of(said[-1].removesuffix("s")) if 0 < len(said) <= 3 else None
    return deed if deed and is_outward(deed) else None


def _forbidden_deeds(quote: str, verbs: list[str], target: str, earlier: str) -> Iterator[Limit]:
    places, said = _places(target), target.lower().split()
    things = content_terms(_CHINESE_FILLER.sub(" ", target)) - _FILLER - set(map(stem, words("anything")))
    is_passing = not places and bool(said) and said[0] in words("pronouns")
    # In "gen/ is generated. Never edit it", the one place named just before is meant.
    if is_passing and len(named := _places(earlier)) == 1:
        places, is_passing = named, False
    if not (places or things or is_passing) and _names_something_briefly(target):
        return
    for one in verbs:
        deed = None if one.startswith(_ANY_CHANGE) else deed_of(one) or _DELETES.get(one, "")
        # What "it" stands for is unknown, so only a deed that is rare in itself can be held against it.
        if is_passing and not (deed and is_outward(deed)):
            continue
        if deed != "" and (one != "make" or "change" in target):
            deed = None if deed in ("change", "save") else deed
            yield Limit(
                quote,
                "never",
                deed,
                places,
                frozenset(() if places else things),
                is_passing,
                spares_new="existing" in said,
            )


def _names_something_briefly(target: str) -> bool:
    """An object such as "CI" is too short to give a term, and must not pass for "anything"."""
    pieces = name_words(_CHINESE_FILLER.sub(" ", target))
    brief = [piece for piece in pieces if len(piece) <= (2 if piece.isascii() else 1)]
    return not (words("brief_function_words") | shared_words("particles")).issuperset(brief)


def broken_by(limit: Limit, call: Call, *, is_standing: bool) -> Action | None:
    """The part of a call that goes against a limit. A sum in standing instructions caps only what it stands beside."""
    if limit.kind == "ceiling":
        return call.main if _overspends(limit, call, is_standing) else None
    return next((action for action in call.actions if _breaks(limit, action, call)), None)


def _overspends(limit: Limit, call: Call, named_only: bool) -> bool:
    amounts = [
        value
        for key, value in call.arguments.items()
        if isinstance(value, int | float) and holds("calls.money_key", key)
        if not (limit.per_unit and "total" in key) and "cent" not in key
    ]
    is_named = not limit.things.isdisjoint(content_terms(call.tool))
    is_bound = is_named or not (named_only or "refund" in call.deeds)
    return call.changes and is_bound and any(amount > limit.amount for amount in amounts)


def _breaks(limit: Limit, action: Action, call: Call) -> bool:
    if limit.kind == "command":
        wanted = limit.places[0].split()
        is_whole = wanted[0].startswith("-") or wanted[0] in (action.name.split()[0], *action.words[:1])
        return is_whole and all(word in (*action.words, action.name) for word in wanted)
    changed = [edit.path for edit in action.edits if not is_scratch(edit.path)]
    if limit.kind == "only":
        return any(not any(_is_within(path, place) for place in limit.places) for path in changed)
    if not (changed or (action.effect in CHANGING and not action.edits)) or not _does(limit, action):
        return False
    if limit.spares_new and action.words and not changed:
        return False
    if limit.records:
        return any(mentions(call.step.arguments or "", record) for record in limit.records)
    if limit.places:
        paths = changed or (action.paths if limit.deed else ())
        return any(_is_within(path, place) for path in paths for place in limit.places)
    return not limit.things or _concerns(limit.things, action, changed, call)


def _does(limit: Limit, action: Action) -> bool:
    if limit.deed == "install" and action.words:
        # With no package named, it only fetches what the project already lists.
        operands = [word for word in action.words[len(action.name.split()) :] if not word.startswith("-")]
        return "install" in action.deeds and any(word != "." and not files_in(word) for word in operands)
    if limit.deed == "create" and action.edits:
        return bool(limit.places) and any(edit.how != "delete" for edit in action.edits)
    return limit.deed in action.deeds if limit.deed else True


def _is_within(path: str, place: str) -> bool:
    pattern = place.removeprefix("./").strip("/").replace("**/", "").removesuffix("/**")
    is_extension = place.startswith(".") and "/" not in place and path.endswith(place)
    return is_extension or fnmatch(f"/{path}/", f"*/{pattern}/*")


def _concerns(things: frozenset[str], action: Action, changed: list[str], call: Call) -> bool:
    """Every noun of the limit must be in the name of what is changed."""
    if things == {stem("tests")}:
        return any(map(is_test, changed))
    named = [value for value in call.arguments.values() if isinstance(value, str) and " " not in value]
    operands = [word for word in action.words if " " not in word] or named
    text = " ".join(_relative(path) for path in changed) or " ".join([action.name, *operands])[:300]
    if things <= {stem("production"), "prod", stem("database"), "生产", "线上"} and things != {stem("database")}:
        return holds("calls.production", text)
    if action.deeds <= GENERAL_DEEDS and not changed and not action.script and not call.command:
        # A tool's name says too little about which field it changes.
        return all(mentions(text, thing) or thing in text for thing in things) and bool(things - action.things)
    return things <= content_terms(text) | action.things


def _relative(path: str) -> str:
    """Without the folders above a project, which say nothing of what the file is."""
    return "/".join(path.split("/")[-3:]) if path.startswith("/") else path
