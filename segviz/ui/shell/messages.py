"""Messages that may quote a user's text. Streamlit would render such text as Markdown."""

import re
from collections.abc import Callable

import streamlit as st

from segviz.errors import InputError

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, e-mail addresses and :shortcodes: are found after backslashes have been removed.
_LINK_OR_SHORTCODE = re.compile(r"(:(?=[^\s\d])|@|www(?=\.))", re.IGNORECASE)
_WORD_JOINER = "\u2060"


class Waiting(InputError):
    """Work that will not go on until the visitor presses a button. `show_error` draws it."""

    def __init__(self, message: str, button: str, key: str, on_click: Callable[[], None]) -> None:
        super().__init__(message)
        self.button, self.key, self.on_click = button, key, on_click


def escape_markdown(text: str) -> str:
    """Return Markdown that shows `text` as it is, on one line: no links, images or formulas."""
    broken = _LINK_OR_SHORTCODE.sub(rf"\1{_WORD_JOINER}", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", broken)


def show_error(error: Exception | str, more: str = "") -> None:
    """Show why an input or a setting was refused, or what some work is waiting for."""
    message = escape_markdown(f"{error} {more}")
    if not isinstance(error, Waiting):
        st.error(message)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(message)
        st.button(error.button, key=error.key, type="primary", on_click=error.on_click)
