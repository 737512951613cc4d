"""After the rules: the model, then the expert, each followed by an analysis that takes in what it said."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from agentlens.batch.scan import scan
from agentlens.llm.asking import Budget
from agentlens.llm.endpoint import Endpoint
from agentlens.llm.prompts import Prompts
from agentlens.llm.replies import ASSESSING, READING
from agentlens.llm.schedule import TierRun, TierSummary
from agentlens.llm.triage import Guidance, choose, unread
from agentlens.settings import Settings
from agentlens.settings.llm import Address
from agentlens.store.database import side_file
from agentlens.store.store import Store
from agentlens.types.opinions import Tier

# Of the budget, kept for the expert if one is named. What the model leaves is the expert's too.
EXPERT_SHARE = 0.25


class ModelTiers:
    """The models that the user named. Making one sends nothing, and fails at once on a mistake."""

    def __init__(
        self, addresses: dict[Tier, Address], settings: Settings, templates: Path | None, *, dry_run: bool, again: bool
    ) -> None:
        self.dry_run = dry_run
        self._settings, self._again = settings, again
        self._endpoints = {tier: Endpoint(address, settings.models) for tier, address in addresses.items()}
        for endpoint in () if dry_run else self._endpoints.values():
            endpoint.require_key()
        self._prompts = Prompts(templates, [READING, ASSESSING], policies=settings.models.policies)

    def consult(
        self, store: Store, progress: Callable[[str, int, int], None] | None, only: frozenset[str] | None = None
    ) -> list[TierSummary] | None:
        """None if another run is asking already. `only` names the sessions to read, whose reviews are hidden."""
        try:
            with FileLock(side_file(store.db, ".asking"), timeout=0):
                return self._consult(store, progress or (lambda *_: None), only)
        except Timeout:
            return None

    def _consult(
        self, store: Store, progress: Callable[[str, int, int], None], only: frozenset[str] | None
    ) -> list[TierSummary]:
        models = self._settings.models if only is None else msgspec.structs.replace(self._settings.models, sample=1.0)
        guidance, left = Guidance(store, only or frozenset()), models.budget
        summaries = []
        for tier, endpoint in self._endpoints.items():
            budget = Budget(int(left * (1 - EXPERT_SHARE)) if tier == "model" and "expert" in self._endpoints else left)
            chosen = choose(store, tier, models, self._asked_with(endpoint), again=self._again)
            chosen = [one for one in chosen if only is None or one.session_id in only]
            tier_run = TierRun(store, tier, endpoint, self._prompts, guidance, models)
            if self.dry_run:
                summaries.append(tier_run.estimate(chosen, budget, again=self._again))
            else:
                summaries.append(tier_run.run(chosen, budget, partial(progress, tier), again=self._again))
                summaries[-1].unread = unread(store, only) if tier == "model" else None
            left = max(left - budget.spent, 0)
            if summaries[-1].judged:
                scan([], store.db, self._settings.without_secrets(), jobs=1)
        return summaries

    def _asked_with(self, endpoint: Endpoint) -> str:
        models = self._settings.models
        parts = [endpoint.model, self._prompts.version, models.policies, models.window_tokens, models.window_steps]
        return hashlib.sha256(msgspec.json.encode([*parts, models.step_tokens, models.reply_tokens])).hexdigest()[:16]
