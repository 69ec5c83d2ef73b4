"""What `segviz`, app.py and host.py give to `st.App`, so that all three are the same app."""

import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import config as streamlit_config
from streamlit import net_util
from streamlit.web.server.server_util import get_url

from segviz import samples, topics
from segviz.controller.open_texts import OpenTexts
from segviz.storage.secret import lasting_secret, new_secret
from segviz.storage.workspace import Workspace
from segviz.ui.server import routes, visitors
from segviz.ui.server.access import Guard, Secret


def for_owner(folder: Path | None, opens_browser: bool | None = None) -> dict[str, Any]:
    """Return the options of a person's own app, with their workspace in `folder`."""
    if opens_browser is None:
        opens_browser = not st.get_option("server.headless")
    secret = Secret(lasting_secret(folder) if folder else new_secret())
    visitors.owner = visitors.Owner(secret, OpenTexts(Workspace(folder)) if folder else None)
    return _options(secret, opens_browser)


def for_guests() -> dict[str, Any]:
    """Return the options of an app for others to visit, which keeps nothing on disk."""
    return _options(None, opens_browser=False)


def serve(script: Path, host: str, port: int, options: dict[str, Any]) -> None:
    """Serve `script` until interrupted."""
    sys.argv = [str(script)]  # Streamlit looks for .streamlit/config.toml beside this.
    # Headless, because Streamlit's other ways of starting write in the user's home folder.
    config = {"server.address": host, "server.port": port, "server.headless": True}
    st.App(script, **options).run(config=config)


def _options(secret: Secret | None, opens_browser: bool) -> dict[str, Any]:
    _forbid_address_lookups()

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        # When one run closely follows another, as after Back, the browser may drop an element that
        # it has just said it holds. It then gives up the connection. By default it drops them soon.
        streamlit_config.set_option("global.maxCachedMessageAge", 100)
        _greet(secret, opens_browser)
        threading.Thread(target=_warm_up, daemon=True).start()
        yield

    return {"middleware": [Middleware(Guard, secret)], "routes": routes.ALL, "lifespan": lifespan}


def _forbid_address_lookups() -> None:
    """Streamlit compares a foreign page's origin with the machine's own addresses.

    It asks an outside service for the public one. Its only setting against that lets every
    origin in.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def _greet(secret: Secret | None, opens_browser: bool) -> None:
    url = get_url(st.get_option("browser.serverAddress")).rstrip("/") + "/"
    link = f"{url}?token={secret.value}" if secret else url
    print(f"segviz is at {link} (Ctrl+C stops it)", file=sys.stderr, flush=True)
    if secret and opens_browser:
        link = f"{url}?token={secret.single_use_token()}"
        # In a thread, because some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _warm_up() -> None:
    """Load or compile the kernels while the browser loads the page."""
    topics.fit(samples.load("article"))
    gc.freeze()  # Spares every later collection a walk through numba's objects.
