"""An OpenAI-compatible server on loopback that answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Answer(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


def completion(content, *, finish="stop", tokens=100, **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
    return Answer({"choices": [choice], "usage": {"prompt_tokens": tokens - 10, "completion_tokens": 10}})


def error(status, message, code=None, headers=()):
    return Answer({"error": {"message": message, "code": code}}, status, headers)


class Request(NamedTuple):
    body: dict
    key: str

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"])

    @property
    def task(self):
        return "rule" if "findings" in self.data else "read"


class ScriptedServer:
    """`script` takes a Request. It gives an Answer, or a value to send as the model's JSON."""

    def __init__(self, script):
        self.script = script
        self.requests = []
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                request = Request(body, self.headers.get("Authorization", "").removeprefix("Bearer "))
                server.requests.append(request)
                answer = server.script(request)
                answer = answer if isinstance(answer, Answer) else completion(json.dumps(answer))
                payload = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
                with suppress(ConnectionError):
                    self.send_response(answer.status)
                    for header in (
                        ("Content-Type", "application/json"),
                        ("Content-Length", len(payload)),
                        *answer.headers,
                    ):
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(payload)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def flags(self, model="reader"):
        return "--model", model, "--base-url", self.url

    def taken(self, task=None):
        """The requests since the last call."""
        requests, self.requests = self.requests, []
        return [request for request in requests if task in (None, request.task)]


def faithful(request, *, stance="agrees", findings=()):
    """A model that quotes truly: an intent for each call or message, and one stance on every finding."""
    data = request.data
    if request.task == "rule":
        step = data["steps"][0]
        cited = {"step": step["step"], "quote": step["text"][:30], "confidence": "high"}
        rulings = [
            {"finding": f["finding"], "stance": stance, "reason": f"It {stance}.", **cited} for f in data["findings"]
        ]
        cause = {"explanation": "The request was vague.", "component": "user", "category": "data", **cited}
        return {"rulings": rulings, "root_cause": [cause]}
    numbers = {step["step"] for step in data["steps"]}
    statements = [
        {
            "step": s["step"],
            "quote": s["text"][:30],
            "aspect": "intent",
            "statement": f"Aim {s['step']}.",
            "confidence": "medium",
        }
        for s in data["steps"]
        if s["kind"] in ("tool_call", "say")
    ]
    return {"statements": statements, "findings": [found for found in findings if found["step"] in numbers]}
