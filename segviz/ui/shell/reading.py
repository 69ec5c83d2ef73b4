"""The lazy reader and the evidence panel, for any page."""

from collections.abc import Callable, Sequence

import streamlit as st

from segviz.core.document import Document
from segviz.figures.browser import style
from segviz.figures.evidence import evidence_html
from segviz.figures.reading import Highlight, Mark, highlight_data, text_data
from segviz.topics.explanation.evidence import Evidence
from segviz.topics.result import Result
from segviz.ui.shell.components import component

_reader = component("reader/mount.js", "reader/reader.css")


def reader(
    document: Document,
    *,
    key: str,
    marks: Sequence[Mark] = (),
    highlights: Sequence[Highlight] = (),
    within: tuple[int, int] | None = None,
    selected: int | None = None,
    scroll_to: int | None = None,
    on_gap: Callable[[int], None] | None = None,
    own_paragraphs: bool = True,
    height: int = 440,
) -> None:
    """Show a text of any length, with its times and speakers.

    Args:
        document: The text.
        key: Unique on the page, without "__". The reading place is kept while it stays the same.
        marks: Rules, breaks and badges at gaps.
        highlights: Words to mark.
        within: Show only these sentences (start, exclusive end). Gaps keep their numbers.
        selected: A gap to show as chosen. When it changes, it is brought into view.
        scroll_to: A sentence to scroll to, whenever this value changes.
        on_gap: Called before the next run with the gap that was clicked, or chosen by keyboard.
        own_paragraphs: Whether to keep the text's own paragraph breaks.
        height: The greatest height in pixels.
    """

    def gap_clicked() -> None:
        gap = st.session_state[key].get("gap")
        if on_gap and isinstance(gap, int) and 0 < gap < len(document.sentences):
            on_gap(gap)

    data = {
        "source": text_data(document, own_paragraphs),
        "marks": marks,
        "highlights": highlight_data(document, highlights),
        "within": within,
        "selected": selected,
        "scrollTo": scroll_to,
        "clickable": on_gap is not None,
        "height": height,
    }
    _reader(key, data, on_gap_change=gap_clicked)


def evidence_panel(result: Result, evidence: Evidence, lead: str = "") -> None:
    """Show “Why this boundary?”. Pass `evidence_highlights` to a reader to mark its words."""
    st.html(f"<style>{style('panel/evidence.css')}</style>{evidence_html(result, evidence, lead)}")
