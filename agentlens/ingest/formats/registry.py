"""Every format that can be read."""

from agentlens.ingest.formats import action_record, claude_code, conversation, exchange, native

FORMATS = {
    known.name: known
    for known in (
        native.FORMAT,
        claude_code.FORMAT,
        exchange.FORMAT,
        action_record.FORMAT,
        conversation.FORMAT,
    )
}
