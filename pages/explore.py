"""Explore: a text's topic pyramid, the ascent that found it, and the text itself."""

import streamlit as st

from segviz import ui
from segviz.ui.explore.toolbar import toolbar
from segviz.ui.workspace.source import open_text

ui.begin_page(__file__)
# Fixed places, so that a message that comes or goes does not remount the viewer.
with st.container(key="explore"):
    bar = st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall")
    controller = toolbar(bar, messages=st.container(key="messages"))
    ui.viewer(controller, on_open=open_text)
