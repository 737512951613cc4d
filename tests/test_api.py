import doctest
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

import agentlens as api

ROOT = Path(__file__).parents[1]


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_logs", tmp_path / "sample_logs")
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_importing_the_package_loads_no_library():
    code = "import sys, agentlens; print({'duckdb', 'polars', 'click', 'msgspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_frame_keeps_its_types_and_order(scanned):
    store = api.Store(scanned.folder / "agentlens.duckdb")
    lengths = store.query("SELECT ended_at - started_at AS length, 1 AS a, 2 AS a FROM sessions ORDER BY length")
    assert lengths["length"].to_list() == [timedelta(seconds=seconds) for seconds in (3, 16, 16)]
    assert lengths.row(0)[1:] == (1, 2)
    assert store.query("SELECT step FROM steps WHERE false")["step"].dtype.is_integer()


@pytest.mark.parametrize("wrong", [{"paths": []}, {"paths": "missing"}, {"jobs": 0}, {"timezone": "Mars"}])
def test_wrong_usage_makes_no_store(tmp_path, wrong):
    with pytest.raises(api.UsageError):
        api.scan(**{"paths": ROOT / "sample_logs", "db": tmp_path / "db"} | wrong)
    with pytest.raises(api.UsageError, match="no store"):
        api.Store(tmp_path / "db")
