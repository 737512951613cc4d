"""The options that name models and limit their work."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from agentlens.cli import options

if TYPE_CHECKING:
    from agentlens.batch.consult import ModelTiers
    from agentlens.report.wording import Wording
    from agentlens.settings import Settings
    from agentlens.settings.llm import Address
    from agentlens.types.opinions import Tier

EXPERT_KEY = "AGENTLENS_EXPERT_API_KEY"


class NamedModels(NamedTuple):
    addresses: "dict[Tier, Address]"
    budget: int | None
    dry_run: bool
    ask_again: bool

    def tiers(self, settings: "Settings", wording: "Wording") -> "ModelTiers | None":
        if not self.addresses:
            return None
        from msgspec.structs import replace

        from agentlens.batch.consult import ModelTiers

        if self.budget is not None:
            settings = replace(settings, models=replace(settings.models, budget=self.budget))
        return ModelTiers(self.addresses, settings, wording.overrides, dry_run=self.dry_run, again=self.ask_again)


def addresses_of(
    model: str | None, base_url: str | None, expert_model: str | None, expert_base_url: str | None
) -> "dict[Tier, Address]":
    from agentlens.settings.llm import Address

    if (expert_base_url and not expert_model) or (base_url and not (model or expert_model)):
        raise click.UsageError("A base URL was given without a model. Name one with --model or --expert-model.")
    addresses: dict[Tier, Address] = {"model": Address(model, base_url)} if model else {}
    if expert_model:
        # One server's key is never sent to another.
        shared = Address("").key_variables if expert_base_url in (None, base_url) else ()
        addresses["expert"] = Address(expert_model, expert_base_url or base_url, (EXPERT_KEY, *shared))
    return addresses


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the model options, which the command receives as one `models` argument."""

    @options.model
    @options.base_url
    @options.expert_model
    @options.expert_base_url
    @click.option("--budget", type=click.IntRange(min=0), metavar="TOKENS", help="The token limit for this run.")
    @click.option("--dry-run", is_flag=True, help="Estimate the cost without calling a model. The rules still run.")
    @click.option("--ask-again", is_flag=True, help="Retry requests that got a refusal or an invalid reply.")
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
