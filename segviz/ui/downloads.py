"""The menu of exports. A file is made only when its button is pressed."""

import re
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz.export import EXPORTS
from segviz.export.files import encode
from segviz.topics.result import Result
from segviz.ui.texts import current_work

_WITH_PARAGRAPHS = ("markdown", "html")


def download_menu(result: Result) -> None:
    stem = re.sub(r"[^\w.-]+", "-", PurePath(result.document.name).stem).strip(".-") or "text"
    readable = result
    if breaks := current_work().breaks.present:
        readable = replace(result, document=replace(result.document, paragraphs=breaks.levels[0]))
    with st.popover("Download"), st.container(gap=None):
        for name, export in EXPORTS.items():
            if export.applies(result):
                suffix = "" if name == export.extension else f"-{name}"
                st.download_button(
                    export.label,
                    partial(_file, name, readable if name in _WITH_PARAGRAPHS else result),
                    f"{stem}-topics{suffix}.{export.extension}",
                    export.mime,
                    key=f"download-{name}",
                    on_click="ignore",
                    type="tertiary",
                )
        st.caption("For a picture, use the camera in a chart's toolbar.")


def _file(name: str, result: Result) -> bytes:
    return encode(EXPORTS[name].render(result))
