"""One viewer's line to a controller. It sends each part of the picture when that has changed.

The sections go out at once, from the thread that changed them. Everything slow follows from the
connection's own thread, which drops what it is doing when it is overtaken.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import msgspec

from segviz.controller import protocol, status
from segviz.controller.controller import SUBJECTS, Controller
from segviz.controller.details import Detail, details
from segviz.controller.interrupting import Cancelled, Overtaken
from segviz.controller.open_texts import OpenTexts
from segviz.controller.protocol import Progress, Question, SubjectName, Update
from segviz.core import stopping
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.figures.browser import to_json
from segviz.figures.viewer import text_part

_SECONDS_BETWEEN_SAVES = 2.0
_SECONDS_TO_DRAW_AN_EDIT = 0.06
"""The slow parts wait so long. On a small machine they would take a core from the browser."""
_WAITING = "Waiting for other fits to finish, as memory is short…"
_requests = msgspec.json.Decoder(protocol.Request)


class _Closed(Exception):
    pass


class Connection:
    """`send(kind, json)` must not block. Of the updates of one kind, only the last need arrive."""

    def __init__(
        self,
        controller: Controller,
        name: SubjectName,
        send: Callable[[str, str], None],
        scored_levels: int = 2,
        texts: OpenTexts | None = None,
    ) -> None:
        self._controller, self._name, self._deliver = controller, name, send
        self._scored_levels, self._texts = scored_levels, texts
        self._document: Document | None = None
        self._worked_on = controller.work
        self._sent: dict[str, int] = {}
        self._made: dict[str, object] = {}
        self._questions: dict[type, Question] = {}
        self._problem = ""
        self._is_open = self._is_idle = True
        self._seen: tuple[object, ...] = ()
        self._wake = threading.Event()
        with controller.lock:
            controller.listeners.append(self._changed)
            self._send(SUBJECTS[name].abilities)
            self._changed()
        threading.Thread(target=self._work, name="viewer", daemon=True).start()

    def receive(self, message: str | bytes) -> None:
        """Take one request. Raises `msgspec.DecodeError` if it is not one."""
        match request := _requests.decode(message):
            case protocol.Commands(commands):
                self._problem = ""
                self._controller.receive(self._name, commands)
            case protocol.Cancel():
                if not self._questions.pop(protocol.Rerun, None):
                    self._controller.cancel()
            case protocol.Resume():
                self._controller.resume()
            case _:
                self._questions[type(request)] = request
                self._problem = ""
        self._wake.set()

    def close(self) -> None:
        self._is_open = False
        self._wake.set()
        with self._controller.lock:
            self._controller.listeners.remove(self._changed)
        self._controller.save()

    def _changed(self) -> None:
        controller = self._controller
        if controller.is_deleted:
            self._send(protocol.Gone())
            return
        if controller.work.original is not self._document:
            self._document = document = controller.work.original
            self._sent, self._made = {}, {}
            # Where breaks are edited, the text's own would pass for some.
            is_bare = self._name == "breaks"
            self._send(text_part(replace(document, paragraphs=None) if is_bare else document))
        if self._is_idle and self._seen != self._state():
            self._is_idle = False
            self._send(Progress("Working…"))
        self._send_status()
        if self._seen != self._state() or not self._is_idle:
            self._wake.set()

    def _send_status(self) -> None:
        controller = self._controller
        for update in status.updates(controller, self._name, self._scored_levels, self._problem):
            self._send(update)

    def _state(self) -> tuple[object, ...]:
        """Return what the slow parts depend on."""
        controller = self._controller
        return controller.work, controller.is_held, controller.obstacle(self._name) is None

    def _send(self, update: Update, even_if_same: bool = False) -> None:
        kind, encoded = type(update).__name__, to_json(update)
        if even_if_same or self._sent.get(kind) != hash(encoded):
            self._sent[kind] = hash(encoded)
            self._deliver(kind, encoded)

    def _work(self) -> None:
        controller = self._controller
        while self._is_open:
            if not self._wake.wait(_SECONDS_BETWEEN_SAVES):
                with controller.lock:
                    if not controller.is_held:
                        controller.save()
                continue
            if self._follows_an_edit():
                time.sleep(_SECONDS_TO_DRAW_AN_EDIT)
            self._wake.clear()
            try:
                with suppress(Overtaken, Cancelled, _Closed):
                    self._catch_up()
            except Exception:
                logging.getLogger(__name__).exception("A viewer's work failed")
                self._complain("Something went wrong. The terminal that runs segviz has the cause.")
            with controller.lock:
                if not self._wake.is_set():
                    self._is_idle, self._seen = True, self._state()
                    self._send(Progress(""))

    def _follows_an_edit(self) -> bool:
        """The text has changed, and needs no fit. A wait in a drag would delay its next fit."""
        controller = self._controller
        with controller.lock:
            is_new = controller.work is not self._worked_on and not controller.is_held
            return is_new and controller.is_current(self._name)

    def _catch_up(self) -> None:
        controller, name = self._controller, self._name
        with suppress(InputError), stopping.watched(self._watcher()):  # The status tells of it.
            controller.fit(name, self._report)
        with controller.lock:
            work, fit = controller.work, controller.fits.get(name)
            shown, is_current = controller.segmentation(name), controller.is_current(name)
        self._worked_on = work
        if shown is None or not (is_current or controller.obstacle(name)):
            raise Overtaken
        subject, levels, questions = SUBJECTS[name], shown.levels, dict(self._questions)

        def check() -> None:
            if controller.is_cancelled or controller.is_deleted:
                raise Cancelled
            if self._wake.is_set() and (
                controller.work is not work or self._questions != questions
            ):
                raise Overtaken

        result = subject.result(work, fit, shown)
        means = controller.means(self._report)
        with stopping.watched(self._watcher(check)):
            for detail in details(subject, work, fit, result, questions, means, self._texts):
                if detail.can_wait and controller.is_held:
                    break
                key = (detail.key, tuple(map(tuple, levels)) if detail.follows_levels else None)
                if self._made.get(detail.name) != key:
                    self._make(detail, key, work.original)

    def _make(self, detail: Detail, key: object, document: Document) -> None:
        self._report(detail.label, None)
        update = None
        try:
            update = detail.make()
        except Cancelled:
            raise
        except InputError as error:
            self._complain(str(error))
        with self._controller.lock:
            if document is not self._document:  # The viewer has begun again with another text.
                raise Overtaken
            if update:
                self._send(update, even_if_same=detail.is_answer)
            if not isinstance(detail.key, protocol.Rerun):
                self._made[detail.name] = key
            elif self._questions.get(protocol.Rerun) is detail.key:
                self._questions.pop(protocol.Rerun, None)  # Played once, unlike other questions.

    def _complain(self, problem: str) -> None:
        """This does not wake the thread, which would only fail again."""
        self._problem = problem
        with self._controller.lock:
            self._send_status()

    def _report(self, label: str, share: float | None) -> None:
        stopping.checkpoint()
        self._send(Progress(label, share and round(share, 2)))

    def _watcher(self, also: Callable[[], None] = lambda: None) -> stopping.Watcher:
        def check() -> None:
            if not self._is_open:
                raise _Closed
            also()

        def on_wait(is_waiting: bool) -> None:
            self._send(Progress(_WAITING if is_waiting else "Finding topics…"))

        return stopping.Watcher(check, on_wait)
