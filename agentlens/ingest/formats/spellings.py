"""Facts that logs write beside their messages, under their common spellings."""

from decimal import Decimal
from typing import Any

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text, decoded, first, plain
from agentlens.types.events import Outcome, Status
from agentlens.types.times import parse_time

SESSION = (
    *("session_id", "sessionId", "sessionID", "conversation_id", "conversationId", "thread_id", "threadId"),
    *("chat_id", "chatId", "session", "trace_id", "traceId", "run_id", "runId"),
)
TIME = ("timestamp", "ts", "time", "created_at", "createdAt", "created", "@timestamp", "datetime")
AGENT = ("agent", "agent_name", "agentName", "agent_id", "agentId")
MODEL = ("model", "model_name")

_INPUT_TOKENS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
_OUTPUT_TOKENS = ("output_tokens", "completion_tokens")
_TOKENS = frozenset({"prompt_tokens", *_INPUT_TOKENS, *_OUTPUT_TOKENS})
_ABOUT_THE_SESSION = frozenset({"outcome", "reward", "rating", "prompt_version", "promptVersion", "tools", "functions"})
_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("ok", "success", "succeeded"), "ok"),
    **dict.fromkeys(("error", "failed", "failure", "timeout"), "error"),
    **dict.fromkeys(("denied", "rejected", "declined"), "denied"),
    **dict.fromkeys(("cancelled", "canceled"), "cancelled"),
    "pending": "pending",
}
_OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("succeeded", "success", "successful", "passed", "pass", "resolved"), "succeeded"),
    **dict.fromkeys(("failed", "failure", "fail", "error"), "failed"),
}
_FACETS = {
    "belief": ("belief", "beliefs", "信念"),
    "goal": ("goal", "goals", "desire", "desires", "目标"),
    "intent": ("intent", "intents", "intention", "intentions", "意图"),
    "knowledge": ("knowledge", "知识"),
}


def session_of(fields: Fields) -> str | None:
    for spelling in SESSION:
        if (value := fields.get(spelling)) is not None and (name := as_name(value)):
            return name
    metadata = fields.get("metadata")
    return as_name(first(as_object(metadata), SESSION)) if metadata else None


def time_of(fields: Fields) -> int | None:
    value = first(fields, TIME)
    return None if value is None else parse_time(value)


def status_of(fields: Fields) -> Status | None:
    """What the producer flagged about a result. Its body is not read."""
    word = fields.get("status")
    status = _STATUSES.get(word.lower()) if isinstance(word, str) else None
    flag, success = first(fields, ("is_error", "isError")), fields.get("success")
    exit_code = as_name(first(fields, ("exit_code", "exitCode", "returncode")))
    if status in ("denied", "cancelled"):
        return status
    if flag is True or success is False or fields.get("error") or exit_code not in (None, "0"):
        return "error"
    return status or ("ok" if flag is False or success is True or exit_code == "0" else None)


def tokens_of(fields: Fields) -> tuple[int | None, int | None]:
    """Input and output tokens. Input includes what was cached, which Anthropic counts apart."""
    usage = as_object(fields.get("usage")) or fields
    if _TOKENS.isdisjoint(usage):
        return None, None
    output = as_count(first(usage, _OUTPUT_TOKENS))
    if (prompt := as_count(usage.get("prompt_tokens"))) is not None:
        return prompt, output
    counts = [count for key in _INPUT_TOKENS if (count := as_count(usage.get(key))) is not None]
    return (as_count(sum(counts)) if counts else None), output


def session_details(fields: Fields) -> dict[str, Any]:
    """What a record says of its whole session."""
    if _ABOUT_THE_SESSION.isdisjoint(fields):
        return {}
    details = {
        "outcome": _outcome(fields),
        "prompt_version": as_name(first(fields, ("prompt_version", "promptVersion"))),
        "tools": [name for tool in as_list(first(fields, ("tools", "functions"))) if (name := _tool_name(tool))],
    }
    return {key: value for key, value in details.items() if value} | _rating(fields.get("rating"))


def _rating(value: object) -> dict[str, float]:
    return {"rating": rating} if (rating := _number(value)) is not None and -1e9 < rating < 1e9 else {}


def _number(value: object) -> float | None:
    """Exports from tables write numbers and flags as text."""
    if value is None:
        return None
    if isinstance(value, str):
        value = decoded(value.lower())
    if not isinstance(value, int | float | Decimal) or value != value:
        return None
    # A whole number may be too large for a float.
    return float(Decimal(value))


def true_state_of(fields: Fields) -> Fields:
    state = as_object(fields.get("true_state"))
    return plain(state) if state else state


def annotations_of(labels: object) -> dict[str, str]:
    """A log's own labels of the agent's mind, by facet. A label that names no facet describes a belief."""
    value = decoded(labels)
    if not value:
        return {}
    by_key = {str(key).lower().removeprefix("agent_"): label for key, label in as_object(value).items()}
    found = {facet: text for facet, keys in _FACETS.items() if (text := _label(first(by_key, keys)))}
    return found or {"belief": _label(value)}


def _label(value: object) -> str:
    return "; ".join(map(_label, value)) if isinstance(value, list) else as_text(value) or ""


def _outcome(fields: Fields) -> Outcome | None:
    word, reward = fields.get("outcome"), _number(fields.get("reward"))
    if isinstance(word, str) and word.lower() in _OUTCOMES:
        return _OUTCOMES[word.lower()]
    if reward is not None:
        # Partial credit is neither.
        return "succeeded" if reward >= 1 else "failed" if reward <= 0 else None
    return None


def _tool_name(tool: object) -> str | None:
    if isinstance(tool, dict):
        return as_name(as_object(tool.get("function")).get("name") or tool.get("name"))
    return as_name(tool)
