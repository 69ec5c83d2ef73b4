"""Controls that several views share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from segviz import ui
from segviz.core.spreadsheet import for_excel
from segviz.ui.compare.labels import label_of
from segviz.ui.shell.state import state


def bound_to(name: str) -> dict[str, Any]:
    return ui.bound(f"compare.{name}.box", state().compare, name)


def csv_button(label: str, table: Callable[[], str], file: str, **options: Any) -> None:
    """Offer a table, which is made only on the press."""
    st.download_button(
        label, lambda: for_excel(table()), file, "text/csv", on_click="ignore", **options
    )


def choose_method(methods: list[str], label: str = "Method", **options: Any) -> str:
    """Draw the choice of the one method that a view looks at. The views share it."""
    chosen = state().compare.focus
    chosen = chosen if chosen in methods else methods[0]
    synced = ui.synced("compare.focus.box", chosen, focus_on)
    st.selectbox(label, methods, format_func=label_of, **synced, **options)
    return chosen


def focus_on(method: str) -> None:
    state().compare.focus = method
