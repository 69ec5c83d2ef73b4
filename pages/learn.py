"""Learn: live lessons on the two papers."""

import streamlit as st

from segviz import ui
from segviz.ui import learn

ui.begin_page(__file__)
name = learn.current_lesson()
with learn.header(name):
    text = learn.text_editor(name)
    learn.download_menu()

# A fixed place, so that a message that comes or goes does not remount the board.
with st.container(key="messages"):
    learn.warn_if_unsaved()
    prepared = learn.prepare(name, text)
learn.board(prepared)
