"""Run Streamlit's server in this process."""

import gc
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import streamlit as st

from segviz import samples, topics
from segviz.ui import access


def serve(script: Path, host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Serve `script` until interrupted. `on_ready` is called in a thread once the port answers."""
    threading.Thread(target=_warm_up, args=(host, port, on_ready), daemon=True).start()
    # Headless, because Streamlit's other ways of starting write in the user's home folder.
    options = {"server.address": host, "server.port": port, "server.headless": True}
    sys.argv = [str(script)]  # Streamlit looks for .streamlit/config.toml beside this.
    st.App(script, middleware=access.middleware()).run(
        config=options | {"logger.hideWelcomeMessage": True}
    )


def _warm_up(host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Load or compile the kernels while the browser loads the page."""
    while True:
        with suppress(OSError), socket.create_connection((host, port), timeout=1):
            break
        time.sleep(0.05)
    on_ready()
    topics.fit(samples.load("article"))
    gc.freeze()  # Spares every later collection a walk through numba's objects.
