"""The menu of exports. A file is made only when its button is pressed."""

import re
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz.export import EXPORTS
from segviz.export.files import encode
from segviz.storage.saved_work import to_analysis
from segviz.storage.work import Work
from segviz.topics.result import Result
from segviz.ui.texts import current_work, with_choices

_WITH_PARAGRAPHS = ("markdown", "html")


def download_menu(result: Result) -> None:
    stem = re.sub(r"[^\w.-]+", "-", PurePath(result.document.name).stem).strip(".-") or "text"
    work = with_choices(current_work())
    with st.popover("Download"), st.container(gap=None):
        for name, export in EXPORTS.items():
            if export.applies(result):
                suffix = "" if name == export.extension else f"-{name}"
                st.download_button(
                    export.label,
                    partial(_file, name, work, result),
                    f"{stem}-topics{suffix}.{export.extension}",
                    export.mime,
                    key=f"download-{name}",
                    on_click="ignore",
                    type="tertiary",
                )
        st.caption("For a picture, use the camera in a chart's toolbar.")


def _file(name: str, work: Work, result: Result) -> bytes:
    if name == "json":
        return encode(to_analysis(work, result))
    if name in _WITH_PARAGRAPHS and (breaks := work.breaks.present):
        result = replace(result, document=replace(result.document, paragraphs=breaks.levels[0]))
    return encode(EXPORTS[name].render(result))
