"""Who may talk to the server, and whose work a request may reach.

Every browser gets a cookie that tells it from other visitors. The owner's also gets the secret,
from the link that the server prints, as with Jupyter.
"""

import hashlib
import secrets
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

VISITOR_COOKIE = "segviz-visitor"

_LOCAL_HOSTS = ("127.0.0.1", "localhost")
_LONGEST_COOKIE_SECONDS = 400 * 24 * 3600  # Browsers allow no more.
_KEEP_APART = {
    "X-Frame-Options": "SAMEORIGIN",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Secret:
    """What the owner's browser knows and no other does."""

    def __init__(self, value: str) -> None:
        self.value = value
        # Cookies ignore ports, so two workspaces on one machine need two names.
        self.cookie = f"segviz-{hashlib.sha256(value.encode()).hexdigest()[:8]}"
        self._unspent: set[str] = set()

    def single_use_token(self) -> str:
        """Return a token for a browser's command line, which other accounts can read."""
        self._unspent.add(token := secrets.token_urlsafe(32))
        return token

    def redeem(self, token: str) -> bool:
        is_unspent = token in self._unspent
        self._unspent.discard(token)
        return is_unspent or self._is(token)

    def is_among(self, cookies: Mapping[str, str]) -> bool:
        return self._is(cookies.get(self.cookie, ""))

    def _is(self, guess: str) -> bool:
        return secrets.compare_digest(guess.encode(), self.value.encode())


class Guard:
    """Refuses other sites, and hands out the cookies.

    Streamlit alone would trust a page on any port of localhost.
    """

    def __init__(self, app: ASGIApp, secret: Secret | None) -> None:
        self.app, self.secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        answer: ASGIApp = self.app
        if not _is_allowed(request.headers):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            refusal = "segviz answers only its own pages. Open the address that it printed."
            answer = PlainTextResponse(refusal, 403)
        elif scope["type"] == "http" and "token" in request.query_params:
            answer = self._without_token(request)

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                _mark(MutableHeaders(scope=message), request)
            await send(message)

        return await answer(scope, receive, send_marked)

    def _without_token(self, request: HTTPConnection) -> Response:
        """Trade the token for the cookie, so that no copied address carries it."""
        rest = [item for item in request.query_params.multi_items() if item[0] != "token"]
        # Relative, and so right behind any proxy.
        response = RedirectResponse(f"?{urlencode(rest)}", 303)
        if self.secret and self.secret.redeem(request.query_params["token"]):
            name, value = self.secret.cookie, self.secret.value
            response.set_cookie(name, value, _LONGEST_COOKIE_SECONDS, httponly=True)
        return response


def _mark(headers: MutableHeaders, request: HTTPConnection) -> None:
    headers.update(_KEEP_APART)
    # Only on a page, which no proxy caches. It goes when the browser is closed. The request says
    # what is a page, since the answer has no type when the browser has it already.
    if VISITOR_COOKIE not in request.cookies and "text/html" in request.headers.get("accept", ""):
        cookie = f"{VISITOR_COOKIE}={secrets.token_urlsafe(32)}; Path=/; HttpOnly; SameSite=Lax"
        headers.append("Set-Cookie", cookie)


def _is_allowed(headers: Headers) -> bool:
    host, origin = headers.get("host", ""), headers.get("origin")
    if not (host.partition(":")[0] in _LOCAL_HOSTS or is_host_allowed(host)):
        return False
    if origin and not _is_own(origin, headers):
        return False
    # Another site may link to a page, but may not embed or fetch anything.
    is_foreign = headers.get("sec-fetch-site") in ("same-site", "cross-site")
    return not is_foreign or headers.get("sec-fetch-dest") == "document"


def _is_own(origin: str, headers: Headers) -> bool:
    """A proxy may rewrite the host. The name that browsers use is then in the settings."""
    if origin.partition("://")[2] in (headers.get("host"), headers.get("x-forwarded-host")):
        return True
    public_name = st.get_option("browser.serverAddress")
    return public_name not in _LOCAL_HOSTS and urlsplit(origin).hostname == public_name
