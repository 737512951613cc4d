"""Every format that can be read. The first that matches a record reads it, so the more particular come first."""

import sys

from agentlens.ingest.formats import (
    action_record,
    atif,
    bedrock,
    claude_code,
    codex,
    conversation,
    exchange,
    gemini_cli,
    inspect_log,
    langchain,
    litellm,
    mapped,
    mini_swe_agent,
    native,
    openai_responses,
    openhands,
    sharegpt,
    swe_agent,
)
from agentlens.ingest.formats.agents import (
    amp,
    claude_code_stream,
    cline,
    copilot_chat,
    copilot_cli,
    cursor,
    droid,
    gemini_cli_stream,
    opencode,
    pi,
    qwen_code,
)
from agentlens.ingest.formats.frameworks import autogen, google_adk, pydantic_ai, smolagents
from agentlens.ingest.formats.tracing import langfuse, langsmith, mlflow, openai_agents, otel, phoenix

FORMATS = {
    known.name: known
    for known in (
        qwen_code.FORMAT,
        claude_code_stream.FORMAT,
        claude_code.FORMAT,
        codex.FORMAT,
        gemini_cli.FORMAT,
        gemini_cli_stream.FORMAT,
        amp.FORMAT,
        cline.FORMAT,
        copilot_chat.FORMAT,
        copilot_cli.FORMAT,
        cursor.FORMAT,
        droid.FORMAT,
        opencode.FORMAT,
        pi.FORMAT,
        autogen.FORMAT,
        google_adk.FORMAT,
        pydantic_ai.FORMAT,
        smolagents.FORMAT,
        openhands.FORMAT,
        inspect_log.FORMAT,
        swe_agent.FORMAT,
        mini_swe_agent.FORMAT,
        sharegpt.FORMAT,
        atif.FORMAT,
        phoenix.FORMAT,
        langfuse.FORMAT,
        langsmith.FORMAT,
        mlflow.FORMAT,
        openai_agents.FORMAT,
        otel.FORMAT,
        native.FORMAT,
        mapped.FORMAT,
        action_record.FORMAT,
        litellm.FORMAT,
        bedrock.FORMAT,
        openai_responses.FORMAT,
        langchain.FORMAT,
        exchange.FORMAT,
        conversation.FORMAT,
    )
}


def descriptions() -> dict[str, str]:
    """By name, the first line of the docstring of the module that reads each format."""
    modules = {name: sys.modules[FORMATS[name].matches.__module__] for name in sorted(FORMATS)}
    return {name: (module.__doc__ or "").partition("\n")[0] for name, module in modules.items()}
