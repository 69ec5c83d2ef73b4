"""The latest step of a fit that is still running, as a picture: its pyramid over its gamma."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from segviz.core.wording import counted, level_name
from segviz.figures import palette
from segviz.text.tokens import Tokens
from segviz.topics.trace import Step

_LEFT, _WIDTH, _ROW, _GAMMA_HEIGHT = 104, 620, 30, 44
_COLUMNS = 155


def step_html(steps: Sequence[Step], tokens: Tokens) -> str:
    """Return an image of the last of `steps`. Boundaries that it placed are marked."""
    step, depth = steps[-1], len(steps[-1].levels)
    before = steps[-2].levels if steps[1:] else step.levels
    shapes = [*_pyramid(step, before), *_gamma(step, tokens, top=depth * _ROW + 8)]
    height = depth * _ROW + 8 + _GAMMA_HEIGHT
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_LEFT + _WIDTH} {height}" '
        f'font-family="system-ui, sans-serif" font-size="12">{"".join(shapes)}</svg>'
    )
    objective = f"{step.objective:,.0f}".replace("-", "−")
    return (
        f'<img class="segviz-step" alt="Step {len(steps)} of the ascent" '
        f'src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
        f"<small>Step {len(steps)} · objective {objective} · α {step.alpha:.3g}</small>"
    )


def _pyramid(step: Step, before: list[list[int]]) -> Iterator[str]:
    depth = len(step.levels)
    for level, ends in enumerate(step.levels):
        top, scale = (depth - 1 - level) * _ROW + 6, _WIDTH / ends[-1]
        color = palette.with_opacity(palette.level_color(level, depth), 0.55)
        yield _label(counted(len(ends), level_name(level, depth)), top + 16)
        if len(ends) > _WIDTH / 2:  # Too many to tell apart.
            yield _box(0, top, _WIDTH, _ROW - 8, color)
            continue
        for start, end in pairwise([0, *ends]):
            yield _box(start * scale, top, max(0.5, (end - start) * scale - 1.5), _ROW - 8, color)
        for gap in set(ends) - set(before[level]):
            yield _box(gap * scale - 1.5, top - 5, 1.5, _ROW - 3, palette.BAD)


def _gamma(step: Step, tokens: Tokens, top: int) -> Iterator[str]:
    """Stack the levels' mean shares in columns, on the pyramid's axis."""
    depth, width = len(step.levels), _WIDTH / _COLUMNS
    edges = tokens.sentence_starts[np.linspace(0, tokens.sentence_count, _COLUMNS + 1).astype(int)]
    yield _label("γ", top + _GAMMA_HEIGHT / 2 + 4)
    for column, (first, end) in enumerate(pairwise(edges)):
        if first < end:
            heights = _GAMMA_HEIGHT * step.gamma[first:end].mean(axis=0)
            for level, (height, reach) in enumerate(zip(heights, heights.cumsum(), strict=True)):
                y = top + _GAMMA_HEIGHT - reach
                yield _box(
                    column * width, y, width - 0.5, height, palette.level_color(level, depth)
                )


def _box(x: float, y: float, width: float, height: float, color: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{_LEFT + x:.1f}" y="{y:.1f}" {size} fill="{color}"/>'


def _label(text: str, y: float) -> str:
    return f'<text x="{_LEFT - 8}" y="{y}" text-anchor="end" fill="{palette.NEUTRAL}">{text}</text>'
