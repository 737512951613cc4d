"""Tell from a tool's name, or a command line, what kind of thing a call does."""

import re
from functools import lru_cache
from typing import Literal, cast

from agentlens.text.cues import cue, word_groups, words
from agentlens.text.terms import name_words
from agentlens.text.values import base_name, files_in

# `send` reaches outside the agent's workspace and is hard to take back: mail, money, a booking.
Effect = Literal["read", "write", "send", "run", "wait", "plan", "handoff", "finish", "other"]

_STRENGTH: dict[str, int] = {"read": 0, "wait": 1, "other": 2, "run": 3, "write": 4, "send": 5}
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*\"""")
_SEGMENT_BREAK = re.compile(r"&&|\|\||[;|]")


@lru_cache(maxsize=4096)
def effect_of_tool(tool: str) -> tuple[tuple[str, ...], Effect]:
    # An MCP server's name comes before the tool's, and says nothing of what the tool does.
    verbs = tuple(name_words(tool.rpartition("__")[2]))
    effects = word_groups("effects")
    # In `email_search` and `mail.list` the first word names the service, so it counts only if no other word does.
    ranked = (*verbs[1:], *verbs[:1]) if "." in tool or verbs[:1] == ("email",) else verbs
    found = [effects[word] for word in ranked if word in effects] or [
        effects[word[:2]] for word in verbs if word[:2] in effects and not word.isascii()
    ]
    if verbs and verbs[-1] in words("lookup_nouns") and "plan" not in found and found[:1] != ["write"]:
        return verbs, "read"
    if "stdin" in verbs:
        # Writing to a running program, often nothing at all, is how its output is read.
        return ("stdin",), "other"
    for overriding in ("plan", "handoff"):
        if overriding in found and found[0] != "read":
            return verbs, overriding
    if found[:1] == ["finish"] and len(verbs) > 1 and verbs[0] == "submit":
        return verbs, "send"
    return verbs, cast(Effect, found[0] if found else "other")


@lru_cache(maxsize=8192)
def effect_of_command(tool: str, command: str) -> tuple[str, Effect, tuple[str, ...]]:
    """The action, effect and verbs of the weightiest part of a command line."""
    tool_verbs, tool_effect = effect_of_tool(tool)
    is_shell = tool_effect == "run"
    if cue("calls.sql").match(command) and not (is_shell and files_in(command)):
        verb = command.split(None, 1)[0].lower()
        return tool, "write" if word_groups("effects").get(verb) == "write" else "read", (verb,)
    line = _QUOTED.sub('""', command).partition("\n")[0]
    parts = [part for segment in _SEGMENT_BREAK.split(line) if (part := _program(segment.split()))]
    if not parts:
        return tool, tool_effect, tool_verbs
    program, effect, verbs = max(parts, key=lambda part: (_STRENGTH.get(part[1], 2), part[0] != "cd"))
    if effect in ("read", "other") and cue("calls.writing_shell").search(line):
        effect, verbs = "write", (*verbs, "write")
    return program if is_shell else f"{tool} {program}", effect, verbs


def _program(parts: list[str]) -> tuple[str, Effect, tuple[str, ...]] | None:
    wrappers = words("command_wrappers")
    while parts and (parts[0] in wrappers or "=" in parts[0] or parts[0].isdigit()):
        parts = parts[1:]
    if not parts:
        return None
    program = base_name(parts[0])[:40]
    verbs, effect = effect_of_tool(program)
    if effect == "other" and any(effect_of_tool(word)[1] == "wait" for word in parts[1:4] if word[0].isalpha()):
        return program, "wait", verbs
    following = parts[1] if len(parts) > 1 and parts[1].isalpha() else None
    if following and (program in words("multi_programs") or effect == "other"):
        sub_verbs, sub_effect = effect_of_tool(following)
        if sub_effect != "other" or program in words("multi_programs"):
            return f"{program} {following}", effect if sub_effect == "other" else sub_effect, verbs + sub_verbs
    return program, "other" if effect in ("plan", "handoff") else effect, verbs
