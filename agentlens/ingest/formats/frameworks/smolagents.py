"""The steps in a smolagents memory: a task, then plans and actions."""

import re
from functools import partial

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.entries import charge, label, list_in, notice, read_each, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.sessions import arrange_threads
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.values import as_list, as_object, as_text, digest
from agentlens.types.events import Event, Record

NAME = "smolagents"
_LIST_KEYS = ("steps", "")
_CODE_BLOCK = re.compile(r"(?:Code:\s*)?(?:<code>|```py).*", re.DOTALL)


def _is_step(fields: Fields) -> bool:
    if "task_images" in fields:
        return "task" in fields
    return "model_output_message" in fields and ("observations" in fields or "plan" in fields)


def _matches(fields: Fields) -> bool:
    return _is_step(fields) or list_in(fields, _LIST_KEYS, _is_step) is not None


def _tolerates(fields: Fields) -> bool:
    return fields.keys() == {"system_prompt"}


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    session = spellings.session_of(fields)
    if (found := list_in(fields, _LIST_KEYS, _is_step)) is None:
        return [*_step(fields, session or f"{NAME}-{source.key}")]
    steps, pointer = found
    thread = session or f"{NAME}-{digest(source.key, steps[:2])}"
    return read_each(steps, pointer, record.line, partial(_step, thread=thread))


def _step(step: Fields, thread: str) -> list[Event]:
    if "task" in step:
        return spoken("user", step["task"], thread)
    thought = text_of(step.get("plan") or step.get("model_output")) or ""
    thought = _CODE_BLOCK.sub("", thought) if step.get("code_action") else thought
    events = spoken("assistant", [plain.thought(thought.strip().removeprefix("Thought:").strip())], thread)
    for event in events:
        event.source_pointer = ""
    events += _action(step, thread)
    usage, started = as_object(step.get("token_usage")), (as_object(step.get("timing")) or step).get("start_time")
    model = as_object(as_object(step.get("model_output_message")).get("raw")).get("model")
    charge(events, model, [usage.get("input_tokens")], [usage.get("output_tokens")])
    return label(events, started, started)


def _action(step: Fields, thread: str) -> list[Event]:
    error = text_of(as_object(step.get("error")).get("message") or step.get("error"))
    # A call that failed is kept only in the model's message.
    listed = as_list(step.get("tool_calls")) or as_list(as_object(step.get("model_output_message")).get("tool_calls"))
    calls = [read_call(call, thread) for call in listed]
    if not calls:
        return notice(error, thread) + _answer(step, step.get("action_output"), thread)
    for call in calls:
        if call.tool == "python_interpreter" and not as_object(call.arguments):
            call.arguments = as_text({"code": call.arguments})
    # Calls made together have one text between them. The last result holds it.
    results = [Event(thread, "tool_result", tool=call.tool, call_id=call.call_id) for call in calls]
    results[-1].text = "\n".join(filter(None, (text_of(step.get("observations")), error)))
    results[-1].status = "error" if error else None
    output = step.get("action_output")
    return calls + results + _answer(step, step.get("observations") if output is None else output, thread)


def _answer(step: Fields, answer: object, thread: str) -> list[Event]:
    """The final answer is what the agent says to the person."""
    return spoken("assistant", text_of(answer), thread) if step.get("is_final_answer") else []


FORMAT = Format(NAME, _matches, _read, arrange_threads, _tolerates)
