"""How the command behaves in a shell: completion, colour, pipes and Ctrl-C."""

import os
import pty
import signal
import subprocess
import sys
import time

import duckdb
import pytest
from click.shell_completion import ShellComplete

from agentlens import scan
from agentlens.cli.app import agentlens as group


def completions(*words):
    *before, incomplete = map(str, words)
    found = ShellComplete(group, {}, "agentlens", "_AGENTLENS_COMPLETE").get_completions(before, incomplete)
    return [item.value if item.type == "plain" else item.type for item in found]


def test_commands_options_analyses_paths_and_ids_complete(scanned, monkeypatch):
    monkeypatch.delenv("AGENTLENS_DB", raising=False)
    assert completions("explain", "--db", scanned.folder / "agentlens.duckdb", "hea") == ["healthy-may"]
    monkeypatch.chdir(scanned.folder)
    assert completions("di") == ["diff"]
    assert completions("incidents", "--sev") == ["--severity"]
    assert completions("query", "failing_t") == ["failing_tools"]
    assert completions("scan", "lo") == completions("diff", "lo") == ["file"]
    assert completions("diff", "healthy", "stu") == ["stuck-april", "stuck-march"]
    assert len(completions("replay", "inc-")) == 2


def test_completion_offers_no_shell_syntax_and_makes_no_store(agentlens, log):
    db = agentlens.folder / "db"
    assert completions("export", "--db", db, "s") == []
    assert not db.exists()
    scan(agentlens.write("log.jsonl", log("s1").healthy(), log("s$(date)").healthy()), db=db)
    assert completions("export", "--db", db, "s") == ["s1"]
    with duckdb.connect(db):
        asked = {"_AGENTLENS_COMPLETE": "bash_complete", "COMP_WORDS": "agentlens export --db db s", "COMP_CWORD": "4"}
        done = agentlens.process(env=asked)
    assert (done.stdout.strip(), done.stderr) == ("", "")


def test_the_completion_script_is_printed(agentlens):
    assert "_AGENTLENS_COMPLETE=fish_complete" in agentlens("completion", "fish").stdout


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_turns_colour_off(scanned, no_color):
    reader, terminal = pty.openpty()
    scanned.process("diff", "stuck-m", "healthy", stdout=terminal, env={"NO_COLOR": no_color, "TERM": "xterm"})
    assert (b"\x1b[" in os.read(reader, 4096)) == (not no_color)
    os.close(reader)
    os.close(terminal)


@pytest.mark.parametrize("args", [["--help"], ["scan", "--help"], ["rescan"]])
def test_help_and_errors_end_quietly_in_a_closed_pipe(args):
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([sys.executable, "-m", "agentlens", *args], stdout=writer, stderr=writer).returncode == 4
    os.close(writer)


def test_ctrl_c_during_a_query_ends_quietly(scanned):
    # With the slow imports done first, the signal finds the query running.
    code = (
        "import signal, agentlens.store, agentlens.cli.query; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "print(flush=True); agentlens.cli.main()"
    )
    command = [sys.executable, "-c", code, "query", "SELECT sum(hash(range)) FROM range(1000000000000)"]
    with subprocess.Popen(command, cwd=scanned.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        try:
            running.stdout.readline()
            time.sleep(1.5)
            running.send_signal(signal.SIGINT)
            assert (running.wait(30), running.stderr.read().strip()) == (4, b"Interrupted.")
        finally:
            running.kill()


@pytest.mark.parametrize("args", [["sessions"], ["scan", "logs"]])
def test_a_file_that_is_no_store_is_wrong_usage_and_is_kept(agentlens, log, args):
    agentlens.write("logs/log.jsonl", log().healthy())
    path = agentlens.write("other.jsonl", log().healthy())
    assert "not an agentlens store" in agentlens(*args, "--db", path, status=2).stderr
    assert path.read_text() == log().healthy().jsonl()


def test_an_empty_listing_names_the_filter_that_emptied_it(scanned):
    assert "none that pass --agent." in scanned("incidents", "--kind", "loop", "--agent", "nobody").stderr
    assert "--agent and --since together" in scanned("sessions", "--agent", "courier", "--since", "2026-04-01").stderr
