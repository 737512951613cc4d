"""Record what this version stores and offers, for every later one to be held to: python tests/release/keep_release.py

Run it once for each release that changes the store or adds to the interface. A kept folder is never changed.
"""

import inspect
import json
import shutil
import sys
import tempfile
from pathlib import Path

import click
import duckdb
import zstandard

import agentlens as api
from agentlens.cli.app import agentlens as group

TESTS = Path(__file__).parents[1]
KEPT = TESTS / "release/kept"
SETTINGS = """
policies: {id: confirm-refunds, citation: Ask before refunding., tools: '*refund*', confirmed: true}
tools: {name: track_parcel, implicit_constraints: {rule: Track only A orders, condition: "args.order == 'B-20'"}}
models: {sample: 0}
"""


def interface(command=group, name="agentlens"):
    """Every command and flag, and every name and parameter of the Python API."""
    names = [
        name,
        *(
            f"{name} {flag}"
            for param in command.params
            for flag in (*param.opts, *param.secondary_opts)
            if flag[0] == "-"
        ),
    ]
    for child in command.list_commands(click.Context(command)) if isinstance(command, click.Group) else ():
        names += interface(command.get_command(click.Context(command), child), f"{name} {child}")
    for public in api.__all__ if command is group else ():
        value = getattr(api, public)
        members = (
            {f"{public}.{key}": member for key, member in vars(value).items() if key[0] != "_"}
            if inspect.isclass(value)
            else {}
        )
        for key, member in {public: value, **members}.items():
            names.append(f"python {key}")
            if inspect.isfunction(function := member.__init__ if inspect.isclass(member) else member):
                names += [f"python {key}({parameter})" for parameter in inspect.signature(function).parameters]
    return names


def view_rows(db, columns=None):
    """Each view's column types and its rows as text. `columns` limits them to those that an earlier release had."""
    with duckdb.connect(db, read_only=True) as connection:
        connection.execute("SET TimeZone = 'UTC'")
        views = [
            name
            for (name,) in connection.sql(
                "SELECT view_name FROM duckdb_views() WHERE NOT internal ORDER BY 1"
            ).fetchall()
        ]
        found = {}
        for view in columns or views:
            relation = connection.sql(f"FROM {view}")
            relation = relation.select(*columns[view]) if columns else relation
            rows = relation.select("COLUMNS(*)::VARCHAR").order("ALL").fetchall()
            found[view] = {
                "columns": dict(zip(relation.columns, map(str, relation.types), strict=True)),
                "rows": [*map(list, rows)],
            }
    return found


def erased_log(log):
    return log("erased").user("I am buyer@example.com.").stuck().jsonl()


def fill(agentlens, log, server):
    """A little of everything. Logs come by pipe, so that the store names no folder of this machine."""
    (agentlens.folder / "agentlens.yaml").write_text(SETTINGS)
    samples = "".join(path.read_text(encoding="utf-8") for path in sorted(TESTS.parent.glob("sample_logs/[ar]*.jsonl")))
    helper = log("helper").add("user", "查一下订单。", parent_session_id="stuck").say("好的。")
    logs = [log("stuck").stuck().jsonl(), helper.jsonl(), "not json\n", erased_log(log), log("fine").healthy().jsonl()]
    agentlens("scan", "-", "--fail-on", "high", stdin=samples + "".join(logs), status=1)
    agentlens("scan", "--truth", "-", stdin="session_id,order_id,status\nfine,B-20,lost\n")
    agentlens("scan", *server.flags("scripted"), "--expert-model", "scripted")
    first, second, *_ = (row["incident_id"] for row in agentlens.rows("incidents") if row["session_id"] != "erased")
    by = ("--reviewer", "compliance")
    agentlens(
        "review", first, "--confirm", "--component", "tool", "--serious", "death", "--aware-at", "2026-03-02", *by
    )
    agentlens("review", second, "--dismiss", "--note", "Agreed beforehand.", *by)
    agentlens("hold", "--session", "stuck", "--note", "claim 1", *by)
    agentlens("audit", "audit")
    agentlens("erase", "--session", "erased", "--yes", *by)


def main():
    sys.path.insert(0, str(TESTS))
    from conftest import Log
    from running import Command
    from scripted_server import ScriptedServer, faithful

    target = KEPT / api.__version__
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, ScriptedServer(faithful) as server:
        folder = Path(scratch)
        fill(Command(folder), Log, server)
        db = folder / "agentlens.duckdb"
        (target / "store.zst").write_bytes(zstandard.compress(db.read_bytes(), 19))
        (target / "views.json.zst").write_bytes(zstandard.compress(json.dumps(view_rows(db)).encode(), 19))
        shutil.copy(folder / "audit/checkpoint.json", target)
        shutil.make_archive(target / "audit", "zip", folder / "audit")
        shutil.copy(folder / "agentlens.yaml", target)
    (target / "interface.txt").write_text("\n".join(interface()) + "\n")


if __name__ == "__main__":
    main()
