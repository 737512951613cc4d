"""Rates in words."""

from agentlens.rates.chance import Rate
from agentlens.report.wording import label
from agentlens.types.findings import Sentence


def percent(share: float) -> str:
    """A rare problem must not read as 0%."""
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"


def rate_label(rate: Rate) -> Sentence:
    return label("rate", hits=rate.hits, sessions=rate.sessions, share=percent(rate.share))
