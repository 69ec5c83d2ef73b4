"""The viewer on the Explore page, and the answers to its question “Why this boundary?”."""

from html import escape
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from segviz.errors import InputError
from segviz.figures.browser import plotly_script
from segviz.figures.evidence import evidence_highlights, evidence_html
from segviz.figures.reading import highlight_data
from segviz.figures.viewer import viewer_data, viewer_script, viewer_style
from segviz.topics.result import Result
from segviz.ui.fitting import explained
from segviz.ui.messages import show_error
from segviz.ui.state import remember

_HERE = Path(__file__).parent
_viewer = st.components.v2.component(
    "segviz_viewer",
    css=viewer_style(),
    js=viewer_script() + (_HERE / "viewer.js").read_text(encoding="utf-8"),
    isolate_styles=False,  # Plotly puts its styles in the document's head.
)
_messenger = st.components.v2.component(
    "segviz_messenger", js=(_HERE / "messenger.js").read_text(encoding="utf-8")
)


def load_plotly() -> None:
    """Have the browser fetch Plotly from this server. Call it first, to overlap the fit."""
    # Declaring a component is the one way to make Streamlit serve a folder of an installed package.
    script = plotly_script()
    folder = declare_component("plotly", path=script.parent)
    _messenger(key="signal-plotly", data=({"plotly": f"component/{folder.name}/{script.name}"},))


def viewer(result: Result, paragraphs: list[int] | None = None) -> None:
    """Show the pyramid, gamma, the ascent, the outline and the text. Needs `load_plotly`."""
    key = ("viewer", result.trace, result.segmentation, result.document.name, *(paragraphs or ()))
    data = remember(key, lambda: viewer_data(result, paragraphs))
    # In a tuple, here and above, because Streamlit imports pandas to look into a dictionary.
    question = _viewer(key="viewer", data=(data,), on_question_change=lambda: None).get("question")
    explanation = None
    if question and question["text"] == data["source"]["id"]:
        explanation = _explanation(result, question)
    _messenger(key="signal-explanation", data=({"explanation": explanation},))


def _explanation(result: Result, question: dict[str, Any]) -> dict[str, Any] | None:
    gap, level = question["gap"], min(question["level"], len(result.levels) - 1)
    if gap >= len(result.document.sentences):  # Another language split the text differently.
        return None
    try:
        evidence = explained(result, gap, level)
    except InputError as error:
        show_error(error)
        return question | {"level": level, "html": f"<p>{escape(str(error))}</p>", "highlights": []}
    return question | {
        "level": level,
        "html": evidence_html(result, evidence),
        "highlights": highlight_data(result.document, evidence_highlights(result, evidence)),
    }
