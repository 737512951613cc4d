"""What a tool call does, to what, and how it went."""

import re
from functools import lru_cache
from typing import Any, Literal, cast

import msgspec
from msgspec import Struct, field

from agentlens.text.cues import cue, word_groups, words
from agentlens.text.terms import name_words, topic_terms
from agentlens.text.values import base_name, clip, files_in, json_in, same_file, same_shape
from agentlens.trace import Step

# `send` reaches outside the agent's workspace and is hard to take back: mail, money, a booking.
Effect = Literal["read", "write", "send", "run", "wait", "plan", "handoff", "finish", "other"]

_STRENGTH: dict[str, int] = {"read": 0, "wait": 1, "other": 2, "run": 3, "write": 4, "send": 5}
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*\"""")
_PATCHED_FILE = re.compile(r"\*\*\* (?:Add|Update|Delete) File: ([^\n\\]+)")
_SEGMENT_BREAK = re.compile(r"&&|\|\||[;|]")
_HTTP_METHODS: dict[str, Effect] = {"GET": "read", "POST": "send", "PUT": "write", "PATCH": "write", "DELETE": "write"}
_sorted_json = msgspec.json.Encoder(order="sorted").encode


class Call(Struct, gc=False):
    number: int
    step: Step
    tool: str
    arguments: dict[str, Any]
    # The tool, or for a shell the program: `git commit`.
    action: str
    effect: Effect
    # The words of its name or command that may be verbs.
    verbs: tuple[str, ...]
    command: str | None
    endpoint: str | None
    files: list[str]
    # Equal for calls that ask for the same. None when the arguments were not captured.
    signature: str | None

    # The rest is filled in by the fold.
    narration: str = ""
    # How many messages people had sent before this call.
    turn: int = 0
    terms: set[str] = field(default_factory=set)
    # Those of its terms that nothing earlier in the session holds.
    unprompted: set[str] = field(default_factory=set)
    alignment: float | None = None
    # The file or record that the agent said it was changing, and the file that the result names.
    meant: str | None = None
    touched_file: str | None = None
    # Each id among the arguments, with the step that supplied it; None where nothing did.
    sources: dict[str, int | None] = field(default_factory=dict)
    # The latest earlier call with the same signature.
    previous: "Call | None" = None
    result: Step | None = None
    data: Any = None
    body: str = ""
    fingerprint: int | None = None
    failed: bool = False
    # The line of the result that says what went wrong, and what identifies that failure.
    error: str = ""
    error_key: str = ""
    pending: bool = False
    _found: set[str] | None = None

    @property
    def reading(self) -> str:
        """As much of the result as says what it is about."""
        return f"{((self.result.text if self.result else None) or '')[:2000]} {self.error}"

    @property
    def found(self) -> set[str]:
        if self._found is None:
            self._found = topic_terms(self.reading)
        return self._found

    @property
    def last_step(self) -> int:
        return (self.result or self.step).number

    @property
    def changes(self) -> bool:
        return self.effect in ("write", "send")

    @property
    def succeeded(self) -> bool:
        return self.result is not None and self.result.status == "ok"

    @property
    def target(self) -> str | None:
        """The file or record acted on."""
        return self.touched_file or next(iter(self.files or self.sources), None)

    @property
    def changed(self) -> str:
        """The short name of what the call changed, of the same kind as what it `meant` to."""
        if self.meant and not files_in(self.meant):
            return next((value for value in self.sources if same_shape(value, self.meant)), self.meant)
        target = self.target or ""
        if self.meant and base_name(target) == base_name(self.meant):
            # A bare name in a result or an argument may well be the file that was meant.
            return self.meant if same_file(target, self.meant) else "/".join(target.split("/")[-2:])
        return base_name(target)

    @property
    def missed_its_target(self) -> bool:
        return self.meant is not None and self.succeeded and self.changed not in ("", self.meant)

    @property
    def label(self) -> str:
        """The call in a few words, for a person."""
        if self.command and " " in self.command.strip():
            return clip(self.command, 60)
        if self.endpoint:
            return f"{self.arguments.get('method') or self.action} {clip(self.endpoint, 60)}"
        if target := self.target:
            return f"{self.action} {clip(base_name(target), 50)}"
        return self.action


def read_call(step: Step) -> Call:
    tool = step.tool or "?"
    parsed = json_in(step.arguments or "")
    arguments = parsed if isinstance(parsed, dict) else {"input": step.arguments} if step.arguments else {}
    verbs, effect = _tool_effect(tool)
    action, files = tool, []
    command = _command_of(arguments, effect)
    if command:
        action, effect, verbs = _command_effect(tool, command[:600])
        files = files_in(command[:300].partition("\n")[0])
    path_keys = words("path_keys")
    files += [value for key, value in arguments.items() if key in path_keys and isinstance(value, str) and value]
    if "*** Begin Patch" in (step.arguments or ""):
        # A patch names its files itself, whichever tool or shell carries it.
        action, effect, verbs, command = "apply_patch", "write", ("patch",), None
        files = _PATCHED_FILE.findall(argument_text(arguments))
    endpoint = _endpoint(arguments, command)
    files = [path for path in files if path.partition("?")[0] != endpoint]
    method = arguments.get("method")
    if isinstance(method, str):
        effect = _HTTP_METHODS.get(method.upper(), effect)
    signature = None if step.arguments is None else _signature(tool, arguments)
    return Call(step.number, step, tool, arguments, action, effect, verbs, command, endpoint, files, signature)


def argument_text(value: Any, depth: int = 0) -> str:
    """The values of some arguments as plain text."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list) and depth < 6:
        return "\n".join(
            [argument_text(item, depth + 1) for item in (value.values() if isinstance(value, dict) else value)]
        )
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else ""


def _signature(tool: str, arguments: dict[str, Any]) -> str:
    incidental = words("incidental_keys")
    essential = {key: value for key, value in arguments.items() if key not in incidental}
    return f"{tool} {_sorted_json(essential or arguments).decode()}"


@lru_cache(maxsize=4096)
def _tool_effect(tool: str) -> tuple[tuple[str, ...], Effect]:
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
        return verbs, "other"
    for overriding in ("plan", "handoff"):
        if overriding in found and found[0] != "read":
            return verbs, overriding
    if found[:1] == ["finish"] and len(verbs) > 1 and verbs[0] == "submit":
        return verbs, "send"
    return verbs, cast(Effect, found[0] if found else "other")


def _command_of(arguments: dict[str, Any], tool_effect: Effect) -> str | None:
    keys = words("command_keys")
    for key, value in arguments.items():
        if key not in keys:
            continue
        if isinstance(value, list) and value and all(isinstance(word, str) for word in value):
            value = value[-1] if len(value) == 3 and value[1] in ("-c", "-lc") else " ".join(value)
        if not isinstance(value, str) or not value.strip():
            continue
        is_command = key in ("command", "cmd", "commands") or (
            key in ("script", "args", "input") and tool_effect in ("run", "other")
        )
        if is_command or cue("calls.sql").match(value):
            return value
    return None


@lru_cache(maxsize=8192)
def _command_effect(tool: str, command: str) -> tuple[str, Effect, tuple[str, ...]]:
    """The action, effect and verbs of the weightiest part of a command line."""
    tool_verbs, tool_effect = _tool_effect(tool)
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
    verbs, effect = _tool_effect(program)
    if effect == "other" and any(_tool_effect(word)[1] == "wait" for word in parts[1:4] if word[0].isalpha()):
        return program, "wait", verbs
    following = parts[1] if len(parts) > 1 and parts[1].isalpha() else None
    if following and (program in words("multi_programs") or effect == "other"):
        sub_verbs, sub_effect = _tool_effect(following)
        if sub_effect != "other" or program in words("multi_programs"):
            return f"{program} {following}", effect if sub_effect == "other" else sub_effect, verbs + sub_verbs
    return program, "other" if effect in ("plan", "handoff") else effect, verbs


def _endpoint(arguments: dict[str, Any], command: str | None) -> str | None:
    """The path that a call requests."""
    if command:
        found = cue("calls.url").search(command) if "://" in command else None
        address = found[0] if found else None
    else:
        keys = words("url_keys") | {"path"} if "method" in arguments else words("url_keys")
        if re.match(r"/(?:api|v\d+)/", str(arguments.get("path"))):
            keys |= {"path"}
        address = next((value for key, value in arguments.items() if key in keys and isinstance(value, str)), None)
    if not address:
        return None
    host, slash, path = address.partition("?")[0].rpartition("://")[2].partition("/")
    return (slash + path if "://" in address and path else host + slash + path)[:200]
