"""The course as a zip of static pages, which is made only when it is asked for."""

from dataclasses import replace
from uuid import uuid4

import streamlit as st

from segviz import ui
from segviz.errors import InputError
from segviz.learn import LESSONS
from segviz.readers import read_text
from segviz.ui.learn import edits


def download_menu() -> None:
    texts = {name: text for name in LESSONS if (text := edits.text_of(name))}
    with st.popover("Download"), st.container(width=380):
        st.markdown(
            "The lessons and an Explore page for each sample, as a site for students with nothing "
            "installed. Unpack the zip and open `index.html`, or put its files on any web host."
        )
        if texts:
            st.markdown("**The site will hold the whole of the text that you gave the lessons.**")
        st.caption("It takes about a minute. Leaving this lesson stops it.")
        is_asked = st.button("Make the site")
    # Outside the menu, which may be closed during the wait.
    if is_asked:
        _offer(texts)


def _offer(lesson_texts: dict[str, str]) -> None:
    try:
        data = ui.remember(("site", *lesson_texts.items()), lambda: _zip(lesson_texts))
    except InputError as error:
        ui.show_error(str(error))
        return
    st.download_button(
        f"Save the zip ({len(data) / 1e6:.0f} MB)",
        data,
        "segviz-course.zip",
        "application/zip",
        on_click="ignore",
        type="primary",
    )


def _zip(lesson_texts: dict[str, str]) -> bytes:
    """The import waits, so that a lesson opens without the exports and the paragraph model."""
    from segviz import site

    with ui.progress("Making the site…", uuid4()) as report:
        documents = map(read_text, dict.fromkeys(lesson_texts.values()))
        texts = [site.as_added(replace(each, name="Lesson text")) for each in documents]
        return site.zipped(site.files(site.Course(texts, lesson_texts), report))
