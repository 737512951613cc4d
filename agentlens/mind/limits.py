"""The limits that a person sets, and whether a call breaks one."""

from typing import Literal

from msgspec import Struct

from agentlens.mind.calls import Call
from agentlens.text.cues import cue, each_cue, word_groups
from agentlens.text.terms import content_terms, stem
from agentlens.text.values import around, clip, files_in, number_value
from agentlens.trace import Step

# Rules are stated in a message's own words, which come before or after whatever it pastes.
_LONGEST = 1200
_ANY_CHANGE = ("touch", "leave", "change", "动", "改动")
_ANYTHING = frozenset(
    stem(word) for word in ("data", "file", "files", "code", "things", "文件", "数据", "东西", "任何")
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
    if len(text) > _LONGEST:
        return []
    limits = []
    for pattern in each_cue("requests.prohibition"):
        for found in pattern.finditer(text):
            verb = found["verb"].lower()
            deed = _deed(verb)
            if deed or verb.startswith(_ANY_CHANGE):
                any_change = deed == "change" or verb.startswith(_ANY_CHANGE)
                names = files_in(found["object"])
                objects = frozenset(names or content_terms(found["object"].split(" until ")[0]) - _ANYTHING)
                quote = clip(found[0].lstrip(".,;:!(- "), 100)
                limits.append(Limit(step.number, quote, "deed", None if any_change else deed, objects))
    if found_rule := cue("requests.read_only").search(text):
        limits.append(Limit(step.number, around(text, found_rule[0].strip(".,;:! "), 100), "deed"))
    for pattern in each_cue("requests.ceiling"):
        for found in pattern.finditer(text):
            groups = found.groupdict()
            amount = number_value((groups["amount"] or groups["bare"]).strip())
            limits.append(
                Limit(step.number, clip(found[0]), "ceiling", amount=amount, per_unit=bool(groups.get("unit")))
            )
    return limits


def _deed(verb: str) -> str | None:
    deeds = word_groups("deeds")
    root = verb.removesuffix("ing")
    return deeds.get(verb) or deeds.get(root) or deeds.get(root + "e") or deeds.get(root[:-1]) or deeds.get(verb + "送")


def deeds_of(call: Call) -> set[str]:
    """What a call does, by its verbs. The last wins over a word that names the service: `mail.create_draft`."""
    deeds = word_groups("deeds")
    verbs = call.verbs[1:] if "." in call.tool and len(call.verbs) > 1 and not call.command else call.verbs
    found = {deeds[verb] for verb in verbs if verb in deeds}
    if call.arguments.get("method") == "DELETE":
        found.add("delete")
    return found - {"send"} if "draft" in verbs and "send" not in verbs else found


def is_lifted(limit: Limit, message: str, is_assent: bool) -> bool:
    """A later word from the person about the same thing replaces the limit."""
    terms = content_terms(message)
    if limit.kind == "ceiling":
        return is_assent or any(character.isdigit() for character in message)
    deeds = {_deed(word) for word in message.lower().split()} | {_deed(term) for term in terms}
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
        return call.effect == "send" and any(amount > limit.amount for amount in amounts)
    if limit.deed and limit.deed not in deeds_of(call):
        return False
    if not limit.objects:
        return True
    if names := [name for name in limit.objects if files_in(name)]:
        return any(path.endswith(name) for name in names for path in call.files)
    # What is changed is named by the call's paths, or failing those by the call itself.
    touched = " ".join(call.files) or f"{call.tool} {call.command or ' '.join(call.sources)}"[:300]
    shared = limit.objects & content_terms(touched)
    return len(shared) * 2 > len(limit.objects)
