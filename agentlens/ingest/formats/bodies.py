"""The request and response bodies of model APIs, as events. They have no thread yet."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.envelope import system_prompt
from agentlens.ingest.formats.format import Fields, Item
from agentlens.ingest.formats.messages import read_message, read_messages
from agentlens.ingest.formats.values import as_count, as_list, as_object, decoded, first
from agentlens.types.events import AGENT_KINDS, Event

_HISTORY = ("messages", "input", "contents", "prompt")
_INSTRUCTIONS = ("instructions", "systemInstruction", "system_instruction")


def read_request(request: Fields, pointer: str, line: int) -> list[Item]:
    items = system_prompt(request, pointer)
    for key in _INSTRUCTIONS:
        if prompt := request.get(key):
            items.append(Event("", "system", text_of(_parts(prompt)), source_pointer=f"{pointer}/{key}"))
    for key in _HISTORY:
        if history := request.get(key):
            if (messages := as_list(history)) or history == "[]":
                return items + read_messages(messages, "", f"{pointer}/{key}", line)
            return [*items, *read_message({"role": "user", "content": history}, "", f"{pointer}/{key}")]
    return items


def read_response(body: object, pointer: str, line: int) -> list[Item]:
    response = decoded(body)
    if not isinstance(response, dict):
        return [*read_message({"role": "assistant", "content": body}, "", pointer)] if response else []
    if isinstance(response.get("output"), list):
        items = read_messages(response["output"], "", f"{pointer}/output", line)
        return [*items, api_error(response["error"], f"{pointer}/error")] if response.get("error") else items
    if found := _message(response):
        return [*read_message(found[0] | {"role": "assistant"}, "", pointer + found[1])]
    return [api_error(response, pointer)] if response else []


def api_error(error: object, pointer: str) -> Event:
    """The API refused the request. That is news to the reader, but the agent did not say it."""
    return Event("", "context", text_of(error), source_pointer=pointer)


def count_tokens(reply: list[Item], tokens: tuple[int | None, int | None]) -> None:
    """Put a reply's usage on its first step, and nowhere else."""
    steps = [item for item in reply if isinstance(item, Event) and item.kind in AGENT_KINDS]
    for step in steps:
        step.input_tokens = step.output_tokens = None
    if steps:
        steps[0].input_tokens, steps[0].output_tokens = tokens


def tokens_of(response: Fields) -> tuple[int | None, int | None]:
    """Usage as any API spells it."""
    usage = as_object(first(response, ("usage", "usageMetadata", "usage_metadata")))
    read = as_count(first(usage, ("inputTokens", "promptTokenCount", "prompt_token_count")))
    if read is None:
        return spellings.tokens_of(response)
    cached = sum(as_count(usage.get(key)) or 0 for key in ("cacheReadInputTokens", "cacheWriteInputTokens"))
    written = first(usage, ("outputTokens", "candidatesTokenCount", "candidates_token_count"))
    return as_count(read + cached), as_count(written)


def offered_tools(request: Fields) -> list[object]:
    """Converse and Gemini wrap their definitions, and a built-in tool has only a type."""
    tools: list[object] = []
    for entry in as_list(first(request, ("tools", "functions")) or as_object(request.get("toolConfig")).get("tools")):
        tool = as_object(entry)
        if declared := as_list(first(tool, ("functionDeclarations", "function_declarations"))):
            tools += declared
        else:
            tools.append(first(tool, ("toolSpec", "function", "name", "type")) or entry)
    return tools


def _parts(prompt: object) -> object:
    return prompt.get("parts", prompt) if isinstance(prompt, dict) else prompt


def _message(response: Fields) -> tuple[Fields, str] | None:
    if choices := as_list(response.get("choices")):
        choice = as_object(choices[0])
        return (as_object(choice["message"]), "/choices/0/message") if "message" in choice else (choice, "/choices/0")
    if candidates := as_list(response.get("candidates")):
        return as_object(as_object(candidates[0]).get("content")), "/candidates/0/content"
    if message := as_object(as_object(response.get("output")).get("message")):
        return message, "/output/message"
    if isinstance(response.get("message"), dict):
        return response["message"], "/message"
    if response.get("error") or first(response, ("content", "tool_calls", "text")) is None:
        return None
    return response, ""
