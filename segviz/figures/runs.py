"""Other runs of the ascent, as the viewer plays them and lays them side by side."""

from dataclasses import replace
from typing import Any, Literal

from segviz.core.wording import counted
from segviz.figures.viewer import steps_data
from segviz.topics.explanation.replay import MOST_SWEEPS_SHOWN, frames, restarted
from segviz.topics.result import Result

RunKind = Literal["cold", "here", "random"]

RUN_BYTES = 8_000_000
"""The room for one run's gammas. A long text gets fewer sweeps before it gets averages."""
RANDOM_STARTS = 5


def run_part(result: Result, kind: RunKind, seed: int = 0) -> dict[str, Any]:
    """Run the ascent from equal widths, from the result's own boundaries, or from random ones."""
    if kind == "cold":
        label, run = "Cold start", restarted(result, "equal")
    elif kind == "here":
        label, run = "From here", restarted(result, result.levels)
    else:
        label, run = f"Random start {seed}", restarted(result, "random", seed)
    rounds = max(1, run.steps[-1].round)
    affordable = RUN_BYTES // max(1, run.steps[0].gamma.size) - 1
    shown = list(frames(run, min(MOST_SWEEPS_SHOWN, max(0, affordable // rounds - 1))))
    return {
        "kind": kind,
        "label": label,
        "verdict": _verdict(result, run),
        **steps_data(
            replace(run, trace=replace(run.trace, steps=shown)), RUN_BYTES, shares_keywords=True
        ),
    }


def starts_part(result: Result) -> dict[str, Any]:
    """Return where each of several random starts ends, after where the fit itself did."""

    def ending(run: Result, seed: int | None) -> dict[str, Any]:
        return {"seed": seed, "levels": run.trace.levels, "objective": run.steps[-1].objective}

    seeds = range(1, RANDOM_STARTS + 1)
    others = (ending(restarted(result, "random", seed), seed) for seed in seeds)
    is_edited = result.segmentation.is_edited
    return {"endings": [ending(result, None), *others], "isEdited": is_edited}


def _verdict(result: Result, run: Result) -> str:
    """Say how a run's end compares with the fit's."""
    if run.levels == result.trace.levels:
        return "It ends on the fit's own boundaries."
    pairs = zip(result.trace.levels, run.levels, strict=True)
    places = {gap for fitted, ends in pairs for gap in set(fitted) ^ set(ends)}
    lead = run.steps[-1].objective - result.steps[-1].objective
    ending = "sticks in a local optimum" if run.stop_reason == "settled" and lead < 0 else "ends"
    bound = " (the fit is bound by your edits)" if result.segmentation.is_edited else ""
    return (
        f"It {ending}, with an objective {abs(lead):,.1f} {'above' if lead > 0 else 'below'} the "
        f"fit's{bound}, and differs from it at {counted(len(places), 'gap')}."
    )
