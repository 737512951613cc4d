"""Settings for alerts and health checks."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, field

from agentlens.settings.schema import Mistake, Section, Validate
from agentlens.types.findings import Severity

AlertBy = Literal["incident", "problem"]


def check_webhook(url: str) -> None:
    """The URL is a secret, so the error never quotes it."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not (usable and url.isascii() and url.isprintable() and " " not in url):
        raise Mistake("not a valid webhook URL. Write https://HOST/PATH, in ASCII and without spaces.")


class Alerts(Section, frozen=True):
    webhooks: Annotated[
        list[Annotated[str, Validate(check_webhook)]], Meta(description="URLs that are sent new incidents.")
    ] = field(default_factory=list)
    webhook_severity: Annotated[Severity, Meta(description="The lowest severity sent to a webhook.")] = "medium"
    silence_hours: Annotated[
        float, Meta(ge=0, description="Hours without new logs before a warning; 0 turns it off.")
    ] = 26
    volume_hours: Annotated[float, Meta(ge=1, description="The length of the periods whose volume is compared.")] = 24
    volume_share: Annotated[float, Meta(ge=0, le=1, description="Warn below this share of the usual volume.")] = 0.2
    skipped_rise: Annotated[
        float, Meta(ge=0, le=1, description="Warn if the share of sessions that skip a check rises by more.")
    ] = 0.3
    alert_by: Annotated[
        AlertBy, Meta(description="Whether to announce every incident, or problems that are new, rising or over.")
    ] = "incident"
