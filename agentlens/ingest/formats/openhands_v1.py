"""The events of OpenHands V1, the agent SDK, and the state that it saves beside them."""

import re

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.messages import add_details, read_message
from agentlens.ingest.formats.openhands_v0 import STILL_RUNNING
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text, first
from agentlens.types.events import Event

_KIND = re.compile(r"\w+Event|Condensation\w*|\w+Observation")
_CRITIC = "The task appears incomplete"
_THINKING = re.compile(r"</?think>")
# The harness has the model label each call with these. They vary between calls that do the same.
_LABELS = ("security_risk", "summary")


def matches(fields: Fields) -> bool:
    kind = fields.get("kind")
    return isinstance(kind, str) and "source" in fields and "id" in fields and bool(_KIND.fullmatch(kind))


def is_state(fields: Fields) -> bool:
    """`base_state.json`."""
    agent = fields.get("agent")
    return isinstance(agent, dict) and "llm" in agent and ("execution_status" in fields or "agent_status" in fields)


def read_state(fields: Fields, thread: str) -> list[Event]:
    events = [Event(thread, "meta", model=as_name(as_object(fields["agent"]["llm"]).get("model")))]
    for metrics in _metrics(fields.get("stats")):
        for usage in map(as_object, as_list(metrics.get("token_usages"))):
            if reply := as_name(usage.get("response_id")):
                events.append(Event(thread, "meta", details={"reply": reply}))
                events[-1].input_tokens, events[-1].output_tokens = spellings.tokens_of(usage)
    return events


def read(fields: Fields, thread: str) -> list[Event]:
    events = _events(fields, thread)
    reply = as_name(fields.get("llm_response_id"))
    for event in events if reply and fields.get("source") == "agent" else ():
        add_details(event, {"reply": reply})
    return events


def _events(fields: Fields, thread: str) -> list[Event]:
    tool, call_id = as_name(fields.get("tool_name")), as_name(fields.get("tool_call_id"))
    match fields["kind"]:
        case "SystemPromptEvent":
            tools = [as_name(as_object(tool).get("title")) or tool for tool in as_list(fields.get("tools"))]
            details = spellings.session_details({"tools": tools})
            text = text_of(as_object(fields.get("system_prompt")).get("text"))
            prompt = Event(thread, "system", text, details=details)
            return [prompt, *_context(fields.get("dynamic_context"), thread)]
        case "MessageEvent":
            return _message(fields, thread)
        case "ActionEvent":
            return _action(fields, thread)
        case "ObservationEvent":
            return [_observation(as_object(fields.get("observation")), thread, tool, call_id)]
        case "AgentErrorEvent":
            text = text_of(fields.get("error"))
            return [Event(thread, "tool_result", text, tool=tool, call_id=call_id, status="error")]
        case "UserRejectObservation":
            text = text_of(fields.get("rejection_reason"))
            return [Event(thread, "tool_result", text, tool=tool, call_id=call_id, status="denied")]
        case "Condensation":
            return [Event(thread, "compaction", text_of(fields.get("summary")))]
        case "ConversationErrorEvent":
            return _context(first(fields, ("detail", "code")), thread)
        case "ConversationStateUpdateEvent":
            value = fields.get("value")
            return _totals(value if fields.get("key") == "stats" else as_object(value).get("stats"), thread)
    return []


def _context(content: object, thread: str) -> list[Event]:
    text = text_of([content] if isinstance(content, dict) else content) if content else None
    return [Event(thread, "context", text)] if text else []


def _message(fields: Fields, thread: str) -> list[Event]:
    message = as_object(fields.get("llm_message"))
    if not message:
        raise MalformedError('An OpenHands MessageEvent has no "llm_message" object. Restore or remove it.')
    events = read_message(message, thread, "/llm_message")
    for event in events:
        if event.kind == "user" and (fields["source"] != "user" or (event.text or "").startswith(_CRITIC)):
            event.kind = "context"
    return events + _context(fields.get("extended_content"), thread)


def _action(fields: Fields, thread: str) -> list[Event]:
    call, action = as_object(fields.get("tool_call")), as_object(fields.get("action"))
    call = as_object(call.get("function")) or call
    tool = as_name(fields.get("tool_name")) or as_name(call.get("name"))
    if tool is None:
        raise MalformedError('An OpenHands ActionEvent has no "tool_name". Restore or remove it.')
    arguments = call.get("arguments", {key: value for key, value in action.items() if key != "kind"})
    if written := as_object(arguments):
        arguments = {key: value for key, value in written.items() if key not in _LABELS or key in action}
    blocks = [text_of(as_object(block).get("thinking")) for block in as_list(fields.get("thinking_blocks"))]
    summary = as_list(as_object(fields.get("responses_reasoning_item")).get("summary"))
    reasoning = text_of(fields.get("reasoning_content")) or "\n".join(filter(None, [*blocks, *map(text_of, summary)]))
    # Some models write their reasoning again, between tags, before the thought.
    passages = [reasoning, *_THINKING.split(text_of(fields.get("thought") or None) or "")]
    thought = "\n".join(dict.fromkeys(passage.strip() for passage in passages if passage.strip()))
    call_id = as_name(fields.get("tool_call_id"))
    event = Event(thread, "tool_call", tool=tool, arguments=as_text(arguments), call_id=call_id)
    return [Event(thread, "thought", thought), event] if thought else [event]


def _observation(observation: Fields, thread: str, tool: str | None, call_id: str | None) -> Event:
    body, shell = first(observation, ("content", "output", "message")), as_object(observation.get("metadata"))
    if body is None:
        body = {key: value for key, value in observation.items() if key != "kind"} or None
    text = "" if body == [] else text_of(body)
    if text is not None:
        text += text_of(shell.get("suffix")) or ""
    exit_code = as_name(observation.get("exit_code"))
    status = spellings.status_of(observation | {"exit_code": None if exit_code == STILL_RUNNING else exit_code})
    if exit_code == STILL_RUNNING and status == "ok":
        status = None
    return Event(thread, "tool_result", text, tool=tool, call_id=call_id, status=status)


def _metrics(stats: object) -> list[Fields]:
    by_use = as_object(first(as_object(stats), ("usage_to_metrics", "service_to_metrics")))
    return [as_object(metrics) for metrics in by_use.values()]


def _totals(stats: object, thread: str) -> list[Event]:
    metrics = _metrics(stats)
    if not metrics:
        return []
    usages = [as_object(one.get("accumulated_token_usage")) for one in metrics]
    totals = [sum(as_count(usage.get(key)) or 0 for usage in usages) for key in ("prompt_tokens", "completion_tokens")]
    return [Event(thread, "meta", model=as_name(metrics[0].get("model_name")), details={"totals": totals})]
