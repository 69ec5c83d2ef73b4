"""The one cache: recent results, keyed by content and bounded by size. Safe across threads."""

import hashlib
import pickle
import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

Value = TypeVar("Value")
Key = tuple[Hashable, ...]

MAX_BYTES = 512 * 2**20
MAX_ENTRIES = 256
_ITEMS_SAMPLED = 32

_entries: LRUCache[Key, Any] = LRUCache(MAX_BYTES, getsizeof=lambda value: _charge(value))
_lock = threading.RLock()  # A finalizer may call `forget` at any moment.


def digest_of(*values: object) -> str:
    """Return a key for these values' content. It holds within one process: never save it."""
    return hashlib.sha256(pickle.dumps(values)).hexdigest()[:32]


def cached(key: Key, compute: Callable[[], Value]) -> Value:
    """Return the value kept under `key`, or compute and keep it. Callers must not change it."""
    with _lock:
        if key in _entries:
            return _entries[key]
    value = compute()
    with _lock:
        _entries[key] = value
    return value


def forget(*prefix: Hashable) -> None:
    """Drop the entries whose keys start with `prefix`; with none, drop all."""
    with _lock:
        for key in list(_entries):
            if key[: len(prefix)] == prefix:
                _entries.pop(key, None)


def _charge(value: Any) -> int:
    """The least charge bounds the number of entries, and the most lets any value be kept."""
    return min(max(_size(value, set()), MAX_BYTES // MAX_ENTRIES), MAX_BYTES)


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
