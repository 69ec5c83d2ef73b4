"""A small reverse proxy on 127.0.0.1, which passes WebSockets through."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from http.client import parse_headers
from urllib.parse import urlsplit


@contextmanager
def reverse_proxy(url, host=None, prefix=""):
    """Yield an address that serves `url` under `prefix`. A `host` replaces the requests' Host."""
    target = urlsplit(url)

    class Handler(socketserver.StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            request, headers = self.rfile.readline(), parse_headers(self.rfile)
            if f" {prefix}/".encode() not in request:
                return
            if host:
                headers["X-Forwarded-Host"] = headers["Host"]
                headers.replace_header("Host", host)
            if "Upgrade" not in headers:  # One request to a connection, so that each is rewritten.
                del headers["Connection"]
                headers["Connection"] = "close"
            lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            with suppress(OSError), socket.create_connection(("127.0.0.1", target.port)) as server:
                server.sendall(request.replace(prefix.encode(), b"", 1) + f"{lines}\r\n".encode())
                _relay(self.connection, server)

    with _Server(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}{prefix}{target.path}"
        finally:
            proxy.shutdown()


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64


def _relay(one, other):
    while True:
        for source in select.select([one, other], [], [])[0]:
            if not (data := source.recv(65536)):
                return
            (other if source is one else one).sendall(data)
