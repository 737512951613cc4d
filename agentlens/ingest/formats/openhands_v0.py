"""The events of OpenHands V0: actions, and the observations that they cause."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.messages import add_details, read_message
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text
from agentlens.types.events import Event, Status

_BOOKKEEPING = frozenset({"null", "change_agent_state", "agent_state_changed", "recall", "condensation_request"})
# Arguments that the harness adds to those of the model.
_HARNESS_ARGUMENTS = frozenset(
    {"thought", "translated_ipython_code", "impl_source", "confirmation_state", "is_confirmed", "security_risk"}
)
# What the shell reports for a command that has not ended.
STILL_RUNNING = "-1"


def matches(fields: Fields) -> bool:
    if fields.get("source") not in ("user", "agent", "environment") or as_name(fields.get("id")) is None:
        return False
    if isinstance(fields.get("action"), str):
        return "args" in fields
    return isinstance(fields.get("observation"), str) and ("extras" in fields or "content" in fields)


def read(fields: Fields, thread: str) -> list[Event]:
    if not isinstance(fields.get("action"), str):
        return _observation(fields, thread)
    events = _action(fields, thread)
    response = as_object(as_object(fields.get("tool_call_metadata")).get("model_response"))
    if events and response:
        events[0].model = as_name(response.get("model"))
        events[0].input_tokens, events[0].output_tokens = spellings.tokens_of(response)
    for event in events:
        add_details(event, {"reply": reply} if (reply := as_name(response.get("id"))) else {})
    return events


def _action(fields: Fields, thread: str) -> list[Event]:
    action, arguments = fields["action"], as_object(fields.get("args"))
    if action in _BOOKKEEPING:
        return []
    if action == "system":
        details = spellings.session_details({"tools": arguments.get("tools")})
        return [Event(thread, "system", text_of(arguments.get("content")), details=details)]
    if action == "condensation":
        return [Event(thread, "compaction", text_of(arguments.get("summary")))]
    if action == "message":
        role = "assistant" if fields["source"] == "agent" else "user"
        events = read_message({"role": role, "content": arguments.get("content")}, thread, "/args")
        for event in events if fields["source"] == "environment" else ():
            event.kind = "context"
        return events
    if fields["source"] != "agent":  # Such as a command that the person ran in the terminal.
        return [Event(thread, "context", text_of(fields.get("message")) or as_text(arguments))]
    return _call(fields, action, arguments, thread)


def _call(fields: Fields, action: str, arguments: Fields, thread: str) -> list[Event]:
    metadata = as_object(fields.get("tool_call_metadata"))
    choices = as_list(as_object(metadata.get("model_response")).get("choices"))
    message = as_object(as_object(choices[0]).get("message")) if choices else {}
    written = [
        as_text(as_object(call.get("function")).get("arguments"))
        for call in map(as_object, as_list(message.get("tool_calls")))
        if call.get("id") == metadata.get("tool_call_id")
    ]
    own = {key: value for key, value in arguments.items() if key not in _HARNESS_ARGUMENTS}
    call = Event(
        thread,
        "tool_call",
        tool=as_name(metadata.get("function_name")) or action,
        arguments=written[0] if len(written) == 1 else as_text(own),
        call_id=as_name(fields["id"]),
    )
    if action == "delegate":
        call.details = {"delegate": as_name(arguments.get("agent")) or "sub-agent"}
    thought = (text_of(arguments.get("thought")) or "").strip()
    # What comes with `finish` is the answer to the person.
    return [Event(thread, "say" if action == "finish" else "thought", thought), call] if thought else [call]


def _observation(fields: Fields, thread: str) -> list[Event]:
    kind, extras, text = fields["observation"], as_object(fields.get("extras")), text_of(fields.get("content"))
    if kind == "recall":
        knowledge = [as_object(entry).get("content") for entry in as_list(extras.get("microagent_knowledge"))]
        text = "\n".join(filter(None, map(text_of, [extras.get("repo_instructions"), *knowledge])))
        return [Event(thread, "context", text)] if text else []
    if kind in _BOOKKEEPING:
        return []
    if kind == "condense":
        return [Event(thread, "compaction", text)]
    cause, shell = as_name(fields.get("cause")), as_object(extras.get("metadata"))
    if cause is None and not fields.get("tool_call_metadata") and kind != "delegate":
        return [Event(thread, "context", text)] if text else []
    if text is not None:
        text += text_of(shell.get("suffix")) or ""
    exit_code = as_name(shell.get("exit_code", extras.get("exit_code")))
    result = Event(thread, "tool_result", text, call_id=cause, status=_status(fields, exit_code))
    if kind == "delegate":
        result.details = {"returned": True}
    return [result]


def _status(fields: Fields, exit_code: str | None) -> Status | None:
    if fields["observation"] == "user_rejected":
        return "denied"
    if fields["observation"] == "error" or as_object(fields.get("extras")).get("error") is True:
        return "error"
    if exit_code == STILL_RUNNING:
        return None
    return spellings.status_of({"success": fields.get("success"), "exit_code": exit_code})
