"""The pieces that the pages share. Only this package, pages/ and app.py import Streamlit.

A page is a short script:

    from segviz import ui

    ui.begin_page(__file__)                          # first: a cold deep link needs it
    document = ui.text_source("compare", "lecture")  # sidebar: sample, paste or upload
    ui.viewer(ui.current(), "reference")             # the text's controller does the rest

An `InputError` that a page does not catch is shown as a message. A page should end that way or
by running out, not with `st.stop()`, which skips the URL and the counter that tests wait on.
Pass any user's text through `escape_markdown` before Streamlit reads it as Markdown.
"""

from segviz.figures.evidence import evidence_highlights
from segviz.ui.shell import address
from segviz.ui.shell.charts import chart
from segviz.ui.shell.fitting import explained, fitted
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.navigation import begin_page, run_app
from segviz.ui.shell.progress import progress
from segviz.ui.shell.reading import evidence_panel, reader
from segviz.ui.shell.state import remember
from segviz.ui.shell.viewer import viewer
from segviz.ui.shell.widgets import bound, synced
from segviz.ui.workspace.source import language_control, text_source
from segviz.ui.workspace.texts import change_settings, current, is_sample

__all__ = [
    "address",
    "begin_page",
    "bound",
    "change_settings",
    "chart",
    "current",
    "escape_markdown",
    "evidence_highlights",
    "evidence_panel",
    "explained",
    "fitted",
    "is_sample",
    "language_control",
    "progress",
    "reader",
    "remember",
    "run_app",
    "show_error",
    "synced",
    "text_source",
    "viewer",
]
