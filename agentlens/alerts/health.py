"""Signs that a lack of incidents means a lack of usable logs. Runs are given newest first."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from agentlens.report.wording import label
from agentlens.settings.alerts import Alerts
from agentlens.store.runs import ScanRun
from agentlens.types.findings import Sentence

CHECKS = ("silence", "volume", "skipped_checks")
HOUR = 3600
# A daily job never starts exactly a day after the last.
PERIOD_SLACK = 0.95
FEWEST_PERIODS, MOST_PERIODS = 3, 14
# Below these, chance alone would raise warnings.
FEWEST_EVENTS = 100
FEWEST_SESSIONS = 20


class Concern(Struct):
    check: str
    sentence: Sentence


def concerns(runs: list[ScanRun], alerts: Alerts, now: float) -> list[Concern]:
    found = [_silence(runs, alerts, now) or _collapse(runs, alerts, now), _skipping(runs, alerts)]
    return [concern for concern in found if concern]


def _silence(runs: list[ScanRun], alerts: Alerts, now: float) -> Concern | None:
    seconds = now - runs[0].ran_at
    if not runs[0].events:
        return Concern("silence", label("health.empty")) if alerts.silence_hours else None
    if 0 < alerts.silence_hours * HOUR <= seconds:
        return Concern("silence", label("health.silence", seconds=seconds))
    return None


def _collapse(runs: list[ScanRun], alerts: Alerts, now: float) -> Concern | None:
    period = alerts.volume_hours * HOUR
    volumes = list(islice(_volumes(runs, period, now), 1 + MOST_PERIODS))
    if len(volumes) <= FEWEST_PERIODS:
        return None
    latest, *earlier = volumes
    usual = sorted(earlier)[(len(earlier) - 1) // 2]
    if usual < FEWEST_EVENTS or latest >= usual * alerts.volume_share:
        return None
    return Concern("volume", label("health.volume", events=round(latest), usual=round(usual), seconds=period))


def _volumes(runs: list[ScanRun], period: float, now: float) -> Iterator[float]:
    """Events per period, going back from now. The oldest run only marks a start: it may have read years of logs."""
    end, events = now, 0
    for run in runs:
        if end - run.ran_at >= period * PERIOD_SLACK:
            yield events * period / (end - run.ran_at)
            end, events = run.ran_at, 0
        events += run.events


def _skipping(runs: list[ScanRun], alerts: Alerts) -> Concern | None:
    recent: Counter[str] = Counter()
    earlier: Counter[str] = Counter()
    recent_sessions = earlier_sessions = 0
    for run in runs:
        if recent_sessions < FEWEST_SESSIONS:
            recent_sessions += run.sessions
            recent.update(run.skipped)
        else:
            earlier_sessions += run.sessions
            earlier.update(run.skipped)
    if not recent or earlier_sessions < FEWEST_SESSIONS:
        return None
    shares = {kind: (recent[kind] / recent_sessions, earlier[kind] / earlier_sessions) for kind in sorted(recent)}
    kind = max(shares, key=lambda kind: shares[kind][0] - shares[kind][1])
    share, usual = shares[kind]
    if share - usual <= alerts.skipped_rise:
        return None
    return Concern("skipped_checks", label("health.skipped", kind=kind, share=share, usual=usual))
