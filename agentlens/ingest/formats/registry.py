"""Every format that can be read. The first that matches a record reads it, so the more particular come first."""

from agentlens.ingest.formats import (
    action_record,
    atif,
    bedrock,
    claude_code,
    conversation,
    exchange,
    inspect_log,
    langchain,
    litellm,
    mini_swe_agent,
    native,
    openai_responses,
    sharegpt,
    swe_agent,
)

FORMATS = {
    known.name: known
    for known in (
        claude_code.FORMAT,
        inspect_log.FORMAT,
        swe_agent.FORMAT,
        mini_swe_agent.FORMAT,
        sharegpt.FORMAT,
        atif.FORMAT,
        native.FORMAT,
        action_record.FORMAT,
        litellm.FORMAT,
        bedrock.FORMAT,
        openai_responses.FORMAT,
        langchain.FORMAT,
        exchange.FORMAT,
        conversation.FORMAT,
    )
}
