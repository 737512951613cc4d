"""Lines as Codex writes them."""

EARLY, LATE = "2026-03-01T10:00:00Z", "2026-03-01T11:00:00Z"


def line(kind, payload, at=EARLY):
    return {"timestamp": at, "type": kind, "payload": payload}


def header(session, at=EARLY, **more):
    return line("session_meta", {"id": session, **more}, at)


def said(role, text):
    return {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]}


def tokens(total, last, at=EARLY):
    info = {"total_token_usage": {"input_tokens": total}, "last_token_usage": {"input_tokens": last}}
    return line("event_msg", {"type": "token_count", "info": info}, at)


def turn(turn_id, prompt, total, at=EARLY):
    return [
        line("turn_context", {"turn_id": turn_id, "model": "m1"}, at),
        line("response_item", said("user", prompt), at),
        line("event_msg", {"type": "user_message", "message": prompt}, at),
        line("response_item", said("assistant", "Done."), at),
        tokens(total, 10, at),
    ]


def ran(output, call_id="c1", name="shell"):
    return [
        line("response_item", {"type": "function_call", "name": name, "arguments": "{}", "call_id": call_id}),
        line("response_item", {"type": "function_call_output", "call_id": call_id, "output": output}),
    ]


def cost(session):
    return sum(step.input_tokens or 0 for step in session.steps)
