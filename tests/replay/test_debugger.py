"""The debugger, driven by its keys and read from its screen."""

import asyncio
import json
import subprocess
import sys

import duckdb
import pytest

from agentlens.batch.scan import scan
from agentlens.replay.app import Replay
from agentlens.report.wording import Wording
from agentlens.settings import load_settings
from agentlens.store.store import Store

HOSTILE = "[bold red]x[/] [@click=app.quit]y[/oops] </script> \x1b]0;t\x07"


@pytest.fixture(scope="module")
def store(tmp_path_factory, log):
    retired = log("retired").user("Refund order A-1042.").say("I'll look up the order first.")
    for timeout in (10, 20, 30, 40, 50):
        gone = '{"status": 410, "message": "GET /v1/orders was retired. Use /v2/orders instead."}'
        retired.call("http_request", {"method": "GET", "path": "/v1/orders/A-1042", "timeout": timeout}, gone)
    retired.say("抱歉，I could not reach the shop.")
    long = log("long").user("Read every page.")
    for number in range(300):
        long.user(f"Now page {number}.").say(f"Read page {number}.")
    logs = [
        retired,
        long,
        log("healthy").healthy(),
        log("[b]/../x[/oops]").user(HOSTILE).call(HOSTILE, {HOSTILE: HOSTILE}, HOSTILE).say(HOSTILE),
        log("parent").user("Find the parcel.").say("A courier will look."),
        log("child").user("Look in the depot.", parent_session_id="parent").say("It is in the depot."),
    ]
    folder = tmp_path_factory.mktemp("replay")
    (folder / "log.jsonl").write_text("".join(one.jsonl() for one in logs), encoding="utf-8")
    scan([str(folder / "log.jsonl")], folder / "store.duckdb", load_settings(None))
    return Store(folder / "store.duckdb")


@pytest.fixture
def screens(store):
    """The screen's text after each move: keys separated by spaces, or a function to call."""

    def drive(target, *moves, language="en", size=(80, 24)):
        async def run():
            app, seen = Replay(store, target, Wording(language)), []
            async with app.run_test(size=size) as pilot:
                for move in moves:
                    if callable(move):
                        move()
                    else:
                        await pilot.press(*move.split())
                    await pilot.pause()
                    await pilot.pause()
                    seen.append("\n".join(strip.text for strip in app.screen._compositor.render_strips()))
            return seen

        return asyncio.run(run())

    return drive


def test_stepping_marks_what_changed_and_keeps_the_rest(screens):
    first, second = screens("healthy", "", "down")
    assert "● GOAL  changed" in first
    assert "● GOAL" not in second
    assert "since step 1" in second
    assert "● INTENT  changed" in second
    assert all(facet in second for facet in ("BELIEF", "GOAL", "INTENT", "KNOWLEDGE"))


def test_an_incident_opens_at_its_fold_with_a_count_and_what_varied(screens, store):
    [(incident_id,)] = store.select("SELECT incident_id FROM incidents WHERE session_id = 'retired'")[1]
    closed, unfolded, again = screens(incident_id, "", "enter", "down down left", size=(140, 40))
    assert "▸ ×5 http_request" in closed
    assert "http_request timeout: 10 → 20 → 30 → 40 → 50" in closed
    assert "┆" not in closed
    assert unfolded.count("┆call") == 5
    assert again == closed


def test_jumps_reach_a_contradiction_its_evidence_and_the_cause_and_come_back(screens):
    refuted, evidence, back, cause, told = screens("retired", "x", "b", "backspace", "c", "e")
    assert "Mind at step 5" in refuted
    assert any("Believed" in line and "What was true" in line for line in refuted.splitlines())
    assert "Mind at step 4" in evidence
    assert "Mind at step 5" in back
    assert "◆ Cause" in cause
    assert "Happened" in told


def test_search_looks_inside_folds_and_says_when_nothing_matches(screens):
    folded, chinese, missing = screens("retired", "slash 3 0 enter", "slash 抱 歉 enter", "slash z z enter")
    assert "Mind at step 7" in folded
    assert "Mind at step 13" in chinese
    assert 'No step holds "zz"' in missing


def test_the_list_follows_the_cursor_through_a_long_session(screens):
    end, middle, beyond = screens("long", "G", "colon 3 0 1 enter", "colon 9 9 9 enter")
    assert "601 says" in end
    assert "301 says" in middle
    assert "from 1 to 601" in beyond


def test_keys_with_nowhere_to_go_say_so(screens):
    seen = screens("healthy", "i", "s", "u", "b")
    for screen, words in zip(
        seen, ["has no incident", "no sub-agent", "not a sub-agent", "No step supports"], strict=True
    ):
        assert words in screen


def test_a_sub_agent_is_entered_and_left(screens):
    inside, outside = screens("parent", "s enter", "u")
    assert "child · sub-agent of parent" in inside
    assert "Find the parcel" in outside


def test_the_store_can_be_written_while_the_debugger_is_open(screens, store):
    # DuckDB refuses a writer while any read-only connection to the file is open.
    *_, after = screens("parent", "s enter", lambda: duckdb.connect(store.db).close(), "down")
    assert "It is in the depot" in after


def test_log_text_stays_text(screens):
    for screen in screens("[b]/../x[/oops]", "", "down", "down", "down", "t", size=(200, 40)):
        assert "[bold red]x[/] [@click=app.quit]y[/oops] </script> \\x1b]0;t\\x07" in screen
        assert "\x1b" not in screen


@pytest.mark.parametrize(("language", "words"), [("en", "Five rounds folded"), ("zh", "折叠了五轮")])
def test_help_fits_a_small_terminal(screens, language, words):
    shown, closed = screens("retired", "question_mark", "escape", language=language)
    assert words in shown
    assert words not in closed


def test_a_piped_file_is_plain_text_without_textual_or_echoed_words(agentlens, log):
    said = log().user("Track B-20.").say("I'll look up the parcel first.").call("track", {"id": "B-20"}, json.dumps({}))
    path = agentlens.write("run.jsonl", said.call("notify", {"id": "B-20"}, "sent"))
    command = [sys.executable, "-X", "importtime", "-m", "agentlens", "replay", path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, cwd=agentlens.folder)
    assert "agentlens.replay.plain" in done.stderr
    assert "textual" not in done.stderr
    assert done.stdout.count("look up the parcel first") == 1
    assert "| intent" in done.stdout


def test_keys_and_the_outline_go_from_turn_to_turn(screens):
    onward, back, wrapped, outline, chosen = screens("long", "r", "R", "R R", "o", "up enter")
    assert "4/601" in onward and "2/601" not in onward
    assert " 1/601" in back
    assert "598/601" in wrapped
    assert "Turn 299" in outline and "Read page 298" in outline
    assert "596/601" in chosen
