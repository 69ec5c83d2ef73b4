"""`@kernel`: numba's `njit`, with a cache on disk that is never the reason for a failure."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


class _ForgivingCache(FunctionCache):
    """Compiles again what it cannot read, and does without what it cannot write."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # Saving reads the index too.
            super().save_overload(sig, data)


def kernel(**options: Any) -> Callable[[Function], Function]:
    """Compile a function on first use, to run without the GIL. `options` go to `njit`."""

    def compiled(function: Function) -> Function:
        dispatcher: Any = njit(nogil=True, **options)(function)
        with suppress(RuntimeError, OSError):  # No folder can be written: compile at every start.
            dispatcher._cache = _ForgivingCache(function)  # What `cache=True` sets.
        return dispatcher

    return compiled
