"""The name of each page's file, and what links call it."""

import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath

from segviz.core.wording import counted
from segviz.learn import LESSONS
from segviz.samples import SAMPLES
from segviz.storage.work import Work, key_of

INDEX = "index.html"
_LONGEST_STEM = 60


@dataclass(frozen=True)
class Link:
    """A page. Its `title` is for menus, and the index adds its `description`."""

    file: str
    title: str
    description: str


def lesson_link(name: str) -> Link:
    lesson, number = LESSONS[name], list(LESSONS).index(name) + 1
    return Link(f"lesson-{name}.html", f"{number}. {lesson.title}", lesson.source)


def sample_link(name: str) -> Link:
    return Link(f"sample-{name}.html", SAMPLES[name].title, SAMPLES[name].description)


def text_links(works: Sequence[Work]) -> list[Link]:
    """Name each text's page after the text. Namesakes are numbered."""
    links: list[Link] = []
    for work in works:
        name = work.name.encode(errors="replace").decode()  # A file's name may be any bytes.
        stem = f"text-{_slug(PurePosixPath(name).stem)}"
        file = _free(stem, "-{}", ".html", {link.file for link in links})
        title = _free(name, " ({})", "", {link.title for link in links})
        links.append(Link(file, title, counted(len(work.document.sentences), "sentence")))
    return links


def _slug(name: str) -> str:
    """Spell a name in lower-case ASCII, which every host, zip and file system leaves as it is."""
    parts = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in parts if not unicodedata.combining(each))
    words = re.findall("[a-z0-9]+", plain[:_LONGEST_STEM])
    if not words or re.search(r"[^\W_a-z0-9]", plain):
        # Names in other scripts still get addresses that do not depend on their order.
        words.append(key_of(parts.encode())[:8])
    return "-".join(words)


def _free(start: str, numbering: str, end: str, taken: Container[str]) -> str:
    choices = (start + (numbering.format(n) if n > 1 else "") + end for n in count(1))
    return next(each for each in choices if each not in taken)
