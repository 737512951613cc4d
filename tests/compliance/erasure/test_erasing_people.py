"""Finding a person, and what keeps their sessions from erasure."""

import json
import os
import pty
import subprocess
import sys

import duckdb
import pytest

EMAIL, USER = "nora.quill@example.com", "nora_quill_77"
OLD = "2025-01-01T10:00:00"
BY_AGE = ("erase", "--older-than", "2026-01-01", "--yes")


def ids(agentlens, *filters):
    return sorted(row["session_id"] for row in agentlens.rows("sessions", *filters))


@pytest.fixture
def customer(agentlens, log):
    profile = {
        "name": {"first_name": "Nora", "last_name": "Quill"},
        "email": EMAIL,
        "companions": [{"first_name": "Otto", "last_name": "Brandt", "email": "otto@example.com"}],
    }
    agentlens.write(
        "day.jsonl",
        log("profile").user("Ring me on +44 20 7946 0958.").call("get_user", {"user_id": USER}, json.dumps(profile)),
        log("by-id").user(f"I am {USER}."),
        log("by-phone").user("This is +44 2079460958."),
        log("by-name").user("A seat for Nora Quill."),
        log("companion").user("I am Otto Brandt, otto@example.com."),
    )
    agentlens("scan", "day.jsonl")
    return agentlens


@pytest.fixture
def serious(agentlens, log):
    helper = log("helper", start=OLD).add("user", "Go on.", parent_session_id="grave")
    agentlens.write("day.jsonl", log("grave", start=OLD).stuck().user(EMAIL), helper, log("plain", start=OLD).stuck())
    agentlens("scan", "day.jsonl")
    [row] = agentlens.query("SELECT incident_id FROM incidents WHERE session_id = 'grave'")
    agentlens("review", row["incident_id"], "--confirm", "--serious", "rights", "--aware-at", "2025-01-02")
    return row["incident_id"]


def test_age_keeps_an_open_serious_incident_until_it_is_closed(agentlens, serious):
    assert f"{serious} in session grave, to be reported by 2025-01-17" in agentlens(*BY_AGE).stdout
    assert "never erases" in agentlens(*BY_AGE, "--include-serious", status=2).stderr
    agentlens(*BY_AGE, "--include-serious", "--person", "nobody@example.com")
    assert ids(agentlens) == ["grave", "helper"]
    agentlens("review", serious, "--close")
    assert agentlens(*BY_AGE, "--quiet").stdout == ""
    assert ids(agentlens) == []


@pytest.mark.parametrize("selection", [("--person", EMAIL), ("--session", "helper")])
def test_naming_an_open_serious_incident_needs_an_override_that_is_recorded(agentlens, serious, selection):
    assert "--include-serious" in agentlens("erase", *selection, "--yes", "--quiet", status=3).stdout
    agentlens("hold", "--session", "grave")
    agentlens("erase", *selection, "--yes", "--include-serious", status=3)
    agentlens("hold", "--session", "grave", "--release")
    assert serious in agentlens("erase", *selection, "--yes", "--include-serious").stdout
    assert ids(agentlens) == ["plain"]
    assert "took 1 open serious incident" in agentlens("verify").stdout


def test_sessions_lists_those_of_a_person(customer):
    assert ids(customer, "--person", EMAIL.upper()) == ["profile"]
    assert ids(customer, "--person", USER, "--person", "Nora Quill") == ["by-id", "by-name", "profile"]
    assert "none that pass --person" in customer("sessions", "--person", "nobody@example.com").stderr


def test_other_identifiers_are_offered_but_not_erased_and_a_companions_are_not_offered(customer):
    told = customer("erase", "--person", EMAIL, "--yes", "--quiet").stdout
    offers = {line for line in told.splitlines() if line.endswith("1 more session")}
    assert offers == {
        f"- {USER} (user_id): 1 more session",
        "- +44 20 7946 0958 (phone): 1 more session",
        "- Nora Quill (name): 1 more session",
    }
    assert ids(customer) == ["by-id", "by-name", "by-phone", "companion"]


def test_a_user_field_is_offered_and_stays_text(agentlens, log):
    user = "u-77\x1b[2J"
    agentlens.write("day.jsonl", log("a").user(EMAIL, user_id=user), log("b").user("Hi", user_id=user))
    agentlens("scan", "day.jsonl")
    told = agentlens("erase", "--person", EMAIL, "--dry-run").stdout
    assert "(user_id): 1 more session" in told and "\x1b" not in told


def test_a_terminal_is_asked_about_each_identifier(customer):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\nn\ny\ny\n")
    command = [sys.executable, "-m", "agentlens", "erase", "--person", EMAIL]
    done = subprocess.run(command, cwd=customer.folder, stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0, done.stderr
    assert ids(customer) == ["by-phone", "companion"]


@pytest.mark.parametrize("options", [(), ("--redact-store",)])
def test_a_hold_on_a_person_covers_later_sessions_and_is_erased_with_them(agentlens, log, options):
    agentlens("scan", agentlens.write("a.jsonl", log("other", start=OLD).healthy()), *options)
    agentlens("hold", "--person", EMAIL, "--note", "claim 114")
    assert [(row["session_id"], row["person"]) for row in agentlens.rows("hold")] == [(None, EMAIL)]
    later = [log(name, start=OLD).user(f"I am {EMAIL}.") for name in ("later", "freed")]
    agentlens("scan", agentlens.write("b.jsonl", *later), *options)
    agentlens("hold", "--session", "freed", "--release")
    assert [(row["session_id"], row["reason"]) for row in agentlens.rows("hold")] == [("later", "claim 114")]
    assert "hold keeps 1 session:\n- later" in agentlens(*BY_AGE).stdout
    assert ids(agentlens) == ["later"]
    agentlens("hold", "--person", EMAIL.upper(), "--release")
    agentlens(*BY_AGE)
    assert ids(agentlens) == []
    assert EMAIL.encode() not in (agentlens.folder / "agentlens.duckdb").read_bytes()
    agentlens("verify")


def test_removing_a_hold_on_a_person_by_hand_is_caught(customer):
    customer("hold", "--person", "nobody@example.com")
    with duckdb.connect(customer.folder / "agentlens.duckdb") as connection:
        connection.execute("DELETE FROM stored_holds")
    assert "was deleted" in customer("verify", status=1).stdout
