"""The settings that analyses really used. The store keeps only their digest, so they are known when one matches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import msgspec

from agentlens.compliance.audit.period import Row
from agentlens.report.tables import json_text
from agentlens.settings import Settings
from agentlens.settings.globs import fits
from agentlens.settings.near_misses import NearMiss
from agentlens.store.store import Store
from agentlens.types.events import AGENT_KINDS, Session

_ANALYTIC = ("thresholds", "weights", "policies", "catalogue", "allowed_actions", "world", "tools", "test_cases")


class Used(NamedTuple):
    analysis_version: str
    digest: str
    sessions: int
    settings: Settings | None
    is_default: bool

    @property
    def may_expect(self) -> bool:
        """Whether sessions may have been checked against unspoken expectations."""
        return self.settings is None or self.settings.has_expectations

    @property
    def predates_unsafe_actions(self) -> bool:
        """The first analysis version had no check for unsafe actions, so its sessions are not clean."""
        return self.analysis_version == "1"


def is_governed(session: Session, analysed_with: str, known: Mapping[str, Settings]) -> bool:
    """Whether the session is known to have been checked against a policy rule."""
    settings = known.get(analysed_with.partition(":")[2])
    agents = {step.agent or session.agent or "" for step in session.steps if step.kind in AGENT_KINDS}
    rules = settings.policies if settings else []
    return any(not rule.agents or any(fits(agent, *rule.agents) for agent in agents) for rule in rules)


def without_misspelt(settings: Settings, misses: Iterable[NearMiss]) -> Settings:
    """Leave out the rules whose every tool looks misspelt, since they clear no session."""
    wrong = {(miss.rule, miss.name) for miss in misses}
    rules = [rule for rule in settings.policies if not rule.tools or {(rule.id, name) for name in rule.tools} - wrong]
    return msgspec.structs.replace(settings, policies=rules)


def used_settings(sessions: Mapping[str, int], known: Mapping[str, Settings]) -> list[Used]:
    """`sessions` counts them by their `analysed_with`."""
    parts = [(*analysed_with.partition(":")[::2], count) for analysed_with, count in sorted(sessions.items())]
    default = Settings().digest()
    return [Used(version, digest, count, known.get(digest), digest == default) for version, digest, count in parts]


def setting_rows(used: Used, store: Store) -> Iterator[Row]:
    """List only analysis settings: the other sections hold webhook URLs and values to redact."""
    if used.settings is None:
        yield {"digest": used.digest, "setting": None, "value": "not recorded"}
        return
    for section in _ANALYTIC:
        values = msgspec.to_builtins(getattr(used.settings, section)) or {}
        for name, value in values.items() if isinstance(values, dict) else enumerate(values, start=1):
            text = store.clean(json_text(value)) if isinstance(value, dict | list | str) else value
            yield {"digest": used.digest, "setting": f"{section}.{name}", "value": text}
