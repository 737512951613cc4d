import csv
import io
import shlex

import pytest

NO_MODULE = "Exit code 1\nModuleNotFoundError: No module named 'shop'"
PASSED = "12 passed in 0.4s"
UNFORMATTED = "Exit code 1\nerror: files are not formatted"
COMMITTED = "[main 1a2b3c4] Add the cart"
NO_FLAG = "Exit code 1\nError: unknown flag: --short"
LAUNCHED = [("pytest -q", NO_MODULE), ("ls", "shop"), ("uv run pytest -q", PASSED)]


@pytest.fixture
def scan(agentlens, log):
    """Each argument is a session's calls: a shell line, or a tool with its arguments, and the result."""

    def sessions(*works):
        logs = [log(f"s{number}").user("Get the cart ready and commit it.") for number in range(len(works))]
        for session, work in zip(logs, works, strict=True):
            for call, result in work:
                if call is None:
                    session.user(result)
                else:
                    session.call(*(("Bash", {"command": call}) if isinstance(call, str) else call), result)
        agentlens("scan", "-", stdin="".join(session.jsonl() for session in logs))

    return sessions


def rules(agentlens, *args):
    return [line for line in agentlens("problems", "--rules", *args).stdout.splitlines() if line.startswith("- ")]


def read(path):
    return "Read", {"file_path": path}


EDIT = ("Edit", {"file_path": "cart.py", "old_string": "3", "new_string": "4"})
LESSONS = {
    "start it with `uv run`": LAUNCHED,
    "start it with `source .venv/bin/activate &&`": [
        ("ruff check", "Exit code 127\nbash: ruff: command not found"),
        ("source .venv/bin/activate && ruff check", "All checks passed!"),
    ],
    "start it with `cd web &&`": [
        ("npm test", "Exit code 1\nnpm error Could not read package.json"),
        ("cd web && npm test", PASSED),
    ],
    "use `python3` instead of `python`": [
        ("python seed.py", "Exit code 127\nbash: python: command not found"),
        ("python3 seed.py", "Seeded"),
    ],
    "use `lint.yaml` instead of `lint.yml`": [
        (read("lint.yml"), "Error: File does not exist. Did you mean lint.yaml?"),
        (read("lint.yaml"), "strict: true"),
    ],
    "leave out `--short`": [("tickets status --short", NO_FLAG), ("tickets status", "3 open")],
    "leave out `timeout`": [
        ("timeout 60 make", "Exit code 127\nzsh: command not found: timeout"),
        ("make", "Built"),
    ],
    "run `mix format` and try again": [
        ("git add -A && git commit -m cart", UNFORMATTED),
        ("mix format", ""),
        ("git add -A && git commit -m cart", COMMITTED),
    ],
    "Open a file with `Read` before using `Edit`": [
        (EDIT, "Error: File has not been read yet."),
        (read("cart.py"), "total = 3"),
        (EDIT, "The file cart.py has been updated."),
    ],
}


def test_each_way_past_an_error_becomes_a_rule_in_both_languages(agentlens, scan):
    scan(*LESSONS.values(), *LESSONS.values())
    english, chinese = rules(agentlens), rules(agentlens, "--lang", "zh")
    assert [lesson for lesson in LESSONS if not any(lesson in line for line in english)] == []
    assert len(english) == len(chinese) == len(LESSONS)
    assert all("worked in 2 sessions" in line for line in english) and all("2 个会话" in line for line in chinese)


DOUBTFUL = [
    [("cat NOTES.md", "Exit code 1\ncat: NOTES.md: No such file or directory"), ("cat README.md", "Shop")],
    [("git commit -m a", UNFORMATTED), ("HUSKY=0 git commit -m a", COMMITTED)],
    [("make install", "Exit code 2\nerror: cannot write to /usr/lib"), ("sudo make install", "Installed")],
    [("tickets list --short", NO_FLAG), ("tickets list || true", "")],
    [("tickets show --short", NO_FLAG), ("tickets show 2>/dev/null; echo done", "done")],
    [("npm test", "Exit code 1\nError: bad total\n1 failed, 11 passed"), ("DEBUG=1 npm test", PASSED)],
    [("mix test", NO_MODULE), ("mix clean", ""), ("mix deps.get", "ok"), ("mix test", PASSED)],
    [("go test", NO_MODULE), (EDIT, "Updated."), ("CI=1 go test", PASSED)],
    [("cargo test", NO_MODULE), ("git stash", "Saved"), ("cargo test", PASSED)],
    [("curl api | jq .a", "Exit code 5\nError: cannot index a list"), ("mix run", ""), ("curl api | jq .b", "1")],
    [("jest", NO_MODULE), (None, "I have installed it now."), ("npx jest", PASSED)],
    [("fetch-prices", "Exit code 1\nError: 503 Service Unavailable"), ("V=1 fetch-prices", "ok")],
]


def test_a_doubtful_lesson_is_not_printed(agentlens, scan):
    scan(*DOUBTFUL, *DOUBTFUL, LAUNCHED)
    done = agentlens("problems", "--rules")
    assert done.stdout == "" and "No lesson yet" in done.stderr


@pytest.mark.parametrize("others", [[[LAUNCHED[0], ("pytest -q", PASSED)]], [LAUNCHED[:1]] * 3])
def test_other_sessions_can_speak_against_a_lesson(agentlens, scan, others):
    scan(LAUNCHED, LAUNCHED, *others)
    assert rules(agentlens) == []
    [problem] = agentlens.rows("problems")
    assert (problem["kind"], problem["sessions"], problem["fix"]) == ("friction", 2 + len(others), None)


def test_rules_are_redacted_and_log_text_stays_text(agentlens, scan):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    work = [("shipit", "Exit code 1\nError: no <b>login</b> [found](x)"), (f"GH_TOKEN={token} shipit", "Shipped")]
    scan(work, work)
    [line] = rules(agentlens)
    assert token not in line and r"\<b\>login\</b\> \[found\](x)" in line
    assert token in rules(agentlens, "--no-redact")[0]
    agentlens("report", "report")
    page = (agentlens.folder / "report/index.html").read_text()
    assert "shipit" in page and token not in page and "<b>login" not in page


def test_friction_is_a_problem_whose_example_can_be_opened(agentlens, scan):
    scan(LAUNCHED, LAUNCHED, LAUNCHED[:1])
    assert agentlens.rows("incidents") == []
    told = agentlens("problems").stdout
    assert "3 failures in 3 sessions" in told and "worked in 2 sessions" in " ".join(told.split())
    assert "uv run pytest" in agentlens(*shlex.split(told.strip().splitlines()[-1])[1:]).stdout
    agentlens("report", "report")
    page = (agentlens.folder / "report/index.html").read_text()
    link = page.partition('class="title" href="')[2].partition("#")[0]
    assert "<code>uv run</code>" in page and (agentlens.folder / "report" / link).is_file()


def test_incidents_with_one_cause_and_fix_are_one_problem(scanned):
    [problem] = scanned.rows("problems")
    assert [problem[name] for name in ("kind", "incidents", "sessions", "harm")] == ["loop", 2, 2, 50]
    [row] = csv.DictReader(io.StringIO(scanned("problems", "--format", "csv", "--lang", "zh").stdout))
    assert row["problem_id"] == problem["problem_id"] and "track_parcel" in row["fix"] and not row["fix"].isascii()
    scanned("problems", "--rules", "--format", "json", status=2)


def test_reviews_show_in_the_list_and_in_the_report(agentlens, log):
    agentlens("scan", "-", stdin="".join(log(name).stuck().jsonl() for name in "abcd"))
    ids = {row["session_id"]: row["incident_id"] for row in agentlens.rows("incidents")}
    agentlens("review", ids["a"], "--dismiss", "--note", "A drill.")
    agentlens("review", ids["b"], "--close", "--note", "Mended.")
    agentlens("review", ids["c"], "--component", "prompt", "--category", "design")
    found = {row["session_id"]: row for row in agentlens.rows("problems")}
    assert {name: row["incidents"] for name, row in found.items()} == {"c": 1, "d": 1}
    assert found["c"]["cause"] == "A reviewer gave the cause: the prompt, a design problem."
    assert found["c"]["fix"] is None and found["d"]["fix"]
    agentlens("report", "report")
    page = (agentlens.folder / "report/index.html").read_text()
    assert "3 incidents in 3 of 4 sessions" in page and "1 incident that reviewers dismissed" in page
    assert ids["a"] not in page and found["c"]["cause"] in page
    assert all(f'href="#problem={row["problem_id"]}"' in page for row in found.values())


def test_failing_tools_goes_by_the_command(agentlens, scan):
    scan([*LAUNCHED, ("git add -A && git commit -m cart", UNFORMATTED), (read("x.py"), "Error: no such file")])
    found = {row["tool"]: (row["results"], row["failures"]) for row in agentlens.query("failing_tools")}
    assert found == {"pytest": (2, 1), "Bash": (4, 1), "Read": (1, 1)}
