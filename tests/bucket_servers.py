"""Buckets on loopback: moto's S3 server, and as much of Google's JSON API as reading needs."""

import json
import threading
from contextlib import contextmanager
from urllib.parse import unquote

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

KEY = "dummy-key"
DENIED = "<Error><Code>{code}</Code><Message>Access Denied</Message></Error>"


class Silent(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(application):
    server = make_server("127.0.0.1", 0, application, threaded=True, request_handler=Silent)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()


class S3:
    """moto takes any request, so this stands before it to check the key, and to note what is downloaded."""

    def __init__(self):
        from moto.server import create_backend_app

        self._moto = create_backend_app("s3")
        self.reset()

    def reset(self):
        self.downloads, self.listed, self.forbidden, self.on_download = [], [], set(), lambda: None

    def __call__(self, environ, start_response):
        request = Request(environ, shallow=True)
        key = request.path[1:].partition("/")[2]
        signed = request.headers.get("Authorization", "")
        if f"Credential={KEY}/" not in signed or (key in self.forbidden and request.method == "GET"):
            code = "InvalidAccessKeyId" if signed and key not in self.forbidden else "AccessDenied"
            return Response(DENIED.format(code=code), 403)(environ, start_response)
        if request.method == "GET" and key:
            self.downloads.append(key)
            self.on_download()
        elif request.method == "GET":
            self.listed.append(request.args.get("prefix", ""))
        return self._moto(environ, start_response)


class GoogleStorage:
    """One bucket, `logs`. `objects` has the content of each, by name."""

    def __init__(self):
        self.objects, self.downloads, self.authorizations = {}, [], set()

    def __call__(self, environ, start_response):
        request = Request(environ)
        self.authorizations.add(request.headers.get("Authorization"))
        return self._answer(request)(environ, start_response)

    def _answer(self, request):
        bucket, is_object, name = request.path.partition("/b/")[2].partition("/o")
        name = unquote(name[1:])
        if bucket != "logs" or (name and name not in self.objects):
            return _json({"error": {"code": 404, "message": "Not Found"}}, 404)
        if request.args.get("alt") == "media":
            self.downloads.append(name)
            return Response(self.objects[name], headers={"x-goog-generation": "1"})
        if name or not is_object:
            return _json(self._described(name) if name else {"name": bucket})
        prefix, delimiter = request.args.get("prefix", ""), request.args.get("delimiter")
        rests = [name.removeprefix(prefix) for name in sorted(self.objects) if name.startswith(prefix)]
        deep = [rest for rest in rests if delimiter and delimiter in rest]
        folders = sorted({f"{prefix}{rest.partition('/')[0]}/" for rest in deep})
        return _json({"items": [self._described(prefix + r) for r in rests if r not in deep], "prefixes": folders})

    def _described(self, name):
        times = dict.fromkeys(["timeCreated", "updated"], "2026-03-01T10:00:00.000Z")
        return {"bucket": "logs", "name": name, "size": str(len(self.objects[name])), "generation": "1", **times}


def _json(value, status=200):
    return Response(json.dumps(value), status, content_type="application/json")
