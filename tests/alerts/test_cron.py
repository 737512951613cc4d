import base64
import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from click.testing import CliRunner
from filelock import FileLock, Timeout
from webhook_server import SECRET

from agentlens.alerts import delivery as alerts
from agentlens.alerts import webhook
from agentlens.cli.app import agentlens as program
from agentlens.report.wording import english, label


@pytest.fixture
def scan(tmp_path, monkeypatch):
    """The command, in this process, on the folder `logs`."""
    monkeypatch.chdir(tmp_path)
    for name in ("WEBHOOK", "DB", "LANG"):
        monkeypatch.delenv(f"AGENTLENS_{name}", raising=False)
    (tmp_path / "logs").mkdir()

    def run(*args, status=0):
        done = CliRunner().invoke(program, ["scan", "logs", *args], standalone_mode=False, catch_exceptions=False)
        assert done.return_value == status, done.output
        assert SECRET not in done.output
        return done

    return run


@pytest.fixture
def wait(monkeypatch):
    def hours(count):
        later = time.time() + count * 3600
        monkeypatch.setattr(time, "time", lambda: later)

    return hours


def failing(log, times):
    return log().user("Track order A-17.").call("track", {"order": "A-17"}, "Error: carrier rejected it", times=times)


def test_quiet_prints_an_incident_once_per_severity(agentlens, scan, log):
    agentlens.write("logs/a.jsonl", log("fine").healthy())
    assert scan("--quiet", "--report", "report").output == ""
    assert (agentlens.folder / "report/index.html").exists()
    for times, severity in ((4, "MEDIUM"), (5, None), (8, "HIGH"), (9, None)):
        agentlens.write("logs/b.jsonl", failing(log, times))
        assert next(iter(scan("--quiet").output.split()), None) == severity


def test_quiet_passes_over_a_half_written_line_but_not_a_reject(agentlens, scan, log):
    path = agentlens.write("logs/a.jsonl", log().healthy())
    path.write_text(path.read_text() + '{"session_id": "s1", "ro')
    assert scan("--quiet").output == ""
    path.write_text(path.read_text() + "\n" + log("s2").healthy().jsonl())
    assert "a.jsonl:5" in scan("--quiet", status=3).stderr


def test_the_json_summary(agentlens, scan, log):
    agentlens.write("logs/a.jsonl", log().stuck())
    told = json.loads(scan("--format", "json", "--fail-on", "high", "--report", "report", status=1).stdout)
    assert (told["status"], told["records"], told["new_incidents"][0]["kind"]) == (1, 17, "loop")
    assert json.loads(scan("--format", "json").stdout)["new_incidents"] == []
    assert scan("--format", "json", "--quiet").output == ""


def test_output_that_was_not_delivered_is_printed_again(agentlens, log):
    agentlens.write("log.jsonl", log().stuck())
    with subprocess.Popen([sys.executable, "-c", ""], stdin=subprocess.PIPE) as reader:
        reader.wait()
        assert agentlens.process("scan", "log.jsonl", "--quiet", stdout=reader.stdin, status=4).stderr == ""
    assert "loop" in agentlens("scan", "log.jsonl", "--quiet").stdout


def test_each_webhook_hears_once_and_its_url_is_kept_nowhere(agentlens, scan, log, hook, monkeypatch):
    agentlens.write("logs/a.jsonl", log().stuck())
    hook.answers = [503, 429]
    scan("--webhook", hook.url)
    monkeypatch.setenv("AGENTLENS_WEBHOOK", f"{hook.url} {hook.url}/second")
    scan()
    scan()
    assert (hook.attempts, len(hook.texts)) == (4, 2)
    assert "HIGH  loop  inc-" in hook.texts[0]
    assert all(SECRET.encode() not in path.read_bytes() for path in agentlens.folder.glob("agentlens.*"))
    with duckdb.connect("agentlens.duckdb", read_only=True) as store:
        assert SECRET not in str(store.sql("FROM stored_announcements").fetchall())


@pytest.mark.parametrize(("answers", "said"), [([500] * 3, "500"), ([404], "404"), ([302], "302"), (["hang"], "time")])
def test_a_failed_delivery_is_made_by_the_next_run(agentlens, scan, log, hook, monkeypatch, answers, said):
    agentlens.write("logs/a.jsonl", log().stuck())
    hook.answers = list(answers)
    with monkeypatch.context() as impatient:
        if answers == ["hang"]:
            impatient.setattr(webhook, "TOTAL_SECONDS", 3)
        assert said in scan("--webhook", hook.url, "--fail-on", "high", status=4).stderr
    assert (hook.attempts, hook.texts) == (len(answers), [])
    scan("--webhook", hook.url, "--fail-on", "high", status=1)
    assert len(hook.texts) == 1


@pytest.mark.parametrize(
    ("retry_after", "pauses"), [("7", [0, 7]), ("Wed, 21 Oct 2026 07:28:00 GMT", [0, 0]), ("3600", [0])]
)
def test_retry_after_is_honoured_or_left_to_the_next_run(hook, monkeypatch, retry_after, pauses):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    hook.answers, hook.retry_after = [429], retry_after
    failure = webhook.Webhook(hook.url).post(["news"])
    assert (slept, hook.attempts, failure is None) == (pauses, len(pauses), len(pauses) == 2)


@pytest.mark.parametrize(
    ("login", "sent"), [("bot:p%40ss:w", b"bot:p@ss:w"), ("token", b"token:"), ("a:%E9", b"a:\xe9")]
)
def test_a_login_in_the_url_becomes_basic_authentication(agentlens, scan, log, hook, login, sent):
    agentlens.write("logs/a.jsonl", log().stuck())
    scan("--webhook", hook.url.replace("//", f"//{login}@"))
    assert hook.authorization == f"Basic {base64.b64encode(sent).decode()}"


def test_overlapping_runs_announce_once(agentlens, log, hook):
    agentlens.write("logs/a.jsonl", log().stuck())
    command = ("scan", "logs", "--quiet", "--webhook", hook.url)
    locked = []

    def try_the_lock():
        try:
            with FileLock(agentlens.folder / "agentlens.duckdb.lock", timeout=0):
                locked.append(False)
        except Timeout:
            locked.append(True)

    hook.on_post = try_the_lock
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(agentlens.process, *command) for _ in range(2)]
    assert sorted(run.result().stdout.count("HIGH") for run in runs) == [0, 1]
    # However the two happened to interleave, neither could have cut in during the delivery.
    assert (len(hook.texts), locked) == (1, [True])


def test_a_flood_is_spread_over_runs_and_nothing_is_lost(agentlens, scan, log, hook, monkeypatch):
    monkeypatch.setattr(alerts, "MESSAGES_PER_RUN", 1)
    agentlens.write("logs/a.jsonl", *(log(f"s{n}").stuck() for n in range(12)))
    told = json.loads(scan("--webhook", hook.url, "--format", "json").stdout)
    assert told["webhooks"] == [{"delivered": 10, "waiting": 2, "error": None}]
    scan("--webhook", hook.url)
    assert [text.count("inc-") for text in hook.texts] == [10, 2]


def test_log_text_can_neither_ping_nor_link(agentlens, scan, log, hook):
    agentlens.write("logs/a.jsonl", log("<!channel> @here #ops [a](//b) https://x.test").stuck("<@U1>www.y.test"))
    scan("--webhook", hook.url)
    (text,) = hook.texts
    assert [live for live in ("<", "@here", "#ops", "](", "://", "x.test", "www.y") if live in text] == []
    assert "&lt;!channel&gt; @here" in text.replace("\u200b", "")


def test_alert_settings_start_no_analysis_and_are_not_shown(agentlens, scan, log, hook):
    agentlens.write("logs/a.jsonl", log().stuck())
    scan()
    (agentlens.folder / "agentlens.yaml").write_text(f"alerts:\n  webhooks: {hook.url}\n  silence_hours: 2\n")
    assert json.loads(scan("--format", "json").stdout)["sessions"] == 0
    assert len(hook.texts) == 1
    assert json.loads(agentlens("settings").stdout)["alerts"]["webhooks"] == ["(hidden)"]


@pytest.mark.parametrize("written", ["alerts:\n  webhooks: {}", "alerts: {}", "alerts:\n  webhooks: [{}"])
def test_a_mistake_does_not_quote_the_url(agentlens, written):
    (agentlens.folder / "agentlens.yaml").write_text(written.format(f"htp://127.0.0.1/{SECRET}"))
    assert SECRET not in agentlens("settings", status=2).stderr


def test_silence_is_told_daily_and_fails_on_request(agentlens, scan, log, hook, wait):
    agentlens.write("logs/a.jsonl", log().healthy())
    scan("--fail-unhealthy")
    wait(30)
    assert "No new log has arrived for 1 d" in scan("--quiet", "--webhook", hook.url).stderr
    assert scan("--quiet", "--webhook", hook.url).output == ""
    assert "No new log" in scan("--quiet", "--fail-unhealthy", status=1).stderr
    wait(24)
    assert "No new log" in scan("--quiet", "--webhook", hook.url).stderr
    assert ["No new log" in text for text in hook.texts] == [True, True]
    agentlens.write("logs/b.jsonl", log("s2").healthy())
    assert scan("--quiet", "--fail-unhealthy").output == ""


def test_a_folder_that_never_held_a_log_is_unhealthy(scan):
    assert "never received" in scan("--quiet", "--fail-unhealthy", status=1).stderr
    assert scan("--quiet").output == ""


def test_a_collapse_is_judged_against_earlier_days(agentlens, scan, log, wait):
    for day, sessions in enumerate([200, 30, 40, 30, 15, 2]):
        wait(24)
        agentlens.write(f"logs/{day}.jsonl", *(log(f"{day}-{n}").healthy() for n in range(sessions)))
        done = scan("--quiet", "--fail-unhealthy", status=1 if sessions == 2 else 0)
    assert "8 per 1 d, where 120 events" in done.stderr


def test_a_jump_in_skipped_checks(agentlens, scan, log):
    agentlens.write("logs/a.jsonl", *(log(f"a{n}").healthy() for n in range(20)))
    scan("--fail-unhealthy")
    agentlens.write("logs/b.jsonl", *(log(f"b{n}").call("track", {"order": n}, "shipped") for n in range(20)))
    (concern,) = json.loads(scan("--format", "json", "--fail-unhealthy", status=1).stdout)["health"]
    assert concern["check"] == "skipped_checks"
    assert "100% of the newest sessions, up from 0%" in concern["message"]


def test_a_goal_is_unfinished_only_once_the_log_shows_an_ending(agentlens, scan, log, wait):
    session = log().user("Bump the version, tag the release and announce it in the newsletter.")
    session.call("bash", {"command": "bump version"}, "2.0").call("bash", {"command": "git tag release"}, "")
    agentlens.write("logs/a.jsonl", session)
    scan("--fail-on", "low")
    wait(24 * 365)
    scan("--fail-on", "low")
    agentlens.write("logs/a.jsonl", session.say("All done: the release has been published."))
    assert "newsletter" in scan("--fail-on", "low", status=1).stdout


@pytest.mark.parametrize("flags", [["--quiet", "--fail-on", "high"], ["--format", "json"], []])
def test_a_rescan_with_nothing_new_stays_light(agentlens, scan, log, hook, flags):
    agentlens.write("logs/a.jsonl", log().stuck())
    scan("--quiet", "--fail-on", "high", "--webhook", hook.url, status=1)
    done = agentlens.process("scan", "logs", "--webhook", hook.url, *flags, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert imported & {"duckdb", "polars", "pyarrow", "jinja2"} == {"duckdb"}


def test_a_scan_ranks_incidents_as_the_list_of_incidents_does(agentlens, scan, log):
    agentlens.write("logs/a.jsonl", *(log(name).stuck() for name in "abcd"), failing(lambda: log("e"), 4))
    plain, quiet = scan().stdout, scan("--quiet").stdout
    listed = [row["incident_id"] for row in agentlens.rows("incidents")]
    assert sorted(listed, key=plain.index) == sorted(listed, key=quiet.index) == listed


def test_a_failure_names_the_cause_that_the_system_gave(hook, monkeypatch):
    def reason(url):
        return english(webhook.Webhook(url).post(["news"]))

    def no_such_host(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "refused" in reason(f"http://127.0.0.1:{deaf.getsockname()[1]}/")
    assert "TLS" in reason(hook.url.replace("http:", "https:"))
    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    assert reason(hook.url) == english(label("webhook.unknown_host"))


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_the_proxy_of_the_scheme_is_used_and_a_socks_proxy_is_not(hook, monkeypatch, scheme):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", f"{scheme}127.0.0.1:{hook.server_port}")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("all_proxy", f"socks5://{address}")
        assert webhook.Webhook(f"http://{address}/").post(["news"]) is None
    assert hook.texts == ["news"]
