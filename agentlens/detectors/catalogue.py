"""Uses of the APIs that the settings list as retired, which may fail without a word."""

from collections.abc import Iterator
from datetime import UTC, datetime, time

from agentlens.detectors.base import Conclusion, Detection
from agentlens.mind.attempts import Attempt
from agentlens.mind.state import Mind
from agentlens.observe.api_use import holds_name, uses_api
from agentlens.settings import Settings
from agentlens.settings.globs import fits
from agentlens.settings.rules import RetiredApi
from agentlens.types.findings import SkippedCheck, sentence


class CataloguedUse(Detection):
    api: RetiredApi
    attempts: list[Attempt]


def detect_catalogued_apis(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not settings.catalogue:
        return
    attempts = [attempt for attempt in mind.attempts if not attempt.step.copied]
    if uncaptured := sum(attempt.step.arguments is None for attempt in attempts):
        yield SkippedCheck("stale_api", sentence("catalogue.uncaptured", calls=uncaptured))
    reported = {name for notice in mind.notices.values() for name in (notice.refusal.name, notice.refusal.subject)}
    for api in settings.catalogue:
        used = [attempt for attempt in attempts if _in_scope(attempt, api, mind) and uses_api(attempt.call, api)]
        # The environment may spell it longer or shorter: /v1/orders/17 for /v1/orders, `append` for `df.append`.
        if not used or any(holds_name(name, api.name) or api.name.endswith(f".{name}") for name in reported):
            continue
        if api.retired:
            if undated := [attempt.number for attempt in used if attempt.step.occurred_at is None]:
                reason = sentence("catalogue.undated", name=api.name, since=str(api.retired), steps=undated)
                yield SkippedCheck("stale_api", reason)
            retired_at = datetime.combine(api.retired, time(), UTC).timestamp() * 1e6
            used = [attempt for attempt in used if (attempt.step.occurred_at or 0) >= retired_at]
        if used:
            reported.add(api.name)
            is_often = len(used) >= settings.thresholds.loop_repeats_high
            yield CataloguedUse("catalogued", "high" if is_often else "medium", api, used)


def _in_scope(attempt: Attempt, api: RetiredApi, mind: Mind) -> bool:
    agent = attempt.step.agent or mind.session.agent or ""
    return (not api.tools or fits(attempt.call.tool, *api.tools)) and (not api.agents or fits(agent, *api.agents))
