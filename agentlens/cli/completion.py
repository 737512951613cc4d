"""Shell completion: the command that prints the script, and what each argument completes to."""

import os
import re
from pathlib import Path

import click
from click.shell_completion import CompletionItem, get_completion_class

from agentlens.cli import console, options

MOST_IDS = 200
# Some shells insert a completion unquoted, and an id is log text.
_PLAIN_WORD = re.compile(r"\w[\w@%+=:./-]*")


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and ids.

    Put the line for your shell in its start-up file.

    \b
    Examples:
      eval "$(agentlens completion bash)"
      eval "$(agentlens completion zsh)"
      agentlens completion fish | source
    """
    script = get_completion_class(shell)
    assert script
    console.show([script(ctx.find_root().command, {}, "agentlens", "_AGENTLENS_COMPLETE").source()])


class Completing(click.types.StringParamType):
    """A text argument that completes according to its metavar, such as SESSION|FILE."""

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        wanted = set(re.findall("[A-Z]+", param.metavar or ""))
        found = []
        if "SQL" in wanted:
            from agentlens.store.queries import named_queries

            found = [CompletionItem(n, help=about) for n, about in named_queries().items() if n.startswith(incomplete)]
        elif wanted & {"SESSION", "INCIDENT"}:
            found = [CompletionItem(name) for name in _ids(ctx, incomplete) if _PLAIN_WORD.fullmatch(name)]
        if not found and wanted & {"FILE", "PATH", "LOG"}:
            return [CompletionItem(incomplete, type="file")]
        return found


def add_completion(command: click.Command) -> None:
    for param in command.params:
        if param.type is click.STRING:
            param.type = Completing()


def _ids(ctx: click.Context, prefix: str) -> list[str]:
    from agentlens.store.listing import ids_starting_with

    given = ctx.params.get("db")
    db = given if isinstance(given, Path) else Path(os.environ.get("AGENTLENS_DB") or options.DEFAULT_DB)
    return ids_starting_with(db, prefix, MOST_IDS)
