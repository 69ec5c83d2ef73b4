"""The page's URL: read on arrival, and from then on written from what the visit holds.

The browser writes it, in web/shell/, since the viewer changes it too and starts no run. Streamlit's
own idea of the URL is therefore right only when a page is loaded or switched to.
"""

from collections.abc import Mapping
from urllib.parse import parse_qsl

import streamlit as st

from segviz.ui.shell.components import component
from segviz.ui.shell.state import state

_address = component("shell/address.js")


def begin_run(page: str) -> None:
    """Keep the parameters with which the visitor arrived at `page`, if this run is an arrival."""
    told = _address("signal-arrival", {}, on_arrival_change=lambda: None).get("arrival")
    address = state().address
    if told or address.page != page:
        address.is_drawn &= address.page == page
        address.page, address.taken, address.is_arrival = page, set(), True
        address.is_return = bool(told and told["isReturn"])
        address.told, address.text = (told["id"], told["text"]) if told else (address.told, "")
        query = dict(parse_qsl(told["query"].lstrip("?"))) if told else st.query_params.to_dict()
        address.given, address.sent = query if address.sent is None else address.sent, None
    address.wanted = {}


def end_run() -> None:
    """Write what this run asked for. Unless it was an arrival, that is a new entry for Back."""
    address = state().address
    written = {"parameters": address.wanted, "isArrival": address.is_arrival, "run": state().runs}
    _address("signal-address", written | {"text": address.text, "answers": address.told})
    address.is_drawn, address.is_arrival = True, False


def go(page: str, parameters: Mapping[str, str]) -> None:
    """Open another page. Streamlit is given this page's parameters, or it would add two entries."""
    state().address.sent = dict(parameters)
    st.switch_page(f"pages/{page}.py", query_params=state().address.wanted)


def is_arriving() -> bool:
    """Return whether the page has yet to be drawn whole."""
    return not state().address.is_drawn


def take(*names: str) -> dict[str, str]:
    """Return those of the arrival's parameters that are among `names`, each only once.

    On a return by Back or Forward, an absent parameter is given as "", which means its default.
    """
    address = state().address
    fresh = [name for name in names if name not in address.taken]
    address.taken.update(fresh)
    given = address.given
    return {name: given.get(name, "") for name in fresh if address.is_return or given.get(name)}


def show(parameters: Mapping[str, str | None]) -> None:
    """Ask for these parameters in the URL. None leaves one out."""
    state().address.wanted |= {name: text for name, text in parameters.items() if text is not None}
