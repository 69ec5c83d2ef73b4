"""One plain sentence for each kind of step."""

from segviz.core.levels import Levels
from segviz.core.wording import counted


def start(kind: str | Levels) -> str:
    cuts = "boundaries at random" if kind == "random" else "segments of equal width"
    cuts = cuts if isinstance(kind, str) else "the boundaries as given"
    return f"Start: {cuts}, and each word shared among the levels at random."


def first_cuts(levels: Levels) -> str:
    placed = counted(len(levels[0]) - 1, "boundary", "boundaries")
    return f"First search, with every word counted in full at every level: {placed} placed."


def gamma(sweeps: int) -> str:
    done = counted(sweeps, "sweep")
    return f"Gamma updated in {done}: levels share each word by how well they predict it."


def alpha(old: float, new: float) -> str:
    if f"{old:.3g}" == f"{new:.3g}":
        return f"Alpha stays at {new:.3g}."
    effect = "less" if new > old else "more"
    return f"Alpha went from {old:.3g} to {new:.3g}, so a repeated word counts for {effect}."


def moves(old: Levels, new: Levels) -> str:
    """Describe a search. At each level, a lost and a gained boundary count as one move."""
    moved = added = removed = 0
    for before, after in zip(old, new, strict=True):
        lost, gained = len(set(before) - set(after)), len(set(after) - set(before))
        moved += min(lost, gained)
        added += max(0, gained - lost)
        removed += max(0, lost - gained)
    changes = [
        f"{count} {verb}"
        for count, verb in ((moved, "moved"), (added, "added"), (removed, "removed"))
        if count
    ]
    return f"Boundaries searched again: {', '.join(changes) or 'none moved'}."
