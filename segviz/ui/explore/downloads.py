"""The menu of exports. A file is made only when its button is pressed."""

import re
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz.controller import collection
from segviz.controller.controller import Controller
from segviz.controller.results import with_breaks
from segviz.core.spreadsheet import for_excel
from segviz.core.wording import level_name
from segviz.export import EXPORTS
from segviz.export.files import encode
from segviz.export.formats import exported
from segviz.storage.saved_work import to_analysis
from segviz.topics import Result
from segviz.ui.server import visitors
from segviz.ui.shell.messages import escape_markdown
from segviz.ui.shell.state import state
from segviz.ui.shell.widgets import synced

_WITH_PARAGRAPHS = ("markdown", "html")
_MOST_LINES_SHOWN, _LIST_HEIGHT = 8, 200
_FOR_VIDEO = 2  # The list and WebVTT share a row, above the formats for podcasts.


def download_menu(controller: Controller) -> None:
    with st.spinner("Waiting for the fit…"):
        result = controller.shown()
    stem = re.sub(r"[^\w.-]+", "-", PurePath(result.document.name).stem).strip(".-") or "text"

    def offer(name: str, level: int | None = None) -> None:
        export = EXPORTS[name]
        suffix = "" if name == export.extension else f"-{name}"
        st.download_button(
            export.label,
            partial(_file, name, controller, level),
            f"{stem}-topics{suffix}.{export.extension}",
            export.mime,
            key=f"download-{name}",
            on_click="ignore",
            type="tertiary",
        )

    names = [name for name, export in EXPORTS.items() if export.applies(result)]
    of_chapters = [name for name in names if EXPORTS[name].shows_one_level]
    with st.container(horizontal=True, gap="medium"):
        with st.container(gap=None, width=220):
            for name in names:
                if name not in of_chapters:
                    offer(name)
            _offer_tags()
        if of_chapters:
            with st.container(gap="xsmall", width=380):
                level = _chapter_level(result.segmentation.level_count)
                _show_chapters(*exported(result, "chapters", level))
                for row in (of_chapters[:_FOR_VIDEO], of_chapters[_FOR_VIDEO:]):
                    with st.container(horizontal=True):
                        for name in row:
                            offer(name, level)


def _offer_tags() -> None:
    texts = visitors.texts()
    if collection.tags(texts):
        st.download_button(
            "Tags of all texts (CSV)",
            lambda: for_excel(collection.tag_table(texts)),
            "tags.csv",
            "text/csv",
            on_click="ignore",
            type="tertiary",
        )


def _chapter_level(level_count: int) -> int:
    if level_count == 1:
        return 0
    names, page = (
        [f"{level_name(n, level_count).capitalize()}s" for n in range(level_count)],
        state(),
    )
    level = min(page.chapter_level, level_count - 1)

    def choose(name: str) -> None:
        page.chapter_level = names.index(name)

    st.radio(
        "Chapters from", names, horizontal=True, **synced("chapter-level", names[level], choose)
    )
    return level


def _show_chapters(text: str, notes: list[str]) -> None:
    is_long = text.count("\n") > _MOST_LINES_SHOWN
    st.code(text, language=None, height=_LIST_HEIGHT if is_long else "content")
    if notes:
        st.warning(escape_markdown(" ".join(notes)))


def _file(name: str, controller: Controller, level: int | None) -> bytes:
    result = controller.shown()
    if name == "json":
        return encode(to_analysis(controller.work, result))
    if name in _WITH_PARAGRAPHS:
        result = with_breaks(controller.work, result)
    if name == "html":
        return encode(_report(controller, result))
    text, _ = exported(result, name, level)
    return for_excel(text) if EXPORTS[name].extension == "csv" else encode(text)


def _report(controller: Controller, result: Result) -> str:
    """The imports wait, to keep the paragraph model out of the launch."""
    from segviz.controller.paragraphs import row
    from segviz.export import report

    work = controller.work
    paragraphs = row(work, result.levels[0], controller.means())
    return report.render(result, paragraphs=paragraphs, shows_paragraphs=work.shows_paragraphs)
