"""The options that name models, and what a command says of their work."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from agentlens.cli import console, options

if TYPE_CHECKING:
    from agentlens.opinion import Tier
    from agentlens.pipeline.consulting import Panel
    from agentlens.pipeline.judging import TierSummary
    from agentlens.report.wording import Wording
    from agentlens.settings import Settings
    from agentlens.settings.models import Address
    from agentlens.store import Store

EXPERT_KEY = "AGENTLENS_EXPERT_API_KEY"
WORST_FIRST = """
    SELECT incident_id FROM incidents JOIN sessions USING (session_id)
    WHERE incident_id IN {0} OR session_id IN {0} ORDER BY severity_rank(severity) DESC, risk DESC, incident_id"""


class NamedModels(NamedTuple):
    addresses: "dict[Tier, Address]"
    budget: int | None
    dry_run: bool
    ask_again: bool

    def panel(self, settings: "Settings", wording: "Wording") -> "Panel | None":
        if not self.addresses:
            return None
        from msgspec.structs import replace

        from agentlens.pipeline.consulting import Panel

        if self.budget is not None:
            settings = replace(settings, models=replace(settings.models, budget=self.budget))
        return Panel(self.addresses, settings, wording.overrides, dry_run=self.dry_run, again=self.ask_again)


def addresses_of(
    model: str | None, base_url: str | None, expert_model: str | None, expert_base_url: str | None
) -> "dict[Tier, Address]":
    from agentlens.settings.models import Address

    if (expert_base_url and not expert_model) or (base_url and not (model or expert_model)):
        raise click.UsageError("Base URLs need a model to ask there. Name one with --model or --expert-model.")
    addresses: dict[Tier, Address] = {"model": Address(model, base_url)} if model else {}
    if expert_model:
        # One server's key is never sent to another.
        shared = Address("").key_variables if expert_base_url in (None, base_url) else ()
        addresses["expert"] = Address(expert_model, expert_base_url or base_url, (EXPERT_KEY, *shared))
    return addresses


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """They reach the command as one `models`."""

    @options.model
    @options.base_url
    @options.expert_model
    @options.expert_base_url
    @click.option("--budget", type=click.IntRange(min=0), metavar="TOKENS", help="The most that the models may spend.")
    @click.option("--dry-run", is_flag=True, help="Ask no model, and estimate what it would cost. The rules still run.")
    @click.option("--ask-again", is_flag=True, help="Retry what a model refused or garbled in earlier runs.")
    @wraps(command)
    def with_models(
        model: str | None,
        base_url: str | None,
        expert_model: str | None,
        expert_base_url: str | None,
        budget: int | None,
        dry_run: bool,
        ask_again: bool,
        **others: Any,
    ) -> Any:
        addresses = addresses_of(model, base_url, expert_model, expert_base_url)
        if not addresses and (budget is not None or dry_run or ask_again):
            raise click.UsageError("--budget, --dry-run and --ask-again need a model. Name one with --model.")
        return command(models=NamedModels(addresses, budget, dry_run, ask_again), **others)

    return with_models


class Consulted(NamedTuple):
    """What the models did in one run."""

    # For a program, and for a person.
    tiers: tuple[dict[str, Any], ...] = ()
    lines: tuple[str, ...] = ()
    judged: tuple[str, ...] = ()
    is_estimate: bool = False
    failed: bool = False

    @property
    def has_news(self) -> bool:
        return self.is_estimate or any(tier["not_judged"] or tier["partly_judged"] for tier in self.tiers)

    def worst_first(self, store: "Store", incident_ids: list[str]) -> list[str]:
        """Those incidents, and those of the sessions that were judged."""
        if not self.judged:
            return incident_ids
        from agentlens.store.queries import LIST, listed

        rows = store.select(WORST_FIRST.format(LIST), [listed(incident_ids), listed(self.judged)])[1]
        return [incident_id for (incident_id,) in rows]


def consult(
    panel: "Panel", store: "Store", wording: "Wording", *, quiet: bool = False, only: frozenset[str] | None = None
) -> Consulted:
    """Warns of whatever was not judged."""
    titles = {tier: wording.label(f"progress.{tier}") for tier in ("model", "expert")}
    with nullcontext() if quiet else console.progress_bar(titles) as progress:
        summaries = panel.consult(store, progress, only)
    if summaries is None:
        console.warn(wording.label("scan.warning", warning=wording.label("judging.busy")))
        return Consulted()
    for summary in () if panel.dry_run else summaries:
        console.warn(*(wording.label("scan.warning", warning=told) for told in _shortfalls(summary, store, wording)))
    return Consulted(
        tuple(_as_data(summary, store, wording, dry_run=panel.dry_run) for summary in summaries),
        tuple(_in_words(summary, wording, dry_run=panel.dry_run) for summary in summaries),
        tuple(session_id for summary in summaries for session_id in summary.judged),
        panel.dry_run,
        any(summary.failed for summary in summaries),
    )


def _in_words(summary: "TierSummary", wording: "Wording", *, dry_run: bool) -> str:
    counts = {name: getattr(summary, name) for name in ("tier", "model", "requests", "tokens", "kept", "dropped")}
    return wording.label(
        "judging.idle" if not summary.chosen else "judging.estimate" if dry_run else "judging.done",
        **counts,
        sessions=sum(summary.chosen.values()),
        reasons=[wording.label("judging.chosen", reason=why, sessions=count) for why, count in summary.chosen.items()],
        judged=len(summary.judged),
        waiting=len(summary.waiting),
    )


def _waiting(summary: "TierSummary", store: "Store", wording: "Wording") -> dict[str, list[str]]:
    by_reason: dict[str, list[str]] = {}
    for session_id, reason in summary.waiting:
        by_reason.setdefault(store.clean(wording.text(reason)), []).append(store.clean(session_id))
    return by_reason


def _shortfalls(summary: "TierSummary", store: "Store", wording: "Wording") -> Iterator[str]:
    from agentlens.verdict import sentence

    who = {"tier": summary.tier, "model": summary.model}
    for reason, sessions in _waiting(summary, store, wording).items():
        yield wording.label("judging.waiting", **who, sessions=len(sessions), reason=reason)
    for flaw, count in summary.gaps.items():
        yield wording.label("judging.gaps", **who, sessions=count, why=sentence(f"model.flaw.{flaw}"))


def _as_data(summary: "TierSummary", store: "Store", wording: "Wording", *, dry_run: bool) -> dict[str, Any]:
    names = ("tier", "model", "prompt_version", "chosen", "requests", "tokens", "kept", "dropped")
    return {
        **{name: getattr(summary, name) for name in names},
        "dry_run": dry_run,
        "judged": len(summary.judged),
        "partly_judged": dict(summary.gaps),
        "not_judged": [{"reason": why, "sessions": ids} for why, ids in _waiting(summary, store, wording).items()],
    }
