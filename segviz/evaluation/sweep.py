"""One method over a grid of lengths and alphas."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.topics import Settings, fit

LENGTH_FACTORS = (1 / 3, 1 / 2, 3 / 4, 1.0, 3 / 2, 2.0, 3.0)
ALPHAS = (0.01, 0.03, 0.1, 0.3, 1.0)
CELL_COUNT = len(LENGTH_FACTORS) * len(ALPHAS)


@dataclass(frozen=True)
class Cell:
    """What one choice of settings finds."""

    durations: tuple[float, ...]
    alpha: float
    levels: Levels


def sweep(
    document: Document,
    settings: Settings,
    centre: tuple[float, ...],
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Cell]:
    """Fit at each alpha, with all of `centre`'s lengths scaled together by each factor."""
    scaled = (tuple(max(1.0, round(d * factor, 2)) for d in centre) for factor in LENGTH_FACTORS)
    choices = list(product(dict.fromkeys(scaled), ALPHAS))
    cells: list[Cell] = []
    for durations, alpha in choices:
        chosen = replace(settings, durations=durations, alpha=alpha)
        result = fit(document, chosen, lambda _: on_progress(len(cells), len(choices)))
        cells.append(Cell(durations, alpha, result.levels))
        on_progress(len(cells), len(choices))
    return cells
