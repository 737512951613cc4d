"""ShareGPT: a list of `{from, value}` turns, in which calls are turns of their own or tags in the text."""

from agentlens.ingest.formats.envelope import arrange_conversations, whole_conversation
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import read_messages
from agentlens.ingest.formats.text_protocols import unfold
from agentlens.ingest.formats.values import as_list, as_name, as_object
from agentlens.types.events import Record

_ROLES = {
    **dict.fromkeys(("gpt", "chatgpt", "bing", "bard", "function_call", "function-call", "tool_call"), "assistant"),
    **dict.fromkeys(("function_response", "function-response", "tool_response"), "tool"),
}


def _key(fields: Fields) -> str | None:
    for key in ("conversations", "conversation", "messages", ""):
        turns = fields.get(key)
        # Where text is searched first, other formats' long lists are not decoded for nothing.
        if turns and (not isinstance(turns, str) or '"from"' in turns or key == "conversations"):
            for turn in map(as_object, as_list(turns)[:1]):
                if {"from", "value"} <= turn.keys() or (key == "conversations" and "role" in turn):
                    return key
    return None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    key = _key(fields) or ""
    messages = [_message(turn) for turn in as_list(fields[key])]
    return whole_conversation(fields, source, unfold(read_messages(messages, "", key and f"/{key}", record.line)))


def _message(entry: object) -> object:
    turn = as_object(entry)
    if "from" not in turn:
        return entry
    speaker, value = (as_name(turn["from"]) or "").lower(), turn.get("value")
    message = turn | {"role": _ROLES.get(speaker, speaker), "content": value}
    calls = as_list(value) or [as_object(value)] if speaker.endswith("call") else []
    if calls and all(as_object(call).get("name") for call in calls):
        message |= {"content": None, "tool_calls": calls}
    return message


FORMAT = Format("sharegpt", lambda fields: _key(fields) is not None, _read, arrange_conversations)
