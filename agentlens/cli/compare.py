from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from agentlens.cli import console, options
from agentlens.cli.status import Status
from agentlens.rates.links import Dimension

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.command()
@click.argument("base")
@click.argument("new")
@click.option(
    "--by",
    type=click.Choice(get_args(Dimension)),
    default="prompt_version",
    show_default=True,
    help="The field that BASE and NEW refer to.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="The output format.",
)
@options.redact
@options.settings
@options.wording
@options.db
def compare(
    base: str,
    new: str,
    by: Dimension,
    output_format: str,
    redact: bool,
    settings_file: Path | None,
    wording: "Wording",
    db: Path,
) -> Status:
    """Test whether a prompt, model or agent is worse than another.

    Exits with 1 only if the scanned sessions of NEW are significantly worse than those of BASE, so that CI can gate a
    release on it.

    \b
    Examples:
      agentlens compare v41 v42
      agentlens compare small large --by model --format markdown
    """
    from agentlens.rates import comparison
    from agentlens.report import comparison as output
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing

    settings = load_settings(settings_file)
    # Text is redacted too, since CI keeps it in a log.
    with store_for_sharing(db, settings.redaction, redact=redact) as store:
        found = comparison.compare(store, by, base, new, settings)
        if output_format == "json":
            lines = [output.as_json(found, store, wording)]
        elif output_format == "markdown":
            lines = output.markdown(found, store, wording).splitlines()
        else:
            lines = list(output.text_lines(found, store, wording, console.screen()))
    console.show(lines)
    return Status.ALERT if found.is_worse else Status.DONE
