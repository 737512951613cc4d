"""A server on loopback that receives webhooks."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cr3t-t0ken"


class Receiver(BaseHTTPRequestHandler):
    """Gives the server's `answers` in turn, then 200."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answers.pop(0) if self.server.answers else 200
        self.server.attempts += 1
        self.server.authorization = self.headers["Authorization"]
        self.server.on_post()
        if answer == "hang":
            self.server.closing.wait()
            return
        if answer == 200:
            self.server.texts.append(body["text"])
        self.send_response(answer)
        self.send_header("Location", self.path)
        self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.answers, server.texts, server.attempts, server.closing = [], [], 0, threading.Event()
        server.retry_after, server.on_post = "0", lambda: None
        server.url = f"http://127.0.0.1:{server.server_port}/{SECRET}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()
