"""mini-swe-agent: chat messages in which a command is a tool call, or a fenced block that the next message answers."""

import re

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.envelope import arrange_conversations, whole_conversation
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import read_message
from agentlens.ingest.formats.text_protocols import Part, as_events, shell_call
from agentlens.ingest.formats.traj_files import outcome_of, run_id
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text, first
from agentlens.ingest.ordering import Paths
from agentlens.types.events import Event, Record, Reject

_NAME = "mini-swe-agent"
_PROMPT = re.compile(
    r"\AYou are a helpful assistant that can interact (?:with a computer\.|(?:multiple times )?with a computer shell)"
    r"|mswea_bash_command|exactly ONE bash code block"
)
_COMMAND = re.compile(
    r"```(?:mswea_bash_command|bash)[ \t]*\n(.*?)\n```|<mswea_bash_command>(.*?)</mswea_bash_command>", re.DOTALL
)
_RETURN_CODE = re.compile(r"<returncode>\s*(-?\d+)\s*</returncode>")
_OUTPUT = re.compile(r"\s*<returncode>\s*0\s*</returncode>\s*<output>\n?(.*)</output>\s*", re.DOTALL)


def _matches(fields: Fields) -> bool:
    if str(fields.get("trajectory_format")).startswith(_NAME):
        return True
    messages = first(fields, ("messages", ""))
    if isinstance(messages, list) and messages and "response" not in fields:
        return _is_prompt(as_object(messages[0]))
    return fields.get("role") == "system" and spellings.session_of(fields) is None and _is_prompt(fields)


def _is_prompt(message: Fields) -> bool:
    """A bare list of messages is known only by the harness's system prompt."""
    return message.get("role") == "system" and bool(_PROMPT.search(text_of(message.get("content")) or ""))


def _follows(fields: Fields) -> bool:
    return "role" in fields and spellings.session_of(fields) is None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if "role" in fields:
        return _read_element(fields, source)
    key, awaited = "" if "" in fields else "messages", False
    items: list[Item] = []
    for index, message in enumerate(as_list(fields.get(key))):
        pointer = f"/{key}/{index}" if key else f"/{index}"
        try:
            events = _message(as_object(message), pointer, awaited=awaited)
        except MalformedError as problem:
            items.append(Reject(record.line, f"The message at {pointer} was left out. {problem}"))
            continue
        awaited = _awaits(events)
        items += events
    model = as_object(as_object(as_object(fields.get("info")).get("config")).get("model"))
    facts = {"id": run_id(source), "model": model.get("model_name"), "outcome": outcome_of(fields)}
    return whole_conversation(facts | {key: value for key, value in fields.items() if value}, source, items)


def _read_element(message: Fields, source: Source) -> list[Item]:
    """A file that is one list of messages arrives a message at a time."""
    memory = source.memory.setdefault(_NAME, {"awaited": False})
    events = _message(message, "", awaited=memory["awaited"])
    memory["awaited"] = _awaits(events)
    if message["role"] == "system":  # It marks the start of a run.
        events.insert(0, Event("", "meta"))
    for event in events:
        event.thread = run_id(source) or f"s-{source.key}"
    return [*events]


def _awaits(events: list[Event]) -> bool:
    return any(event.kind == "tool_call" and not event.call_id for event in events)


def _message(message: Fields, pointer: str, *, awaited: bool) -> list[Event]:
    extra, role, text = as_object(message.get("extra")), message.get("role"), text_of(message.get("content"))
    if role == "exit" or "exit_status" in extra:
        events = [Event("", "context", text or as_name(extra.get("exit_status")), source_pointer=pointer)]
    elif role == "user" and extra.get("interrupt_type") == "FormatError":
        events = [Event("", "context", text, source_pointer=pointer)]
    elif role == "user" and awaited and not extra.get("interrupt_type"):
        events = [Event("", "tool_result", text, source_pointer=pointer)]
    elif role is None and "output" in message and message.get("object") == "response":
        items = enumerate(map(as_object, as_list(message["output"])))
        events = [event for index, item in items for event in read_message(item, "", f"{pointer}/output/{index}")]
    else:
        events = read_message(message, "", pointer)
    if role == "assistant" and not any(event.kind == "tool_call" for event in events):
        events = [part for event in events for part in _with_command(event, extra)]
    response = as_object(extra.get("response")) or message
    for event in events[:1]:
        event.model = as_name(response.get("model"))
        event.input_tokens, event.output_tokens = spellings.tokens_of(response)
    for event in events:
        event.occurred_at = spellings.time_of(extra) or event.occurred_at
        if event.kind == "tool_result":
            _read_return_code(event, extra)
    return events


def _with_command(event: Event, extra: Fields) -> list[Event]:
    if event.kind != "say" or not event.text:
        return [event]
    blocks = list(_COMMAND.finditer(event.text))
    commands = [as_text(as_object(action).get("command")) for action in as_list(extra.get("actions"))]
    if "actions" not in extra and len(blocks) == 1:  # The harness runs nothing from a reply with several.
        commands = [blocks[0][1] or blocks[0][2]]
    if not any(commands):
        return [event]
    words = _COMMAND.sub("", event.text).strip().removeprefix("THOUGHT:").strip()
    return as_events(event, [Part("thought", words), *map(shell_call, filter(None, commands))])


def _read_return_code(result: Event, extra: Fields) -> None:
    written = _RETURN_CODE.search(result.text or "")
    result.status = spellings.status_of({"returncode": extra.get("returncode", written and written[1])})
    # A failure keeps its wrapping, because the code may be all that it says.
    if output := _OUTPUT.fullmatch(result.text or ""):
        result.text = output[1]


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    drafts = arrange_conversations(events, paths)
    for draft in drafts:
        draft.agent = _NAME
    return drafts


FORMAT = Format(_NAME, _matches, _read, _arrange, follows=_follows)
