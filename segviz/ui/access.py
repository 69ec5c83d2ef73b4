"""Who may talk to the server that `segviz` starts, and who may use its workspace."""

from collections.abc import Mapping

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOCAL_HOSTS = ("127.0.0.1", "localhost")
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "via", "x-real-ip")
_KEEP_APART = {
    "X-Frame-Options": "SAMEORIGIN",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def middleware() -> list[Middleware]:
    return [Middleware(_OwnPagesOnly)]


def is_owner() -> bool:
    """Return whether this visit comes straight from a browser on this machine."""
    headers = st.context.headers
    return (
        st.context.ip_address is None  # Streamlit's answer for the loopback address.
        and _host_name(headers.get("Host", "")) in _LOCAL_HOSTS
        and not any(name.lower().startswith(_PROXY_HEADERS) for name in headers)
    )


class _OwnPagesOnly:
    """Refuses other sites. Streamlit alone would trust a page on any port of localhost."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_KEEP_APART)
            await send(message)

        if scope["type"] == "lifespan" or _is_allowed(Headers(scope=scope)):
            await self.app(scope, receive, send_marked)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            refusal = "segviz answers only its own pages. Open the address that it printed."
            await PlainTextResponse(refusal, 403)(scope, receive, send)


def _is_allowed(headers: Mapping[str, str]) -> bool:
    host, origin = headers.get("host", ""), headers.get("origin")
    if _host_name(host) not in (*_LOCAL_HOSTS, *st.get_option("server.allowedHosts")):
        return False
    if origin and origin.partition("://")[2] not in (host, headers.get("x-forwarded-host")):
        return False
    # Another site may link to a page, but may not embed or fetch anything.
    is_foreign = headers.get("sec-fetch-site") in ("same-site", "cross-site")
    return not is_foreign or headers.get("sec-fetch-dest") == "document"


def _host_name(host: str) -> str:
    return host.partition(":")[0].lower()
