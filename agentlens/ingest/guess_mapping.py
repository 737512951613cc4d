"""Guess a field mapping from a file's first records, for a person to check."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from agentlens.ingest.formats.mapped import USUAL_ROLES
from agentlens.ingest.formats.values import as_name
from agentlens.types.times import parse_time

Columns = dict[str, list[Any]]

_DEPTH = 4
_MOST_ROLES = 20
# The first that fits a role's words gives its meaning.
_MEANINGS = {
    "tool_result": r"result|response tool|(tool|function|action) (response|output|return|end)|observation",
    "tool_call": r"(tool|function|action) (call|use|request|start|invo\w+)|^(call|action|invoke)$",
    "tool": r"\b(tool|function)\b",
    "thought": r"thought|think|reasoning",
    "system": r"\b(system|sys|developer|instructions?)\b",
    "user": r"\b(user|human|customer|client|caller|visitor|question|prompt|inbound)\b",
    "assistant": r"\b(assistant|agent|ai|bot|model|llm|gpt|answer|reply|response|outbound)\b",
}
# By the last words of a path. A path serves the first field that it fits.
_NAMES = {
    "call_id": r"(call|tool use|invocation|correlation) id",
    "parent": r"parent (session|conversation|thread)( id)?",
    "session": r"sid|(session|sess|conversation|conv|convo|thread|chat|dialog|dialogue|ticket|case|trace|run|episode)"
    r"( (id|uuid|key|ref|no))?",
    "time": r"timestamp|time|ts|at|when|date|datetime|created|^t",
    "input_tokens": r"(input|prompt|in) tokens|tokens (in|input|prompt)",
    "output_tokens": r"(output|completion|out) tokens|tokens (out|output|completion)",
    "tool": r"(tool|function|fn|func|action|op)( name)?|call name",
    "arguments": r"arguments|args|params|parameters|input",
    "result": r"result|output|observation|response|returned|out",
    "thought": r"thought|reasoning|thinking",
    "text": r"text|content|body|message|msg|utterance|said|txt|value|payload|data",
    "status": r"status|ok|success|exit code",
    "error": r"error|err",
    "model": r"model( name)?",
    "agent": r"(agent|bot)( name| id)?",
    "outcome": r"outcome",
}
# Only these may be objects, and what lies inside them is data and not a field of the log.
_OPAQUE = ("arguments", "result", "error")
_SUITS: dict[str, Callable[[Any], bool]] = {
    "time": lambda value: (parse_time(value) or 0) > 10**14,
    "text": lambda value: isinstance(value, str | list),
    **dict.fromkeys(("session", "parent", "call_id", "tool", "model", "agent"), lambda value: bool(as_name(value))),
}


def guess_mapping(records: list[Any]) -> str | None:
    """Settings as YAML, or None if the records look like neither a dialogue nor tool use."""
    columns = _columns(records)
    mapping = _message_fields(columns)
    for path, messages in _lists(columns) if not mapping else ():
        if inner := _message_fields(_columns(messages)):
            outer = _named({name: values for name, values in columns.items() if name != path})
            whole = {name: outer[name] for name in ("parent", "time", "model", "agent", "outcome") if name in outer}
            session = outer.get("session") or [name for name in ("id", "uuid") if name in columns]
            mapping = {"messages": [path], "session": session} | whole | inner | {"session": session}
            break
    if not mapping:
        return None
    short = {
        name: found[0] if isinstance(found, list) and len(found) == 1 else found
        for name, found in mapping.items()
        if found
    }
    return yaml.safe_dump({"mappings": [short]}, sort_keys=False, allow_unicode=True).rstrip()


def _words(name: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _field_of(path: str) -> str | None:
    words = _words(path)
    return next((name for name, pattern in _NAMES.items() if re.search(rf"\b(?:{pattern})$", words)), None)


def _columns(records: list[Any]) -> Columns:
    columns: Columns = defaultdict(list)

    def walk(value: Any, prefix: str, depth: int) -> None:
        for key, item in value.items() if isinstance(value, dict) else ():
            path = f"{prefix}{key}"
            if isinstance(item, dict) and depth < _DEPTH and _field_of(path) not in _OPAQUE:
                walk(item, f"{path}.", depth + 1)
            elif item is not None and item != "" and len(path) < 100:
                columns[path].append(item)

    for record in records:
        walk(record, "", 1)
    return dict(columns)


def _lists(columns: Columns) -> Iterator[tuple[str, list[Any]]]:
    for path, values in columns.items():
        if items := [item for value in values if isinstance(value, list) for item in value if isinstance(item, dict)]:
            yield path, items[:2000]


def _named(columns: Columns) -> dict[str, Any]:
    found = defaultdict(list)
    for path, values in sorted(columns.items(), key=lambda column: -len(column[1])):
        if (name := _field_of(path)) and (name not in _SUITS or all(map(_SUITS[name], values))):
            found[name].append(path)
    return {name: found[name][: 1 if name in ("session", "time") else 3] for name in _NAMES if name in found}


def _roles(values: list[Any]) -> dict[str, str]:
    own = dict.fromkeys(value for value in values if isinstance(value, str))
    if len(own) > _MOST_ROLES or any(len(role) > 40 or role.count(" ") > 1 for role in own):
        return {}
    return {
        role: USUAL_ROLES.get(role.lower())
        or next((meaning for meaning, pattern in _MEANINGS.items() if re.search(pattern, _words(role))), "skip")
        for role in own
    }


def _message_fields(columns: Columns) -> dict[str, Any]:
    candidates = {path: _roles(values) for path, values in columns.items()}
    variety = {path: len(set(roles.values()) - {"skip"}) for path, roles in candidates.items()}
    role = max(variety, key=lambda path: (variety[path], len(columns[path])), default="")
    if variety.get(role, 0) < 2:
        fields = _named(columns)
        return fields if {"tool", "arguments", "result"} <= fields.keys() else {}
    rest = {path: values for path, values in columns.items() if path != role}
    fields = _named_with_calls(rest)
    roles = {own: meaning for own, meaning in candidates[role].items() if own.lower() not in USUAL_ROLES}
    if not fields.get("tool") and ("arguments" in fields or "tool_call" in roles.values()):
        fields["tool"] = [path for path in rest if _words(path).endswith("name") and not _field_of(path)][:1]
    if not fields.get("tool"):
        fields.pop("arguments", None)
        roles = {own: "skip" if meaning == "tool_call" else meaning for own, meaning in roles.items()}
    if "text" not in fields:
        if (text := _wordiest_column(rest)) is None:
            return {}
        fields["text"] = [text]
    return {"session": [], "role": [role], "roles": roles} | fields


def _named_with_calls(columns: Columns) -> dict[str, list[str]]:
    """The fields that their names give away, with those inside a list of tool calls."""
    fields = _named(columns)
    for path, calls in _lists(columns):
        inner = _named(_columns(calls))
        inner.setdefault("tool", ["name"] if "name" in calls[0] else [])
        if inner["tool"] and "arguments" in inner:
            fields["calls"] = [path]
            for name in ("tool", "arguments", "result", "status", "error", "call_id"):
                fields[name] = list(dict.fromkeys(fields.get(name, []) + inner.get(name, [])))
    return fields


def _wordiest_column(columns: Columns) -> str | None:
    spaces = {path: sum(v.count(" ") for v in values if isinstance(v, str)) for path, values in columns.items()}
    return max((path for path in spaces if spaces[path] and not _field_of(path)), key=spaces.__getitem__, default=None)
