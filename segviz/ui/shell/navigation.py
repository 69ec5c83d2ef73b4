"""Navigation, and what surrounds every page."""

import sys
from contextvars import ContextVar
from functools import partial
from html import escape
from pathlib import Path

import streamlit as st

from segviz.errors import InputError
from segviz.ui.shell import address
from segviz.ui.shell.messages import show_error
from segviz.ui.shell.progress import stoppable
from segviz.ui.shell.state import state

PAGES = ("explore", "paragraphs", "compare", "learn")

_SHEETS = [Path(__file__).with_name(name) for name in ("shell.css", "accessibility.css")]
_STYLE = f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in _SHEETS)}</style>"
_ICON = Path(__file__).with_name("icon.svg")
_navigating = ContextVar("navigating", default=False)

# While one thread compiles or computes, the server waits this long at every turn. Python's
# default of 5 ms adds up to seconds for one page load.
sys.setswitchinterval(0.0005)


def run_app(folder: Path) -> None:
    """Show the navigation and run the chosen script of `folder / "pages"`."""
    st.set_page_config(page_title="segviz", page_icon=_ICON, layout="wide")
    page = st.navigation(_pages(folder.resolve() / "pages"), position="top")
    # Markdown, because st.html waits for a script that a busy server is slow to send.
    st.container(key="signal-style").markdown(_STYLE, unsafe_allow_html=True)
    address.begin_run(page.title)
    token = _navigating.set(True)
    try:
        with stoppable():
            page.run()
    except InputError as error:
        show_error(error)
    finally:
        _navigating.reset(token)
    address.end_run()
    _count_run()


def begin_page(script: str) -> None:
    """Start a page: `begin_page(__file__)`.

    On a cold server Streamlit answers a deep link by running the page without app.py.
    """
    if not _navigating.get():
        run_app(Path(script).parent.parent)
        st.stop()


def _pages(folder: Path) -> list[st.Page]:
    scripts = {name: folder / f"{name}.py" for name in PAGES}
    pages = [
        st.Page(script, title=name.capitalize(), url_path=name)
        for name, script in scripts.items()
        if script.exists()
    ]
    # Streamlit gives its default page no address but "/". So Explore is there twice, and the
    # navigation lists the one by which the visitor came.
    if state().address.is_by_name is None:
        state().address.is_by_name = (st.context.url or "").endswith("/explore")
    by_name = state().address.is_by_name
    explore = partial(st.Page, scripts["explore"], title="Explore")
    root = explore(url_path="home", default=True, visibility="hidden" if by_name else "visible")
    if by_name:
        return [*pages, root]
    return [root, *pages[1:], explore(url_path="explore", visibility="hidden")]


def _count_run() -> None:
    """Leave a hidden mark that the run is complete, for tests and benchmarks to wait on."""
    visit = state()
    visit.runs += 1
    text = escape(visit.address.text)
    facts = f'data-runs="{visit.runs}" data-visit="{visit.id}" data-text="{text}"'
    st.container(key="signal-runs").html(f'<span id="segviz-runs" {facts}></span>')
