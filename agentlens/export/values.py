"""Values shared by all export formats."""

from typing import Any

from agentlens.types.events import Step


def call_id(step: Step) -> str | None:
    """Generate an id, since a log's own may repeat. An unmatched result gets an id that no call has."""
    return f"call-{step.call_step or step.number}" if step.kind in ("tool_call", "tool_result") else None


def present(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
