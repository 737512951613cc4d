"""Hold the tool names in rules against those that the stored sessions know."""

from collections.abc import Sequence

from agentlens.settings.globs import fits
from agentlens.settings.near_misses import NearMiss, near_misses
from agentlens.settings.rules import Rule
from agentlens.store.store import Store

_CALLED = "SELECT DISTINCT tool FROM stored_steps WHERE kind = 'tool_call' AND tool IS NOT NULL"
_OFFERED = (
    """SELECT DISTINCT unnest(from_json(body -> '$.session.offered_tools', '["VARCHAR"]')) FROM stored_sessions"""
)


def misspelt_tools(store: Store, rules: Sequence[Rule]) -> list[NearMiss]:
    """Across the store, since one session often calls only one of two tools with similar names."""
    if not rules:
        return []
    suspects = list(near_misses(rules, [tool for (tool,) in store.select(_CALLED)[1]]))
    offered = [tool for (tool,) in store.select(_OFFERED)[1]] if suspects else []
    return [miss for miss in suspects if not any(fits(tool, miss.name) for tool in offered)]
