"""Scan a folder with the real command, and query what it stored."""

import duckdb
from click.testing import CliRunner

from agentlens.cli.app import agentlens


def scanned(folder, sql):
    store = folder / ".store.duckdb"
    done = CliRunner().invoke(agentlens, ["scan", str(folder), "--db", str(store)], standalone_mode=False)
    assert (done.exception, done.return_value or 0) == (None, 0), done.output
    with duckdb.connect(store, read_only=True) as connection:
        return connection.execute(sql).fetchall()
