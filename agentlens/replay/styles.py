"""Styled text for the debugger. Text is always built from pieces, so nothing in a log is read as markup."""

from rich.text import Text

from agentlens.report.spans import Spans, inert
from agentlens.report.wording import Wording

STYLES = {
    "code": "cyan",
    "citation": "underline",
    "high": "bold red",
    "medium": "bold yellow",
    "low": "bold blue",
    "failed": "bold yellow",
    "healthy": "bold green",
    "contradicted": "bold red",
    "supported": "green",
    "unverified": "yellow",
    "user": "bold",
    "system": "dim",
    "context": "dim",
    "thought": "italic",
    "tool_result": "dim",
}
STATUS_SIGNS = {"supported": "✓", "contradicted": "✗", "unverified": "?"}


def styled(spans: Spans, wording: Wording) -> Text:
    return Text.assemble(*((wording.punctuate(span), STYLES.get(span.kind, "")) for span in spans))


def one_line(text: str, most: int) -> str:
    flat = inert(" ".join(text[: most * 8].split()))
    return flat if len(flat) <= most else flat[: most - 1] + "…"
