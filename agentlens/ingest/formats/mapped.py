"""In-house schemas, read through the field mappings in the settings."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from agentlens.ingest.formats import native, spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.envelope import arrange_conversations, whole_conversation
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import add_details, identify, read_message
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_text, decoded
from agentlens.ingest.ordering import Paths, grouped
from agentlens.settings.mappings import FieldMapping, Role
from agentlens.types.events import AGENT_KINDS, Event, Record, Reject, Status
from agentlens.types.times import parse_time

NAME = "mapped"
# Roles that need no entry in `roles`.
USUAL_ROLES: dict[str, Role] = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "agent", "ai"), "assistant"),
    "tool": "tool",
    "tool_call": "tool_call",
    "tool_result": "tool_result",
    "thought": "thought",
    "context": "context",
    "compaction": "compaction",
}
_ABSENT = object()


def format_for(mappings: Sequence[FieldMapping]) -> Format:
    def matches(fields: Fields) -> bool:
        return any(_fits(mapping, fields) for mapping in mappings)

    def read(fields: Fields, record: Record, source: Source) -> list[Item]:
        return _read(next(mapping for mapping in mappings if _fits(mapping, fields)), fields, record, source)

    return Format(NAME, matches, read, _arrange)


def _at(value: Any, path: str) -> Any:
    """A key may itself hold dots, a number picks from a list, and JSON held in text is entered."""
    value = decoded(value)
    if isinstance(value, list):
        value = {str(index): item for index, item in enumerate(value)}
    if not isinstance(value, dict):
        return _ABSENT
    if path in value:
        return value[path]
    for cut in (index for index, character in enumerate(path) if character == "."):
        if path[:cut] in value and (found := _at(value[path[:cut]], path[cut + 1 :])) is not _ABSENT:
            return found
    return _ABSENT


def _get(paths: Iterable[str], *scopes: Any) -> Any:
    """The first value. Tables write "" in the columns that a row does not use, so that comes last."""
    found = [value for scope in scopes for path in paths if (value := _at(scope, path)) not in (None, _ABSENT)]
    return next((value for value in found if value != ""), "" if found else None)


def _word(value: object) -> str:
    return (as_name(value) or as_text(value) or "").strip().lower()


def _meaning(value: object, words: dict[str, Any]) -> Any:
    word = _word(value)
    return next((meaning for known, meaning in words.items() if known.lower() == word), None)


def _fits(mapping: FieldMapping, fields: Fields) -> bool:
    if any(_word(_get([path], fields)) != wanted.lower() for path, wanted in mapping.when.items()):
        return False
    if mapping.messages:
        return any(_is_message(mapping, message) for message in _messages(mapping, fields)[1])
    if _meaning(_get(mapping.role, fields), mapping.roles) == "skip":
        return True
    return (not mapping.session or _get(mapping.session, fields) is not None) and _is_message(mapping, fields)


def _is_message(mapping: FieldMapping, message: Any) -> bool:
    """A role alone is not enough: other formats in the same scan may keep theirs under the same key."""
    role = _get(mapping.role, message)
    if role is None:
        return bool(_get(mapping.tool, message))
    content = (*mapping.text, *mapping.thought, *mapping.calls, *mapping.tool, *mapping.result, *mapping.error)
    return _meaning(role, mapping.roles) is not None or any(_at(message, path) is not _ABSENT for path in content)


def _messages(mapping: FieldMapping, fields: Fields) -> tuple[str, list[Any]]:
    """The list's pointer, and the list."""
    for path in mapping.messages:
        if found := as_list(_at(fields, path)):
            return "/" + (path if path in fields else path.replace(".", "/")), found
    return "", []


def _read(mapping: FieldMapping, fields: Fields, record: Record, source: Source) -> list[Item]:
    session = as_name(_get(mapping.session, fields))
    facts = {name: _get(getattr(mapping, name), fields) for name in ("agent", "model", "outcome", "true_state")}
    if isinstance(facts["outcome"], bool):
        facts["outcome"] = "succeeded" if facts["outcome"] else "failed"
    items: list[Item] = []
    if mapping.messages:
        pointer, messages = _messages(mapping, fields)
        for index, message in enumerate(messages):
            try:
                items += _events(mapping, message, "", f"{pointer}/{index}")
            except MalformedError as problem:
                items.append(Reject(record.line, f"The message at {pointer}/{index} was left out. {problem}"))
        facts |= {name: _get(getattr(mapping, name), fields) for name in ("time", "input_tokens", "output_tokens")}
        items = whole_conversation(facts | {"session_id": session}, source, items)
    else:
        thread = session or native.unnamed_thread(source)
        items += _events(mapping, fields, thread, "")
        if details := spellings.session_details(facts):
            items.append(Event(thread, "meta", occurred_at=parse_time(_get(mapping.time, fields)), details=details))
    if items and isinstance(items[0], Event):
        items += native.under_parent(items[0], as_name(_get(mapping.parent, fields)))
    return items


def _role(mapping: FieldMapping, message: Any) -> Role:
    own = _get(mapping.role, message)
    role: Role | None = _meaning(own, mapping.roles) or USUAL_ROLES.get(_word(own))
    if role is None and own is not None:
        raise MalformedError(
            f'The role "{_word(own)[:40]}" is not known. Add it to the mapping\'s `roles`, as `skip` to ignore it.'
        )
    if role is None and not _get(mapping.tool, message):
        raise MalformedError("It has no role. Check the mapping's `role`.")
    return role or "tool"


def _events(mapping: FieldMapping, message: Any, thread: str, pointer: str) -> list[Event]:
    role, text = _role(mapping, message), _get(mapping.text, message)
    if role == "skip":
        return []
    events = []
    if thought := text_of(_get(mapping.thought, message) or None):
        events.append(Event(thread, "thought", thought))
    if role in ("thought", "context", "compaction"):
        events += [Event(thread, role, text_of(text))] if text or not events else []
    elif role in ("tool", "tool_call", "tool_result"):
        events += _tool_use(mapping, message, thread, role)
    else:
        calls = as_list(_get(mapping.calls, message)) or ([message] if _get(mapping.tool, message) else [])
        acts = [e for call in calls if role == "assistant" for e in _tool_use(mapping, call, thread, "tool_call")]
        if text or not (acts or events):
            events += read_message({"role": role, "content": text}, thread)
        events += acts
    time, agent = parse_time(_get(mapping.time, message)), as_name(_get(mapping.agent, message))
    for event in events:
        event.occurred_at, event.source_pointer = event.occurred_at or time, pointer
        event.agent = agent if event.kind in AGENT_KINDS else None
    head = events[0]
    head.model = as_name(_get(mapping.model, message))
    head.input_tokens = as_count(_get(mapping.input_tokens, message))
    head.output_tokens = as_count(_get(mapping.output_tokens, message))
    if state := spellings.true_state_of({"true_state": _get(mapping.true_state, message)}):
        add_details(head, {"true_state": state})
    identify(events, as_name(_get(mapping.id, message)))
    return events


def _tool_use(mapping: FieldMapping, fields: Any, thread: str, role: Role) -> list[Event]:
    """A call, a result, or both where one record holds both."""
    tool, call_id = as_name(_get(mapping.tool, fields)), as_name(_get(mapping.call_id, fields))
    arguments, body, error = (_get(paths, fields) for paths in (mapping.arguments, mapping.result, mapping.error))
    time = parse_time(_get(mapping.time, fields))
    events = []
    if role == "tool_call" or (role == "tool" and tool and (arguments or arguments == {} or not mapping.role)):
        if tool is None:
            raise MalformedError("A call does not name its tool. Check the mapping's `tool`.")
        events.append(Event(thread, "tool_call", tool=tool, arguments=as_text(arguments), call_id=call_id))
    if role != "tool_call" and body in (None, ""):
        body = _get(mapping.text, fields) or body
    status = _status(mapping, _get(mapping.status, fields))
    if error:
        status = "denied" if status == "denied" else "error"
        body = body or (None if error is True else error)
    if not events or error or body not in (None, "") or (role == "tool" and (status or body == "")):
        events.append(Event(thread, "tool_result", text_of(body), tool=tool, call_id=call_id, status=status))
    for event in events:
        event.occurred_at = time
    return events


def _status(mapping: FieldMapping, value: object) -> Status | None:
    own: Status | None = _meaning(value, mapping.statuses)
    if own or value is None:
        return own
    if not isinstance(value, bool) and (code := as_count(value)) is not None:
        # An exit code, or an HTTP status.
        return "ok" if code == 0 or 200 <= code < 255 or 300 <= code < 400 else "error"
    return spellings.status_of({"status": value, "success": value})


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    drafts = []
    for own in grouped(events, attrgetter("thread")).values():
        whole = any("named" in (event.details or ()) for event in own)
        drafts += arrange_conversations(own, paths) if whole else native.by_thread(own, paths)
    return native.related(drafts)


FORMAT = format_for(())
