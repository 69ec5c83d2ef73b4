"""A result's pyramid in a notebook. It is plain HTML: small, and needing no script."""

from html import escape

from segviz.core.wording import level_name
from segviz.figures.palette import DOCUMENT_COLOR, FONT, level_color, with_opacity
from segviz.figures.viewer import headline
from segviz.topics import outline
from segviz.topics.explanation.outline import Segment
from segviz.topics.result import Result

MOST_SEGMENTS_IN_A_ROW = 200

_ROW = "display:flex;margin-top:2px"
_BAR = "min-width:0;overflow:hidden;border-radius:4px;margin-right:1px;text-align:center"


def pyramid_html(result: Result) -> str:
    """Return the pyramid, with each segment's title on it, and in full on hover."""
    count = len(result.levels)
    segments = outline(result)
    rows = [_row("Document", _bar(1, DOCUMENT_COLOR, headline(result)))]
    for level in reversed(range(count)):
        name, color = f"{level_name(level, count)}s", level_color(level, count)
        row = [segment for segment in segments if segment.level == level]
        if len(row) > MOST_SEGMENTS_IN_A_ROW:
            bars = _bar(1, color, f"{len(row):,} {name}: too many to draw")
        else:
            total = len(result.document.sentences)
            bars = "".join(_segment_bar(segment, total, color) for segment in row)
        rows.append(_row(name.capitalize(), bars))
    notes = "".join(f"<p>{escape(note)}</p>" for note in result.notes)
    # The classes keep MathJax from reading dollar signs in the text as formulas.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="font:12px/16px {escape(FONT)}">'
        f"{''.join(rows)}{notes}</div>"
    )


def _row(label: str, bars: str) -> str:
    return (
        f'<div style="{_ROW}"><div style="flex:0 0 72px;align-self:center">{label}</div>'
        f'<div style="flex:1;min-width:0;display:flex">{bars}</div></div>'
    )


def _segment_bar(segment: Segment, sentence_count: int, color: str) -> str:
    name, extent = escape(segment.title), f"sentences {segment.start + 1}–{segment.end}"
    title = f"{segment.number} {name} ({extent})&#10;{escape(', '.join(segment.keywords))}"
    content = f'<b>{segment.number}</b><div style="max-height:48px">{name}</div>'
    return _bar((segment.end - segment.start) / sentence_count, color, content, title)


def _bar(share: float, color: str, content: str, title: str = "") -> str:
    return (
        f'<div title="{title}" style="{_BAR};width:calc({share:.3%} - 1px);padding:3px 0;'
        f'background:{with_opacity(color, 0.3)}">{content}</div>'
    )
