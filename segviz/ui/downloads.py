"""The menu of exports. A file is made only when its button is pressed."""

import re
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz.export import EXPORTS
from segviz.export.files import encode
from segviz.topics.result import Result


def download_menu(result: Result) -> None:
    stem = re.sub(r"[^\w.-]+", "-", PurePath(result.document.name).stem).strip(".-") or "text"
    with st.popover("Download"), st.container(gap=None):
        for name, export in EXPORTS.items():
            if export.applies(result):
                suffix = "" if name == export.extension else f"-{name}"
                st.download_button(
                    export.label,
                    partial(_file, name, result),
                    f"{stem}-topics{suffix}.{export.extension}",
                    export.mime,
                    key=f"download-{name}",
                    on_click="ignore",
                    type="tertiary",
                )
        st.caption("For a picture, use the camera in a chart's toolbar.")


def _file(name: str, result: Result) -> bytes:
    return encode(EXPORTS[name].render(result))
