"""Who may talk to the server that `segviz` starts."""

from typing import Any


def middleware() -> list[Any]:
    return []
