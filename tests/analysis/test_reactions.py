"""The person's reply as evidence, and what each turn holds."""

import pytest
from small_sessions import FIX, GREEN, RED, SESSIONS, edit, logged, run, say, user


@pytest.mark.parametrize(
    ("message", "reaction"),
    [
        ("It's still broken.", "refutes"),
        ("TypeError: total() takes 1 argument", "refutes"),
        ("还是报错", "refutes"),
        ("I told you not to touch the tests.", "objects"),
        ("Great, that works.", None),
        ("If it still fails tomorrow, add a retry.", None),
        ("Unrelated: the login page crashes.", None),
        ("Now make errors show in red.", None),
    ],
)
def test_how_the_person_took_the_work(examine, log, message, reaction):
    turn = examine(logged(log, [FIX, edit("tax.py"), say("Fixed."), user(message)])).analysis.turns[0]
    assert (turn.reaction, turn.reaction_step) == (reaction, 5)


def test_one_refutation_is_low_and_the_evidence_against_the_belief(examine, log):
    seen = examine(logged(log, SESSIONS["still broken once"][1]))
    assert [(finding.pattern, finding.severity) for finding in seen.all_findings] == [("refuted", "low")]
    assert [(row.status, row.evidence_step) for row in seen.rows("belief", 4)] == [("contradicted", 5)]


def test_the_rounds_are_told_with_each_claim_and_check(examine, log):
    steps = [FIX, edit("tax.py"), say("Fixed."), user("It's still broken.")]
    steps += [edit("tax.py", "a = 2"), GREEN, say("That should fix it."), user("Still the same wrong total.")]
    text = examine(logged(log, steps)).text
    assert 'no call after them is known as a test, build or lint run. It replied "Fixed" (step 4)' in text
    assert 'and then `pytest` passed (step 8). It replied "That should fix it" (step 10)' in text


@pytest.mark.parametrize(
    ("work", "verified"),
    [
        ([edit("tax.py"), GREEN], True),
        ([GREEN, edit("tax.py")], False),
        ([edit("tax.py"), GREEN, RED], False),
        ([run("git log", "a1 Round")], None),
    ],
)
def test_a_turn_is_verified_by_a_check_after_its_last_change(examine, log, work, verified):
    assert examine(logged(log, [FIX, *work])).analysis.turns[0].verified is verified


def test_risk_does_not_grow_with_the_length_of_a_healthy_session(examine, log):
    def risk(turns):
        rounds = [[FIX, RED, edit(f"tax{number}.py"), GREEN, say("All 11 tests pass.")] for number in range(turns)]
        return examine(logged(log, [step for steps in rounds for step in steps])).analysis.risk

    assert risk(30) <= risk(1) < 0.2
