"""Stopping long work from outside.

Work calls `checkpoint` between pieces of bounded size. Whoever may want it stopped runs it inside
`watched`, and raises from the check. Compiled code does not notice Ctrl+C either, so the pieces
serve the commands too.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

PIECE = 2**21
"""About how many logarithms' worth of work may lie between two checkpoints: under 0.1 s."""


@dataclass(frozen=True)
class Watcher:
    """Whoever waits for the work.

    Attributes:
        check: Called at every checkpoint; raising there stops the work.
        on_wait: Called with True when the work has to wait for memory, and False when it goes on.
    """

    check: Callable[[], object]
    on_wait: Callable[[bool], object] = lambda is_waiting: None


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(by: Watcher | None) -> Iterator[None]:
    """Watch the work that this thread does inside the block. With None, nothing can stop it."""
    token = watcher.set(by)
    try:
        yield
    finally:
        watcher.reset(token)


def checkpoint() -> None:
    """Give the watcher, if there is one, the chance to stop this work."""
    if current := watcher.get():
        current.check()


def pieces(count: int, cost: float) -> Iterator[tuple[int, int]]:
    """Cut `range(count)`, at `cost` an item, into (start, stop), each after a checkpoint."""
    size = max(1, int(PIECE / max(cost, 1)))
    for start in range(0, count, size):
        checkpoint()
        yield start, min(start + size, count)
