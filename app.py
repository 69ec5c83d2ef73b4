"""The segviz app: `streamlit run app.py`, or `segviz` once installed."""

from pathlib import Path

import streamlit as st

from segviz import ui

# Streamlit imports this file once to start the server, and then runs it to draw each page.
if __name__ == "__main__":
    ui.run_app(Path(__file__).parent)
else:
    from segviz.cli.app import options_under_streamlit

    app = st.App(__file__, **options_under_streamlit())
