"""Training in a thread of its own, since Streamlit ends a page's run whenever a control moves."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from segviz.core.document import Document
from segviz.core.stopping import Watcher, watched
from segviz.errors import InputError
from segviz.paragraphs import Model, train_model
from segviz.paragraphs.training import Progress
from segviz.storage.workspace import Workspace

_SECONDS_BETWEEN_CHECKS = 0.05
_SECONDS_TO_RECONNECT = 0.4


class _Stopped(Exception):
    pass


class Job:
    """One training, started at once. The thread only writes here, and the page only reads.

    Attributes:
        name: What to call the model.
        history: The passes so far.
        model: The result, once there is one.
        problem: Why there will be none.
        saving_problem: Why the model is not in the workspace.
        was_stopped: The `problem` is that somebody stopped it, and not the texts.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        features: str,
        kernel: str,
        is_connected: Callable[[], bool],
        workspace: Workspace | None = None,
    ) -> None:
        self.name = f"Trained {time.strftime('%Y-%m-%d %H.%M')}"
        self.history: list[Progress] = []
        self.model: Model | None = None
        self.problem = self.saving_problem = ""
        self.was_stopped = False
        self._is_connected, self._workspace = is_connected, workspace
        self._connected_at = time.monotonic()
        self.thread = threading.Thread(
            target=self._run, args=(documents, features, kernel), daemon=True
        )
        self.thread.start()

    @property
    def is_running(self) -> bool:
        return self.thread.is_alive() and not self.problem

    def stop(self, why: str = "Training was cancelled.") -> None:
        """End the work at its next checkpoint."""
        self.was_stopped, self.problem = True, why

    def save(self) -> None:
        """Put the model, if there is one, in the workspace."""
        try:
            if self.model and self._workspace:
                self._workspace.save_model(self.name, self.model.to_bytes())
            self.saving_problem = ""
        except InputError as error:
            self.saving_problem = str(error)

    def _check(self) -> None:
        silence = time.monotonic() - self._connected_at
        if silence > _SECONDS_BETWEEN_CHECKS and self._is_connected():
            self._connected_at = time.monotonic()
        elif silence > _SECONDS_TO_RECONNECT:
            self.stop("Training stopped when this tab lost its connection. Start it again.")
        if self.was_stopped:
            raise _Stopped

    def _run(self, documents: Sequence[Document], features: str, kernel: str) -> None:
        try:
            with suppress(_Stopped), watched(Watcher(self._check)):
                self.model = train_model(
                    documents, features=features, kernel=kernel, on_progress=self.history.append
                )
        except InputError as error:
            self.problem = str(error)
        except Exception:
            self.problem = "Training failed. The terminal that runs segviz has the cause."
            raise
        self.save()  # The visitor may be on another page, and close the tab from there.
