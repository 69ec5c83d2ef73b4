"""What the commands share: FILE or `-` in, results out, and messages kept apart from results."""

import io
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from segviz.core.document import Document
from segviz.errors import InputError
from segviz.export import files
from segviz.readers import as_document, read_bytes
from segviz.storage import analysis
from segviz.storage.files import check_writable, write_whole
from segviz.topics.result import Result

STANDARD_STREAM = "-"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def read_data(file: str) -> tuple[bytes, str]:
    """Return the bytes in FILE, and its name."""
    if file != STANDARD_STREAM:
        return files.read_file(file), Path(file).name
    if sys.stdin is None:
        raise InputError("Standard input is closed. Pipe a text in, or name a file.")
    return analysis.read_stream(sys.stdin.buffer), ""


def read_input(file: str, language: str | None = None) -> tuple[Document, Result | None]:
    """Return the text in FILE, and the result that comes with it if FILE is a saved analysis."""
    data, name = read_data(file)
    if not analysis.is_analysis(data):
        return read_bytes(data, name, language), None
    saved = analysis.from_json(data)
    return as_document(saved.document, language), saved


def path_of(file: str) -> str:
    """The shell may have connected standard input to the very file named as output."""
    return "/dev/stdin" if file == STANDARD_STREAM else file


def check_output(output: str | None, file: str) -> None:
    """Refuse a mistyped or protected `output` now, and not after the work."""
    if output not in (None, STANDARD_STREAM):
        check_writable(output, [path_of(file)])


def write_output(text: str, output: str | None, file: str) -> None:
    """Print `text`, or write it to the path `output`: whole, and never over the input `file`."""
    if output not in (None, STANDARD_STREAM):
        write_whole(output, files.encode(text), [path_of(file)])
        return
    if sys.stdout is None:
        raise InputError("Standard output is closed. Name a file with -o.")
    try:
        rest = memoryview(files.encode(_without_controls(text) if sys.stdout.isatty() else text))
        while rest:  # An unbuffered stream may take only a part.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = io.StringIO()  # Python would try the rest again on exit, and complain.
        raise InputError(f"Cannot write the output: {error.strerror}. Send it elsewhere.") from None


def report(*lines: str) -> None:
    """Print remarks on standard error. Call it last, so that a refusal is the only line there."""
    for line in lines:
        print(_without_controls(line), file=sys.stderr)


def _without_controls(text: str) -> str:
    """A terminal would obey the control characters in a user's text."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Give a function that shows one passing line of progress, if a terminal is watching."""

    def show(message: str) -> None:
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(message[:width].ljust(width), end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")
