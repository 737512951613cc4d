"""Finding a session: its project, its title, and the newest one."""

import json

import pytest

LONG_REQUEST = "Make the importer skip blank rows, " + "and report each of them " * 4


def claude_code(session_id, directory, day, *requests):
    turns = [
        (role, text) for request in requests for role, text in [("user", request), ("assistant", "I have looked.")]
    ]
    records = [
        {
            "type": role,
            "sessionId": session_id,
            "uuid": f"{session_id}-{number}",
            "parentUuid": f"{session_id}-{number - 1}" if number else None,
            "cwd": directory,
            "timestamp": f"2026-03-{day:02}T10:00:{number:02}Z",
            "message": {"role": role, "content": [{"type": "text", "text": text}]},
        }
        for number, (role, text) in enumerate(turns)
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture(scope="module")
def projects(tmp_path_factory, command_in):
    command = command_in(tmp_path_factory.mktemp("projects").resolve())
    sessions = [
        ("here", str(command.folder), 1, "hi"),
        ("shop-1", "/srv/Shop/", 3, "continue", LONG_REQUEST),
        ("shop-2", "C:\\work\\shop", 2, "修复登录页面"),
    ]
    for session in sessions:
        (command.folder / f"{session[0]}.jsonl").write_text(claude_code(*session), encoding="utf-8")
    command("scan", ".")
    return command


def test_a_session_has_a_project_and_a_title(projects):
    assert {row["session_id"]: (row["project"], row["title"][:33]) for row in projects.rows("sessions")} == {
        "here": (projects.folder.name, "hi"),
        "shop-1": ("Shop", "Make the importer skip blank rows"),
        "shop-2": ("shop", "修复登录页面"),
    }


@pytest.mark.parametrize(
    ("project", "expected"),
    [
        ("SHOP", {"shop-1", "shop-2"}),
        ("/srv/Shop/", {"shop-1"}),
        ("C:\\work\\shop", {"shop-2"}),
        (".", {"here"}),
        ("sho", set()),
    ],
)
def test_a_project_is_chosen_by_name_or_folder(projects, project, expected):
    assert {row["session_id"] for row in projects.rows("sessions", "--project", project)} == expected


@pytest.mark.parametrize(("width", "lines"), [(120, 2), (80, 4)])
def test_a_title_is_clipped_to_the_table_or_goes_under_its_row(projects, width, lines):
    table = projects("sessions", "--project", "/srv/shop", env={"COLUMNS": str(width)}).stdout.splitlines()
    assert len(table) == lines and max(map(len, table)) <= width
    assert "Shop" in table[-1] and "Make the importer" in table[-1] and table[-1].endswith("…")


@pytest.mark.parametrize("command", ["explain", "replay"])
def test_last_opens_the_session_that_was_active_last(agentlens, log, command):
    resumed = log("resumed", start="2026-03-01T10:00:00").healthy().user("Thanks.", timestamp="2026-03-05T10:00:00Z")
    child = log("child", start="2026-03-06T10:00:00").user("Look.", parent_session_id="later").say("Found.")
    agentlens.write("log.jsonl", resumed, log("later", start="2026-03-02T10:00:00").stuck(), child)
    agentlens("scan", "log.jsonl")
    assert "session resumed" in agentlens(command, "--last").stdout
    for wrong in ([], ["later", "--last"]):
        assert "--last" in agentlens(command, *wrong, status=2).stderr


def test_without_times_no_session_is_the_newest(agentlens):
    agentlens("scan", "-", stdin='{"session_id": "s", "role": "user", "content": "Hello."}\n')
    assert "no session with a time" in agentlens("explain", "--last", status=2).stderr
