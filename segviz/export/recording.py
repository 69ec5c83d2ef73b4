"""What a controller would tell a viewer, recorded for a file; see web/channel/recorded.js.

Each combination of the sliders' stops is a real fit. The longer the text, the fewer there are.
"""

import base64
import gzip
import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.figures import runs, viewer
from segviz.figures.browser import Message, Record, to_json
from segviz.figures.evidence import WORDS_EACH_WAY, Explanation, explanation_data
from segviz.topics import METHODS, Result, refit
from segviz.topics.explanation.evidence import explain_all
from segviz.topics.settings import ALPHA_RANGE

MOST_EXPLAINED = 200
MOST_FITS = 60
ROOM = 2_600_000
"""The bytes that the other stops may take, besides those of `_SPARE_FITS`. Compressing Plotly and
the result's own fit frees as much, so the sliders make no report larger."""

_SPARE_FITS = 6
_LENGTH_RATIO, _ALPHA_RATIO = 1.5, 5
_ASCENT_BYTES = 20_000
_MARKED_SENTENCES = 15


class Fit(Record):
    """The picture at one setting. `run` is its cold start, which only the result's own has."""

    updates: list[Message]
    notes: list[str]
    explanations: list[Explanation]
    run: runs.Run | None = None


class Stop(Record):
    """A `Fit`, compressed, with its value on each slider."""

    values: tuple[float, ...]
    fit: str


class Recording(Record):
    """All that the viewer of a file can show.

    Attributes:
        updates: Those that no slider changes.
        sliders: The stops of each level's length, finest first, and last of alpha if there is one.
        stops: The result's own comes first.
        alpha_mode: How alpha is chosen at its own stop.
    """

    updates: list[Message]
    sliders: list[list[float]]
    stops: list[Stop]
    alpha_mode: str
    explains: bool
    shows_paragraphs: bool


def compressed(data: bytes) -> str:
    """The browser undoes this with `DecompressionStream`."""
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def record(result: Result, paragraphs: viewer.Paragraphs, shows_paragraphs: bool) -> Recording:
    values = (*result.durations, *([result.alpha] if result.alpha else []))
    # Explaining, running and fitting all need the result's model, which may not be here.
    has_model = _is_explainable(result)
    own = _fit(result, has_model)
    can_refit = has_model and result.stop_reason not in ("not fitted", "too few words")
    size = len(_packed(own))
    room = ROOM + _SPARE_FITS * size if size < ROOM / 3 else 0
    # Shorter segments have more boundaries to explain, so the other fits are a little larger.
    count = min(MOST_FITS, 1 + int(0.9 * room / size)) if can_refit else 1
    sliders = _sliders(result, values, count)
    if result.steps:
        own.updates[-1] = runs.ascent_part(result)
        own.run = runs.run_part(result, "cold") if has_model else None
    alpha = result.settings.alpha or METHODS[result.settings.method].default_alpha
    return Recording(
        [viewer.text_part(result.document), viewer.tokens_part(result), paragraphs],
        sliders,
        [Stop(values, _packed(own)), *_other_stops(result, values, sliders, room)],
        alpha if isinstance(alpha, str) else "set",
        has_model,
        shows_paragraphs,
    )


def _sliders(result: Result, values: tuple[float, ...], count: int) -> list[list[float]]:
    """Give the sliders one more stop each in turn, while the combinations stay within `count`."""
    offered = [_lengths(each, len(result.document.sentences)) for each in result.durations]
    offered += [_alphas(result.alpha)] if result.alpha else []
    sliders = [[value] for value in values]
    for _ in range(count):
        for stops, more in zip(sliders, offered, strict=True):
            if more and math.prod(map(len, sliders)) // len(stops) * (len(stops) + 1) <= count:
                stops.append(more.pop(0))
    return [sorted(stops) for stops in sliders]


def _around(value: float, ratio: float, reach: int) -> list[float]:
    return [value * ratio ** (sign * step) for step in range(1, reach + 1) for sign in (-1, 1)]


def _lengths(own: float, longest: int) -> list[float]:
    """Return whole lengths around a level's own, the nearest first."""
    lengths = dict.fromkeys(map(round, _around(own, _LENGTH_RATIO, 4)))
    return [each for each in lengths if 2 <= each <= longest and each != round(own)]


def _alphas(own: float) -> list[float]:
    low, high = ALPHA_RANGE
    alphas = (float(f"{each:.1g}") for each in _around(own, _ALPHA_RATIO, 2))
    return [each for each in alphas if low <= each <= high]


def _other_stops(
    result: Result, own: tuple[float, ...], sliders: list[list[float]], room: int
) -> Iterator[Stop]:
    """Leave out settings that the text, its limits or the order of the levels do not allow."""
    level_count = len(result.durations)
    others = [values for values in product(*sliders) if values != own]
    # If the room runs out, it is the stops furthest from the result that are missing.
    others.sort(key=lambda values: sum(a != b for a, b in zip(values, own, strict=True)))
    for values in others:
        checkpoint()
        durations, alpha = values[:level_count], values[level_count:]
        changes = {} if durations == own[:level_count] else {"durations": durations}
        more = {} if alpha == own[level_count:] else {"alpha": alpha[0]}
        with suppress(InputError):
            fit = _packed(_fit(refit(result, None, **changes, **more), has_model=True))
            if (room := room - len(fit)) < 0:
                return
            yield Stop(values, fit)


def _fit(result: Result, has_model: bool) -> Fit:
    shown = result.segmentation
    levels, facts = viewer.topic_levels(shown.level_count), viewer.facts_of(result, shown)
    words, ascent = viewer.words_part(result), runs.ascent_part(result, _ASCENT_BYTES)
    if [words.gamma] == ascent.track.gammas[-1:]:
        words.gamma = None  # It is a third of a fit's size, so the browser takes the ascent's.
    updates = [
        viewer.sections_part(shown, levels, facts),
        viewer.titles_part(result),
        words,
        viewer.support_part(result),
        ascent,
    ]
    explanations = _explanations(result) if has_model else []
    return Fit(updates, list(map(str, result.notes)), explanations)


def _packed(fit: Fit) -> str:
    return compressed(to_json(fit).encode())


def _is_explainable(result: Result) -> bool:
    try:
        explain_all(result, [])
    except InputError:
        return False
    return True


def _explanations(result: Result) -> list[Explanation]:
    """Explain the boundaries, coarsest first."""
    rows = reversed(list(enumerate(result.levels)))
    places = [(gap, level) for level, ends in rows for gap in ends[:-1]]
    found = explain_all(result, places[:MOST_EXPLAINED], WORDS_EACH_WAY)
    return [explanation_data(result, each, _MARKED_SENTENCES) for each in found]
