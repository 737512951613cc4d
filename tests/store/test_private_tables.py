"""The `stored_*` tables may change, so only the store and its queries know them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SQL = re.compile(r"\bSELECT\b|\bINSERT INTO\b|\.(?:select|execute|sql)\(")


def places(pattern, paths):
    lines = ((path, *line) for path in paths for line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1))
    return [f"{path.relative_to(ROOT)}:{number}" for path, number, line in lines if pattern.search(line)]


def test_only_the_store_and_its_queries_name_a_private_table():
    schema = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("queries/migrations/*.sql"))
    tables = re.findall(r"CREATE TABLE (stored_\w+)", schema)
    # The last alternative finds a name that is put together.
    named = re.compile(rf"""\b(?:{"|".join(tables)})\b|stored_["'{{]""")
    inside = set(ROOT.glob("agentlens/store/**/*.py"))
    assert "stored_events" in tables and places(named, inside)
    assert places(named, set(ROOT.glob("agentlens/**/*.py")) - inside) == []


def test_commands_hold_no_sql():
    # The help of `query` shows some.
    assert places(SQL, set(ROOT.glob("agentlens/cli/*.py")) - {ROOT / "agentlens/cli/query.py"}) == []
