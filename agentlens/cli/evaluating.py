"""An evaluation from start to exit status."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec import to_builtins

from agentlens.batch.scan import ScanSummary, is_current, scan
from agentlens.cli import console
from agentlens.cli.listing import show_rows
from agentlens.cli.model_options import NamedModels
from agentlens.cli.models import Consulted, consult
from agentlens.cli.scanning import PROBLEMS_SHOWN, problems
from agentlens.cli.sharing import store_for_sharing
from agentlens.cli.status import Status
from agentlens.errors import UsageError
from agentlens.evaluation import Evaluation, evaluate, read_labels
from agentlens.evaluation.labels import Label
from agentlens.evaluation.model_opinions import RULES, forget_opinions, judged_in_full
from agentlens.evaluation.scoring import side_by_side
from agentlens.report.wording import Wording
from agentlens.settings import Settings
from agentlens.store.database import copy_store
from agentlens.store.store import Store
from agentlens.types.findings import Severity

SCORE_COLUMNS = ("kind", "measure", "judge", "count", "total", "rate", "misses")
MISS_COLUMNS = ("kind", "miss", "judge", "session_id", "label_line", "detail")
ESTIMATE_COLUMNS = ("tier", "model", "prompt_version", "chosen", "requests", "tokens", "not_judged")


def run_eval(
    labels_file: Path,
    paths: Sequence[str],
    truth: Sequence[str],
    db: Path,
    settings: Settings,
    minimum: Severity,
    output_format: str,
    models: NamedModels,
    wording: Wording,
    *,
    redact: bool,
) -> Status:
    labels, summary = read_labels(labels_file), ScanSummary()
    tiers = models.tiers(settings, wording)
    with tempfile.TemporaryDirectory(prefix="agentlens-") as folder:
        scored = db
        if paths or truth or tiers or not is_current(db, settings):
            scored = Path(folder) / "eval.duckdb"
            if not paths:
                copy_store(db, scored)
                forget_opinions(scored)
            with console.progress_bar(wording) as progress:
                summary = scan(paths, scored, settings, truth=truth, progress=progress)
        by_rules = evaluate(labels, Store(scored), minimum)
        console.warn(*problems(summary, wording))
        _report_unmatched(by_rules.unmatched, labels, labels_file, "these logs" if paths else str(db), wording)
        status = Status.REJECTED if summary.rejected or by_rules.unmatched else Status.DONE
        if not tiers:
            _show({RULES: by_rules}, output_format, wording)
            return status
        shared = store_for_sharing(scored, settings, redact=redact)
        labelled = {label.session_id for label in labels} - {label.session_id for label in by_rules.unmatched}
        consulted = consult(tiers, shared, wording, only=frozenset(labelled))
        if consulted.is_estimate:
            _show_estimate(consulted, output_format)
            return status
        judged = _judged(labelled, consulted, shared, wording)
        if not judged:
            return Status.UNFINISHED
        labels = [label for label in labels if label.session_id in judged]
        name = " + ".join(address.model for address in models.addresses.values())
        sides = {
            RULES: evaluate(labels, Store(scored), minimum),
            f"model {name}" if name == RULES else name: evaluate(labels, Store(scored), minimum, with_models=True),
        }
    _show(sides, output_format, wording)
    return status if judged == labelled else Status.REJECTED


def _report_unmatched(unmatched: list[Label], labels: list[Label], file: Path, place: str, wording: Wording) -> None:
    if len(unmatched) == len(labels):
        raise UsageError(
            f"{file}: none of its sessions, such as {labels[0].session_id!r}, is in {place}. "
            "Name the labelled logs after it, and check the ids."
        )
    for label in unmatched[:PROBLEMS_SHOWN]:
        console.warn(wording.label("eval.unmatched", path=str(file), line=label.label_line, id=label.session_id))
    if unmatched:
        console.warn(wording.label("eval.left_out", labels=len(unmatched), total=len(labels)))


def _judged(labelled: set[str], consulted: Consulted, store: Store, wording: Wording) -> set[str]:
    """Says what the models did, and which sessions are left out."""
    console.warn(*consulted.lines)
    waiting = {name for tier in consulted.tiers for group in tier["not_judged"] for name in group["sessions"]}
    judged = labelled & judged_in_full(store, consulted.tiers[0]["tier"], waiting)
    if left_out := sorted(labelled - judged):
        counts = {"sessions": len(left_out), "total": len(labelled)}
        console.warn(wording.label("eval.not_judged", ids=left_out[:PROBLEMS_SHOWN], **counts))
    if not judged:
        console.warn(wording.label("eval.none_judged"))
    return judged


def _show_estimate(consulted: Consulted, output_format: str) -> None:
    if output_format == "table":
        console.show(list(consulted.lines))
    else:
        rows = [tuple(tier[column] for column in ESTIMATE_COLUMNS) for tier in consulted.tiers]
        show_rows(ESTIMATE_COLUMNS, rows, output_format)


def _show(sides: dict[str, Evaluation], output_format: str, wording: Wording) -> None:
    paired = side_by_side(sides)
    scores = [(s.kind, s.measure, judge, s.count, s.total, s.rate, to_builtins(s.misses)) for judge, s in paired]
    show_rows(SCORE_COLUMNS, scores, output_format, in_table=SCORE_COLUMNS[:-1])
    misses = [
        (score.kind, wording.label(f"eval.miss.{score.measure}"), judge, miss.session_id, miss.label_line, miss.detail)
        for judge, score in paired
        for miss in score.misses
    ]
    if misses and output_format == "table":
        console.show([""])
        shown = [column for column in MISS_COLUMNS if column != "judge" or len(sides) > 1]
        show_rows(MISS_COLUMNS, misses, output_format, in_table=shown)
