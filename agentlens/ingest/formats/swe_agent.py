"""SWE-agent's `.traj`: the steps under `trajectory`, and the same run again as chat messages under `history`."""

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.envelope import arrange_conversations, whole_conversation
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import add_details, read_messages
from agentlens.ingest.formats.text_protocols import Part, as_events, shell_call
from agentlens.ingest.formats.traj_files import outcome_of, run_id
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object
from agentlens.types.events import AGENT_KINDS, Event, Record, Reject

# The harness's own commands. Any other action is a line for the shell.
_COMMANDS = frozenset(
    {"open", "goto", "scroll_up", "scroll_down", "create", "edit", "insert", "append", "submit", "filemap"}
    | {"find_file", "search_dir", "search_file", "str_replace_editor", "exit_forfeit"}
)


def _matches(fields: Fields) -> bool:
    if "trajectory" not in fields and "history" not in fields:
        return False
    steps, history = as_list(fields.get("trajectory")), as_list(fields.get("history"))
    return any({"action", "observation", "response"} <= as_object(step).keys() for step in steps[:3]) or any(
        "agent" in message and ("message_type" in message or {"thought", "action"} <= message.keys())
        for message in map(as_object, history)
    )


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    history = [as_object(message) for message in as_list(fields.get("history"))]
    start = next((n for n, m in enumerate(history) if m.get("role") == "assistant" and not m.get("is_demo")), None)
    items = read_messages(history[:start], "", "/history", record.line)
    for index, step in enumerate(as_list(fields.get("trajectory"))):
        if isinstance(step, dict):
            items += _action(step, f"/trajectory/{index}")
            if step.get("action") or step.get("observation"):
                items.append(_observation(step, "observation", f"/trajectory/{index}", step))
        else:
            items.append(Reject(record.line, f"The step at /trajectory/{index} is not an object. Restore it."))
    if start is not None and not fields.get("trajectory"):
        for index, message in enumerate(history[start:], start):
            if message.get("role") == "assistant":
                items += _action(message, f"/history/{index}")
            else:
                items.append(_observation(message, "content", f"/history/{index}", history[index - 1]))
    _count_tokens(items, as_object(as_object(fields.get("info")).get("model_stats")))
    agent = as_object(as_object(fields.get("replay_config")).get("agent"))
    facts = {
        "id": run_id(source),
        "agent": "swe-agent",
        "model": as_name(as_object(agent.get("model")).get("name")),
        "outcome": outcome_of(fields),
    }
    return whole_conversation(facts, source, items)


def _action(step: Fields, pointer: str) -> list[Event]:
    action = (text_of(step.get("action")) or "").strip()
    thought = step.get("thought") or (None if action else step.get("response") or step.get("content"))
    parts = [Part("thought", (text_of(thought) or "").strip())]
    if action:
        word = action.split(None, 1)[0]
        parts.append(shell_call(action, word if word in _COMMANDS else "bash"))
    return as_events(Event("", "say", source_pointer=pointer), parts)


def _observation(holder: Fields, key: str, pointer: str, cause: Fields) -> Event:
    """With no action before it, it is the harness's own remark, such as that a limit was reached."""
    text = text_of(holder.get(key))
    return Event("", "tool_result" if cause.get("action") else "context", text, source_pointer=f"{pointer}/{key}")


def _count_tokens(items: list[Item], totals: Fields) -> None:
    replies = [item for item in items if isinstance(item, Event) and item.kind in AGENT_KINDS]
    for last in replies[-1:]:
        last.input_tokens = as_count(totals.get("tokens_sent"))
        last.output_tokens = as_count(totals.get("tokens_received"))
        add_details(last, {"reply": "run"})  # Each saved copy has the total so far, and only the largest counts.


FORMAT = Format("swe-agent", _matches, _read, arrange_conversations)
