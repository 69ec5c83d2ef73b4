"""The page's URL, as a copy of what the visit holds.

The visit is the truth. The URL is read only on arrival at a page and on Back or Forward,
because a browser whose slider moves quickly sends URLs that are already out of date.
"""

from collections.abc import Mapping

import streamlit as st

from segviz.ui.shell.state import state

_RETURN = "returned"
"""The parameter by which history.js marks Back and Forward. Its value is new each time."""


def begin_run(page: str) -> None:
    """Keep the parameters with which the visitor arrived at `page`, if this run is an arrival."""
    address, parameters = state().address, st.query_params.to_dict()
    is_marked = parameters.get(_RETURN) not in (None, address.given.get(_RETURN))
    is_return = address.page == page and is_marked
    if address.page != page or is_return:
        address.is_drawn &= is_return
        address.page, address.is_return = page, is_return
        address.given, address.shown, address.taken = parameters, parameters, set()
    address.wanted = {}


def end_run() -> None:
    write()
    state().address.is_drawn = True


def is_arriving() -> bool:
    """Return whether the page has yet to be drawn whole."""
    return not state().address.is_drawn


def take(*names: str) -> dict[str, str]:
    """Return those of the arrival's parameters that are among `names`, each only once.

    On a return, an absent parameter is given as "", which stands for its default.
    """
    address = state().address
    fresh = [name for name in names if name not in address.taken]
    address.taken.update(fresh)
    given = address.given
    return {name: given.get(name, "") for name in fresh if address.is_return or given.get(name)}


def show(parameters: Mapping[str, str | None]) -> None:
    """Ask for these parameters in the URL. None leaves one out."""
    state().address.wanted |= {name: text for name, text in parameters.items() if text is not None}


def write() -> None:
    """Put what this run has asked for into the URL, as one entry of the browser's history."""
    address = state().address
    # The URL that came with this run may be older than the one that was written last.
    if not address.wanted == address.shown == st.query_params.to_dict():
        st.query_params.from_dict(address.wanted)
    address.shown = dict(address.wanted)
