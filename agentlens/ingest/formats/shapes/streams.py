"""Put a streamed reply back together, from Anthropic's events or those of Bedrock Converse."""

from typing import Any

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.values import as_count, as_object, as_text, first


def reassembled(chunks: list[Any]) -> Fields:
    """The response body that the same call would have had without streaming."""
    starts: dict[int, Fields] = {}
    deltas: dict[int, list[Fields]] = {}
    usage: Fields = {}
    for chunk in map(as_object, chunks):
        event = as_object(first(chunk, ("contentBlockStart", "contentBlockDelta", "metadata", "message"))) or chunk
        usage |= as_object(event.get("usage"))
        if (index := as_count(first(event, ("index", "contentBlockIndex")))) is not None:
            deltas.setdefault(index, []).append(as_object(event.get("delta")))
            if start := as_object(first(event, ("content_block", "start"))):
                starts[index] = start
    return {"content": [_block(starts.get(index, {}), deltas[index]) for index in sorted(deltas)], "usage": usage}


def _block(start: Fields, deltas: list[Fields]) -> Fields:
    def joined(key: str, within: str | None = None) -> str:
        return "".join(as_text((as_object(delta.get(within)) if within else delta).get(key)) or "" for delta in deltas)

    if use := as_object(start.get("toolUse")):
        return plain.call(use.get("name"), joined("input", "toolUse") or {}, use.get("toolUseId"))
    if arguments := joined("partial_json"):
        return start | {"input": arguments}
    if thought := joined("thinking") or joined("text", "reasoningContent"):
        return plain.thought(thought)
    return plain.text(joined("text")) if joined("text") or not start else start
