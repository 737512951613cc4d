"""Lines as Claude Code writes them."""


def line(kind, uuid, content, parent=None, session="A", second=0, message=None, **more):
    return {
        "type": kind,
        "uuid": uuid,
        "parentUuid": parent,
        "sessionId": session,
        "timestamp": f"2026-03-01T10:00:{second:02}Z",
        "message": {"role": kind, "content": content, **(message or {})},
        **more,
    }


def use(call_id, name="Bash", **arguments):
    return [{"type": "tool_use", "id": call_id, "name": name, "input": arguments}]


def answer(call_id, text, **more):
    return [{"type": "tool_result", "tool_use_id": call_id, "content": text, **more}]
