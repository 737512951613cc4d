from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import options
from agentlens.cli.model_options import NamedModels, model_options
from agentlens.cli.status import Status
from agentlens.types.findings import Severity

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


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
    from agentlens.cli.evaluating import run_eval
    from agentlens.settings import load_settings

    settings = load_settings(settings_file)
    return run_eval(labels_file, paths, truth, db, settings, severity, output_format, models, wording, redact=redact)
