"""Asking a language model by the OpenAI chat protocol, as Ollama and llama.cpp serve it.

Requests go to the given host and to no other: no proxy is used and no redirect followed.
"""

import json
import re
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
_MOST_TOKENS, _MOST_TOKENS_WITH_REASONING = 48, 2048
_MOST_NAMES_SHOWN = 20
_SECONDS_BETWEEN_CHECKS = 0.1
_NOT_A_CHAT_SERVER = "did not answer as a chat server does (status {}). Check the address"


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

    def sole_local_model(self, seconds: float) -> str:
        """Return the name of the one model that runs on the server itself, or refuse to choose."""
        listing = _accepted(*self._exchange(f"{self.path}/models", None, seconds))
        names = [str(each["id"]) for each in _entries(listing, "data", "id")]
        # Ollama's cloud models end in ":cloud" or "-cloud". A renamed one shows only in this list.
        _, tags = self._exchange(f"{self.path.removesuffix('/v1')}/api/tags", None, seconds)
        remote = [each.get("name") for each in _entries(tags, "models", "remote_host")]
        local = [n for n in names if n not in remote and not n.endswith((":cloud", "-cloud"))]
        if len(local) == 1:
            return local[0]
        if not names:
            raise NoAnswer("lists no models. Load one there, or give a model's name")
        shown = [_quoted(name) + ("" if name in local else " (cloud)") for name in names]
        if len(shown) > _MOST_NAMES_SHOWN:
            shown[_MOST_NAMES_SHOWN:] = [f"and {len(shown) - _MOST_NAMES_SHOWN} more"]
        raise NoAnswer(
            f"has {'several local models' if local else 'no local model'}, so no text was sent. "
            f"Give the name of the one to use: {', '.join(shown)}"
        )

    def reply(self, model: str, messages: list[dict[str, str]], seconds: float) -> str:
        """Return the model's answer; "" if it was cut off for its length."""
        path = f"{self.path}/chat/completions"
        for most_tokens in (_MOST_TOKENS, _MOST_TOKENS_WITH_REASONING):
            request = {
                "model": model,
                "messages": messages,
                "temperature": 0,
                "max_tokens": most_tokens,
            }
            status, answer = self._exchange(path, request | {"reasoning_effort": "none"}, seconds)
            if status in (400, 422):  # Some servers refuse that field, or that value of it.
                status, answer = self._exchange(path, request, seconds)
            try:
                choice = _accepted(status, answer)["choices"][0]
                message = choice["message"]
                text = (message.get("content") or "").strip()
            except (LookupError, TypeError, AttributeError):
                raise NoAnswer(_NOT_A_CHAT_SERVER.format(status)) from None
            if choice.get("finish_reason") != "length":
                return text
            # Some models reason whatever they are told, and need the room to finish.
            if not (
                message.get("reasoning") or message.get("reasoning_content") or "<think>" in text
            ):
                return ""
        raise NoAnswer(
            f"reasoned for {_MOST_TOKENS_WITH_REASONING:,} tokens and gave no title. "
            "Use a model that does not reason"
        )

    def _exchange(self, path: str, request: object, seconds: float) -> tuple[int, Any]:
        """Return the status and the JSON. A thread waits, so that the caller can be stopped."""
        import urllib3  # Slow to import.

        origin = f"{'https' if self.is_secure else 'http'}://{self.host}"
        sockets: list[socket.socket] = []

        def exchange() -> tuple[int, bytes]:
            # A pool has one host and no proxy. The deadline below comes before its timeout.
            with urllib3.connection_from_url(origin, retries=False, timeout=seconds + 1) as pool:

                class Connection(pool.ConnectionCls):  # type: ignore[name-defined]
                    def connect(self) -> None:  # urllib3 has no way to hang up while it waits.
                        super().connect()
                        sockets.append(self.sock)

                pool.ConnectionCls = Connection
                method = "POST" if request else "GET"
                with pool.request(method, path, json=request, preload_content=False) as response:
                    return response.status, response.read(_MOST_BYTES, decode_content=False)

        threads, deadline = ThreadPoolExecutor(1), time.monotonic() + seconds
        try:
            sent = threads.submit(exchange)
            while not wait([sent], _SECONDS_BETWEEN_CHECKS).done and time.monotonic() < deadline:
                checkpoint()
            status, body = sent.result(timeout=0)
        except TimeoutError:
            raise NoAnswer(f"took over {seconds:g} s. Try again, or use a smaller model") from None
        except urllib3.exceptions.HTTPError:
            raise NoAnswer("could not be reached. Check that it is running there") from None
        finally:
            threads.shutdown(wait=False)
            for each in sockets:  # Frees the thread, and tells the server to stop writing.
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
        with suppress(ValueError, RecursionError):
            return status, json.loads(body)
        return status, None


def _accepted(status: int, answer: Any) -> Any:
    """Return the answer, or raise the cause and the cure of the server's refusal."""
    fields = answer if isinstance(answer, dict) else {}
    # LM Studio's errors are plain strings, and one for a wrong path comes with status 200.
    error = fields.get("error") or (status != 200 and fields.get("message")) or ""
    reason = _quoted(error.get("message", "") if isinstance(error, dict) else error).rstrip(".")
    if status == 200 and fields and not error:
        return answer
    said = f"({status}: {reason})" if reason else f"(status {status})"
    if status in (401, 403):
        raise NoAnswer(
            f"wants a key or a sign-in {said}, and segviz sends no key. "
            "Start the server without one, or for a cloud model sign in there"
        )
    if status in (429, 503):
        raise NoAnswer(f"is not ready {said}. Wait until it has loaded or is free, and try again")
    if not reason and status < 500:
        raise NoAnswer(_NOT_A_CHAT_SERVER.format(status))
    if re.search(r"no models? (are |is )?loaded", reason, re.IGNORECASE):
        raise NoAnswer(f"has no model loaded {said}. Load one there, and try again")
    if re.search(r"model.*(not found|not exist)|(no such|invalid) model", reason, re.IGNORECASE):
        raise NoAnswer(f"does not have that model {said}. Check the model's name")
    if status in (404, 405) or "endpoint" in reason:
        raise NoAnswer(f"does not serve that path {said}. Check the address")
    raise NoAnswer(f"failed {said}. Put that right in the server, whose log may say more")


def _entries(listing: Any, name: str, key: str) -> list[dict[str, Any]]:
    """Return those entries of the list `name` that have a value for `key`."""
    with suppress(LookupError, TypeError, AttributeError):
        return [each for each in listing[name] if each.get(key)]
    return []


def _quoted(words: object) -> str:
    """Return a server's words, fit to stand in a note."""
    return "".join(filter(str.isprintable, one_line(str(words))[:200]))
