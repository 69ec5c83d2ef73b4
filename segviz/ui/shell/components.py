"""segviz's own JavaScript as Streamlit components."""

from collections.abc import Callable
from typing import Any

import msgspec
import streamlit as st

from segviz.figures.browser import script, style, to_json


def component(entry: str, *styles: str, is_isolated: bool = True) -> Callable[..., Any]:
    """Return `mount(key, data, **callbacks)` for a module of `web/` and its style sheets.

    The module gets `[data]`. Streamlit would import pandas to look into a bare dictionary.
    """
    name = "segviz_" + entry.removesuffix(".js").replace("/", "_")
    css = style(*styles) if styles else None
    declared = st.components.v2.component(
        name, js=script(entry), css=css, isolate_styles=is_isolated
    )

    def mount(key: str, data: object, **callbacks: Any) -> Any:
        return declared(key=key, data=(msgspec.json.decode(to_json(data)),), **callbacks)

    return mount
