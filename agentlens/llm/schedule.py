"""Phase 3, only when a model is named: put the sessions that deserve it to one tier, riskiest first."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from queue import Empty, SimpleQueue

import msgspec
from msgspec import Struct, field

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

    @property
    def failed(self) -> bool:
        return any(reason != OVER_BUDGET for _, reason in self.waiting)


class Job(Struct):
    chosen: Chosen
    work: Callable[[Asker], Opinion]
    cache: dict[str, Answer]
    requests: int
    tokens: int


class TierRun:
    """Threads only talk to the model. This one reads and writes the store, and holds it for moments."""

    def __init__(
        self, store: Store, tier: Tier, endpoint: Endpoint, prompts: Prompts, guidance: Guidance, settings: Models
    ) -> None:
        self._store, self._tier, self._endpoint = store, tier, endpoint
        self._prompts, self._guidance, self._settings = prompts, guidance, settings
        self._news: SimpleQueue[CachedReply | tuple[Chosen, Opinion | Exception]] = SimpleQueue()
        self._replies: list[CachedReply] = []
        self._judged: list[Judged] = []
        self._saved_at = time.monotonic()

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
        # The estimate for each session that is under way.
        running: dict[str, int] = {}
        job: Job | None = None
        try:
            while queue or job or running:
                if stop := self._endpoint.stopped or next((r for _, r in summary.waiting if r == OVER_BUDGET), None):
                    summary.waiting += [(one.session_id, stop) for one in (*([job.chosen] if job else []), *queue)]
                    queue, job = deque(), None
                has_room = len(running) < self._settings.concurrency
                if queue and not job and has_room:
                    job = self._prepare(queue.popleft(), again=again)
                # A session starts beside riskier ones only if the budget covers them all.
                elif job and (not running or budget.spent + sum(running.values()) + 2 * job.tokens <= budget.limit):
                    running[job.chosen.session_id] = 2 * job.tokens
                    threading.Thread(target=self._judge, args=(job, budget), daemon=True).start()
                    job = None
                elif running:
                    self._take_news(summary, running)
                    progress(len(summary.judged) + len(summary.waiting), len(chosen))
                if time.monotonic() - self._saved_at >= SAVE_SECONDS:
                    self._save()
        finally:
            while not self._news.empty():
                self._take_news(summary, running)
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

    def _judge(self, job: Job, budget: Budget) -> None:
        def keep(request: str, answer: Answer) -> None:
            self._news.put(CachedReply(job.chosen.session_id, request, msgspec.json.encode(answer).decode()))

        asker = Asker(self._endpoint, self._prompts, self._settings.reply_tokens, budget, job.cache, keep)
        try:
            self._news.put((job.chosen, job.work(asker)))
        except Exception as problem:  # The main thread would otherwise wait for ever.
            self._news.put((job.chosen, problem))

    def _take_news(self, summary: TierSummary, running: dict[str, int]) -> None:
        try:
            news = self._news.get(timeout=SAVE_SECONDS)
        except Empty:
            return
        if isinstance(news, CachedReply):
            self._replies.append(news)
            return
        chosen, result = news
        del running[chosen.session_id]
        if isinstance(result, Opinion):
            self._judged.append(Judged(chosen.session_id, chosen.reason, chosen.fingerprint, result))
            summary.judged.append(chosen.session_id)
            summary.kept += result.kept
            summary.dropped += result.dropped
            summary.gaps.update({gap.flaw for gap in result.gaps})
        elif isinstance(result, Unanswered):
            summary.waiting.append((chosen.session_id, result.reason))
        else:
            summary.waiting.append((chosen.session_id, Sentence("model.crashed", {"cause": repr(result)[:200]})))

    def _save(self) -> None:
        if self._replies or self._judged:
            save_opinions(self._store.db, self._replies, self._judged)
        self._replies, self._judged, self._saved_at = [], [], time.monotonic()
