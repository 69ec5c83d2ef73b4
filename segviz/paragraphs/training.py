"""Training a model: C and the offset are chosen by cross-validation, then all the text is used."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real

import numpy as np

from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.metrics.boundaries import Tally
from segviz.paragraphs.decoder import decode
from segviz.paragraphs.dual import Example, TrainingStep, train_steps
from segviz.paragraphs.examples import Labelled, balanced, label, pieces, thirds
from segviz.paragraphs.features import FEATURE_SETS, KERNELS
from segviz.paragraphs.features.slides import CONSTANT
from segviz.paragraphs.model import LENGTH_PENALTY, Model
from segviz.paragraphs.recording import Recording
from segviz.paragraphs.truth import compare
from segviz.readers import as_document

C_CHOICES = (0.01, 0.03, 0.1)
OFFSETS = tuple(step / 10 for step in sorted(range(-12, 13), key=abs))
FEWEST_BREAKS = 20
HIGHEST_RATIO = 1.2
"""F1 alone rewards breaking far too often, so this many breaks per true one is the limit."""

Sweep = dict[str, list[Tally]]
"""For each kind of text, its tally at each of the offsets tried."""

_MOST_WEIGHTS = 18_000
_MOST_PASSES = 40
_TRIAL_TOLERANCE, _FINAL_TOLERANCE = 0.05, 0.01


@dataclass(frozen=True)
class Progress:
    """One pass of one run. The last run is on all the text; those before it try values of C.

    Attributes:
        run: From 1 to `runs`.
        number: The pass within the run, from 1.
        primal: The objective. It and `dual` close in on the optimum from either side.
        held_out_f1: F1 on the part that the run does not train on; None in the last run.
        recording: The run up to this pass.
    """

    run: int
    runs: int
    c: float
    number: int
    primal: float
    dual: float
    held_out_f1: float | None
    recording: Recording = field(repr=False, compare=False)

    @property
    def relative_gap(self) -> float:
        return max(self.primal - self.dual, 0.0) / self.primal if self.primal else 0.0

    @property
    def summary(self) -> str:
        task = "training on everything" if self.held_out_f1 is None else "trying"
        return (
            f"Run {self.run} of {self.runs}, {task} with C = {self.c:g}: "
            f"pass {self.number}, duality gap {self.relative_gap:.1%}"
        )


def train_model(
    sources: Iterable[str | Document],
    *,
    features: str = "rich",
    kernel: str = "linear",
    c: float | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Model:
    """Learn paragraphing from texts that have paragraphs. The same texts give the same model.

    Args:
        sources: Texts with blank lines between their paragraphs, or documents read from files.
        features: "rich", "slides" or "neutral".
        kernel: "linear" or "polynomial".
        c: The slides' C. None chooses it, holding out each third of every text in turn.
        on_progress: Called after every pass. Raising there cancels.

    Raises:
        InputError: A setting is unknown, or the texts have too few paragraphs.
    """
    if features not in FEATURE_SETS:
        raise InputError(f"No feature set is named {features!r}. Use {', '.join(FEATURE_SETS)}.")
    if kernel not in KERNELS:
        raise InputError(f"No kernel is named {kernel!r}. Use {' or '.join(KERNELS)}.")
    if c is not None and not (isinstance(c, Real) and 0.001 <= c <= 100):
        raise InputError(f"C cannot be {c!r}. Give a number from 0.001 to 100.")
    given = [sources] if isinstance(sources, str) or not isinstance(sources, Iterable) else sources
    # A text without breaks was most likely never paragraphed, and would teach not to break.
    documents = [document for document in map(as_document, given) if document.paragraphs]
    texts = [text for text in (label(each, features, kernel) for each in documents) if text.breaks]
    _check_enough(texts)
    folds = [list(fold) for fold in zip(*map(thirds, texts), strict=True)]
    weights, training = fit(folds, C_CHOICES if c is None else (float(c),), on_progress)
    languages = {document.language for document in documents}
    language = languages.pop() if len(languages) == 1 else ""
    return Model(
        weights,
        features,
        kernel,
        language=language,
        training=training,
        length_penalty=LENGTH_PENALTY,
    )


def fit(
    folds: Sequence[Sequence[Labelled]],
    choices: Sequence[float] = C_CHOICES,
    on_progress: Callable[[Progress], None] | None = None,
    offsets: Sequence[float] = (),
) -> tuple[dict[str, float], dict[str, object]]:
    """Return the weights, and a record of what was chosen by holding out each fold in turn."""
    offsets = offsets or OFFSETS
    examples = [[each for text in fold for each in balanced(pieces(text))] for fold in folds]
    runs, done = len(choices) * len(folds) + 1, 0

    def run(c: float, held_out: int | None) -> TrainingStep:
        nonlocal done
        done += 1
        used = [each for fold, some in enumerate(examples) if fold != held_out for each in some]
        tolerance = _FINAL_TOLERANCE if held_out is None else _TRIAL_TOLERANCE
        recording = None
        for step in train_steps(used, c, tolerance=tolerance, max_passes=_MOST_PASSES):
            if on_progress:
                recording = (recording or Recording.start(used, c)).then(step)
                f1 = None if held_out is None else _f1(folds[held_out], step.named_weights())
                on_progress(
                    Progress(done, runs, c, step.number, step.primal, step.dual, f1, recording)
                )
        return step

    trials = []
    for c in choices:
        sweep: Sweep = {}
        for number, fold in enumerate(folds):
            weights = run(c, number).named_weights()
            for text in (text for text in fold if text.kind):
                add_to_sweep(sweep, text.kind, _tallies(text.sections, weights, offsets))
        place, merit = best_offset(sweep)
        trials.append((merit, c, place, sweep))
    _, c, place, sweep = max(trials, key=lambda trial: trial[0])
    last = run(c, None)
    weights = pruned(last.named_weights(), folds)
    weights[CONSTANT] = round(weights.get(CONSTANT, 0.0) + offsets[place], 3)
    return weights, {
        "c": c,
        "offset": offsets[place],
        "breaks": sum(text.breaks for fold in folds for text in fold),
        "passes": last.number,
        "relative_gap": round(last.gap / last.primal, 4) if last.primal else 0.0,
        "held_out_f1": {kind: round(tallies[place].f1, 3) for kind, tallies in sweep.items()},
    }


def describe_training(model: Model) -> str:
    """Say in one line what `train_model` chose and measured."""
    facts = model.training
    return (
        f"Trained on {facts['breaks']:,} breaks with C = {facts['c']:g}, to a duality gap of "
        f"{facts['relative_gap']:.1%}. F1 was {facts['held_out_f1']['all']:.0%} on the held-out "
        "parts that chose C and the offset."
    )


def add_to_sweep(sweep: Sweep, kind: str, tallies: list[Tally]) -> None:
    before = sweep.get(kind, [Tally()] * len(tallies))
    sweep[kind] = [old + new for old, new in zip(before, tallies, strict=True)]


def best_offset(sweep: Sweep) -> tuple[int, float]:
    """Return the place of the offset with the best mean F1, less any excess of breaks, and that."""
    f1 = np.mean([[tally.f1 for tally in tallies] for tallies in sweep.values()], axis=0)
    ratio = np.mean([[tally.ratio for tally in tallies] for tallies in sweep.values()], axis=0)
    merit = f1 - np.maximum(ratio - HIGHEST_RATIO, 0)
    return int(merit.argmax()), float(merit.max())


def pruned(weights: dict[str, float], folds: Sequence[Sequence[Labelled]]) -> dict[str, float]:
    """Keep the largest weights, to three decimals, so that a model file stays under 1 MB.

    The words of texts that only helped, which are in another language, are dropped.
    """
    scored = (section for fold in folds for text in fold if text.kind for section in text.sections)
    used = {name for section in scored for name in section.table.names}
    largest = Counter({name: abs(weight) for name, weight in weights.items() if name in used})
    kept = {name: round(weights[name], 3) for name, _ in largest.most_common(_MOST_WEIGHTS)}
    return {name: weight for name, weight in kept.items() if weight}


def _tallies(
    sections: Iterable[Example], weights: dict[str, float], offsets: Sequence[float]
) -> list[Tally]:
    totals = [Tally()] * len(offsets)
    for section in sections:
        scores = section.table.scores(section.table.weights_from(weights))
        for place, offset in enumerate(offsets):
            totals[place] += compare(section.ends, decode(scores.shifted(offset)).ends)
    return totals


def _f1(texts: Sequence[Labelled], weights: dict[str, float]) -> float:
    return _tallies((each for text in texts for each in text.sections), weights, [0.0])[0].f1


def _check_enough(texts: Sequence[Labelled]) -> None:
    examples = [each for text in texts for each in pieces(text)]
    breaks = sum(len(each.ends) - 1 for each in examples)
    if breaks < FEWEST_BREAKS:
        raise InputError(
            f"Too little training text: {counted(breaks, 'usable paragraph break')}, and "
            f"{FEWEST_BREAKS} are needed. Give more text, with a blank line between paragraphs."
        )
    if sum(len(each.table) - len(each.ends) for each in examples) < FEWEST_BREAKS:
        raise InputError(
            "Nearly every paragraph of the training text is one sentence, so there is nothing to "
            "learn. Give text with longer paragraphs."
        )
