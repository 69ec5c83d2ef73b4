"""A chat server on 127.0.0.1 that answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def chat(text, finish_reason="stop", **more):
    message = {"content": text, **more}
    return 200, {"choices": [{"message": message, "finish_reason": finish_reason}]}


def listing(*names):
    return {"/v1/models": (200, {"data": [{"id": name} for name in names]})}


@contextmanager
def serving(answer, pages=None):
    """Yield the address and the requests. `answer(n)` gives the n-th status and body, or None.

    `pages` has the status and body of each path that can be fetched.
    """
    pages = pages or listing("tiny")
    requests, closing = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(*pages.get(self.path, (404, None)))

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(body | {"path": self.path})
            if reply := answer(len(requests)):
                self.send(*reply)
                return
            with suppress(OSError):  # It never ends, and is never silent for long.
                self.send_response(200)
                self.end_headers()
                while not closing.wait(0.05):
                    self.wfile.write(b" ")

        def send(self, status, body):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            closing.set()
            server.shutdown()
