from reading import kinds, read, results, typed


def line(number, kind, *parts, **more):
    message = {"message": {"role": "model" if kind == "assistant" else "user", "parts": list(parts)}} if parts else {}
    return {"uuid": f"u{number}", "parentUuid": None, "sessionId": "q1", "type": kind, "cwd": "/app", **message, **more}


def command(number, response, status):
    call = {"id": f"c{number}", "name": "run_shell_command"}
    return [
        line(number, "assistant", {"functionCall": call | {"args": {}}}, usageMetadata={"promptTokenCount": 9}),
        line(
            number + 1,
            "tool_result",
            {"functionResponse": call | {"response": response}},
            toolCallResult={"status": status},
        ),
    ]


PRINTED = "Command: make\nDirectory: (root)\nOutput: no rule\nError: (none)\nExit Code: 2\nSignal: (none)"
LOG = [
    line(1, "user", {"text": "Build it"}, {"text": "<qwen:hook-context>\nBe brief\n</qwen:hook-context>"}),
    line(2, "system", subtype="ui_telemetry", systemPayload={"uiEvent": {"response_text": "Building."}}),
    *command(3, {"output": PRINTED}, "success"),
    *command(5, {"error": "[Operation Cancelled] Reason: User did not allow tool call"}, "cancelled"),
    line(7, "user", {"text": "A task ended."}, subtype="notification"),
    line(8, "system", subtype="chat_compression", systemPayload={"compressedHistory": [{"parts": [{"text": "Sum"}]}]}),
]


def test_results_are_read_and_telemetry_is_not():
    session = read(*LOG).session
    assert (session.format, session.directory, typed(session)) == ("qwen-code", "/app", ["Build it"])
    assert kinds(session) == ["user", "context", *["tool_call", "tool_result"] * 2, "context", "compaction"]
    assert results(session)[0] == ("error", "Exit code 2\nno rule")
    assert results(session)[1][0] == "denied"
    assert (session.steps[2].input_tokens, session.steps[-1].text) == (9, "Sum")
