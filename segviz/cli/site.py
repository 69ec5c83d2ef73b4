"""`segviz site`: write the lessons, and a page for each text, as static files."""

import argparse
from pathlib import Path

from segviz import site
from segviz.cli import streams
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.learn import LESSONS
from segviz.learn.excerpts import as_plain_text
from segviz.readers import read_bytes
from segviz.readers.files import first_few, shown
from segviz.site import folder
from segviz.site.links import INDEX
from segviz.storage import analysis
from segviz.storage.files import identity
from segviz.storage.saved_work import from_analysis
from segviz.storage.work import Work


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="where the site goes; an earlier one there is replaced")
    add(
        "--text",
        action="append",
        default=[],
        metavar="FILE",
        help="add an Explore page with the whole of this text or saved analysis; may be repeated",
    )
    add(
        "--lesson-text",
        metavar="FILE",
        help="work the lessons out on this text, and add its Explore page "
        "(default: their own texts; the workspace is never read)",
    )
    add(
        "--overwrite",
        action="store_true",
        help="also replace files that segviz site did not write, or that changed since",
    )


def run(args: argparse.Namespace) -> None:
    given = args.text if args.lesson_text is None else [args.lesson_text, *args.text]
    # A file that is named twice gets one page.
    files = list({identity(streams.path_of(file)) or file: file for file in given}.values())
    inputs = [streams.path_of(file) for file in files]
    with streams.progress() as show:
        show("Reading...")
        texts = [_read(file) for file in files]
        lesson_texts = {}
        if args.lesson_text is not None:
            lesson_texts = dict.fromkeys(LESSONS, as_plain_text(texts[0].document))
        course = site.Course(texts, lesson_texts)
        folder.check(args.folder, course.file_names(), inputs, args.overwrite)
        made = site.files(course, lambda share, page: show(page))
    deleted = folder.write(args.folder, made, inputs, args.overwrite)
    streams.report(
        *(f"{link.file} holds the whole of {shown(link.title)}." for link in course.links().texts),
        *([f"Deleted from the earlier site: {first_few(deleted)}."] if deleted else []),
        f"Wrote {counted(len(made), 'page')}. Open {shown(Path(args.folder, INDEX))}.",
    )


def _read(file: str) -> Work:
    data, name = streams.read_data(file)
    try:
        if analysis.is_analysis(data):
            return from_analysis(data)
        return site.as_added(read_bytes(data, name))
    except InputError as error:
        raise InputError(f"{shown(file)}: {error}") from error
