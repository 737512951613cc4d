from reading import kinds, live, outline, read, read_files, results, texts, typed

from agentlens.ingest.formats.harness import REWOUND

HEADER = {"type": "session", "version": 3, "id": "p1", "timestamp": "2026-03-01T10:00:00Z", "cwd": "/app"}


def entry(number, role, content, after=None, **more):
    place = {"id": f"e{number}", "parentId": f"e{after or number - 1}", "timestamp": f"2026-03-01T10:00:{number:02}Z"}
    return {"type": "message", **place, "message": {"role": role, "content": content, **more}}


def command(number, output, failed):
    call = {"type": "toolCall", "id": f"c{number}", "name": "bash", "arguments": {"command": "make"}}
    return [
        entry(number, "assistant", [call], model="m", usage={"input": 5, "cacheRead": 10, "output": 2}),
        entry(number + 1, "toolResult", texts(output), toolCallId=f"c{number}", toolName="bash", isError=failed),
    ]


LOG = [
    HEADER,
    entry(1, "user", texts('Sender (untrusted metadata):\n```json\n{"id": 1}\n```\n\nBuild it')),
    *command(2, "no rule\n\nCommand exited with code 2", True),
    *command(4, "(no output)", False),
    *command(6, "cc a.c\n\nCommand aborted", True),
    entry(8, "bashExecution", None, command="ls", output="a.c"),
    {"type": "model_change", "id": "e9", "parentId": "e8", "modelId": "n"},
    entry(10, "user", texts("Again")),
]


def test_calls_results_and_tokens():
    session = read(*LOG).session
    assert [status for status, _ in results(session)] == ["error", "ok", "cancelled"]
    assert [text for _, text in results(session)][:2] == ["Exit code 2\nno rule", ""]
    assert (session.steps[2].input_tokens, session.steps[2].output_tokens, session.directory) == (15, 2, "/app")
    assert typed(session) == ["Build it", "Again"]
    assert outline(session)[-2] == ("context", "$ ls\na.c")
    assert kinds(live(*LOG)) == kinds(session)


def test_going_back_in_the_tree_is_marked():
    session = read(*LOG, entry(11, "user", texts("Other way"), after=3)).session
    assert outline(session)[-3:] == [("user", "Again"), ("context", REWOUND), ("user", "Other way")]


def test_a_checkpoint_is_no_second_session():
    files = {"p1.jsonl": LOG, "p1.checkpoint.x.jsonl": [HEADER | {"id": "x"}, *LOG[1:4]]}
    assert outline(read_files(files).session) == outline(read(*LOG).session)


def test_the_history_of_a_fork_is_copied():
    header = HEADER | {"id": "p2", "parentSession": "p1.jsonl", "timestamp": "2026-03-01T10:00:09Z"}
    assert [step.text for step in read(header, *LOG[1:]).session.steps if not step.copied] == ["Again"]
