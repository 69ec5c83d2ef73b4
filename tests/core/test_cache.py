import numpy as np
import pytest

from segviz.core import cache


@pytest.fixture(autouse=True)
def empty():
    cache.forget()


def is_kept(*key):
    return cache.cached(key, lambda: None) is not None


def test_the_least_recently_used_goes_when_the_bytes_run_out():
    large = np.broadcast_to(np.uint8(0), cache.MAX_BYTES * 8 // 25)
    for name in "abac":
        cache.cached((name,), lambda: [large, "text"])
    cache.cached(("d",), lambda: {"array": large})
    assert [is_kept(name) for name in "acdb"] == [True, True, True, False]


def test_a_value_larger_than_the_cache_is_kept_alone():
    cache.cached(("small",), lambda: 1)
    cache.cached(("huge",), lambda: np.broadcast_to(np.uint8(0), 2 * cache.MAX_BYTES))
    assert [is_kept("huge"), is_kept("small")] == [True, False]


def test_entries_are_limited_in_number():
    for number in range(cache.MAX_ENTRIES + 1):
        cache.cached((number,), lambda: 1)
    assert all(is_kept(number + 1) for number in range(cache.MAX_ENTRIES))
    assert not is_kept(0)


def test_one_owners_entries_can_be_forgotten():
    for key in (("ann", 1), ("ann", 2), ("bo", 1)):
        cache.cached(key, lambda: 1)
    cache.forget("ann")
    assert [is_kept("ann", 1), is_kept("ann", 2), is_kept("bo", 1)] == [False, False, True]
