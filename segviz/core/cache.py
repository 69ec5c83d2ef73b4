"""The one cache: recent results, keyed by content and bounded by size. Safe across threads."""

import hashlib
import pickle
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from typing import Any, TypeVar

import numpy as np

Value = TypeVar("Value")
Key = tuple[Hashable, ...]

MAX_BYTES = 512 * 2**20
MAX_ENTRIES = 256
_ITEMS_SAMPLED = 32

_entries: OrderedDict[Key, tuple[Any, int]] = OrderedDict()
_lock = threading.RLock()  # A finalizer may call `forget` at any moment.


def digest_of(*values: object) -> str:
    """Return a key for these values' content. It holds within one process: never save it."""
    return hashlib.sha256(pickle.dumps(values)).hexdigest()[:32]


def cached(key: Key, compute: Callable[[], Value]) -> Value:
    """Return the value kept under `key`, or compute and keep it. Callers must not change it."""
    with _lock:
        if key in _entries:
            _entries.move_to_end(key)
            return _entries[key][0]
    value = compute()
    size = _size(value, set())
    with _lock:
        _entries[key] = (value, size)
        excess = sum(size for _, size in list(_entries.values())) - MAX_BYTES
        while len(_entries) > MAX_ENTRIES or (excess > 0 and len(_entries) > 1):
            excess -= _entries.popitem(last=False)[1][1]
    return value


def forget(*prefix: Hashable) -> None:
    """Drop the entries whose keys start with `prefix`; with none, drop all."""
    with _lock:
        for key in list(_entries):
            if key[: len(prefix)] == prefix:
                _entries.pop(key, None)


def _size(value: Any, seen: set[int]) -> int:
    """Estimate the bytes that a value holds. A long list is judged by a sample of its items."""
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes
    parts = vars(value) if is_dataclass(value) else value
    parts = list(parts.values()) if isinstance(parts, dict) else parts
    if not isinstance(parts, list | tuple) or not parts:
        return sys.getsizeof(value)
    sample = parts[:: -(-len(parts) // _ITEMS_SAMPLED)]
    inside = sum(_size(part, seen) for part in sample)
    return sys.getsizeof(value) + inside * len(parts) // len(sample)
