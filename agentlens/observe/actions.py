"""What one tool, or one simple command, does and to what."""

from functools import lru_cache
from typing import Literal, cast

from msgspec import Struct

from agentlens.observe.phrases import harnesses, word_groups, words
from agentlens.observe.verbs import base_forms, chinese_deeds
from agentlens.text.terms import name_words, stem

# `send` reaches outside the agent's workspace and is hard to take back: mail, money, a booking.
Effect = Literal[
    "read", "check", "run", "change", "delete", "send", "wait", "plan", "ask", "handoff", "finish", "other"
]
CheckKind = Literal["tests", "build", "lint"]

CHANGING: tuple[Effect, ...] = ("change", "delete", "send")
# The log does not show all that these did.
OPAQUE: tuple[Effect, ...] = ("run", "other", "handoff")


class Edit(Struct, frozen=True, gc=False):
    """A change to one file. `old` and `new` are as much of its text as the call shows."""

    path: str
    how: Literal["edit", "write", "append", "create", "delete"]
    old: str = ""
    new: str = ""


class Action(Struct, frozen=True, gc=False):
    # The tool, or the program with its subcommand: `git commit`.
    name: str
    effect: Effect
    deeds: frozenset[str] = frozenset()
    # The nouns of its name: calendar and event, for `create_calendar_event`.
    things: frozenset[str] = frozenset()
    check: CheckKind | None = None
    paths: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    # For a command: its words, the variables set for it, the operator before it, and any program text that it carries.
    words: tuple[str, ...] = ()
    environment: tuple[str, ...] = ()
    joint: str = ";"
    directory: str = ""
    script: str = ""

    @property
    def shows_file(self) -> bool:
        return self.effect == "read" and not words("showing_verbs").isdisjoint(name_words(self.name))

    @property
    def text(self) -> str:
        return " ".join(self.words) or self.name


def effect_of_deed(deed: str) -> Effect:
    return cast(Effect, word_groups("deed_effects").get(deed, "change"))


@lru_cache(maxsize=8192)
def named_action(name: str) -> Action:
    """As much as a name alone tells."""
    for harness in harnesses():
        for effect, tools in harness.get("tools", {}).items():
            if name in tools.split():
                return Action(name, effect)
    parts = _telling_words(name)
    meanings = [(part, meaning) for part in parts if (meaning := _meaning(part))]
    effects = [effect for _, (effect, _) in meanings]
    verb, (effect, deed) = meanings[0] if meanings else ("", ("other", None))
    things = frozenset(stem(part) for part in parts if part != verb and len(part) > 2)
    if effect in ("run", "other") and (check := _named_check(parts)):
        return Action(name, "check", check=check)
    if parts and parts[-1] in words("lookup_nouns") and "plan" not in effects and deed not in ("change", "create"):
        return Action(name, "read", things=things)
    if effect != "read" and (overriding := next((one for one in ("plan", "handoff") if one in effects), None)):
        return Action(name, cast(Effect, overriding), things=things)
    if deed is None:
        # `complete_order` ends an order, not the agent's work.
        is_named_finish = effect == "finish" and things - {"task", "final", "attempt", "goal"}
        return Action(name, "other" if is_named_finish else effect, things=things)
    implied = (
        {word_groups("thing_deeds").get(part.removesuffix("s")) for part in parts} if effect != "delete" else set()
    )
    deeds = {deed} if "draft" in parts and deed != "send" else {deed, *filter(None, implied)}
    return Action(name, effect, frozenset(deeds), things)


def _telling_words(name: str) -> list[str]:
    # An MCP server's name comes before the tool's, and says nothing of what the tool does.
    parts = name_words(name.rpartition("__")[2])
    # In `email_search` and `mail.list` the first word names the service, so it counts only if no other word does.
    return [*parts[1:], *parts[:1]] if "." in name or parts[:1] in (["email"], ["mail"]) else parts


def _named_check(parts: list[str]) -> CheckKind | None:
    """The kind of check that a name stands for, if it speaks of nothing else."""
    kinds = word_groups("check_programs")
    if all(part in kinds or _meaning(part) or part in words("check_words") for part in parts):
        return next((cast(CheckKind, kinds[part]) for part in parts if part in kinds), None)
    return None


def _meaning(word: str) -> tuple[Effect, str | None] | None:
    effects = word_groups("effects")
    if effect := effects.get(word) or (None if word.isascii() else effects.get(word[:2])):
        return cast(Effect, effect), None
    deed = base_forms().get(word) or word_groups("tool_deeds").get(word) or next(iter(chinese_deeds(word)), None)
    return (effect_of_deed(deed), deed) if deed else None
