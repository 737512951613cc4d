from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import to_builtins

from agentlens.cli import console, options
from agentlens.cli.listing import show_rows
from agentlens.cli.model_options import NamedModels, model_options
from agentlens.cli.models import Consulted, consult
from agentlens.cli.status import Status
from agentlens.errors import UsageError
from agentlens.types.findings import Severity

if TYPE_CHECKING:
    from agentlens.evaluation import Evaluation
    from agentlens.evaluation.labels import Label
    from agentlens.report.wording import Wording
    from agentlens.store.store import Store

SCORE_COLUMNS = ("kind", "measure", "judge", "count", "total", "rate", "misses")
MISS_COLUMNS = ("kind", "miss", "judge", "session_id", "label_line", "detail")
ESTIMATE_COLUMNS = ("tier", "model", "prompt_version", "chosen", "requests", "tokens", "not_judged")


@click.command("eval")
@click.argument("labels_file", metavar="LABELS", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--severity", type=options.SEVERITY, default="medium", show_default=True, help="Count only this severity or worse."
)
@model_options
@options.redact
@options.wording
@options.truth
@options.settings
@options.output_format
@options.db
def eval(
    labels_file: Path,
    paths: tuple[str, ...],
    severity: Severity,
    models: NamedModels,
    redact: bool,
    wording: "Wording",
    truth: tuple[str, ...],
    settings_file: Path | None,
    output_format: str,
    db: Path,
) -> Status:
    """Score the rules, and any model, against a labels file.

    Prints precision and recall for each kind, then the misses and false alarms. It scores the logs at PATH if any are
    given, and the store's sessions otherwise. The store is never changed. With --model, the model reads every labelled
    session and is scored beside the rules. LABELS has a JSON object a line:

    \b
      {"session_id": "s1", "expect": [{"kind": "loop", "steps": [4, 9]}], "absent": ["goal_drift"]}

    \b
    Examples:
      agentlens eval reviewed.labels
      agentlens eval reviewed.labels logs/ --settings stricter.yaml
      agentlens eval reviewed.labels --model qwen3 --base-url http://localhost:11434/v1
    """
    from agentlens.batch.scratch import store_to_score
    from agentlens.cli.scan_output import problems
    from agentlens.evaluation import evaluate, read_labels
    from agentlens.evaluation.model_opinions import RULES
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing
    from agentlens.store.store import Store

    settings = load_settings(settings_file)
    labels, tiers = read_labels(labels_file), models.tiers(settings, wording)
    with ExitStack() as stack:
        with console.progress_bar(wording) as progress:
            scratch = store_to_score(db, paths, truth, settings, progress, will_write=bool(tiers))
            scored, summary = stack.enter_context(scratch)
        by_rules = evaluate(labels, Store(scored), severity)
        console.warn(*problems(summary, wording))
        _report_unmatched(by_rules.unmatched, labels, labels_file, "these logs" if paths else str(db), wording)
        status = Status.REJECTED if summary.rejected or by_rules.unmatched else Status.DONE
        if not tiers:
            _show({RULES: by_rules}, output_format, wording)
            return status
        shared = store_for_sharing(scored, settings.redaction, redact=redact)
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
            RULES: evaluate(labels, Store(scored), severity),
            f"model {name}" if name == RULES else name: evaluate(labels, Store(scored), severity, with_models=True),
        }
    _show(sides, output_format, wording)
    return status if judged == labelled else Status.REJECTED


def _report_unmatched(
    unmatched: "list[Label]", labels: "list[Label]", file: Path, place: str, wording: "Wording"
) -> None:
    if len(unmatched) == len(labels):
        raise UsageError(
            f"{file}: none of its sessions, such as {labels[0].session_id!r}, is in {place}. "
            "Pass the labelled logs after the labels file, and check the ids."
        )
    for label in unmatched[: console.PROBLEMS_SHOWN]:
        console.warn(wording.label("eval.unmatched", path=str(file), line=label.label_line, id=label.session_id))
    if unmatched:
        console.warn(wording.label("eval.left_out", labels=len(unmatched), total=len(labels)))


def _judged(labelled: set[str], consulted: Consulted, store: "Store", wording: "Wording") -> set[str]:
    """Report the models' work and the sessions that are left out."""
    from agentlens.evaluation.model_opinions import judged_in_full

    console.warn(*consulted.lines)
    waiting = {name for tier in consulted.tiers for group in tier["not_judged"] for name in group["sessions"]}
    judged = labelled & judged_in_full(store, consulted.tiers[0]["tier"], waiting)
    if left_out := sorted(labelled - judged):
        counts = {"sessions": len(left_out), "total": len(labelled)}
        console.warn(wording.label("eval.not_judged", ids=left_out[: console.PROBLEMS_SHOWN], **counts))
    if not judged:
        console.warn(wording.label("eval.none_judged"))
    return judged


def _show_estimate(consulted: Consulted, output_format: str) -> None:
    if output_format == "table":
        console.show(list(consulted.lines))
    else:
        rows = [tuple(tier[column] for column in ESTIMATE_COLUMNS) for tier in consulted.tiers]
        show_rows(ESTIMATE_COLUMNS, rows, output_format)


def _show(sides: "dict[str, Evaluation]", output_format: str, wording: "Wording") -> None:
    from agentlens.evaluation.scoring import side_by_side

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
