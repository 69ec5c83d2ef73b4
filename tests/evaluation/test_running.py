import os
import time

import psutil
import pytest

from segviz.core.stopping import Watcher, watched
from segviz.errors import InputError
from segviz.evaluation import running

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


class Cancelled(Exception):
    pass


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(running, "_SECONDS_WORTH_A_POOL", 0)


def test_a_watched_run_shares_its_work_and_stops_its_processes(tmp_path):
    def work(number, text):
        (tmp_path / str(os.getpid())).touch()
        time.sleep(60 if number else 0)
        return number

    answers, started = {}, time.monotonic()

    def check():
        if answers and len(list(tmp_path.iterdir())) == 2:
            raise Cancelled

    calls = [(number, "more than a pipe holds " * 10_000) for number in range(20)]
    with watched(Watcher(check)), pytest.raises(Cancelled):
        for index, answer in running.each_answer(work, calls, jobs=2):
            answers[index] = answer
    assert answers == {0: 0}
    assert time.monotonic() - started < 60
    assert not any(psutil.pid_exists(int(file.name)) for file in tmp_path.iterdir())
    assert not running._one_pool.locked()


def test_each_answer_of_a_watched_run_comes_once_with_its_index():
    with watched(Watcher(lambda: None)):
        answers = sorted(running.each_answer(pow, [(n, 2) for n in range(500)], jobs=2))
    assert answers == [(n, n**2) for n in range(500)]


def test_a_process_that_dies_is_reported():
    parent = os.getpid()

    def work():
        assert os.getpid() != parent
        os._exit(1)

    with watched(Watcher(lambda: None)), pytest.raises(InputError, match="ended a process"):
        list(running.each_answer(work, [()] * 4, jobs=2))
