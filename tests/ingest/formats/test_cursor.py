from reading import outline, read, read_files, texts

from agentlens.types.times import parse_time

PARENT, CHILD = "0a1b2c3d-0000-4000-8000-000000000001", "0a1b2c3d-0000-4000-8000-000000000002"
PROMPT = "<timestamp>Friday, Mar 6, 2026, 2:30 PM (UTC+5:30)</timestamp>\n<user_query>\n修复测试\n</user_query>"
CALL = {"type": "tool_use", "name": "Shell", "input": {"command": "pytest"}}
LOG = [
    {"role": "user", "message": {"content": texts(PROMPT)}},
    {"role": "assistant", "message": {"content": [*texts("Running them.\n\n[REDACTED]"), CALL]}},
    {"role": "assistant", "message": {"content": [*texts("[REDACTED]"), CALL]}},
    {"type": "a_later_kind"},
    {"type": "turn_ended", "status": "aborted"},
]


def test_the_query_is_unwrapped_and_withheld_reasoning_makes_no_step():
    session = read(*LOG).session
    assert outline(session)[1:-1] == [("user", "修复测试"), ("say", "Running them."), *[("tool_call", "Shell")] * 2]
    assert session.steps[0].kind == "context"
    assert session.steps[-1].interrupts
    assert session.started_at == parse_time("2026-03-06T09:00:00Z")


def test_the_path_names_the_session_and_its_parent():
    files = {f"{PARENT}/{PARENT}.jsonl": LOG, f"{PARENT}/subagents/{CHILD}.jsonl": LOG}
    assert [(s.session_id, s.parent_id) for s in read_files(files).sessions] == [(PARENT, None), (CHILD, PARENT)]
