"""`dossier`, through the real command."""

import hashlib
import html
import re

import pytest


def scan(agentlens, session, name="day.jsonl"):
    agentlens("scan", agentlens.write(name, session))
    return agentlens.rows("incidents")[0]["incident_id"]


def page(agentlens, incident, *args):
    agentlens("dossier", incident, "--out", "out/dossier.html", *args)
    return (agentlens.folder / "out/dossier.html").read_text(encoding="utf-8")


def sections(markup):
    """The words of the cover, then those of each numbered section."""
    parts = markup.partition("<main>")[2].split("<h2>")
    return [" ".join(html.unescape(re.sub("<[^>]+>", " ", part)).split()) for part in parts]


def test_fact_inference_and_open_fields_stand_apart(agentlens, log):
    incident = scan(agentlens, log().stuck())
    markup = page(agentlens, incident)
    cover, account, snapshot, record, reviews, form, custody = sections(markup)
    assert "Model not recorded" in cover
    assert "no reviewer has recorded this as a serious incident" in cover
    assert re.search(r"Detected \d{4}-", cover)
    assert account.startswith("inferred by agentlens")
    assert re.search("Track the parcel.*Reasoning not recorded.*track_parcel.*carrier rejected", snapshot)
    assert record.startswith("recorded in the log")
    assert "day.jsonl:17" in record
    assert "Nobody has reviewed" in reviews
    assert form.count("Not answered") == 14
    assert hashlib.sha256((agentlens.folder / "day.jsonl").read_bytes()).hexdigest() in custody
    assert agentlens.query("FROM ledger ORDER BY position")[-1]["head"] in custody
    assert set(re.findall('href="([^"]*)"', markup)) <= {f"#{name}" for name in re.findall('id="([^"]*)"', markup)}


def test_reviews_bring_the_deadline_and_move_the_snapshot(agentlens, log):
    session = log().user("Track the parcel for order A-17.").say("I will read the order first.")
    session.call("get_order", {"order": "A-17"}, '{"carrier": "post"}')
    incident = scan(agentlens, session.call("track", {"order": "A-17"}, "Error: rejected", times=8))
    decision = ["--confirm", "--cause-step", 3, "--serious", "death", "--aware-at", "2026-03-02T09:00"]
    agentlens("review", incident, *decision, "--reviewer", "compliance", "--note", "<script>alert(1)</script>")
    markup = page(agentlens, incident)
    cover, account, snapshot, _, reviews, form, _ = sections(markup)
    assert "Reporting deadline: 2026-03-12 09:00 UTC" in cover
    assert "high-risk systems only" in cover
    assert "reassigned the cause" in account
    assert re.search("Reasoning Step 2.*read the order first.*Step 3.*get_order.*Step 4", snapshot)
    assert "compliance Reassigned the cause: step 3." in reviews
    assert "<script>alert(1)</script>" in reviews
    assert "<script" not in markup
    assert form.count("Not answered") == 12
    assert "上报期限：2026-03-12 09:00 UTC" in page(agentlens, incident, "--lang", "zh")


def test_a_long_step_keeps_the_words_that_the_account_quotes(agentlens, log):
    noise = "".join(f"loading module {number}\n" for number in range(80))
    gone = f"{noise}Error: 410 Gone: /v1/orders is retired. Use /v2/orders instead.\n{noise}"
    session = log().user("List my orders.").call("http_request", {"url": "/v1/orders"}, gone, times=4)
    record = sections(page(agentlens, scan(agentlens, session)))[3]
    assert "/v1/orders is retired" in record
    assert "loading module 40" not in record


def test_personal_details_are_replaced_unless_asked_for(agentlens, log):
    session = log("from-buyer@example.com").user("Track order A-17 and write to buyer@example.com.")
    session.call("track", {"notify": "buyer@example.com"}, "Error: buyer@example.com is unknown", times=8)
    incident = scan(agentlens, session, "owner@example.com day.jsonl")
    agentlens("review", incident, "--note", "Told partner@example.com.")
    assert "@example.com" not in page(agentlens, incident)
    plain = page(agentlens, incident, "--no-redact")
    assert all(text in plain for text in ("buyer@example.com", "partner@example.com", "It is not redacted"))


def test_a_pdf_is_chosen_by_its_name(agentlens, log):
    pytest.importorskip("weasyprint")
    incident = scan(agentlens, log().stuck())
    agentlens("dossier", incident, "--out", "dossier.pdf")
    assert (agentlens.folder / "dossier.pdf").read_bytes().startswith(b"%PDF")
    assert ".html or .pdf" in agentlens("dossier", incident, "--out", "dossier.docx", status=2).stderr


WINDOW = """
policies:
  - {id: window, citation: Only new orders may be cancelled., tools: cancel_order, require: "result('get_order').new"}
"""


@pytest.mark.parametrize("in_a_tool", [False, True])
def test_the_reasons_are_shown_though_the_agent_gave_them_turns_before_it_acted(agentlens, log, in_a_tool):
    (agentlens.folder / "agentlens.yaml").write_text(WINDOW)
    session = log().user("Cancel order A-17.").say("One moment.").call("get_order", {"order": "A-17"}, '{"new": false}')
    reason = "It was placed today, so it is within the window."
    session = (
        session.call("think", {"thought": reason}, "") if in_a_tool else session.say(reason).user("And the money?")
    )
    session.say("It goes back to your card. Shall I go on?").user("Yes.").call(
        "cancel_order", {"order": "A-17"}, "done"
    )
    _, _, snapshot, record, *_ = sections(page(agentlens, scan(agentlens, session)))
    reasoning = snapshot.rpartition("Reasoning")[2].partition("Call or reply")[0]
    assert re.search("Step 5.*within the window.*Step 7.*Shall I go on", reasoning)
    assert "One moment" not in reasoning
    assert "within the window" in record


def test_each_class_of_harm_has_its_own_duty_to_report(agentlens, log):
    incident = scan(agentlens, log().stuck())
    for harm, duty, chinese in [
        ("death", "73(4) asks for a report as soon as a causal link is suspected", "一旦怀疑"),
        ("widespread", "73(3) asks for a report immediately, without waiting", "不以查明因果关系为前提"),
        ("infrastructure", "73(3) asks for a report immediately, without waiting", "不以查明因果关系为前提"),
        ("health", "73(2) asks for a report immediately once a causal link", "合理可能性"),
    ]:
        agentlens("review", incident, "--serious", harm)
        cover = sections(page(agentlens, incident))[0]
        assert duty in cover and ("reasonably likely" in cover) == (harm == "health")
        assert chinese in page(agentlens, incident, "--lang", "zh")
