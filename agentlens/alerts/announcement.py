"""Decide what one scan tells its webhooks, its output and its exit status."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from agentlens.alerts.delivery import Announcer, Delivery, Unheard
from agentlens.alerts.health import Concern
from agentlens.alerts.trend import ProblemNews
from agentlens.report.wording import Wording
from agentlens.settings.alerts import Alerts
from agentlens.store.database import sole_writer
from agentlens.store.redacted import RedactedStore
from agentlens.store.store import Store
from agentlens.types.findings import Severity


class Channels(NamedTuple):
    """Who is to be told."""

    webhooks: Sequence[str] = ()
    fail_on: Severity | None = None
    fail_unhealthy: bool = False
    quiet: bool = False
    as_json: bool = False

    @property
    def unattended(self) -> bool:
        """Whether the output, too, holds only what is new."""
        return self.quiet or self.as_json


class Announcement(NamedTuple):
    deliveries: list[Delivery]
    # A run that is unfinished raises no alarm, and leaves it to the next.
    unfinished: bool
    alarm: bool
    # The incidents that are due for an alarm, and those for unattended output. Worst first.
    alarming_ids: list[str]
    new_ids: list[str]
    # Their counterparts, when alerts go by problem.
    alarming_problems: list[ProblemNews]
    problems: list[ProblemNews]
    concerns: list[Concern]
    concerns_to_print: list[Concern]
    has_news: bool


@contextmanager
def announcing(
    store: Store, alerts: Alerts, channels: Channels, wording: Wording, *, unfinished: bool
) -> Iterator[Announcement]:
    """Post to the webhooks, and let the block print the rest. That counts as told only if the block ends well.

    Other scans wait meanwhile, or both would announce an incident, or one mark a severity that it never told.
    """
    lock = ExitStack()
    lock.enter_context(sole_writer(store.db))
    # Not `with`, which would blame the store for a closed pipe or an unwritable report.
    try:
        yield from _announce(Announcer(store, alerts), channels, wording, unfinished=unfinished)
    finally:
        lock.close()


def _announce(
    announcer: Announcer, channels: Channels, wording: Wording, *, unfinished: bool
) -> Iterator[Announcement]:
    store, concerns = announcer.store, announcer.concerns
    deliveries = [announcer.post(url, wording) for url in dict.fromkeys(channels.webhooks)]
    unfinished = unfinished or any(delivery.error for delivery in deliveries)
    due = announcer.findings("exit", channels.fail_on) if channels.fail_on else Unheard("exit")
    alarming = [problem for problem in due.problems if problem.change != "over"]
    alarm = not unfinished and bool(due.incident_ids or alarming or (channels.fail_unhealthy and concerns))
    news = announcer.news("output", announcer.least_printed) if channels.unattended else Unheard("output")
    new_ids, problems = news.incident_ids, news.problems
    if alarm:
        # A failing status always comes with its reason.
        new_ids = list(dict.fromkeys([*due.incident_ids, *new_ids]))
        printed = {problem.subject for problem in problems if problem.change != "over"}
        problems = [*(problem for problem in alarming if problem.subject not in printed), *problems]
    to_print = news.concerns if channels.quiet and not channels.fail_unhealthy else concerns

    yield Announcement(
        deliveries, unfinished, alarm, due.incident_ids, new_ids, alarming, problems, concerns, to_print, bool(news)
    )

    announcer.delivered(news)
    if isinstance(store, RedactedStore):
        store.keep_what_was_learnt()
    if not unfinished:
        # Last, so that a run which fails earlier leaves the alarm for the next one.
        announcer.delivered(due)
