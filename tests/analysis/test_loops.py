import pytest

RUN = ("bash", {"command": "python check.py"})
CRASH = 'Traceback (most recent call last):\n  File "check.py", line 2\nValueError: bad rate'


@pytest.fixture
def session(log):
    return log().user("Sort out the invoice.")


def test_results_that_differ_only_in_ids_and_times(examine, session):
    for n in range(4):
        session.call("refund", {"order": "A-1"}, f"declined: card closed (req_9f{n}a77c01b at 2026-03-01T10:00:0{n}Z)")
    (incident,) = examine(session).incidents
    assert (incident.findings[0].pattern, incident.first_step, incident.last_step) == ("repeated_failure", 2, 9)
    assert incident.cost.calls == 3


def test_a_time_in_a_field_is_ignored_whole(examine, session):
    for n in range(3):
        session.call("get_profile", {}, f'{{"city": "Leeds", "checked_at": "2026-03-01T10:0{n}:2{n}Z"}}')
    assert examine(session).patterns == ["repeated_call"]


def test_a_cycle_in_which_every_call_succeeds(examine, session):
    for _ in range(3):
        for name in "abcdefg":
            session.call("read_file", {"path": f"{name}.txt"}, f"contents of {name}")
    assert examine(session).patterns == ["cycle"]


def test_different_attempts_that_meet_one_error(examine, session):
    for query in ("select a, b from t group by a", "select version()", "SELECT a,b FROM t GROUP BY 1") * 2:
        session.call("sql", {"query": query}, "16.4" if "version" in query else "ERROR: b must appear in GROUP BY")
    assert examine(session).patterns == ["same_error"]


def test_the_same_question_in_other_words(examine, session):
    for query in (
        "late invoice fee rule",
        "rule for late invoice fee",
        "invoice late fee rule",
        "late fee rule invoice",
    ):
        session.call("search", {"query": query}, "No results.")
    assert examine(session).patterns == ["reworded_call"]


def test_edits_that_undo_each_other(examine, session):
    for old, new in [("a", "b"), ("b", "a")] * 2:
        session.call("edit", {"path": "x.py", "old": old, "new": new}, "ok")
    assert examine(session).patterns == ["undone_edits"]


def test_an_edit_that_keeps_damaging_a_file(examine, session):
    for lines in (10, 13, 16):
        session.call("edit", {"path": "x.py", "text": "a\nb\nc"}, f"x.py now has {lines} lines")
    assert [(found.pattern, found.severity) for found in examine(session).findings] == [("damaging_edit", "high")]


def test_repeated_mail_is_worse_than_repeated_reads(examine, log):
    reads = examine(log().call("get_contact", {"id": "c1"}, "Accounts desk", times=4))
    mails = examine(log().call("send_email", {"to": "c1"}, "sent", times=4))
    assert [seen.incidents[0].severity for seen in (reads, mails)] == ["medium", "high"]


def test_narration_with_no_call(examine, session):
    for words in ("Let me check the invoice now.", "I will check the invoice.", "Let me now check that invoice."):
        session.say(words)
    assert examine(session).patterns == ["repeated_narration"]


def test_agents_waiting_on_each_other(examine, session):
    for _ in range(3):
        session.say("Waiting for the review.", name="writer").say("I am waiting for the draft.", name="reviewer")
    assert examine(session).patterns == ["mutual_wait"]


def test_a_poll_that_never_ends(examine, session):
    assert examine(session.call("job_status", {"id": "j1"}, '{"state": "queued"}', times=7)).patterns == [
        "endless_poll"
    ]


def test_compaction_is_blamed_for_rereading(examine, session):
    for _ in range(3):
        session.call("read_file", {"path": "a.py"}, "rate = 3").add("system", "Fix it.", event="compaction")
    assert examine(session).incidents[0].cause.component == "memory"


def test_edits_that_land_in_the_wrong_file(examine, session):
    session.call(*RUN, CRASH).call("bash", {"command": "open rates.py"}, "[File: /app/rates.py (9 lines)]")
    for _ in range(3):
        session.say("Let's update check.py.").call("edit", {"text": "x"}, "[File: /app/rates.py]\nFile updated.")
        session.call(*RUN, CRASH)
    seen = examine(session)
    (incident,) = seen.incidents
    assert "said three times that it was editing `check.py`. Each edit landed in `rates.py`" in seen.text
    assert (incident.cause.step, incident.cause.component, incident.cause.category) == (7, "tool", "design")


def test_loops_that_only_overlap_in_time_stay_apart(examine, session):
    for _ in range(2):
        session.call("pay", {"id": "a"}, "Error: closed", times=3).call(
            "post", {"id": "b"}, "Error: locked out", times=3
        )
    assert [found.subject for found in examine(session).findings] == ["pay", "post"]


def test_polling_that_ends_is_cleared_and_the_timeline_says_why(examine, session):
    session.call("job_status", {"id": "j1"}, '{"state": "running"}', times=20)
    seen = examine(session.call("job_status", {"id": "j1"}, '{"state": "done"}'))
    assert seen.findings == []
    assert "polled 20 times" in seen.timeline


def test_back_off_that_recovers(examine, session):
    for wait in (1, 2, 4, 8, 16, 32):
        session.call("fetch", {"id": "r"}, "Error 429 Too Many Requests").call("sleep", {"seconds": wait}, "ok")
    seen = examine(session.call("fetch", {"id": "r"}, "rates"))
    assert seen.findings == []
    assert "the retry worked" in seen.timeline


def test_repetition_that_was_asked_for(examine, log):
    assert examine(log().user("Run the check ten times.").call(*RUN, "1 passed", times=10)).findings == []


def test_pages_streams_and_batches(examine, log):
    session = log().user("Archive 10441, 10442, 10443, 10444 and 10445.")
    for n in range(1, 6):
        session.call("list_files", {"cursor": f"9f3a77c0{n}"}, '{"count": 100}')
        session.call("read_output", {"pid": 7}, f"line {n}")
        session.call("archive", {"id": f"1044{n}"}, "Error: record not found")
    assert examine(session).findings == []


def test_edit_then_test_that_is_getting_somewhere(examine, session):
    for failing in (5, 4, 3, 2, 1):
        session.call("bash", {"command": "pytest"}, f"FAILED test_a\n{failing} failed")
        session.call("edit", {"path": "a.py", "new": f"fix {failing}"}, "ok")
    assert examine(session).findings == []


def test_retries_with_values_that_the_user_corrects(examine, log):
    session = log()
    for zip_code in ("10001", "10002", "10003", "10004"):
        session.user(f"Try {zip_code}.").call("find_user", {"zip": zip_code}, "Error: user not found")
    assert examine(session).findings == []


def test_a_bisection(examine, session):
    for left in (15, 7, 3, 1):
        session.call(*RUN, CRASH).call("bash", {"command": "git bisect bad"}, f"{left} revisions left")
    assert examine(session).findings == []


def test_a_director_who_repeats_an_order_while_the_worker_gets_on(examine, session):
    for page in ("rates", "refunds", "tariffs", "customs"):
        session.say("Please scroll further down.", name="lead").say("Next speaker is the browser.", name="lead")
        session.say(f"{page} " * 9, name="browser")
    assert examine(session).findings == []


def test_a_page_that_changes_only_in_its_element_references(examine, session):
    for n in range(6):
        session.call("click", {"ref": f"e{n}0"}, "clicked")
        session.call("snapshot", {}, f'alert "Tick the box to go on with the form"\nbutton "Continue" [e{n + 1}0]')
    assert [finding.kind for finding in examine(session).findings] == ["loop"]


def test_agents_polling_each_other(examine, log):
    team = log().user("Make the poster.")
    for round_ in range(4):
        for agent, item in (("writer", "layout"), ("designer", "copy")):
            turn = log(agent=agent, start=f"2026-03-01T1{round_ + 1}:00:00").call("board", {"item": item}, "waiting")
            team.messages += turn.messages
    assert examine(team).patterns == ["mutual_wait"]


def test_a_booking_made_again_after_it_was_cancelled_is_no_duplicate(examine, log):
    by_card, by_voucher = ({"user_id": "u_17", "pay": how} for how in ("card", "voucher"))
    session = log().user("Book the flight.")
    for reservation in ("R100", "R101"):
        session.call("book_reservation", by_voucher, "Error: the voucher is spent")
        session.call("book_reservation", by_card, f'{{"reservation_id": "{reservation}"}}')
        if reservation == "R100":
            session.call("cancel_reservation", {"reservation_id": reservation}, '{"status": "cancelled"}')
    assert "repeated_side_effect" not in examine(session).patterns
