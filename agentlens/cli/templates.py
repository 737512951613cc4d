from pathlib import Path

import click

from agentlens.cli import console, options
from agentlens.errors import UsageError


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
def templates(folder: Path) -> None:
    """Copy the shipped templates, to edit for --templates.

    Keep only the files and keys that you change: the rest then follows each upgrade.

    \b
    Example:
      agentlens templates house-style
    """
    import shutil

    from agentlens.report.catalogue import TEMPLATES
    from agentlens.report.wording import Wording

    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty. Choose a new folder, so that your edits are not overwritten.")
    # Contents only: an installation's files may be read-only.
    shipped = [path for path in TEMPLATES.glob("[!_]*/**/*") if path.is_file()]
    for path in shipped:
        copy = folder / path.relative_to(TEMPLATES)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    console.show([Wording().label("templates.written", files=len(shipped), path=str(folder))])
