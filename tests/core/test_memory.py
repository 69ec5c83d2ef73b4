import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from segviz.core import memory
from segviz.core.memory import Allowance, reserved
from segviz.core.stopping import Watcher, watched


class WouldWait(Exception):
    pass


def refuse():
    raise WouldWait


IMPATIENT = Watcher(refuse)


def test_work_waits_only_if_it_does_not_fit_and_can_leave_the_queue():
    allowance = Allowance(10)
    with allowance.reserve(6, IMPATIENT):
        with pytest.raises(WouldWait), allowance.reserve(5, IMPATIENT):
            pass
        with allowance.reserve(4, IMPATIENT):
            pass


def test_work_larger_than_the_allowance_runs_alone():
    allowance = Allowance(10)
    with (
        allowance.reserve(99, IMPATIENT),
        pytest.raises(WouldWait),
        allowance.reserve(1, IMPATIENT),
    ):
        pass


def test_waiting_work_is_told_and_is_not_overtaken():
    allowance, told, is_waiting = Allowance(10), [], threading.Event()

    def on_wait(value):
        told.append(value)
        is_waiting.set()

    def large():
        with allowance.reserve(8, Watcher(lambda: None, on_wait)):
            told.append("ran")

    with ThreadPoolExecutor() as pool, allowance.reserve(6, IMPATIENT):
        pool.submit(large)
        assert is_waiting.wait(60)
        with pytest.raises(WouldWait), allowance.reserve(1, IMPATIENT):
            pass
    assert told == [True, False, "ran"]


def test_stopped_work_holds_no_table_while_its_error_lives():
    tables = []

    def work():
        table = np.zeros(10)
        tables.append(weakref.ref(table))
        refuse()

    with pytest.raises(WouldWait) as caught, Allowance(10).reserve(1, IMPATIENT):
        work()
    assert caught.value.__traceback__
    assert tables[0]() is None


def test_neither_small_nor_unwatched_work_waits_for_large():
    with memory.LARGE.reserve(memory.LARGE.size, IMPATIENT):
        with reserved(memory.LARGE.size):
            pass
        with watched(IMPATIENT):
            with reserved(memory.LARGEST_SMALL):
                pass
            with pytest.raises(WouldWait), reserved(memory.LARGEST_SMALL + 1):
                pass
