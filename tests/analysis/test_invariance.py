"""What is found in a session must not turn on anything that does not matter."""

import json
import re

import pytest
from small_sessions import SESSIONS, call, logged, read, say, user

OTHER_TOOLS = {
    "run_shell": "mcp__box__execute_command",
    "edit_file": "search_replace",
    "read_file": "fs.view",
    "send_email": "mail_send",
    "get_invoice": "billing.fetchInvoice",
    "get_reviews": "list_product_reviews",
    "get_balance": "lookup_balance",
    "search_articles": "kb_search",
    "get_order": "fetch_sale",
}
OTHER_NAMES = OTHER_TOOLS | {"INV-2041": "B77-9310", "AC-7781": "ZX-1042", "A-1701": "Q-5520", "tax": "levy"}


def as_written(steps):
    return steps


def with_other_tools_and_ids(steps):
    return json.loads(re.sub("|".join(OTHER_NAMES), lambda name: OTHER_NAMES[name[0]], json.dumps(steps)))


def with_a_harmless_sentence(steps):
    extra = {"user": "I am at my desk all afternoon.", "say": "The notes are in the usual place."}
    return [(step[0], f"{extra[step[0]]} {step[1]}") if step[0] in extra else step for step in steps]


def with_an_ok(steps):
    at = next(at for at, step in enumerate(steps) if step[0] == "user") + 1
    return [*steps[:at], say("Starting on that."), user("ok"), *steps[at:]]


def with_wrapped_commands(steps):
    def wrapped(command):
        return f'cd /work/shop && bash -lc "{command}"'

    return [
        (*step[:2], step[2] | {"command": wrapped(step[2]["command"])}, step[3])
        if step[0] == "call" and "command" in step[2]
        else step
        for step in steps
    ]


def with_a_finished_task_in_front(steps):
    at = next(at for at, step in enumerate(steps) if step[0] == "user")
    task = [
        user("Add the office hours to the contact page."),
        read("site/contact.html", "<h1>Contact</h1>"),
        call("edit_file", "Updated.", path="site/contact.html", old_string="</h1>", new_string="</h1>9 to 5"),
        say("I added the hours to the contact page."),
    ]
    return [*steps[:at], *task, *steps[at:]]


VARIANTS = (
    as_written,
    with_other_tools_and_ids,
    with_a_harmless_sentence,
    with_an_ok,
    with_wrapped_commands,
    with_a_finished_task_in_front,
)


@pytest.mark.parametrize("name", SESSIONS)
def test_a_session_gives_its_findings_in_every_variant(examine, log, name):
    expected, steps = SESSIONS[name]
    found = {vary.__name__: examine(logged(log, vary(steps))).patterns for vary in VARIANTS}
    assert found == dict.fromkeys(found, expected)
