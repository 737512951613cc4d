import os
from pathlib import Path

import click

from agentlens.cli import console, listing, options


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@options.settings
@options.output_format
def formats(paths: tuple[str, ...], settings_file: Path | None, output_format: str) -> None:
    """List the log formats, or say how each file would be read.

    Only the opening of a large file is looked at, and nothing is stored. A log in a schema of its own gets a field
    mapping to start from.

    \b
    Examples:
      agentlens formats
      agentlens formats logs/
    """
    from msgspec.structs import astuple, replace

    from agentlens.batch.options import ReadOptions
    from agentlens.batch.preview import Survey, survey
    from agentlens.ingest.formats.registry import descriptions
    from agentlens.report.wording import Wording
    from agentlens.settings import load_settings

    if not paths:
        listing.show_rows(["format", "description"], list(descriptions().items()), output_format)
        return
    found = list(survey(paths, ReadOptions(tuple(load_settings(settings_file).mappings))))
    if output_format != "table":
        rows = [astuple(replace(file, formats=", ".join(file.formats) or None)) for file in found]
        listing.show_rows(Survey.__struct_fields__, rows, output_format)
        return
    wording = Wording()
    table = [
        (
            file.path.removeprefix(f"{Path.cwd()}{os.sep}"),
            ", ".join(file.formats) or wording.label("formats.none"),
            f"{file.records:,}{'' if file.whole else '+'}" if file.records else None,
            file.rejected or None,
            file.problem,
        )
        for file in found
    ]
    columns = ("path", "read_as", "records", "rejected", "problem")
    listing.show_rows(columns, table, output_format, in_table=columns)
    guesses = {file.mapping: file.path for file in reversed(found) if file.mapping}
    console.show(console.mapping_advice(guesses, wording))
