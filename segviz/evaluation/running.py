"""One piece of work for each document, on several cores."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Any, TypeVar

from segviz.core.stopping import checkpoint, watcher
from segviz.errors import InputError

Answer = TypeVar("Answer")
Call = tuple[Any, ...]

_SECONDS_ALONE = 0.5
_SECONDS_WORTH_A_POOL = 10.0
"""New processes take seconds to import numba and load the kernels. A 6 s job was slower in them."""
_SECONDS_BETWEEN_CHECKS = 0.05
_KILLED = "The system ended a process that was scoring texts, most likely for memory. Score fewer."
_one_pool = threading.Lock()


def each_answer(
    work: Callable[..., Answer], calls: Iterable[Call], jobs: int | None
) -> Generator[tuple[int, Answer], None, None]:
    """Yield each call's index and answer, in any order. `jobs` is as joblib's `n_jobs`."""
    import joblib

    if watcher.get() and (cores := joblib.effective_n_jobs(jobs)) > 1:
        # joblib waits with no checkpoint, and all its callers share one pool.
        yield from _stoppably(work, list(enumerate(calls)), cores)
    else:
        parallel = joblib.Parallel(n_jobs=jobs, return_as="generator")
        yield from enumerate(parallel(joblib.delayed(work)(*call) for call in calls))


def _stoppably(
    work: Callable[..., Answer], calls: list[tuple[int, Call]], cores: int
) -> Iterator[tuple[int, Answer]]:
    """Work alone until it is clear that other processes would help, and the cores are free."""
    started = time.monotonic()
    for done, (index, call) in enumerate(calls):
        if done == 1:
            started = time.monotonic()  # The first call also loads the kernels.
        spent, rest = time.monotonic() - started, len(calls) - done
        is_long = spent > _SECONDS_ALONE and spent * rest > _SECONDS_WORTH_A_POOL * (done - 1)
        if is_long and rest > 1 and _one_pool.acquire(blocking=False):
            try:
                yield from _with_pool(work, calls[done:], cores)
            finally:
                _one_pool.release()
            return
        yield index, work(*call)


def _with_pool(
    work: Callable[..., Answer], calls: list[tuple[int, Call]], cores: int
) -> Iterator[tuple[int, Answer]]:
    """Use a pool of our own, whose processes can be killed in the middle of a call."""
    from joblib.externals.loky import ProcessPoolExecutor

    one_thread = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    pool = ProcessPoolExecutor(min(cores, len(calls)), env=one_thread)
    waiting = iter(calls)
    pending: dict[Future[Answer], int] = {}
    try:
        while True:
            checkpoint()
            # With more calls than its queue holds, loky fails as it kills its workers.
            for index, call in islice(waiting, 2 * cores - len(pending)):
                pending[pool.submit(work, *call)] = index
            if not pending:
                return
            for future in wait(pending, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()
    except BrokenExecutor as error:
        raise InputError(_KILLED) from error
    finally:
        pool.shutdown(kill_workers=True)
