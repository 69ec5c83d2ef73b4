"""Check that an opened fit agrees with its text, so that nothing downstream has to.

The compiled kernels index arrays without checking bounds, and rely on this.
"""

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.storage.document import blaming, require, require_levels
from segviz.text.tokens import Tokens
from segviz.topics.methods import METHODS
from segviz.topics.settings import Settings, checked
from segviz.topics.trace import Trace

_ROW_SUM_TOLERANCE = 1e-6


def check(document: Document, settings: Settings, trace: Trace, gammas: list[Floats]) -> None:
    """Raise `Damage` at the first disagreement. `gammas` are the file's distinct arrays."""
    _check_tokens(trace.tokens, document)
    with blaming("durations"):
        checked(Settings(durations=trace.durations))
    _check_fit(trace, METHODS[settings.method].iterative and trace.stop_reason != "not fitted")
    for gamma in gammas:
        require(((gamma >= 0) & (gamma <= 1)).all(), "gammas holds a share outside 0 to 1")
        error = np.abs(gamma.sum(axis=1) - 1).max(initial=0)
        require(error <= _ROW_SUM_TOLERANCE, "gammas holds a row that does not sum to one")


def _check_tokens(tokens: Tokens, document: Document) -> None:
    sizes = np.diff(tokens.sentence_starts)
    whole = tokens.sentence_starts[0] == 0 and tokens.sentence_starts[-1] == len(tokens)
    require(whole and (sizes >= 0).all(), "tokens are not shared out among the sentences")
    known = (tokens.words >= 0) & (tokens.words < len(tokens.vocabulary))
    require(known.all(), "tokens name a word that is not in the vocabulary")
    offsets = np.column_stack([tokens.starts, tokens.ends]).ravel()
    steps = np.diff(offsets, prepend=0, append=len(document.text))
    require((steps >= 0).all(), "tokens are not in order inside the text")


def _check_fit(trace: Trace, has_ascent: bool) -> None:
    steps = trace.steps
    for key, levels in [("fit.levels", trace.levels), *(("steps.levels", s.levels) for s in steps)]:
        require_levels(key, levels, trace.tokens.sentence_count)
        require(len(levels) == len(trace.durations), f"{key} are not one per duration")
    for key, value in (("steps", steps or None), ("gamma", trace.gamma), ("alpha", trace.alpha)):
        require((value is not None) == has_ascent, f"{key} does not go with the method")
    require(len(trace.bonuses) in (0, len(trace.levels)), "bonuses are not one per level")
    if (chances := trace.probabilities) is not None:
        matched = [len(level) + 1 for level in chances] == [len(ends) for ends in trace.levels]
        require(matched, "probabilities are not one per boundary")
