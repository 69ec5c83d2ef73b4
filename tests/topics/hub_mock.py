"""A model hub on 127.0.0.1 with one ONNX model under every name, which fails as a test tells it."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FILES = {"tokenizer.json": b"{}", "model.onnx": b"weights!" * 1024}
MAIN = "a" * 40


@dataclass
class Hub:
    """`fault` is "unknown", or what happens to the weights: "refused", "cut off" or "stalls"."""

    url: str = ""
    fault: str = ""
    paths: list[str] = field(default_factory=list)
    keys: set[str | None] = field(default_factory=set)
    resume: threading.Event = field(default_factory=threading.Event)


@contextmanager
def serving():
    hub = Hub()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            hub.keys.add(self.headers["Authorization"])
            revision, name = self.path.split("/")[-2:]
            self.send_response(200)
            self.send_header("X-Repo-Commit", MAIN if revision == "main" else revision)
            self.send_header("ETag", sha256(FILES[name]).hexdigest())
            # As the real hub does, it offers Xet, though nothing here would serve it.
            self.send_header("X-Xet-Hash", sha256(FILES[name]).hexdigest())
            self.send_header("X-Xet-Refresh-Route", f"{hub.url}/xet")
            self.send_header("Content-Length", str(len(FILES[name])))
            self.end_headers()

        def do_GET(self):
            hub.keys.add(self.headers["Authorization"])
            hub.paths.append(self.path)
            name = self.path.rpartition("/")[2]
            if "/tree/" in self.path and hub.fault != "unknown":
                listed = [{"type": "file", "path": n, "size": 1, "oid": MAIN} for n in FILES]
                self.send(json.dumps(listed).encode())
            elif name not in FILES:
                self.send_error(404)
            elif name == "model.onnx" and hub.fault == "refused":
                self.send_error(403)
            else:
                self.send(FILES[name], hub.fault if name == "model.onnx" else "")

        def send(self, body, fault=""):
            # Some releases of the client go on from where a transfer broke off.
            first = int(self.headers.get("Range", "").removeprefix("bytes=").rstrip("-") or 0)
            body = body[first:]
            self.send_response(206 if first else 200)
            if fault != "cut off":  # Or the client would try again for seconds.
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2])
            if fault == "stalls":
                hub.resume.wait()
            if fault != "cut off":
                with suppress(OSError):
                    self.wfile.write(body[len(body) // 2 :])

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        hub.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield hub
        finally:
            hub.resume.set()
            server.shutdown()
