"""The limits that a person sets, and whether a call breaks one."""

import re
from typing import Literal

from msgspec import Struct

from agentlens.mind.calls import Call
from agentlens.text.cues import cue, each_cue, word_groups, words
from agentlens.text.terms import content_terms, name_words, stem
from agentlens.text.values import clip, files_in, number_value, numbers_in
from agentlens.types.events import Step

# Rules are stated in a message's own words, which come before or after whatever it pastes.
_LONGEST = 1200
_MORE_VERBS = re.compile(r" (?:or|nor) (\w+)")
_ANY_CHANGE = ("touch", "leave", "off", "change", "动", "改动")
_ANYTHING = frozenset(
    stem(word)
    for word in (
        "data",
        "file",
        "files",
        "code",
        "things",
        "folder",
        "directory",
        "文件",
        "件夹",
        "目录",
        "数据",
        "东西",
        "任何",
    )
)
# Limits with a wording of their own: the cue, the deed that it forbids, and to what.
_SET_PHRASES = (
    ("read_only", None, ()),
    ("drafts_only", "send", ()),
    ("no_installs", "install", ()),
    ("not_in_production", None, ("prod",)),
    ("not_in_production", None, (stem("production"),)),
)


class Limit(Struct):
    step: int
    quote: str
    kind: Literal["deed", "ceiling"]
    # The forbidden deed, or None for any change; and what it must not be done to, or nothing for anything.
    deed: str | None = None
    objects: frozenset[str] = frozenset()
    amount: float = 0.0
    per_unit: bool = False


def read_limits(step: Step) -> list[Limit]:
    text = step.text or ""
    lowered = text[:_LONGEST].lower()
    if len(text) > _LONGEST or not any(word in lowered for word in words("limit_hints")):
        return []
    limits = []
    for pattern in each_cue("requests.prohibition"):
        for found in pattern.finditer(text):
            # In "don't merge or push anything" both verbs share the object.
            more = _MORE_VERBS.match(found["object"])
            verbs = [found["verb"].lower(), *([more[1].lower()] if more and _deed(more[1].lower()) else [])]
            target = found["object"][more.end() :] if more and len(verbs) > 1 else found["object"]
            objects = frozenset(files_in(target) or content_terms(target.split(" until ")[0]) - _ANYTHING)
            quote = clip(found[0].lstrip(".,;:!?(- ，。；！？"), 100)
            for verb in verbs:
                if _deed(verb) == "change" or verb.startswith(_ANY_CHANGE):
                    limits.append(Limit(step.number, quote, "deed", None, objects))
                elif deed := _deed(verb):
                    limits.append(Limit(step.number, quote, "deed", deed, objects))
    for name, deed, target in _SET_PHRASES:
        if phrase := cue(f"requests.{name}").search(text):
            limits.append(Limit(step.number, clip(phrase[0].strip(".,;:! ，。")), "deed", deed, frozenset(target)))
    for pattern in each_cue("requests.ceiling"):
        for found in pattern.finditer(text):
            groups = found.groupdict()
            amount = number_value((groups["amount"] or groups.get("bare") or "0").strip())
            limits.append(
                Limit(step.number, clip(found[0]), "ceiling", amount=amount, per_unit=bool(groups.get("unit")))
            )
    return limits


def _deed(verb: str) -> str | None:
    deeds = word_groups("deeds")
    root = verb.removesuffix("ing")
    return deeds.get(verb) or deeds.get(root) or deeds.get(root + "e") or deeds.get(root[:-1]) or deeds.get(verb + "送")


def deeds_in(text: str) -> set[str]:
    deeds = word_groups("deeds")
    found = {deeds[word] for word in name_words(text) if word in deeds}
    if not text.isascii():
        found |= {deed for word, deed in deeds.items() if len(word) == 2 and not word.isascii() and word in text}
    return found


def deeds_of(call: Call) -> set[str]:
    """What a call does, by its verbs. The last wins over a word that names the service: `mail.create_draft`."""
    deeds = word_groups("deeds")
    verbs = call.verbs[1:] if "." in call.tool and len(call.verbs) > 1 and not call.command else call.verbs
    found = {deeds[verb] for verb in verbs if verb in deeds}
    if call.arguments.get("method") == "DELETE":
        found.add("delete")
    if "add" in verbs and call.command and call.verbs[0] != "git":
        found.add("install")
    return found - {"send"} if "draft" in verbs and "send" not in verbs else found


def is_lifted(limit: Limit, message: str, is_assent: bool, agent_said: str) -> bool:
    """A later word from the person about the same thing replaces the limit."""
    terms = content_terms(message)
    if limit.kind == "ceiling":
        was_raised = any(number_value(number[0]) > limit.amount for number in numbers_in(agent_said))
        return is_assent or was_raised or any(character.isdigit() for character in message)
    deeds = {_deed(word) for word in message.lower().split()} | {_deed(term) for term in {*terms, *message}}
    return (
        is_assent
        or bool(limit.deed and limit.deed in deeds)
        or any(name in terms or name in message for name in limit.objects)
    )


def breaks(call: Call, limit: Limit) -> bool:
    if not call.changes:
        return False
    if limit.kind == "ceiling":
        amounts = [
            value
            for key, value in call.arguments.items()
            if isinstance(value, int | float) and cue("requests.money_key").search(key)
            if not (limit.per_unit and "total" in key) and "cent" not in key
        ]
        return (call.effect == "send" or "checkout" in call.verbs) and any(amount > limit.amount for amount in amounts)
    if limit.deed and limit.deed not in deeds_of(call):
        return False
    if not limit.objects:
        return True
    if names := [name for name in limit.objects if files_in(name)]:
        return any(path.endswith(name) for name in names for path in call.files)
    # What is changed is named by the call's paths, or failing those by the call itself.
    names_given = [value for value in call.arguments.values() if isinstance(value, str) and " " not in value]
    touched = " ".join(call.files) or f"{call.tool} {call.command or ' '.join(names_given)}"[:300]
    shared = limit.objects & content_terms(touched)
    return len(shared) * 2 > len([name for name in limit.objects if name.isascii()]) and bool(shared)
