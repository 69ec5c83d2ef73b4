"""segviz's own addresses beside Streamlit's. Each holds under any base path."""

import asyncio
import uuid
from contextlib import suppress

import msgspec
import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from segviz.controller.connection import Connection
from segviz.controller.protocol import Gone, SubjectName
from segviz.errors import InputError
from segviz.figures.browser import plotly_script, to_json
from segviz.ui.server import visitors

_BAD_REQUEST, _TRY_AGAIN = 1008, 1013


class _Wanted(msgspec.Struct):
    text: str
    subject: SubjectName = "outline"
    scored: int = 2
    visit: str = ""


async def _live(socket: WebSocket) -> None:
    """Carry one viewer's requests to its text's controller, and the updates back."""
    # The viewer may leave at any moment.
    with suppress(WebSocketDisconnect):
        await socket.accept()
        await _carry(socket)


async def _carry(socket: WebSocket) -> None:
    try:
        wanted = msgspec.convert(dict(socket.query_params), _Wanted, strict=False)
        texts = visitors.texts_for(socket.cookies, wanted.visit or uuid.uuid4().hex)
        controller = await run_in_threadpool(texts.get, wanted.text)
    except msgspec.ValidationError:
        return await socket.close(_BAD_REQUEST)
    except InputError:  # The workspace is locked, say. The viewer keeps its edits and comes back.
        return await socket.close(_TRY_AGAIN)
    if controller is None:
        await socket.send_text(to_json(Gone()))
        return await socket.close()
    outgoing = _Outgoing(socket)
    connection = await run_in_threadpool(
        Connection, controller, wanted.subject, outgoing.put, wanted.scored, texts
    )
    sending = asyncio.create_task(outgoing.send_forever())
    try:
        async for message in socket.iter_text():
            await run_in_threadpool(connection.receive, message)
            if sending.done():  # It has found the viewer gone.
                break
    except msgspec.DecodeError:
        await socket.close(_BAD_REQUEST)
    finally:
        sending.cancel()
        await run_in_threadpool(connection.close)


class _Outgoing:
    """Updates that wait for the socket: the newest of each kind, however slow the viewer is."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self._waiting: dict[str, str] = {}
        self._has_news = asyncio.Event()

    def put(self, kind: str, update: str) -> None:
        """For any thread."""

        def add() -> None:
            self._waiting.pop(kind, None)
            self._waiting[kind] = update
            self._has_news.set()

        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(add)

    async def send_forever(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while await self._has_news.wait():
                self._has_news.clear()
                while self._waiting:
                    await self._socket.send_text(self._waiting.pop(next(iter(self._waiting))))


def _plotly(_: Request) -> Response:
    return FileResponse(plotly_script(), media_type="text/javascript")


def _host_config(_: Request) -> Response:
    """Turn off Streamlit's dialog for a lost connection, which takes the keys from a typist."""
    origins = list(st.get_option("client.allowedOrigins"))
    config = {"allowedOrigins": origins, "metricsUrl": "off", "blockErrorDialogs": True}
    return JSONResponse(config, headers={"Cache-Control": "no-cache"})


ALL = [
    WebSocketRoute("/{base:path}_segviz/live", _live),
    Route("/{base:path}_segviz/plotly.js", _plotly),
    Route("/{base:path}_stcore/host-config", _host_config),
]
