"""The app for others to visit: `streamlit run host.py`. See docs/hosting.md."""

import streamlit as st

from segviz.ui.server import serving

app = st.App("app.py", **serving.for_guests())
