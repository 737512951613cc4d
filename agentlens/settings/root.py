"""The shape and defaults of agentlens.yaml."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, field

from agentlens.settings.alerts import Alerts
from agentlens.settings.llm import Models
from agentlens.settings.mappings import FieldMapping
from agentlens.settings.redaction import Redaction
from agentlens.settings.rules import RetiredApi, Rule
from agentlens.settings.schema import Section, Share, Text, Unique
from agentlens.settings.worlds import Case, Tool, World

Count = Annotated[int, Meta(ge=1)]


class Thresholds(Section, frozen=True):
    loop_repeats: Annotated[int, Meta(ge=2, description="Rounds without progress that make a loop.")] = 3
    loop_repeats_high: Annotated[int, Meta(ge=2, description="Rounds that make a loop high.")] = 6
    poll_patience: Annotated[
        int, Meta(ge=2, description="Unanswered polls that make a loop; twice as many with pauses.")
    ] = 6
    similar_arguments: Annotated[Share, Meta(description="Similarity at which two calls count as one.")] = 0.9
    stale_retries: Annotated[
        Count, Meta(description="Uses of a refused name, after the refusal, that raise the finding above low.")
    ] = 1
    drift_calls: Annotated[Count, Meta(description="Calls away from the goal that make drift.")] = 4
    drift_alignment: Annotated[Share, Meta(description="Alignment below which a call is away from the goal.")] = 0.6


class Weights(Section, frozen=True):
    """Points of a session's risk."""

    high_incident: Share = 0.5
    medium_incident: Share = 0.25
    low_incident: Share = 0.05
    failed_calls: Share = 0.15
    contradicted_beliefs: Share = 0.15
    unsourced_values: Share = 0.1
    writes: Share = 0.1


class Settings(Section, frozen=True):
    thresholds: Thresholds = field(default_factory=Thresholds)
    weights: Weights = field(default_factory=Weights)
    policies: Annotated[list[Rule], Unique(("id",))] = field(default_factory=list)
    catalogue: Annotated[list[RetiredApi], Unique(("name", "kind", "tools", "agents"))] = field(default_factory=list)
    allowed_actions: Annotated[
        list[Text], Meta(description="Unsafe actions to allow: patterns of findings, commands or paths (globs).")
    ] = field(default_factory=list)
    world: World | None = None
    tools: Annotated[list[Tool], Unique(("name",))] = field(default_factory=list)
    test_cases: Annotated[list[Case], Unique(("id",))] = field(default_factory=list)
    mappings: list[FieldMapping] = field(default_factory=list)
    alerts: Alerts = field(default_factory=Alerts)
    redaction: Redaction = field(default_factory=Redaction)
    models: Models = field(default_factory=Models)

    @property
    def has_expectations(self) -> bool:
        return bool(self.world or self.tools or self.test_cases)

    def digest(self) -> str:
        """Changes whenever an analysis made with other settings could be out of date."""
        # Mappings change what is read, and what is read anew is analysed anyway.
        analytic = msgspec.structs.replace(self, mappings=[], alerts=Alerts(), redaction=Redaction(), models=Models())
        # A setting that is not in use must not change the digests that stores already hold.
        encoded = msgspec.json.encode(analytic)
        for unused in (b'"allowed_actions":[],', b'"must_say":[],', b'"must_ask":[],'):
            encoded = encoded.replace(unused, b"")
        return hashlib.sha256(encoded).hexdigest()[:16]

    def without_secrets(self) -> "Settings":
        """Return a copy that is safe to print or send to a worker."""
        alerts = msgspec.structs.replace(self.alerts, webhooks=["(hidden)"] * len(self.alerts.webhooks))
        return msgspec.structs.replace(self, alerts=alerts)


def known_settings(given: Settings) -> dict[str, Settings]:
    """The settings that can be recognised in a store, by digest. It keeps no more of them than that."""
    return {settings.digest(): settings for settings in (Settings(), given)}
