"""From sessions to incidents: grouping, attribution, risk and advice."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agentlens.opinion import Opinion
    from agentlens.settings import Settings
    from agentlens.trace import Session
    from agentlens.verdict import Analysis

# Raised whenever the same events would be analysed differently, so that stored sessions are analysed again.
ANALYSIS_VERSION = 1


def analyse(
    units: "list[list[Session]]", settings: "Settings", opinions: "dict[str, list[Opinion]] | None" = None
) -> "list[Analysis]":
    """Analyse a batch of units, each a root session with its sub-agents. `opinions` go by session id."""
    # Polars takes long to import, and a scan that finds nothing new needs only the version above.
    from agentlens.incidents.analysis import analyse_batch

    return analyse_batch(units, settings, opinions or {})
