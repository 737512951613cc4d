"""Inspect's logs: each sample and epoch is a session. A `.eval` archive arrives as one record a sample."""

import re
from operator import attrgetter
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, Source
from agentlens.ingest.formats.inspect_transcript import Placed, Strand, strands
from agentlens.ingest.formats.messages import read_messages
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, digest, first
from agentlens.ingest.ordering import Paths, grouped, in_order
from agentlens.types.events import AGENT_KINDS, Event, Link, Outcome, Record, Reject
from agentlens.types.times import parse_time

_REFERENCE = re.compile(r"(?:attachment|tc)://(\w+)")
_INPUT_TOKENS = ("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write")
_VERDICTS: dict[str | None, Outcome] = {"C": "succeeded", "I": "failed", "N": "failed", "1": "succeeded", "0": "failed"}


def _matches(fields: Fields) -> bool:
    spec = fields.get("eval")
    return isinstance(spec, dict) and "task" in spec and "model" in spec and "version" in fields


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    samples = [(f"/samples/{index}", sample) for index, sample in enumerate(as_list(fields.get("samples")))]
    if "member" in fields:
        samples = [("/sample", fields.get("sample"))]
    items: list[Item] = []
    for pointer, sample in samples:
        if isinstance(sample, dict):
            items += _sample(sample, fields["eval"], pointer, record.line)
        else:
            place = f"{fields.get('member', pointer)!s:.200}"
            items.append(Reject(record.line, f"The sample at {place} is damaged. Restore the log from a copy."))
    return items


def _sample(sample: Fields, spec: Fields, pointer: str, line: int) -> list[Item]:
    attachments = as_object(sample.get("attachments") or as_object(sample.get("transcript")).get("content"))
    run = digest(first(spec, ("eval_id", "task_id")), spec.get("run_id"), spec.get("created"))[:6]
    task = str(spec["task"]).rpartition("/")[2]
    session_id = f"{task}-{run}-{as_name(sample.get('id'))}-epoch{as_count(sample.get('epoch')) or 1}"
    items: list[Item] = []
    for number, strand in enumerate(strands(_resolved(sample, attachments))):
        thread = f"{session_id}/{strand.name}-{number}" if number else session_id
        own = [item for placed in strand.messages for item in _message(placed, line)]
        if not number:
            own += _ending(sample, own)
        model = as_name(strand.model or spec["model"])
        head = Event(thread, "meta", model=model, details=_details(strand, sample, session_id if number else None))
        for item in own:
            if isinstance(item, Event):
                item.thread, item.source_pointer = thread, pointer + item.source_pointer
        items += [head, *own, *([Link(thread, session_id)] if number else [])]
    return items


def _details(strand: Strand, sample: Fields, parent: str | None) -> dict[str, Any]:
    facts = {"tools": strand.tools, "outcome": None if parent else _outcome(sample)}
    return spellings.session_details(facts) | {"parent": parent, "agent": strand.name, "call": strand.call_id}


def _message(placed: Placed, line: int) -> list[Item]:
    message = dict(placed.message)
    if isinstance(message.get("content"), list):
        message["content"] = [block for part in message["content"] for block in _blocks(part)]
    error = as_object(message.get("error")).get("message") or message.get("error") or message.get("tool_error")
    if message.get("role") == "tool":
        text = "\n".join(filter(None, (text_of(message.get("content")), text_of(error))))
        status = "denied" if as_object(message.get("error")).get("type") == "approval" else "error" if error else None
        message |= {"content": text, "name": message.get("function"), "status": status}
    items = read_messages([message], "", "", line)
    events = [item for item in items if isinstance(item, Event)]
    for event in events:
        event.source_pointer = placed.pointer + event.source_pointer.removeprefix("/0")
        event.occurred_at = parse_time(placed.time)
        if event.kind == "user" and as_object(message.get("metadata")).get("summary"):
            event.kind = "compaction"
    for event in events[:1]:
        event.input_tokens, event.output_tokens = _tokens([placed.usage])
    return items


def _blocks(part: object) -> list[object]:
    block = as_object(part)
    if block.get("type") == "reasoning" and block.get("redacted"):  # Its `reasoning` is cipher text.
        return [{"type": "reasoning", "reasoning": block.get("summary")}]
    if block.get("type") == "tool_use" and "result" in block:  # The provider ran it.
        result = {"tool_use_id": block.get("id"), "content": block.get("error") or block["result"]}
        return [block, result | {"type": "tool_result", "is_error": bool(block.get("error"))}]
    if block.get("type") in ("image", "audio", "video", "document"):
        return [{"type": "text", "text": f"[{block['type']}]"}]
    return [part]


def _resolved(value: Any, attachments: Fields) -> Any:
    if isinstance(value, dict):
        return {key: _resolved(item, attachments) for key, item in value.items()}
    if isinstance(value, list):
        return [_resolved(item, attachments) for item in value]
    reference = _REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return attachments.get(reference[1]) if reference else value


def _ending(sample: Fields, items: list[Item]) -> list[Item]:
    """Why the sample stopped early. Without its transcript, the totals are all that is known of its tokens."""
    replies = [item for item in items if isinstance(item, Event) and item.kind in AGENT_KINDS]
    if replies and all(reply.output_tokens is None for reply in replies):
        totals = map(as_object, as_object(sample.get("model_usage")).values())
        replies[-1].input_tokens, replies[-1].output_tokens = _tokens(list(totals))
    stops = {key: text_of(as_object(sample.get(key)).get("message") or sample.get(key)) for key in ("limit", "error")}
    return [Event("", "context", f"Sample {key}: {why}", source_pointer=f"/{key}") for key, why in stops.items() if why]


def _tokens(usages: list[Fields]) -> tuple[int | None, int | None]:
    if not any(usages):
        return None, None
    sent = received = 0
    for usage in usages:
        output, total = as_count(usage.get("output_tokens")) or 0, as_count(usage.get("total_tokens"))
        counted = sum(as_count(usage.get(key)) or 0 for key in _INPUT_TOKENS)
        # Older versions include cached tokens in the input count, which the total gives away.
        sent += min(counted, total - output) if total and total > output else counted
        received += output
    return as_count(sent), as_count(received)


def _outcome(sample: Fields) -> Outcome | None:
    """Only where all scorers agree. Partial credit is neither."""
    scores = as_object(sample.get("scores")) or ({"": sample["score"]} if sample.get("score") else {})
    values = [as_object(score).get("value") for score in scores.values()]
    verdicts = {_VERDICTS.get(as_name(int(value) if isinstance(value, bool) else value)) for value in values}
    return verdicts.pop() if len(verdicts) == 1 else "failed" if sample.get("error") and not verdicts else None


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    """A sample may have been read more than once, as `.json` and `.eval` or before it was scored: the fullest wins."""
    drafts: dict[str, Draft] = {}
    for thread, own in sorted(grouped(events, attrgetter("thread")).items()):
        copies: list[list[Event]] = []
        for event in in_order(own, paths):
            if event.kind == "meta":
                copies.append([])
            copies[-1].append(event)
        kept = max(reversed(copies), key=lambda copy: ("outcome" in (copy[0].details or {}), len(copy)))
        about = kept[0].details or {}
        drafts[thread] = Draft(thread, kept, about["parent"], about["agent"])
        if about["call"] and (parent := drafts.get(about["parent"])):
            calls = [e for e in parent.events if e.kind == "tool_call" and e.call_id == about["call"]]
            parent.children.update({call.event_id: thread for call in calls[:1]})
    return list(drafts.values())


FORMAT = Format("inspect", _matches, _read, _arrange)
