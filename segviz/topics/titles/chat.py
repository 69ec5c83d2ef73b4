"""Asking a language model by the OpenAI chat protocol, as Ollama and llama.cpp serve it.

Requests go to the given host and to no other: no proxy is used and no redirect followed.
"""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from segviz.core.stopping import checkpoint
from segviz.core.wording import one_line
from segviz.errors import InputError

_MOST_BYTES = 2**20
_MOST_TOKENS = 48
_SECONDS_BETWEEN_CHECKS = 0.1


class NoAnswer(Exception):
    """The server is absent, slow or refusing. The message ends a sentence about it."""


@dataclass(frozen=True)
class Server:
    """Where a model listens. `path` is what comes before "/chat/completions"."""

    is_secure: bool
    host: str
    path: str

    @classmethod
    def at(cls, address: str) -> "Server":
        """Read an address such as "localhost:11434" or "http://127.0.0.1:8080/v1"."""
        with suppress(ValueError, AttributeError, TypeError):
            given = address.strip()
            parts = urlsplit(given if "://" in given else f"http://{given}")
            is_plain = given.isascii() and given.isprintable() and not set(given) & set(" @?#")
            if (
                parts.scheme in ("http", "https")
                and is_plain
                and parts.hostname
                and parts.port != 0
            ):
                path = parts.path.rstrip("/").removesuffix("/chat/completions")
                return cls(parts.scheme == "https", parts.netloc, path or "/v1")
        raise InputError(
            "That is not the address of a language model. Give one such as "
            "http://localhost:11434, with no password in it."
        )

    def first_model(self, seconds: float) -> str:
        """Return the name of the first model that it lists, or "" if it lists none."""
        status, listing = self._exchange("/models", None, seconds)
        with suppress(LookupError, TypeError):
            return str(listing["data"][0]["id"]) if status == 200 else ""
        return ""

    def reply(self, model: str, messages: list[dict[str, str]], seconds: float) -> str:
        """Return the model's answer; "" if it was cut off for its length."""
        request = {
            "model": model,
            "messages": messages,
            "temperature": 0,
            "max_tokens": _MOST_TOKENS,
        }
        status, answer = self._exchange("/chat/completions", request, seconds)
        with suppress(LookupError, TypeError, AttributeError):
            if status != 200:
                reason = one_line(str(answer["error"]["message"]))[:200]
                raise NoAnswer(f"refused ({status}: {reason}). Check the model's name")
            choice = answer["choices"][0]
            text = (choice["message"]["content"] or "").strip()
            return "" if choice.get("finish_reason") == "length" else text
        raise NoAnswer(f"did not answer as a chat server does (status {status}). Check the address")

    def _exchange(self, path: str, request: object, seconds: float) -> tuple[int, Any]:
        """Return the status and the JSON. A thread waits, so that the caller can be stopped."""
        from http.client import HTTPConnection, HTTPException, HTTPSConnection  # Slow to import.

        connection = (HTTPSConnection if self.is_secure else HTTPConnection)(
            self.host, timeout=seconds
        )
        sockets = []

        def exchange() -> tuple[int, bytes]:
            connection.connect()
            sockets.append(connection.sock)
            method, body = ("POST", json.dumps(request).encode()) if request else ("GET", None)
            connection.request(method, self.path + path, body, {"Content-Type": "application/json"})
            with connection.getresponse() as response:
                return response.status, response.read(_MOST_BYTES)

        pool, deadline = ThreadPoolExecutor(1), time.monotonic() + seconds
        try:
            sent = pool.submit(exchange)
            sent.add_done_callback(lambda _: connection.close())
            while not wait([sent], _SECONDS_BETWEEN_CHECKS).done and time.monotonic() < deadline:
                checkpoint()
            status, body = sent.result(timeout=0)
        except TimeoutError:
            raise NoAnswer(f"took over {seconds:g} s. Try again, or use a smaller model") from None
        except (OSError, HTTPException, UnicodeError):
            raise NoAnswer("could not be reached. Check that it is running there") from None
        finally:
            pool.shutdown(wait=False)
            for each in sockets:  # Frees the thread, and tells the server to stop writing.
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
        with suppress(ValueError, RecursionError):
            return status, json.loads(body)
        return status, None
