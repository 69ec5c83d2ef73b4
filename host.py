"""The app for others to visit: `streamlit run host.py`. See docs/hosting.md."""

import streamlit as st

from segviz.ui import server

app = st.App("app.py", **server.for_guests())
