"""Lines as Gemini CLI writes them."""

HEADER = {"sessionId": "S", "projectHash": "h", "startTime": "2026-03-01T10:00:00Z"}


def message(message_id, kind, content, **more):
    return {"id": message_id, "timestamp": "2026-03-01T10:00:01Z", "type": kind, "content": content, **more}


def answer(call_id, output):
    return [{"functionResponse": {"id": call_id, "name": "run_shell_command", "response": {"output": output}}}]


def ran(call_id, output, status="success", **more):
    call = {"id": call_id, "name": "run_shell_command", "args": {"command": "make"}}
    return call | {"result": answer(call_id, output), "status": status, **more}
