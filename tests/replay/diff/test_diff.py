import json

import pytest
from click.testing import CliRunner

from agentlens import UsageError, scan
from agentlens.cli.app import agentlens as group
from agentlens.cli.targets import opened
from agentlens.replay.diff import moves
from agentlens.report.wording import Wording
from agentlens.types.events import Session, Step

ORDER = ("get_order", {"order_id": "A-1042"}, '{"status": "delivered"}')
USER = ("get_user", {"user_id": "U-7781"}, '{"tier": "gold"}')
REFUND = ("refund_order", {"order_id": "A-1042", "amount": 30, "reason": "It was broken when it came."}, "Done")
NOTIFY = ("send_email", {"user_id": "U-7781"}, "Sent")
REWORDED = (REFUND[0], REFUND[1] | {"amount": 30.0, "reason": "The customer says that it arrived broken."}, "Done")
HOSTILE = "\x1b]0;x\x07[bold]</script>"
PARTINGS = {
    "none": ([USER, ORDER, ORDER, REWORDED, NOTIFY], None),
    "arguments": ([USER, ORDER, (REFUND[0], REFUND[1] | {"amount": HOSTILE}, "Done"), NOTIFY], 6),
    "extra": ([ORDER, USER, ("cancel_order", ORDER[1], "Done"), REFUND, NOTIFY], 6),
    "omitted": ([ORDER, USER, REFUND], 8),
    "failure": ([ORDER, USER, (*REFUND[:2], "Error: the card has expired"), NOTIFY], 6),
    "result": ([(*ORDER[:2], '{"status": "pending"}'), USER], 2),
    "repeated": ([ORDER, ORDER, ORDER, USER, REFUND, NOTIFY], 4),
    "unread": ([ORDER, REFUND, NOTIFY], 4),
    "order": ([ORDER, USER, NOTIFY, REFUND], 6),
    "attempt": ([ORDER, USER, ("cancel_order", ORDER[1], "Error: too late"), REFUND, NOTIFY], 6),
}


@pytest.fixture(scope="module")
def diff(tmp_path_factory, log):
    def session(name, calls, outcome="failed", request="Refund order A-1042 for user U-7781.", answer="Refunded 30."):
        made = log(name).user(request)
        for call in calls:
            made.call(*call)
        return made.say(answer, outcome=outcome).jsonl()

    folder = tmp_path_factory.mktemp("diff")
    good = [ORDER, USER, REFUND, NOTIFY]
    (folder / "log.jsonl").write_text(
        session("good", good, "succeeded")
        + session("answer", good, answer="Refunded 300.")
        + session("other", good, request="Send me a copy of invoice B-2291.")
        + "".join(session(name, calls) for name, (calls, _) in PARTINGS.items())
    )
    scan(folder / "log.jsonl", db=folder / "db")
    return lambda *args: CliRunner().invoke(group, ["diff", *args, "--db", str(folder / "db")], catch_exceptions=False)


@pytest.mark.parametrize(("kind", "step"), [*((kind, step) for kind, (_, step) in PARTINGS.items()), ("answer", 10)])
def test_the_first_difference_that_matters_is_found_in_either_order(diff, kind, step):
    told = json.loads(diff("good", kind, "--format", "json").stdout)
    assert (told["failed"]["session_id"], told["warnings"]) == (kind, [])
    assert (told["parting"] or {"kind": "none"})["kind"] == kind
    assert (told["failed"]["at"] or {}).get("step") == step
    for language, word in (("en", "Failed"), ("zh", "失败")):
        text = diff(kind, "good", "--lang", language).stdout
        assert text.startswith(word)
        assert "\x1b" not in text


def test_the_minds_are_shown_side_by_side(diff):
    text = diff("extra", "good").stdout
    assert text[text.index("\nIntent\n") :].splitlines()[2:] == [
        "  Failed  Takes up `A-1042`, which the user named at step 1 [inferred; step 6]",
        "  Good    Does what the user asked for at step 1 [inferred; step 6]",
    ]
    failure = diff("failure", "good").stdout
    assert "the card has expired" in failure[failure.index("\nKnowledge\n") :]


def test_doubts_are_warned_about(diff):
    assert "different tasks" in diff("other", "good").stderr
    assert "extra is taken as the failed one" in diff("extra", "omitted").stderr
    with pytest.raises(UsageError, match="two different"):
        diff("good", "goo")


def test_files_are_compared_without_a_store(agentlens, log):
    stuck, healthy = agentlens.write("a.jsonl", log().stuck()), log().healthy()
    done = agentlens("diff", stuck, "-", stdin=healthy.jsonl())
    assert "carrier rejected" in done.stdout
    assert list(agentlens.folder.iterdir()) == [stuck]


def test_a_log_opens_at_its_worst_session_and_leaves_nothing(agentlens, log, capsys):
    path = agentlens.write("log.jsonl", log("a").healthy(), log("b").stuck())
    path.write_text(path.read_text() + '{"session_id": "s1", "ro\n' + log("c").healthy().jsonl())
    with opened(str(path), agentlens.folder / "db", Wording("zh")) as (store, session_id):
        assert session_id == "b"
    assert not store.db.parent.exists()
    warnings = capsys.readouterr().err
    assert "log.jsonl:22" in warnings
    assert "3 个会话" in warnings


def test_alignment_carries_on_from_window_to_window(monkeypatch):
    def calls(numbers):
        steps = [Step(i, "tool_call", tool="get_page", arguments=f'{{"id": {n}}}') for i, n in enumerate(numbers, 1)]
        return moves.moves_of(Session("s", steps), with_arguments=True)

    monkeypatch.setattr(moves, "WINDOW", 20)
    rows = list(moves.align(calls(n for n in range(200) if n % 7), calls(range(200))))
    assert len(rows) == 200
    assert all(mine.key == theirs.key for mine, theirs in rows if mine)
