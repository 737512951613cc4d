"""The Agent Trajectory Interchange Format: one document a trajectory.

What ATIF cannot say is read from optional `extra.agentlens` objects.

On the trajectory: `session_id`, `parent_id`, `agent`, `outcome`, `prompt_version`, `final_state` and `tools` (names).
If the object is there at all, messages are taken as they stand: no injected text or text protocol is looked for.

On a step, a tool call or a result, each key that is present replaces what ATIF says, even with null:
`kind` (any step kind), `text`, `agent`, `tool`, `arguments` (raw text), `call_id`, `status`, `timestamp`,
`input_tokens`, `output_tokens`, `true_state`, `annotated`, `copied` and `child_id`.
A step's object describes its message or, if that is empty, its reasoning. With `kind`, an empty message is a step.
"""

from posixpath import dirname, join, normpath
from typing import Any, get_args

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.atif_sessions import arrange
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import add_details, read_message
from agentlens.ingest.formats.text_protocols import Part, as_events, shell_call, unfold
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text, digest, first, plain
from agentlens.types.events import AGENT_KINDS, Event, Link, Record, Reject, Status, StepKind
from agentlens.types.times import parse_time

_SOURCES: dict[str | None, StepKind] = {"system": "system", "user": "user", "agent": "say"}
_OVERRIDES: dict[str, tuple[str, Any]] = {
    **{key: (key, as_text) for key in ("text", "arguments")},
    **{key: (key, as_name) for key in ("agent", "tool", "call_id")},
    **{key: (key, as_count) for key in ("input_tokens", "output_tokens")},
    "timestamp": ("occurred_at", parse_time),
    "status": ("status", lambda word: word if word in get_args(Status) else None),
}


def _matches(fields: Fields) -> bool:
    version = fields.get("schema_version")
    return isinstance(version, str) and version.startswith("ATIF-v")


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if fields.get("steps") != [] and not as_list(fields.get("steps")):
        raise MalformedError('An ATIF trajectory has no list of "steps". Restore it, or remove the record.')
    # Only a document that has its file to itself can be meant by a reference to that file.
    file = source.path if record.line == 1 and not record.pointer else None
    return _trajectory(fields, "", record.line, dirname(source.path), {"file": file})


def _trajectory(fields: Fields, pointer: str, line: int, folder: str, place: Fields) -> list[Item]:
    ours, agent = _ours(fields), as_object(fields.get("agent"))
    verbatim = "agentlens" in as_object(fields.get("extra"))
    steps = as_list(fields.get("steps"))
    name = as_name(ours.get("session_id") or fields.get("trajectory_id") or fields.get("session_id"))
    name = name or "s-" + digest(steps[:3], place.get("parent"))[:12]
    items: list[Item] = []
    for index, step in enumerate(steps):
        try:
            items += _step(as_object(step), f"{pointer}/steps/{index}", folder, verbatim=verbatim)
        except MalformedError as problem:
            items.append(Reject(line, f"The step at {pointer}/steps/{index} was left out. {problem}"))
    following = as_name(fields.get("continued_trajectory_ref"))
    about = {
        "parent": as_name(ours.get("parent_id")),
        "agent": as_name(ours.get("agent", agent.get("name"))),
        "next": following and _file(folder, following),
        "part": as_count(as_object(agent.get("extra")).get("continuation_index")) or 0,
        **place,
    }
    details = spellings.session_details({"tools": agent.get("tool_definitions")} | ours) | {"trajectory": about}
    if state := as_object(ours.get("final_state")):
        details["final_state"] = plain(state)
    items.insert(0, Event(name, "meta", model=as_name(agent.get("model_name")), details=details))
    related = [about["parent"], about["next"], about["file"]]
    for item in items:
        if isinstance(item, Event):
            item.thread = name
            related += (item.details or {}).get("started", ())
    items += [Link(name, other) for other in dict.fromkeys(related) if other and other != name]
    for index, child in enumerate(as_list(fields.get("subagent_trajectories"))):
        inner = f"{pointer}/subagent_trajectories/{index}"
        items += _trajectory(as_object(child), inner, line, folder, {"file": None, "parent": name})
    return items


def _step(step: Fields, pointer: str, folder: str, *, verbatim: bool) -> list[Event]:
    kind = _SOURCES.get(as_name(step.get("source")))
    if kind is None:
        raise MalformedError('Its "source" must be system, user or agent.')
    spoken = _speech(step, kind, verbatim=verbatim)
    made = [(event, _ours(step) if event is spoken[-1] else {}) for event in spoken]
    for index, call in enumerate(map(as_object, as_list(step.get("tool_calls")))):
        event = read_call(call | {"name": call.get("function_name")}, "")
        event.source_pointer = f"/tool_calls/{index}"
        made.append((event, _ours(call)))
    for index, result in enumerate(map(as_object, as_list(as_object(step.get("observation")).get("results")))):
        event = _result(result, folder, from_agent=kind == "say" or verbatim)
        event.source_pointer = f"/observation/results/{index}"
        made.append((event, _ours(result)))
    if made:
        head = made[0][0]
        head.model = as_name(step.get("model_name"))
        head.input_tokens, head.output_tokens = spellings.tokens_of(as_object(step.get("metrics")))
    for event, ours in made:
        event.occurred_at = parse_time(step.get("timestamp"))
        event.source_pointer = pointer + event.source_pointer
        add_details(event, {"copied": True} if step.get("is_copied_context") is True else {})
        _override(event, ours)
    return [event for event, _ in made]


def _speech(step: Fields, kind: StepKind, *, verbatim: bool) -> list[Event]:
    text, reasoning = text_of(step.get("message") or ""), text_of(step.get("reasoning_content"))
    events = [Event("", "thought", reasoning, source_pointer="/reasoning_content")] if reasoning else []
    if "context_management" in as_object(step.get("extra")) and kind != "say":
        kind = "compaction"
    message = Event("", kind, text, source_pointer="/message")
    if not text:
        return [*events, message] if kind == "compaction" or ("kind" in _ours(step) and not events) else events
    if verbatim or (kind in AGENT_KINDS and step.get("tool_calls")):
        return [*events, message]
    if kind == "user":
        return events + read_message({"role": "user", "content": text}, "", "/message")
    return events + (as_events(message, _terminus(text)) or unfold([message]))


def _terminus(text: str) -> list[Part]:
    """Terminus replies with one JSON object, and gets one screen back for all its keystrokes."""
    reply = as_object(text)
    if not {"analysis", "commands"} <= reply.keys():
        return []
    parts = [Part("thought", "\n".join(filter(None, (as_text(reply["analysis"]), as_text(reply.get("plan"))))))]
    if keys := "".join(as_text(as_object(command).get("keystrokes")) or "" for command in as_list(reply["commands"])):
        parts.append(shell_call(keys))
    elif reply.get("task_complete") is True:
        parts.append(Part("tool_call", tool="mark_task_complete", arguments="{}"))
    return parts


def _result(result: Fields, folder: str, *, from_agent: bool) -> Event:
    extra, text = as_object(result.get("extra")), text_of(result.get("content"))
    call_id = as_name(result.get("source_call_id"))
    event = Event("", "tool_result" if from_agent or call_id else "context" if text else "meta", text, call_id=call_id)
    event.status = spellings.status_of(extra | {"is_error": first(extra, ("tool_result_is_error", "is_error"))})
    started: list[str] = []
    for reference in map(as_object, as_list(result.get("subagent_trajectory_ref"))):
        path, name = as_name(reference.get("trajectory_path")), first(reference, ("trajectory_id", "session_id"))
        started += filter(None, (path and _file(folder, path), as_name(name)))
    add_details(event, {"started": started} if started else {})
    return event


def _override(event: Event, ours: Fields) -> None:
    if ours.get("kind") in get_args(StepKind):
        event.kind = ours["kind"]
    for key in ours.keys() & _OVERRIDES.keys():
        attribute, read = _OVERRIDES[key]
        setattr(event, attribute, read(ours[key]))
    child = as_name(ours.get("child_id"))
    details = {
        "true_state": spellings.true_state_of(ours),
        "annotated": spellings.annotations_of(ours.get("annotated")),
        "copied": ours.get("copied") is True,
        "started": child and [child],
    }
    add_details(event, {key: value for key, value in details.items() if value})


def _ours(fields: Fields) -> Fields:
    return as_object(as_object(fields.get("extra")).get("agentlens"))


def _file(folder: str, path: str) -> str:
    return normpath(join(folder, path))


FORMAT = Format("atif", _matches, _read, arrange)
