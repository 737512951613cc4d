"""How models are used once one is named. A settings file cannot name one, so it never sends a log anywhere."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field

from agentlens.settings.schema import Section, Text, Unique
from agentlens.types.findings import Severity


class Address(NamedTuple):
    """A model as the command line names it."""

    model: str
    base_url: str | None = None
    # The variables that may hold its key, in order.
    key_variables: tuple[str, ...] = ("AGENTLENS_API_KEY", "OPENAI_API_KEY")


class PlainPolicy(Section, frozen=True):
    id: Annotated[Text, Meta(description="The policy's name in findings.")]
    text: Annotated[Text, Meta(description="The policy, in plain language.")]
    severity: Severity = "medium"


class Models(Section, frozen=True):
    policies: Annotated[list[PlainPolicy], Unique(("id",))] = field(default_factory=list)
    sample: Annotated[float, Meta(ge=0, le=1, description="The share of unremarkable sessions that is read.")] = 1.0
    long_steps: Annotated[int, Meta(ge=1, description="Steps that make a session long.")] = 100
    surprises: Annotated[int, Meta(ge=1, description="Very surprising calls that make a session surprising.")] = 3
    budget: Annotated[int, Meta(ge=0, description="Tokens that one run may spend.")] = 1_000_000
    concurrency: Annotated[int, Meta(ge=1, le=64, description="Concurrent requests.")] = 4
    window_tokens: Annotated[int, Meta(ge=300, description="Tokens of steps in one request.")] = 24_000
    window_steps: Annotated[int, Meta(ge=2, description="Steps in one request.")] = 200
    step_tokens: Annotated[int, Meta(ge=20, description="Tokens of text that are sent for an average step.")] = 80
    reply_tokens: Annotated[int, Meta(ge=100, description="The longest reply, with any reasoning.")] = 4096
    timeout_seconds: Annotated[float, Meta(ge=0.1, description="How long to wait for a reply.")] = 300
    retries: Annotated[int, Meta(ge=0, le=10, description="Retries after a rate limit, timeout or server error.")] = 3
