"""What a site holds, and the making of its files."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from segviz import samples
from segviz.controller.controller import Controller
from segviz.controller.paragraphs import row
from segviz.controller.results import with_breaks
from segviz.controller.saving import Saver
from segviz.core.document import Document
from segviz.core.reference import has_outline
from segviz.errors import InputError
from segviz.export import report
from segviz.export.files import encode
from segviz.learn import LESSONS, prepare
from segviz.site import pages
from segviz.site.folder import signed
from segviz.site.links import INDEX, Link, lesson_link, sample_link, text_links
from segviz.storage.memory import MemoryWorkspace
from segviz.storage.work import Work
from segviz.topics import Settings

_ZIP_FOLDER = "segviz-course"


@dataclass(frozen=True)
class Course:
    """All the lessons and samples, and what the lecturer adds to them.

    Attributes:
        texts: Each gets an Explore page.
        lesson_texts: By a lesson's name, the text that it shows in place of its own.
    """

    texts: Sequence[Work]
    lesson_texts: Mapping[str, str]

    def links(self) -> pages.Links:
        return pages.Links(
            lessons=[lesson_link(name) for name in LESSONS],
            texts=text_links(self.texts),
            samples=[sample_link(name) for name in samples.SAMPLES],
        )

    def file_names(self) -> list[str]:
        links = self.links()
        return [INDEX, *(link.file for link in (*links.lessons, *links.texts, *links.samples))]


def as_added(document: Document) -> Work:
    """Give a text the settings that it gets when it is added in the app."""
    return replace(Work.of(document), settings=Settings(keep_headings=has_outline(document)))


def files(course: Course, on_page: Callable[[float, str], None]) -> dict[str, bytes]:
    """Return the site's files by name. `on_page` hears the share done, and what comes next.

    Raises:
        InputError: One of the texts cannot be shown.
    """
    links = course.links()
    # The lecturer's texts go first, since only they can fail.
    jobs: list[tuple[Link, Callable[[Link, pages.Links], str]]] = [
        (link, partial(_explore, work))
        for link, work in zip(links.texts, course.texts, strict=True)
    ]
    for link, name in zip(links.samples, samples.SAMPLES, strict=True):
        jobs.append((link, partial(_explore, Work.of(samples.load(name)))))
    for link, name in zip(links.lessons, LESSONS, strict=True):
        jobs.append((link, partial(_lesson, name, course.lesson_texts.get(name))))

    made = {}
    for done, (link, make) in enumerate(jobs):
        on_page(done / len(jobs), f"Page {done + 1} of {len(jobs)}: {link.title}")
        try:
            made[link.file] = make(link, links)
        except InputError as error:
            raise InputError(f"{link.title}: {error}") from error
    made[INDEX] = pages.index(links, [name in course.lesson_texts for name in LESSONS])
    return {name: signed(name, encode(page)) for name, page in made.items()}


def zipped(made: Mapping[str, bytes]) -> bytes:
    """Return a site's files as a zip, which unpacks into one folder."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in made.items():
            entry = zipfile.ZipInfo(f"{_ZIP_FOLDER}/{name}")
            entry.external_attr = 0o100644 << 16  # A web server must be able to read it.
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _lesson(name: str, text: str | None, link: Link, links: pages.Links) -> str:
    return pages.lesson(prepare(name, text), link, links)


def _explore(work: Work, link: Link, links: pages.Links) -> str:
    """A controller of its own makes the page show what the app would, and saves nothing."""
    controller = Controller(work, Saver(MemoryWorkspace()), agreed=set())
    result = with_breaks(work, controller.result())
    return report.render(
        replace(result, document=replace(result.document, name=link.title)),
        navigation=pages.navigation(link.file, links),
        paragraphs=row(work, result.levels[0], controller.means()),
        shows_paragraphs=work.shows_paragraphs,
    )
