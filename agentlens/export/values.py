"""What every exported format writes alike."""

from datetime import UTC, datetime, timedelta
from typing import Any

from agentlens.trace import Step

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def moment(step: Step) -> datetime | None:
    return None if step.occurred_at is None else _EPOCH + timedelta(microseconds=step.occurred_at)


def call_id(step: Step) -> str | None:
    """Made anew, as a log's own may repeat. A result that answers no call gets an id that no call has."""
    return f"call-{step.call_step or step.number}" if step.kind in ("tool_call", "tool_result") else None


def present(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
