"""A whole conversation in one record: a bare list of messages, or an object that holds one."""

from agentlens.ingest.formats.envelope import arrange_conversations, messages_key, whole_conversation
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import read_messages
from agentlens.ingest.formats.text_protocols import unfold
from agentlens.ingest.formats.values import as_list
from agentlens.types.events import Record


def _matches(fields: Fields) -> bool:
    return messages_key(fields) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    key = messages_key(fields) or ""
    items = read_messages(as_list(fields[key]), "", f"/{key}" if key else "", record.line)
    return whole_conversation(fields, source, unfold(items))


FORMAT = Format("conversation", _matches, _read, arrange_conversations)
