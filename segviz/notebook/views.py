"""One result's controller, and a connection for each place where a notebook displays it.

All views share the widget's one line to the browser, so every message names its view.
web/channel/widget.js is the other end.
"""

import threading
from collections.abc import Callable
from typing import Any

from segviz.controller.connection import Connection
from segviz.controller.controller import Controller
from segviz.controller.saving import Saver
from segviz.figures.browser import plotly_script
from segviz.storage.memory import MemoryWorkspace
from segviz.storage.work import Work
from segviz.topics import METHODS, Result
from segviz.topics.scoring.embeddings import is_downloaded


class Views:
    """`send` takes a message for the browser, from any thread."""

    def __init__(self, result: Result, send: Callable[[dict[str, str]], None]) -> None:
        self.controller = Controller(Work.on(result), Saver(MemoryWorkspace()), _own_model(result))
        self._send = send
        self._connections: dict[str, Connection] = {}
        # A kernel may take the browser's messages in one thread while a cell runs in another.
        self._lock = threading.RLock()

    def receive(self, message: dict[str, Any]) -> None:
        view = message["view"]
        match message["kind"]:
            case "open" | "reopen" as kind:
                self._open(view, is_new=kind == "open")
            case "request":
                if connection := self._connections.get(view):
                    connection.receive(message["body"])
            case "plotly":
                self._tell(view, "plotly", plotly_script().read_text(encoding="utf-8"))
            case "close":
                self._close(view)

    def close(self) -> None:
        """End every connection's thread. The controller keeps the work."""
        with self._lock:
            for view in list(self._connections):
                self._close(view)

    def _open(self, view: str, is_new: bool) -> None:
        def deliver(kind: str, update: str) -> None:
            self._tell(view, "update", update)

        with self._lock:
            self._close(view)
            # A page that is reloaded or shut says no goodbye. So a new view ends the others'
            # connections, and those that are still there ask for theirs again.
            for other in list(self._connections) if is_new else []:
                self._close(other)
                self._tell(other, "dropped")
            self._tell(view, "opened")
            self._connections[view] = Connection(self.controller, "outline", deliver)

    def _close(self, view: str) -> None:
        with self._lock:
            if connection := self._connections.pop(view, None):
                connection.close()

    def _tell(self, view: str, kind: str, body: str = "") -> None:
        self._send({"view": view, "kind": kind, "body": body})


def _own_model(result: Result) -> set[str]:
    """The app offers a few embedding models. A program may use any that is on this machine."""
    name = result.settings.embedding_model
    return {name} if name and METHODS["semantic"].available and is_downloaded(name) else set()
