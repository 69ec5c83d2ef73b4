import threading

import pytest

from segviz.core.stopping import checkpoint
from segviz.paragraphs import load_model
from segviz.readers import read_text
from segviz.storage.workspace import Workspace
from segviz.ui.paragraphs import job as jobs


@pytest.mark.parametrize("cause", ["cancelled", "connection"])
def test_endless_training_ends_when_nobody_wants_it(cause, monkeypatch):
    def endless(*_, **__):
        while True:
            checkpoint()

    monkeypatch.setattr(jobs, "train_model", endless)
    closed = threading.Event()
    job = jobs.Job([], "rich", "linear", lambda: not closed.is_set())
    assert job.is_running
    job.stop() if cause == "cancelled" else closed.set()
    job.thread.join(60)
    assert not job.thread.is_alive()
    assert cause in job.problem


def test_a_model_is_saved_with_no_page_looking(cued_text, tmp_path):
    workspace = Workspace(tmp_path)
    job = jobs.Job([read_text(cued_text(0, 25))], "slides", "linear", lambda: True, workspace)
    job.thread.join()
    [key] = workspace.model_names()
    assert load_model(workspace.load_model(key)).weights == job.model.weights


def test_a_model_outlasts_a_workspace_that_cannot_be_written(cued_text, tmp_path):
    obstacle = tmp_path / "folder"
    obstacle.touch()
    workspace = Workspace(obstacle)
    job = jobs.Job([read_text(cued_text(0, 25))], "slides", "linear", lambda: True, workspace)
    job.thread.join()
    assert "cannot be written" in job.saving_problem
    obstacle.unlink()
    job.save()
    assert not job.saving_problem
    assert list(workspace.model_names().values()) == [job.name]
