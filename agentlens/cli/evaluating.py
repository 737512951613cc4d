"""An evaluation from start to exit status."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec import to_builtins

from agentlens.cli import console
from agentlens.cli.listing import show_rows
from agentlens.cli.scanning import PROBLEMS_SHOWN, problems
from agentlens.cli.status import Status
from agentlens.errors import UsageError
from agentlens.evaluation import Evaluation, evaluate, read_labels
from agentlens.pipeline.scan import ScanSummary, is_current, scan
from agentlens.report.wording import Wording
from agentlens.settings import Settings
from agentlens.store import Store
from agentlens.store.database import copy_store
from agentlens.verdict import Severity

SCORE_COLUMNS = ("kind", "measure", "count", "total", "rate", "misses")
MISS_COLUMNS = ("kind", "miss", "session_id", "label_line", "detail")


def run_eval(
    labels_file: Path,
    paths: Sequence[str],
    truth: Sequence[str],
    db: Path,
    settings: Settings,
    minimum: Severity,
    output_format: str,
) -> Status:
    labels, wording, summary = read_labels(labels_file), Wording(), ScanSummary()
    with tempfile.TemporaryDirectory(prefix="agentlens-") as folder:
        scored = db
        if paths or truth or not is_current(db, settings):
            scored = Path(folder) / "eval.duckdb"
            if not paths:
                copy_store(db, scored)
            with console.progress_bar({p: wording.label(f"progress.{p}") for p in ("read", "analyse")}) as progress:
                summary = scan(paths, scored, settings, truth=truth, progress=progress)
        evaluation = evaluate(labels, Store(scored), minimum)
    console.warn(*problems(summary, wording))
    if len(evaluation.unmatched) == len(labels):
        raise UsageError(
            f"{labels_file}: none of its sessions, such as {labels[0].session_id!r}, is in "
            f"{'these logs' if paths else db}. Name the labelled logs after it, and check the ids."
        )
    for label in evaluation.unmatched[:PROBLEMS_SHOWN]:
        console.warn(wording.label("eval.unmatched", path=str(labels_file), line=label.label_line, id=label.session_id))
    if evaluation.unmatched:
        console.warn(wording.label("eval.left_out", labels=len(evaluation.unmatched), total=len(labels)))
    _show(evaluation, output_format, wording)
    return Status.REJECTED if summary.rejected or evaluation.unmatched else Status.DONE


def _show(evaluation: Evaluation, output_format: str, wording: Wording) -> None:
    scores = [(s.kind, s.measure, s.count, s.total, s.rate, to_builtins(s.misses)) for s in evaluation.scores]
    show_rows(SCORE_COLUMNS, scores, output_format, in_table=SCORE_COLUMNS[:-1])
    misses = [
        (score.kind, wording.label(f"eval.miss.{score.measure}"), miss.session_id, miss.label_line, miss.detail)
        for score in evaluation.scores
        for miss in score.misses
    ]
    if misses and output_format == "table":
        console.show([""])
        show_rows(MISS_COLUMNS, misses, output_format, in_table=MISS_COLUMNS)
