from pathlib import Path

import click

from agentlens.cli.console import show
from agentlens.errors import UsageError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("--schema", is_flag=True, help="Print the JSON Schema of settings files instead.")
@click.option("--example", is_flag=True, help="Print an example policy for a retail support agent instead.")
def settings(file: Path | None, schema: bool, example: bool) -> None:
    """Check a settings file and print the settings in force.

    FILE defaults to ./agentlens.yaml, if there is one. The output is JSON, with the includes merged and the defaults
    filled in. A mistake gives exit status 2.

    \b
    Examples:
      agentlens settings --example > agentlens.yaml
      agentlens settings
    """
    from importlib.resources import files

    import msgspec

    from agentlens.settings import Settings, load_settings
    from agentlens.settings.schema import json_schema

    if bool(file) + schema + example > 1:
        raise UsageError("FILE, --schema and --example cannot be combined. Give one of them.")
    if example:
        show(files("agentlens.sample_logs").joinpath("retail_policy.yaml").read_text(encoding="utf-8").splitlines())
    else:
        shown = json_schema(Settings) if schema else load_settings(file).without_secrets()
        show([msgspec.json.format(msgspec.json.encode(shown)).decode()])
