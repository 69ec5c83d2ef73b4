"""Plotly charts with the toolbar that all pages share."""

from importlib import import_module
from typing import Any

import streamlit as st

from segviz.figures.palette import toolbar


def chart(figure: Any, key: str, **options: Any) -> Any:
    """Show a figure whose toolbar saves it as `key`.png. `options` go to `st.plotly_chart`."""
    return st.plotly_chart(figure, key=key, config=toolbar(key), **options)


def wait_for_pandas() -> None:
    """Call before making a figure. Plotly uses pandas even while another visit is importing it."""
    import_module("pandas")
