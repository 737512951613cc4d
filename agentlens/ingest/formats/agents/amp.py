"""Amp's threads: one object of Anthropic messages, whose results are records of a run."""

from functools import partial

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning.notices import clean
from agentlens.ingest.formats.entries import (
    charge,
    interruption,
    label,
    note_exit_code,
    notice,
    path_of,
    read_each,
    spoken,
)
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.formats.values import as_list, as_name, as_object, first
from agentlens.types.events import Event, Record, Status

NAME = "amp"
_STATUSES: dict[str, Status] = {
    "done": "ok",
    "error": "error",
    "cancelled": "cancelled",
    "rejected-by-user": "denied",
    **dict.fromkeys(("queued", "in-progress", "blocked-on-user"), "pending"),
}


def _matches(fields: Fields) -> bool:
    is_thread = isinstance(fields.get("id"), str) and fields["id"].startswith("T-")
    return is_thread and "v" in fields and isinstance(fields.get("messages"), list)


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    trees = as_list(as_object(as_object(fields.get("env")).get("initial")).get("trees"))
    directory = path_of(as_object(trees[0]).get("uri")) if trees else None
    read = partial(_message, thread=fields["id"], directory=directory)
    return read_each(fields["messages"], "/messages", record.line, read)


def _message(message: Fields, thread: str, directory: str | None) -> list[Event]:
    role, blocks = message.get("role"), [as_object(block) for block in as_list(message.get("content"))]
    if role == "info":
        events = [event for block in blocks for event in _information(block, thread)]
    else:
        results = [_result(block, index, thread) for index, block in enumerate(blocks) if "run" in block]
        rest = [block for block in blocks if "run" not in block] if results else message.get("content")
        events = results + spoken(role, rest, thread)
    usage = as_object(message.get("usage"))
    inputs = [usage.get(key) for key in ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens")]
    charge(events, usage.get("model"), inputs, [usage.get("outputTokens")])
    if as_object(message.get("state")).get("type") == "cancelled":
        events += interruption(thread)
    time = as_object(message.get("meta")).get("sentAt") or usage.get("timestamp")
    message_id = as_name(message.get("messageId"))
    return label(events, message_id, time, directory=directory, entry=message_id)


def _information(block: Fields, thread: str) -> list[Event]:
    """A summary, a command that the person ran, or some other note."""
    if block.get("type") == "summary":
        return [Event(thread, "compaction", text_of(as_object(block.get("summary")).get("summary")))]
    return notice([block], thread)


def _result(block: Fields, index: int, thread: str) -> Event:
    run = as_object(block["run"])
    body = first(run, ("error", "result", "reason"))
    inner = body if isinstance(body, dict) else {}
    # Any other object is the tool's own answer, and is kept whole.
    is_wrapper = "exitCode" in inner or "absolutePath" in inner or run.get("error")
    if is_wrapper and (printed := first(inner, ("message", "output", "content"))) is not None:
        body = printed
    status = _STATUSES.get(str(run.get("status")))
    result = Event(thread, "tool_result", text_of(body), call_id=as_name(block.get("toolUseID")), status=status)
    result.source_pointer = f"/content/{index}"
    note_exit_code(result, inner.get("exitCode"))
    return result


FORMAT = Format(NAME, _matches, _read, arranger(NAME, partial(clean, harness=NAME)))
