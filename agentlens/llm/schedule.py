"""Phase 3, only when a model is named: send the sessions to one tier, riskiest first."""

import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial

import msgspec
from msgspec import Struct, field

from agentlens.background import in_background
from agentlens.llm.asking import OVER_BUDGET, Answer, Asker, Budget, Estimator
from agentlens.llm.endpoint import Endpoint, Unanswered
from agentlens.llm.prompts import Prompts
from agentlens.llm.tiers import form_opinion
from agentlens.llm.triage import Chosen, Guidance
from agentlens.settings.llm import Models
from agentlens.store.opinions import CachedReply, Judged, cached_replies, save_opinions
from agentlens.store.store import Store
from agentlens.types.findings import Sentence
from agentlens.types.opinions import Opinion, Tier

# A run that is killed loses at most this much of what it paid for.
SAVE_SECONDS = 1.0


class TierSummary(Struct):
    tier: Tier
    model: str
    prompt_version: str
    # Sessions by the reason for which they were chosen.
    chosen: dict[str, int]
    judged: list[str] = field(default_factory=list)
    requests: int = 0
    tokens: int = 0
    kept: int = 0
    dropped: int = 0
    # Sessions that were judged in part, by the flaw of a reply.
    gaps: Counter[str] = field(default_factory=Counter)
    # Sessions that wait for a later run, each with the reason.
    waiting: list[tuple[str, Sentence]] = field(default_factory=list)
    # The store's sessions, and their steps, that no model has read after this run. None for an expert or a dry run.
    unread: dict[str, int] | None = None

    @property
    def failed(self) -> bool:
        return any(reason != OVER_BUDGET for _, reason in self.waiting)

    def count(self, session_id: str, opinion: Opinion) -> None:
        self.judged.append(session_id)
        self.kept += opinion.kept
        self.dropped += opinion.dropped
        self.gaps.update({gap.flaw for gap in opinion.gaps})


class Job(Struct):
    chosen: Chosen
    work: Callable[[Asker], Opinion]
    cache: dict[str, Answer]
    requests: int
    tokens: int


def _affordable(jobs: list[Job], budget: Budget) -> bool:
    """A session starts beside riskier ones only if the budget covers twice the estimate for them all."""
    return budget.spent + 2 * sum(job.tokens for job in jobs) <= budget.limit


class TierRun:
    """Worker threads only call the model. The main thread reads and writes the store, holding it briefly."""

    def __init__(
        self, store: Store, tier: Tier, endpoint: Endpoint, prompts: Prompts, guidance: Guidance, settings: Models
    ) -> None:
        self._store, self._tier, self._endpoint = store, tier, endpoint
        self._prompts, self._guidance, self._settings = prompts, guidance, settings
        # The threads append to this.
        self._replies: deque[CachedReply] = deque()
        self._judged: list[Judged] = []
        self._next_save = time.monotonic() + SAVE_SECONDS

    def estimate(self, chosen: list[Chosen], budget: Budget, *, again: bool) -> TierSummary:
        summary = self._summary(chosen)
        for job in filter(None, (self._prepare(one, again=again) for one in chosen)):
            summary.requests += job.requests
            summary.tokens += job.tokens
            if summary.tokens > budget.limit:
                summary.waiting.append((job.chosen.session_id, OVER_BUDGET))
        budget.spent = min(summary.tokens, budget.limit)
        return summary

    def run(
        self, chosen: list[Chosen], budget: Budget, progress: Callable[[int, int], None], *, again: bool
    ) -> TierSummary:
        summary, queue = self._summary(chosen), deque(chosen)
        running: dict[Future[Opinion], Job] = {}
        job: Job | None = None
        try:
            while queue or job or running:
                if stop := self._endpoint.stopped or next((r for _, r in summary.waiting if r == OVER_BUDGET), None):
                    summary.waiting += [(one.session_id, stop) for one in (*([job.chosen] if job else []), *queue)]
                    queue, job = deque(), None
                has_room = len(running) < self._settings.concurrency
                if queue and not job and has_room:
                    job = self._prepare(queue.popleft(), again=again)
                elif job and (not running or _affordable([*running.values(), job], budget)):
                    running[in_background(partial(self._judge, job, budget))] = job
                    job = None
                elif running:
                    self._collect(summary, running, max(0, self._next_save - time.monotonic()))
                    progress(len(summary.judged) + len(summary.waiting), len(chosen))
                if time.monotonic() >= self._next_save:
                    self._save()
        finally:
            self._collect(summary, running, 0)
            self._save()
        summary.requests, summary.tokens = budget.requests, budget.spent
        return summary

    def _summary(self, chosen: list[Chosen]) -> TierSummary:
        reasons = dict(Counter(one.reason for one in chosen))
        return TierSummary(self._tier, self._endpoint.model, self._prompts.version, reasons)

    def _prepare(self, chosen: Chosen, *, again: bool) -> Job | None:
        """None if the session has been erased since it was chosen."""
        with self._store as store:
            analysis = next(store.analyses([chosen.session_id]), None)
            if analysis is None:
                return None
            replies = cached_replies(store, chosen.session_id)
            guidance = self._guidance.for_session(chosen.session_id, analysis)
        answers = {request: msgspec.json.decode(answer, type=Answer) for request, answer in replies.items()}
        cache = {request: answer for request, answer in answers.items() if not (again and answer.flaw)}

        def work(asker: Asker) -> Opinion:
            blank = Opinion(self._tier, self._endpoint.model, self._prompts.version)
            return form_opinion(blank, analysis, set(chosen.incident_ids), guidance, asker, self._settings)

        estimator = Estimator(self._endpoint, self._prompts, self._settings.reply_tokens, Budget(0), cache)
        work(estimator)
        return Job(chosen, work, cache, estimator.requests, estimator.tokens)

    def _judge(self, job: Job, budget: Budget) -> Opinion:
        def keep(request: str, answer: Answer) -> None:
            self._replies.append(CachedReply(job.chosen.session_id, request, msgspec.json.encode(answer).decode()))

        return job.work(Asker(self._endpoint, self._prompts, self._settings.reply_tokens, budget, job.cache, keep))

    def _collect(self, summary: TierSummary, running: dict[Future[Opinion], Job], seconds: float) -> None:
        done = wait(running, seconds, FIRST_COMPLETED).done
        for future in [future for future in running if future in done]:
            chosen = running.pop(future).chosen
            try:
                opinion = future.result()
            except Unanswered as unanswered:
                summary.waiting.append((chosen.session_id, unanswered.reason))
            except Exception as problem:
                summary.waiting.append((chosen.session_id, Sentence("model.crashed", {"cause": repr(problem)[:200]})))
            else:
                self._judged.append(Judged(chosen.session_id, chosen.reason, chosen.fingerprint, opinion))
                summary.count(chosen.session_id, opinion)

    def _save(self) -> None:
        replies = [self._replies.popleft() for _ in range(len(self._replies))]
        if replies or self._judged:
            save_opinions(self._store.db, replies, self._judged)
        self._judged, self._next_save = [], time.monotonic() + SAVE_SECONDS
