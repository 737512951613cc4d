"""Take Claude Code's wrappers off results, and tell failures from refusals, cancellations and running commands."""

from agentlens.ingest.formats.cleaning.edits import Ending, ended, exited, noted, with_words
from agentlens.ingest.formats.cleaning.phrases import Phrases
from agentlens.ingest.formats.harness import detail
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.events import Event, Status

_OPENING, _CLOSING = "<system-reminder>", "</system-reminder>"
_LONGEST_FOOTER = 500
# The tools that report on a background task, and the arguments that name it.
_POLLS = frozenset({"BashOutput", "TaskOutput", "AgentOutputTool"})
_HANDLES = ("task_id", "bash_id", "agentId")
_TASK_STATES: dict[str, Status] = {
    "running": "pending",
    "pending": "pending",
    "completed": "ok",
    "failed": "error",
    "killed": "cancelled",
}


def clean_results(events: list[Event], phrases: Phrases) -> list[Event]:
    cleaned: list[Event] = []
    tools: dict[str | None, str | None] = {}
    # The call that started each background task.
    starters: dict[str | None, str | None] = {}
    for event in events:
        if event.kind == "tool_call":
            tools[event.call_id] = event.tool
            polled = as_name(first(as_object(event.arguments), _HANDLES)) if event.tool in _POLLS else None
            cleaned.append(noted(event, continues=starters[polled]) if polled in starters else event)
        elif event.kind == "tool_result" and event.text:
            ending = _ending(event, tools.get(event.call_id), phrases)
            if ending.handle:
                starters[ending.handle] = event.call_id
            cleaned += _with_typed_words(ended(event, ending), phrases)
        else:
            cleaned.append(event)
    return cleaned


def split_reminders(text: str) -> tuple[str, list[str]]:
    """A result, and the words of the reminders at its end."""
    reminders: list[str] = []
    while text.rstrip().endswith(_CLOSING):
        before, opening, words = text.rstrip().removesuffix(_CLOSING).rpartition(_OPENING)
        if not opening or before[-1:] not in ("", "\n"):
            break
        text = before.rstrip("\n")
        reminders.insert(0, words.strip())
    return text, reminders


def _ending(result: Event, tool: str | None, phrases: Phrases) -> Ending:
    text = _unwrapped(result, phrases)
    if result.status in ("error", "denied"):
        return Ending(text, "denied" if detail(result, "refused") else phrases.status(text) or result.status)
    if started := phrases["in_background"].match(text):
        return Ending(text, "pending", started["task"] or started["agent"])
    if tool in _POLLS and (report := phrases["task_report"].match(text)):
        output = "\n".join(part[2] for part in phrases["task_output"].finditer(text, report.end()))
        status = _TASK_STATES.get(report["state"])
        return (
            exited(int(report["code"]), output) if report["code"] and status != "cancelled" else Ending(output, status)
        )
    return Ending(text, result.status)


def _unwrapped(result: Event, phrases: Phrases) -> str:
    text = result.text or ""
    if not detail(result, "printed_reminder"):
        printed, reminders = split_reminders(text)
        # A reminder that stands alone is the answer, such as that a file is empty.
        text = printed or (reminders[0] if reminders else "")
    if inner := phrases["error_tags"].match(text) or phrases["preview_tags"].match(text):
        text = inner[1]
    if footer := phrases["footer"].search(text, max(len(text) - _LONGEST_FOOTER, 0)):
        text = text[: footer.start()]
    return "" if phrases["no_output"].match(text) else text


def _with_typed_words(result: Event, phrases: Phrases) -> list[Event]:
    refusal = phrases["refusal_with_words"].match(result.text or "") if result.status == "denied" else None
    if not refusal:
        return [result]
    words = phrases["after_words"].split(refusal["words"])[0]
    return with_words(result, refusal["notice"], words) if words.strip() else [result]
