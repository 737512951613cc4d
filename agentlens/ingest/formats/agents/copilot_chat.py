"""GitHub Copilot's chats in VS Code: one object that holds the requests, or a snapshot and then patches to it."""

from functools import partial

from agentlens.ingest.formats.agents.copilot_chat_responses import read_displayed, read_result
from agentlens.ingest.formats.agents.copilot_sessions import arrange
from agentlens.ingest.formats.entries import charge, events_in, label, placed, read_each, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, digest
from agentlens.types.events import Record

NAME = "copilot-chat"
_SNAPSHOT, _SET, _APPEND = 0, 1, 2


def _is_chat(fields: Fields) -> bool:
    return isinstance(fields.get("requests"), list) and ("responderUsername" in fields or "creationDate" in fields)


def _matches(fields: Fields) -> bool:
    return _is_chat(as_object(fields.get("v")) if fields.get("kind") == _SNAPSHOT else fields)


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("kind"), int) and isinstance(fields.get("k"), list)


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if not _matches(fields):
        return _patch(fields, source.memory[NAME], record.line)
    chat, pointer = (as_object(fields["v"]), "/v") if fields.get("kind") == _SNAPSHOT else (fields, "")
    # A patch names a request by its position, so each one's id, model and number of displayed items are kept.
    state = source.memory[NAME] = {"session": as_name(chat.get("sessionId")) or f"{NAME}-{source.key}", "requests": []}
    return read_each(chat["requests"], f"{pointer}/requests", record.line, partial(_request, state, record.line))


def _patch(patch: Fields, state: Fields, line: int) -> list[Item]:
    """`i` is the length to which a list is cut before the new items are added."""
    value, requests = patch.get("v"), state["requests"]
    kept = 0 if patch["kind"] == _SET else as_count(patch.get("i"))
    if patch["kind"] not in (_SET, _APPEND):
        return []
    match patch["k"]:
        case ["requests"]:
            state["requests"] = requests[:kept]
            return read_each(value, "/v", line, partial(_request, state, line))
        case ["requests", int(index), "result"] if 0 <= index < len(requests):
            return placed(_result(as_object(value), requests[index], state["session"], line), "/v")
        case ["requests", int(index), "response"] if 0 <= index < len(requests):
            requests[index]["displayed"] = requests[index]["displayed"] if kept is None else kept
            return _displayed(value, "/v", requests[index], state["session"], line)
    return []


def _request(state: Fields, line: int, request: Fields) -> list[Item]:
    thread, message = state["session"], request.get("message")
    text = message.get("text") if isinstance(message, dict) else message
    request_id = as_name(request.get("requestId")) or digest(text, len(state["requests"]))
    known = {"id": request_id, "model": as_name(request.get("modelId")), "displayed": 0}
    state["requests"].append(known)
    # A button such as "Continue" sends words of the harness's.
    injected = bool(request.get("confirmation") or request.get("isSystemInitiated"))
    prompt = label(spoken("user", text, thread, "/message"), None, request.get("timestamp"), injected=injected)
    label(prompt, None, None, request=request_id, section="prompt")
    result = placed(_result(as_object(request.get("result")), known, thread, line), "/result")
    if any(event.kind != "context" for event in events_in(result)):
        known["displayed"] = len(as_list(request.get("response")))
        return [*prompt, *result]
    return [*prompt, *_displayed(request.get("response"), "/response", known, thread, line), *result]


def _result(result: Fields, request: Fields, thread: str, line: int) -> list[Item]:
    items = read_result(result, thread, line)
    events = label(events_in(items), None, None, request=request["id"], section="result")
    usage = as_object(result.get("usage")) or as_object(result.get("metadata"))
    outputs = [usage.get("completionTokens") or usage.get("outputTokens")]
    charge(events, request["model"], [usage.get("promptTokens")], outputs)
    return items


def _displayed(entries: object, pointer: str, request: Fields, thread: str, line: int) -> list[Item]:
    def read(entry: Fields) -> list[Item]:
        request["displayed"] += 1
        events = read_displayed(entry, thread)
        charge(events, request["model"])
        return [*label(events, None, None, request=request["id"], section="displayed", position=request["displayed"])]

    return read_each(entries, pointer, line, read)


FORMAT = Format(NAME, _matches, _read, arrange, follows=_follows)
