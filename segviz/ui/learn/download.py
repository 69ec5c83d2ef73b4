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
    menu = st.popover("Download").container(width=380)
    menu.markdown(
        "The lessons and an Explore page for each sample, as a site for students with nothing "
        "installed. Unpack the zip and open `index.html`, or put its files on any web host."
    )
    if texts:
        menu.markdown("**The site will hold the whole of the text that you gave the lessons.**")
    menu.caption("Making it takes about a minute. Going to another lesson or page stops it.")
    if not menu.button("Make the site"):
        return
    try:
        # Outside the menu, so that the progress stays in sight when the menu is closed.
        data = ui.remember(("site", *texts.items()), lambda: _zip(texts))
    except InputError as error:
        with menu:
            ui.show_error(str(error))
        st.toast("The site could not be made. **Download** says why.")
        return
    menu.download_button(
        f"Download the zip ({len(data) / 1e6:.0f} MB)",
        data,
        "segviz-course.zip",
        "application/zip",
        on_click="ignore",
        type="primary",
    )
    st.toast("The site is ready, under **Download**.")


def _zip(lesson_texts: dict[str, str]) -> bytes:
    """The import waits, so that a lesson opens without the exports and the paragraph model."""
    from segviz import site

    with ui.progress("Making the site…", uuid4()) as report:
        documents = map(read_text, dict.fromkeys(lesson_texts.values()))
        texts = [site.as_added(replace(each, name="Lesson text")) for each in documents]
        return site.zipped(site.files(site.Course(texts, lesson_texts), report))
