"""Progress and cancellation for work that may take a while."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st

from segviz.core.stopping import Watcher, watched
from segviz.ui.shell.messages import Waiting, escape_markdown
from segviz.ui.shell.state import state

_SECONDS_BETWEEN_UPDATES = 0.25
_SECONDS_BETWEEN_CHECKS = 0.02
_WAITING = "Waiting for other fits to finish, as memory is short…"


@contextmanager
def progress(label: str, job: Hashable) -> Iterator[Callable[[float, str], None]]:
    """Show a floating bar with a Cancel button, and yield `report(fraction, text)`.

    Once the visitor has moved any control or left, Streamlit ends the run inside
    `report` or at the work's next checkpoint. Fits inside the block share one allowance of memory.

    Args:
        label: What to say until the first report.
        job: Identifies the work, so that cancelled work does not start again by itself.

    Raises:
        Waiting: The visitor cancelled this job.
    """
    name = f"{hash(job):x}"
    if state().cancelled == name:
        raise Waiting("Cancelled.", "Start again", f"resume-{name}", lambda: _set_cancelled(None))
    slot = st.empty()
    with slot.container(key=f"progress-{name}", horizontal=True, vertical_alignment="center"):
        bar = st.progress(0.0, escape_markdown(label))
        st.button("Cancel", key=f"cancel-{name}", on_click=_set_cancelled, args=(name,))
    shown_at = time.monotonic()

    def report(fraction: float, text: str) -> None:
        nonlocal shown_at
        state()  # Lets Streamlit end the run.
        if time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
            bar.progress(min(max(fraction, 0.0), 1.0), escape_markdown(text))
            shown_at = time.monotonic()

    def on_wait(is_waiting: bool) -> None:
        bar.progress(0.0, _WAITING if is_waiting else escape_markdown(label))

    try:
        with stoppable(on_wait):
            yield report
    finally:
        slot.empty()


def stoppable(
    on_wait: Callable[[bool], object] = lambda is_waiting: None,
) -> AbstractContextManager[None]:
    """Let Streamlit end the run at the checkpoints of the work inside the block."""
    checked_at = time.monotonic()

    def check() -> None:
        nonlocal checked_at
        if time.monotonic() - checked_at > _SECONDS_BETWEEN_CHECKS:
            state()
            checked_at = time.monotonic()

    return watched(Watcher(check, on_wait))


def _set_cancelled(name: str | None) -> None:
    state().cancelled = name
