from pathlib import Path

import click

from agentlens.cli import options
from agentlens.cli.listing import show_rows


@click.command()
@click.argument("sql", metavar="[SQL|NAME]", required=False)
@options.output_format
@options.db
def query(sql: str | None, output_format: str, db: Path) -> None:
    """Run a SELECT or a named analysis over the store.

    With no argument, list the named analyses. The main views are sessions, steps, turns, timeline, incidents,
    findings and rejects; docs/views.md describes them all. A query can neither change the store nor read other files.

    \b
    Examples:
      agentlens query
      agentlens query "SELECT tool, count(*) FROM steps WHERE status = 'error' GROUP BY tool"
    """
    from agentlens.store.queries import named_queries
    from agentlens.store.store import Store

    if sql is None:
        show_rows(["name", "description"], list(named_queries().items()), output_format)
    else:
        show_rows(*Store(db).query(sql), output_format)
