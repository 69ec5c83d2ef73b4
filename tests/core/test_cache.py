import numpy as np
import pytest

from segviz.core import cache


@pytest.fixture(autouse=True)
def empty():
    cache.forget()


def is_kept(*key):
    return cache.cached(key, lambda: None) is not None


def test_the_least_recently_used_goes_when_the_bytes_run_out(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 25_000)
    for name in "abac":
        cache.cached((name,), lambda: [np.zeros(1000), "text"])
    cache.cached(("d",), lambda: {"array": np.zeros(1000)})
    assert [is_kept(name) for name in "acdb"] == [True, True, True, False]


def test_entries_are_limited_in_number(monkeypatch):
    monkeypatch.setattr(cache, "MAX_ENTRIES", 2)
    for name in "abc":
        cache.cached((name,), lambda: 1)
    assert [is_kept(name) for name in "bca"] == [True, True, False]


def test_one_owners_entries_can_be_forgotten():
    for key in (("ann", 1), ("ann", 2), ("bo", 1)):
        cache.cached(key, lambda: 1)
    cache.forget("ann")
    assert [is_kept("ann", 1), is_kept("ann", 2), is_kept("bo", 1)] == [False, False, True]
