import json

from markdown_it import MarkdownIt

HOSTILE = "Error: <b>x</b> [a](http://a.test) **b** [red]c \x1b[2J \x9b \u202e"


def test_json_leads_from_each_citation_to_its_line(scanned):
    document = json.loads(scanned("explain", "stuck-april", "--format", "json", "--lang", "zh").stdout)
    assert (document["schema_version"], document["language"]) == (1, "zh")
    [session] = document["sessions"]
    [incident] = session["incidents"]
    assert (incident["kind"], incident["other_sessions"], incident["cost"]["calls"]) == ("loop", 1, 7)
    assert incident["findings"][0]["pattern"] == incident["summary"]["key"].removeprefix("loop.")
    assert incident["cause"]["reason"] == incident["sections"]["cause"][0]
    happened = incident["sections"]["happened"][0]
    assert "……16 步" in happened["text"]
    assert [cited["step"] for cited in happened["citations"]] == [2, 3, *range(4, 17, 2)]
    for cited in happened["citations"]:
        record = json.loads((scanned.folder / cited["file"]).read_text().splitlines()[cited["line"] - 1])
        assert record["session_id"] == "stuck-april"
        assert record["role"] == ("tool" if cited["step"] == 3 else "assistant")


def test_a_log_is_told_without_a_store_worst_first_and_without_its_healthy_sessions(agentlens, log, tmp_path):
    mild = log("a-mild").user("Track A-17.").call("track", {"order": "A-17"}, "Error: rejected", times=4)
    agentlens.write("logs/day.jsonl", mild, log("fine").healthy(), log("z-bad").stuck())
    done = agentlens("explain", "logs/day.jsonl")
    assert done.stdout.index("session z-bad") < done.stdout.index("session a-mild")
    assert "session fine" not in done.stdout
    assert "2 of 3 sessions" in done.stderr
    assert "Evidence  logs/day.jsonl:" in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["logs"]


def test_a_log_with_no_trouble_says_so(agentlens, log):
    done = agentlens("explain", "-", stdin=log("a").healthy().jsonl() + log("b").healthy().jsonl())
    assert done.stdout.count("NO INCIDENT") == 1
    assert "None of the 2 sessions" in done.stderr


def test_suspects_do_not_repeat_the_cause(scanned):
    [session] = json.loads(scanned("explain", "stuck-april", "--format", "json").stdout)["sessions"]
    cause = session["incidents"][0]["cause"]["reason"]["text"]
    assert session["suspects"][0]["reason"]["text"] == cause
    assert " ".join(scanned("explain", "stuck-april").stdout.split()).count(cause) == 1


def test_an_incident_with_no_cause_is_not_told_again_as_its_own_suspect(agentlens, log):
    session = log().user("Fix it.").call("edit", {"path": "a.py"}, "ok").say("Done.").user("I told you to leave it.")
    agentlens.write("log.jsonl", session)
    assert agentlens("explain", "log.jsonl").stdout.count("reads as an objection") == 1


def test_log_text_stays_text_in_markdown_and_json(agentlens, log):
    agentlens.write("log.jsonl", log("<i>s</i>").user("Track A-17.").call("track", {}, HOSTILE, times=8))
    ticket = agentlens("explain", "log.jsonl", "--format", "markdown", "--lang", "zh").stdout
    page = MarkdownIt().render(ticket)
    assert "<strong>原因：</strong>" in page
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert not [tag for tag in ("<b>", "<i>", "<a ", "<strong>b") if tag in page]
    document = agentlens("explain", "log.jsonl", "--format", "json").stdout
    assert json.loads(document)["sessions"][0]["session_id"] == "<i>s</i>"
    assert not set("\x1b\x9b\u202e") & set(ticket + document)
