"""How a fit that nobody wants any more is stopped."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from segviz.core import stopping
from segviz.errors import InputError

PATIENCE = 0.15
"""Seconds of work that an overtaken fit may use. Without them, a steady drag would show nothing.

They are the thread's own, so that a busy server still finishes everyone's short fits.
"""


class Cancelled(InputError):
    """The person stopped the work. It waits for `resume`, or for other settings."""

    def __init__(self) -> None:
        super().__init__("Cancelled.")


class Overtaken(Exception):
    """The text has changed, and nobody wants this work any more."""


def watcher(is_cancelled: Callable[[], bool], is_overtaken: Callable[[], bool]) -> stopping.Watcher:
    """Watch a fit that starts now, together with whoever already watches this thread."""
    outer, started = stopping.watcher.get() or stopping.Watcher(lambda: None), time.thread_time()

    def check() -> None:
        outer.check()
        if is_cancelled():
            raise Cancelled
        if time.thread_time() - started >= PATIENCE and is_overtaken():
            raise Overtaken

    return replace(outer, check=check)


@contextmanager
def turn(lock: threading.Lock) -> Iterator[None]:
    """Wait for another thread's fit, in a way that can be stopped."""
    while not lock.acquire(timeout=0.05):
        stopping.checkpoint()
    try:
        yield
    finally:
        lock.release()
