"""Consult the models for a command, and say what they did."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from agentlens.cli import console
from agentlens.types.findings import sentence

if TYPE_CHECKING:
    from agentlens.batch.consult import ModelTiers
    from agentlens.llm.schedule import TierSummary
    from agentlens.report.wording import Wording
    from agentlens.store.store import Store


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


def consult(
    tiers: "ModelTiers", store: "Store", wording: "Wording", *, quiet: bool = False, only: frozenset[str] | None = None
) -> Consulted:
    """Warns of whatever was not judged."""
    with console.progress_bar(wording, quiet=quiet) as progress:
        summaries = tiers.consult(store, progress, only)
    if summaries is None:
        console.warn(wording.label("scan.warning", warning=wording.label("judging.busy")))
        return Consulted()
    for summary in () if tiers.dry_run else summaries:
        console.warn(*(wording.label("scan.warning", warning=told) for told in _shortfalls(summary, store, wording)))
    return Consulted(
        tuple(_as_data(summary, store, wording, dry_run=tiers.dry_run) for summary in summaries),
        tuple(_in_words(summary, wording, dry_run=tiers.dry_run) for summary in summaries),
        tuple(session_id for summary in summaries for session_id in summary.judged),
        tiers.dry_run,
        any(summary.failed for summary in summaries),
    )


def _in_words(summary: "TierSummary", wording: "Wording", *, dry_run: bool) -> str:
    counts = {name: getattr(summary, name) for name in ("tier", "model", "requests", "tokens", "kept", "dropped")}
    told = wording.label(
        "judging.idle" if not summary.chosen else "judging.estimate" if dry_run else "judging.done",
        **counts,
        sessions=sum(summary.chosen.values()),
        reasons=[wording.label("judging.chosen", reason=why, sessions=count) for why, count in summary.chosen.items()],
        judged=len(summary.judged),
        waiting=len(summary.waiting),
    )
    left = [wording.label("judging.unread", **summary.unread)] if summary.unread and summary.unread["sessions"] else []
    return wording.filters.text([told, *left])


def _waiting(summary: "TierSummary", store: "Store", wording: "Wording") -> dict[str, list[str]]:
    by_reason: dict[str, list[str]] = {}
    for session_id, reason in summary.waiting:
        by_reason.setdefault(store.clean(wording.text(reason)), []).append(store.clean(session_id))
    return by_reason


def _shortfalls(summary: "TierSummary", store: "Store", wording: "Wording") -> Iterator[str]:
    who = {"tier": summary.tier, "model": summary.model}
    for reason, sessions in _waiting(summary, store, wording).items():
        yield wording.label("judging.waiting", **who, sessions=len(sessions), reason=reason)
    for flaw, count in summary.gaps.items():
        yield wording.label("judging.gaps", **who, sessions=count, why=sentence(f"model.flaw.{flaw}"))


def _as_data(summary: "TierSummary", store: "Store", wording: "Wording", *, dry_run: bool) -> dict[str, Any]:
    names = ("tier", "model", "prompt_version", "chosen", "requests", "tokens", "kept", "dropped", "unread")
    return {
        **{name: getattr(summary, name) for name in names},
        "dry_run": dry_run,
        "judged": len(summary.judged),
        "partly_judged": dict(summary.gaps),
        "not_judged": [{"reason": why, "sessions": ids} for why, ids in _waiting(summary, store, wording).items()],
    }
