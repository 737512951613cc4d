"""smolagents' two roles of its own, whose calls and results are written out as text."""

import re

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes.strings import unwrapped

ROLES = ("tool-call", "tool-response")
_RESPONSE_HEADING = re.compile(r"(?:Call id: (?P<call>\S+)\n)?(?:Observation:\n|(?P<failed>Error:\n))?")


def rewrite(message: Fields, text: str) -> Fields:
    """The same message in OpenAI's shape."""
    if message["role"] == "tool-call":
        calls = unwrapped(text.removeprefix("Calling tools:").strip())
        said = {"content": None, "tool_calls": calls} if isinstance(calls, list) else {}
        return message | {"role": "assistant"} | said
    heading = _RESPONSE_HEADING.match(text)
    result = message | {"role": "tool", "content": text[heading.end() :] if heading else text}
    return (
        result | {"tool_call_id": heading["call"], "is_error": bool(heading["failed"]) or None} if heading else result
    )
