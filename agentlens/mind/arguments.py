"""Read a call's arguments: its command, files, endpoint and signature."""

import re
from typing import Any

import msgspec

from agentlens.mind.calls import Call, argument_text
from agentlens.mind.effects import Effect, effect_of_command, effect_of_tool
from agentlens.text.cues import cue, words
from agentlens.text.values import files_in, json_in
from agentlens.types.events import Step

_PATCHED_FILE = re.compile(r"\*\*\* (?:Add|Update|Delete) File: ([^\n\\]+)")
_HTTP_METHODS: dict[str, Effect] = {"GET": "read", "POST": "send", "PUT": "write", "PATCH": "write", "DELETE": "write"}
_sorted_json = msgspec.json.Encoder(order="sorted").encode


def read_call(step: Step) -> Call:
    tool = step.tool or "?"
    parsed = json_in(step.arguments or "")
    arguments = parsed if isinstance(parsed, dict) else {"input": step.arguments} if step.arguments else {}
    verbs, effect = effect_of_tool(tool)
    action, files = tool, []
    command = _command_of(arguments, effect)
    if command:
        action, effect, verbs = effect_of_command(tool, command[:600])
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


def _signature(tool: str, arguments: dict[str, Any]) -> str:
    incidental = words("incidental_keys")
    essential = {key: value for key, value in arguments.items() if key not in incidental}
    return f"{tool} {_sorted_json(essential or arguments).decode()}"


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
