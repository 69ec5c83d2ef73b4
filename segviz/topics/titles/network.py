"""The small networks behind the titles, and the files that hold their weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segviz.core.stopping import pieces

FOLDER = Path(__file__).parent / "weights"
_COST_OF_A_ROW = 1000

Singles = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer of rectified units."""

    hidden: Singles
    hidden_bias: Singles
    output: Singles
    output_bias: Singles

    @classmethod
    def of(cls, arrays: dict[str, Any]) -> "Network":
        return cls(*(arrays[name].astype(np.float32) for name in cls.__dataclass_fields__))

    def __call__(self, rows: Singles) -> Singles:
        """Return the raw outputs, a row for each row of features."""
        outputs = np.empty((len(rows), len(self.output_bias)), np.float32)
        for start, stop in pieces(len(rows), cost=_COST_OF_A_ROW):
            units = rows[start:stop] @ self.hidden
            units += self.hidden_bias
            outputs[start:stop] = np.maximum(units, 0, out=units) @ self.output
        return outputs + self.output_bias


def table(rows: Sequence[np.ndarray]) -> Singles:
    return np.array(rows, np.float32)


@cache
def stored(name: str) -> dict[str, Any]:
    """Return the arrays of a weights file; none if there is no such file.

    Its "keys" are saved as lines of UTF-8, and come back as a dictionary of their row numbers.
    """
    path = FOLDER / f"{name}.npz"
    if not path.exists():
        return {}
    with np.load(path) as file:
        arrays = dict(file)
    if "keys" in arrays:
        keys = arrays["keys"].tobytes().decode().split("\n")
        arrays["keys"] = {key: row for row, key in enumerate(keys)}
    return arrays
