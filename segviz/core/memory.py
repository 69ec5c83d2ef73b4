"""One allowance of memory for all the fits of a server. A fit that would exceed it waits."""

import threading
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from segviz.core.stopping import Watcher, watcher

_SECONDS_BETWEEN_CHECKS = 0.1


class Allowance:
    """Bytes that are reserved in order of arrival. Work that needs more than all runs alone."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._free = size
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def reserve(self, size: int, to: Watcher) -> Iterator[None]:
        """Hold `size` bytes for the block. The watcher is told of a wait, and can end it."""
        size = min(size, self.size)
        has_waited = self._take(size, to)
        try:
            if has_waited:
                to.on_wait(False)
            yield
        except BaseException as error:
            # The traceback would keep the stopped work's tables while the next makes its own.
            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            with self._changed:
                self._free += size
                self._changed.notify_all()

    def _take(self, size: int, to: Watcher) -> bool:
        ticket, has_waited = object(), False

        def is_next() -> bool:
            return self._queue[0] is ticket and size <= self._free

        with self._changed:
            self._queue.append(ticket)
        try:
            while True:
                with self._changed:
                    if self._changed.wait_for(is_next, _SECONDS_BETWEEN_CHECKS):
                        self._free -= size
                        return has_waited
                to.check()
                if not has_waited:
                    has_waited = True
                    to.on_wait(True)
        finally:
            with self._changed:
                self._queue.remove(ticket)
                self._changed.notify_all()


# Two, so that an article never waits for a book.
LARGEST_SMALL = 64 * 2**20
SMALL = Allowance(256 * 2**20)
LARGE = Allowance(1024 * 2**20)


def reserved(size: int) -> AbstractContextManager[None]:
    """Wait until `size` bytes are free, and hold them for the block, which must not reserve more.

    Only watched work takes part: a program that uses the library decides what it runs at once.
    """
    if not (current := watcher.get()):
        return nullcontext()
    return (SMALL if size <= LARGEST_SMALL else LARGE).reserve(size, current)
